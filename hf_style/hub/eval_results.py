"""Put an evaluation's scores in a model's card, where the Hub shows them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, cast

import yaml
from huggingface_hub import EvalResult, ModelCard, ModelCardData

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.formats.text_files import read_text

if TYPE_CHECKING:
    from hf_style.metrics.evaluation import Evaluation

TASK = "text-generation"  # the Hub has no task for style transfer


def read_card(path: Path) -> ModelCard:
    """The card at `path`, or an empty one."""
    try:
        return ModelCard(read_text(path) if path.exists() else "---\n{}\n---\n")
    except (yaml.YAMLError, ValueError, TypeError) as error:
        reason = str(error).splitlines()[0]
        raise UserError(f"Can't read the metadata of {path}: {reason}. Mend it first.") from error


def dataset_type(name: str) -> str:
    """The name as the Hub accepts it: NAME or OWNER/NAME, in ASCII."""
    if re.fullmatch(r"(?:[\w-]+/)?[\w.-]+", name, re.ASCII):
        return name
    return re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII).strip("-") or "custom"


def add_eval_results(path: Path, evaluation: "Evaluation", system: str) -> None:
    """Replace earlier scores by the same metrics on the same data, and keep all else."""
    card, case_set = read_card(path), evaluation.case_set
    results = [
        EvalResult(
            task_type=TASK,
            task_name="Style transfer",
            dataset_type=dataset_type(case_set.data),
            dataset_name=case_set.data,
            dataset_split=case_set.split,
            dataset_revision=case_set.digest,
            metric_type=metric.key,
            metric_name=metric.title,
            metric_value=round(float(evaluation.scores[system][metric.key]), metric.decimals),
            metric_args={"signature": evaluation.signature},
        )
        for metric in evaluation.metrics
    ]
    replaced = {(result.unique_identifier, result.metric_type) for result in results}
    metadata = cast(ModelCardData, card.data)
    kept = [
        result
        for result in metadata.eval_results or ()
        if (result.unique_identifier, result.metric_type) not in replaced
    ]
    metadata.eval_results = kept + results
    metadata.model_name = metadata.model_name or path.resolve().parent.name
    with atomic_write(path) as draft:
        card.save(draft)
