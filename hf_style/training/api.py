"""Train from Python, and find each method's code."""

import json
import os
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from hf_style.core.errors import UserError

if TYPE_CHECKING:
    from hf_style.rewriting.rewriter import Rewriter


class Method(NamedTuple):
    module: str  # in this package; it has `Arguments`, and `train` that takes them
    summary: str
    rewrites: bool = True


METHODS = {
    "generator": Method("generator", "teach a pretrained language model to rewrite, from pairs"),
    "verifier": Method("verifier", "give a generator a judge of its rewrites, from verdicts"),
    "editor": Method("editor", "tag the words to change, on labelled text or on pairs"),
    "adv-ae": Method("theses.adv_ae", "an adversarial autoencoder"),
    "revision": Method("theses.revision", "an autoencoder whose latent climbs a gradient"),
    "delete": Method("theses.delete", "delete the salient words, and fill the gaps"),
    "backtranslate": Method("theses.backtranslate", "learn from generated text back to real text"),
    "tense-lstm": Method("theses.tense_lstm", "an LSTM encoder and decoder, on pairs"),
    "judges": Method("theses.judges", "the classifier and language model that score", False),
}


def method_module(method: str) -> ModuleType:
    return import_module(f"hf_style.training.{METHODS[method].module}")


def train(
    method: str,
    dataset: Any = None,
    *,
    output_dir: str | os.PathLike[str] | None = None,
    preset: str | os.PathLike[str] | None = None,
    resume: bool = False,
    **flags: Any,
) -> "Rewriter":
    """Train a model, save it with its card, and return it ready to rewrite.

    >>> pairs = Dataset.from_dict({"informal": [...], "formal": [...]})
    >>> train("generator", pairs, output_dir="runs/formal").rewrite("thx!", to="formal").text

    Args:
        method: "generator" for pairs, "editor" for labelled texts, or another of `METHODS`.
        dataset: a `Dataset`, a `DatasetDict`, a path to a table or a folder, or a Hub id. It has
            a column for each style, or `text` and `label`. Without a validation split, 5% is
            held out. It may be left out if the preset or the resumed run names its data.
        output_dir: the run's folder (default: runs/METHOD).
        preset: the name of one of the method's presets, or a YAML file of these keywords.
        resume: continue the run in `output_dir` from its last checkpoint.
        **flags: any flag of `hf-style train METHOD --help`, or of `TrainingArguments`. The usual:
            start_from: a bundled or trained model of this method to go on from.
            text_column, label_column, target_column, label_names: where the data's parts are.
            max_steps, num_train_epochs: the run's length.
            learning_rate, per_device_train_batch_size, seed: as in `TrainingArguments`.
            push_to_hub, hub_model_id, private: publish the finished model.

    Raises:
        UserError: for a mistake in the data or the keywords, before training starts.
    """
    from hf_style.rewriting.rewriter import Rewriter
    from hf_style.training.presets import parse_arguments

    known = [name for name, entry in METHODS.items() if entry.rewrites]
    if (name := str(method).replace("_", "-")) not in known:
        raise UserError(f"{method!r} isn't a method that trains a rewriter: {', '.join(known)}.")
    module = method_module(name)
    flags |= {"output_dir": output_dir, "preset": preset, "resume": resume}
    with tempfile.TemporaryDirectory() as scratch:
        data = flags.pop("data", None) if dataset is None else dataset
        in_memory = not isinstance(data, str | os.PathLike | None)
        data = _stored(data, Path(scratch)) if in_memory else data
        try:
            args = parse_arguments(module.Arguments, _argv(flags | {"data": data}))
            module.train(args)
        except UserError as error:
            if not in_memory:
                raise
            raise UserError(str(error).replace(str(data), "the dataset")) from None
    return Rewriter.from_pretrained(Path(args.output_dir))


def _argv(flags: dict[str, Any]) -> list[str]:
    """Keywords go through the command's parser, so that both are checked alike."""
    argv = []
    for name, value in flags.items():
        if isinstance(value, list | tuple):
            argv += [f"--{name}", *map(str, value)] * bool(value)
        elif value is not None:
            argv.append(f"--{name}={json.dumps(value) if isinstance(value, dict) else value}")
    return argv


def _stored(dataset: Any, scratch: Path) -> Path:
    """As Parquet, which every method reads. The name tells a card whether Yelp's terms apply."""
    import datasets

    from hf_style.corpora.label_files import SPLIT_NAMES

    splits = dataset if isinstance(dataset, datasets.DatasetDict) else {"train": dataset}
    if not all(isinstance(split, datasets.Dataset) for split in splits.values()):
        raise UserError(
            f"train takes a Dataset, a DatasetDict or a path, not a {type(dataset).__name__}. "
            "Make one with Dataset.from_list, from_dict or from_pandas."
        )
    if "train" not in splits:
        raise UserError(f"The dataset has no train split, only {', '.join(splits)}.")
    folder = scratch / (splits["train"].info.dataset_name or "dataset")
    folder.mkdir()
    for name in splits.keys() & SPLIT_NAMES:
        columns = splits[name].with_format(None)[:]
        for key, feature in splits[name].features.items():
            if isinstance(feature, datasets.ClassLabel):  # -1 marks a label that is withheld
                names = dict(enumerate(feature.names))
                columns[key] = [names.get(label) for label in columns[key]]
        datasets.Dataset.from_dict(columns).to_parquet(folder / f"{name}.parquet")
    if len(splits) > 1:
        return folder
    return (folder / "train.parquet").replace(folder / f"{folder.name}.parquet")
