"""Print candidates to judge, as JSON Lines: python recipes/tone/propose.py DATA GENERATOR COUNT"""

import json
import sys
from pathlib import Path
from random import Random

from examples import Corpora, unseen_sources
from hf_style.models.generator.runtime import load_generator

BEAMS = 6
MAX_CHARACTERS = 125

if __name__ == "__main__":
    engine, sources = load_generator(Path(sys.argv[2])), unseen_sources(Corpora(Path(sys.argv[1])))
    sources = [row for row in sources if len(row["source"]) < MAX_CHARACTERS]
    for row in Random(0).sample(sources, int(sys.argv[3])):
        request = engine.prompts.request(row["style"], row["source"])
        [beams] = engine.propose([request], BEAMS, 2 * len(request) + 16)
        print(json.dumps(row | {"candidates": [engine.prompts.text(ids) for ids, _ in beams]}))
