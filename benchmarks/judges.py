"""Measure trained judges, and the floor of content preservation, where the thesis does.

python benchmarks/judges.py JUDGES [--shared ../shared] [--vectors en_core_web_md]
"""

import argparse
import math
from pathlib import Path

import torch

from hf_style.formats.text_files import read_lines
from hf_style.metrics import ContentPreservation, Fluency, TransferStrength
from hf_style.metrics.text import normalize

STYLES = ("negative", "positive")


@torch.inference_mode()
def perplexity(fluency: Fluency, texts: list[str]) -> float:
    """Per word of the corpus's own tokenisation, with one more for each sentence's end."""
    total = 0.0
    for first in range(0, len(texts), 100):
        batch = [normalize(text) for text in texts[first : first + 100]]
        inputs = fluency.scorer.tokenizer(batch, padding=True, return_tensors="pt")
        total += fluency.scorer.model.total_loss(**inputs).item()
    return math.exp(total / sum(len(text.split()) + 1 for text in texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judges")
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    parser.add_argument("--vectors", default="en_core_web_md")
    arguments = parser.parse_args()
    yelp = arguments.shared / "data" / "yelp"
    by_style = {style: read_lines(yelp / f"shen-test-head.{n}") for n, style in enumerate(STYLES)}
    texts = [text for own in by_style.values() for text in own]
    styles = [style for style, own in by_style.items() for _ in own]

    right = TransferStrength(arguments.judges).compute(predictions=texts, targets=styles)
    print(f"accuracy: {right['transfer_strength']:.2f}")
    fluency = Fluency(arguments.judges)
    print(f"perplexity: {perplexity(fluency, texts):.2f}")
    for style, own in by_style.items():
        print(f"fluency, {style}: {fluency.compute(predictions=own)['fluency']:.2f}")
    floor = ContentPreservation(arguments.vectors).random_floor(texts)
    print(f"content preservation of random pairs: {floor:.3f}")


if __name__ == "__main__":
    main()
