"""Write candidates for sources.jsonl: python recipes/tone/propose.py WORK ROUND"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from public import json_lines
from transformers import AutoTokenizer

from examples import SENTIMENTS
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.generator.prompts import Prompts
from hf_style.models.verifier.modeling import VerifierModel

BATCH_SIZE = 192
BEAMS = 6


def with_candidates(generator: Any, verifier: Any, rows: list[dict]) -> Iterator[dict[str, Any]]:
    """Each row with the chance that it should stay, and its beams under each hint."""
    config = generator.config
    tokenizer = AutoTokenizer.from_pretrained(config.base, revision=config.base_revision)
    prompts = Prompts(
        tokenizer.backend_tokenizer, is_causal=config.is_causal, end_id=config.eos_token_id
    )

    def verify(cases: list[tuple[str, str, str]]) -> list[float]:
        questions = [prompts.question(*case) for case in cases]
        starts = range(0, len(questions), 512)
        return [p for at in starts for p in verifier.verify(questions[at : at + 512])]

    rows = sorted(rows, key=lambda row: len(row["source"]))
    for batch in (rows[at : at + BATCH_SIZE] for at in range(0, len(rows), BATCH_SIZE)):
        asked = [
            (row, s) for row in batch for s in ([row["style"]] if row["style"] else SENTIMENTS)
        ]
        stays = verify([(style, row["source"], row["source"]) for row, style in asked])
        for (row, style), chance in zip(asked, stays, strict=True):
            if chance <= row.get("stays", 1):
                row.update(style=style, stays=chance, candidates=[])
        for hint in config.hints:
            requests = [prompts.request(row["style"], row["source"], hint) for row in batch]
            found = generator.propose(requests, BEAMS, int(1.3 * max(map(len, requests))) + 8)
            for row, beams in zip(batch, found, strict=True):
                row["candidates"] += (
                    {"hint": hint, "text": prompts.text(ids), "log_prob": log_prob}
                    for ids, log_prob in beams
                )
        cases = list({(r["style"], r["source"], c["text"]) for r in batch for c in r["candidates"]})
        chances = dict(zip(cases, verify(cases), strict=True))
        for row in batch:
            for candidate in row["candidates"]:
                candidate["right"] = chances[row["style"], row["source"], candidate["text"]]
            yield row


def for_inference(model: Any) -> Any:
    if not torch.cuda.is_available():
        return model
    model.cuda().merge_adapters()
    return model.half().eval()


if __name__ == "__main__":
    work, number = Path(sys.argv[1]), sys.argv[2]
    models = (
        for_inference(GeneratorModel.from_pretrained(work / f"generator-{number}")),
        for_inference(VerifierModel.from_pretrained(work / f"verifier-{number}")),
    )
    with (work / f"candidates-{number}.jsonl").open("w", encoding="utf-8") as file:
        for row in with_candidates(*models, json_lines(work / "sources.jsonl")):
            print(json.dumps(row, ensure_ascii=False), file=file)
