"""Train each preset in a folder of its own, and score it. Finished work is never repeated."""

import json
import logging
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from accelerate import PartialState

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.corpora.options import DataOptions
from hf_style.corpora.sources import load_corpus
from hf_style.corpora.vectors import load_vectors
from hf_style.metrics import catalogue
from hf_style.metrics.cases import run_model, select_cases
from hf_style.metrics.evaluation import evaluate_systems
from hf_style.metrics.suite import SuiteOptions, load_suite
from hf_style.training.api import method_module
from hf_style.training.presets import from_preset, load_preset
from hf_style.training.run_folder import last_checkpoint, last_step, saved_arguments
from hf_style.training.theses.published import METRICS, SYSTEMS

logger = logging.getLogger(__name__)

TEXTS_PER_STYLE = 1000
REDUCED_STEPS = 2500
REDUCED_WIDTHS = {512: 128, 128: 64}
BATCH_SIZE = 64


@dataclass(frozen=True, kw_only=True)
class Plan:
    data: DataOptions
    size: str
    max_steps: int | None
    judges: str | None
    vectors: str | None


def reproduce(plan: Plan, folder: Path) -> dict[str, dict[str, Any]] | None:
    """Each preset's scores, size, steps, time and history; None in all but the main process."""
    vectors = plan.vectors or catalogue.WORD_VECTORS
    load_vectors(vectors)  # refuses now, and not after hours
    corpus = load_corpus(plan.data)
    split = "shen_test_head" if "shen_test_head" in corpus.splits else None
    case_set = select_cases(corpus, split=split, limit=TEXTS_PER_STYLE)
    _check_same_plan(plan, folder)
    judges = plan.judges or str(folder / "judges")
    if not plan.judges:
        preset = "thesis" if plan.size == "thesis" else "default"
        steps = {"max_steps": plan.max_steps} if plan.max_steps else {}
        _train("judges", preset, Path(judges), {**asdict(plan.data), **steps})
    suite = load_suite(case_set, SuiteOptions(metrics=METRICS, judges=judges, vectors=vectors))
    results = {}
    for name, system in SYSTEMS.items():
        path, started = folder / name / "result.json", time.monotonic()
        _train(system.method, name, folder / name, _overrides(plan, name, folder))
        if not PartialState().is_main_process:
            continue
        if not path.exists():
            facts = {"minutes": (time.monotonic() - started) / 60, **_facts(folder / name)}
            outputs = run_model(str(folder / name), case_set, str(PartialState().device))
            evaluation = evaluate_systems(case_set, {name: outputs}, suite, n_resamples=100)
            facts |= {"scores": evaluation.scores[name], "signature": evaluation.signature}
            _write_json(
                path, {**facts, "copy": evaluation.scores[catalogue.COPY], "outputs": outputs}
            )
        results[name] = json.loads(path.read_bytes())
    return results or None


def _overrides(plan: Plan, name: str, folder: Path) -> dict[str, Any]:
    system, values = SYSTEMS[name], asdict(plan.data)
    if system.builds_on:
        values["reuse" if system.method == "revision" else "teacher"] = str(
            folder / system.builds_on
        )
    steps = plan.max_steps or (REDUCED_STEPS if plan.size == "reduced" else None)
    if steps:
        values["max_steps"] = steps
    if steps and plan.size == "reduced":
        width = REDUCED_WIDTHS[load_preset(system.method, name)["hidden_size"]]
        values |= {"hidden_size": width, "intermediate_size": 2 * width, "num_attention_heads": 2}
        values |= {"num_hidden_layers": 1, "dropout": 0.0, "learning_rate": 3e-3}
        values |= {"per_device_train_batch_size": BATCH_SIZE, "vocab_size": 4000}
        if system.method == "backtranslate":
            values["max_pairs"] = steps * BATCH_SIZE // 2
        elif system.method != "delete":  # whose thresholds are for counts in the whole corpus
            values["max_train_examples"] = steps * BATCH_SIZE
        if system.method == "revision":  # the classifier's steps are the cheap ones
            values |= {"max_steps": steps * 4 // 3, "classifier_share": 0.25}
    return values


def _train(method: str, preset: str, folder: Path, overrides: dict[str, Any]) -> None:
    if not (folder / "config.json").exists():
        module = method_module(method)
        here = {"output_dir": str(folder), "resume": True}
        if saved := saved_arguments(folder, method):  # the preset may have changed since
            module.train(module.Arguments(**saved, **here))
        else:
            module.train(from_preset(module.Arguments, preset, overrides | here))


def _facts(folder: Path) -> dict[str, Any]:
    config, history = json.loads((folder / "config.json").read_bytes()), []
    if checkpoint := last_checkpoint(folder):
        history = json.loads((checkpoint / "trainer_state.json").read_bytes())["log_history"]
    sizes = ("hidden_size", "intermediate_size", "num_hidden_layers", "bottleneck")
    return {**{key: config[key] for key in sizes}, "steps": last_step(folder), "history": history}


def _check_same_plan(plan: Plan, folder: Path) -> None:
    path, asked = folder / "plan.json", asdict(plan)
    if path.exists() and json.loads(path.read_bytes()) != asked:
        raise UserError(
            f"{folder} holds runs with other settings; see {path.name}. Give the same ones to go "
            "on, or choose another --output_dir."
        )
    _write_json(path, asked)


def _write_json(path: Path, content: Any) -> None:
    with atomic_write(path) as draft:
        draft.write_text(json.dumps(content), encoding="utf-8")
