"""Build the tense corpus: `hf-style dataset tense`, as a script."""

import sys

from hf_style.cli.dataset import main
from hf_style.cli.guard import run

if __name__ == "__main__":
    run(lambda: main(["tense", *sys.argv[1:]]))
