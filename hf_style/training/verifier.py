"""Give a generator a verifier, from verdicts on its rewrites."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from transformers import PreTrainedTokenizerFast

from hf_style.core.atomic import atomic_entries
from hf_style.core.errors import UserError
from hf_style.core.flags import SWITCH_VALUES, option
from hf_style.formats.tables.reading import read_table
from hf_style.hub.publish import check_can_publish, publish
from hf_style.models.generator.calibration import fit_calibration
from hf_style.models.generator.decoding import evidence
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.verifier.modeling import VerifierModel
from hf_style.training.adapters import (
    AdapterArguments,
    AdapterTrainer,
    locate_generator,
    start_from_base,
)
from hf_style.training.run_folder import check_folder, check_same_data, write_record
from hf_style.training.settings import training_arguments

logger = logging.getLogger(__name__)

COLUMNS = ("style", "source", "candidate", "right")
HELD_OUT_EVERY = 10  # sources
FEWEST_SOURCES = 20


class Verdict(NamedTuple):
    style: str
    source: str
    candidate: str  # equal to the source, it asks whether there was nothing to change
    right: bool


@dataclass
class Arguments(AdapterArguments):
    """Train a verifier on verdicts, and save it with the generator whose rewrites it ranks."""

    method = "verifier"

    data: str = option("", f"the verdicts: a table with the columns {', '.join(COLUMNS)}")
    generator: str = option("", "the generator's folder, Hub id or built-in name")
    base: str = option(
        "", "a model with the generator's vocabulary (default: the generator's base)"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.data and self.generator):
            raise UserError("Name the verdicts with --data, and the generator with --generator.")


def train(args: Arguments) -> None:
    check_folder(args)
    folder, source = Path(args.output_dir), locate_generator(args.generator)
    name = args.hub_model_id or folder.resolve().name
    if args.push_to_hub:
        check_can_publish(name, private=args.private)
    config = GeneratorModel.config_class.from_pretrained(source)
    verdicts = read_verdicts(Path(args.data), config.styles, args.encoding)
    digest = hashlib.sha256(repr(verdicts).encode()).hexdigest()
    check_same_data(args, digest)
    sources = list(dict.fromkeys(verdict.source for verdict in verdicts))
    if len(sources) < FEWEST_SOURCES or len({verdict.right for verdict in verdicts}) < 2:
        raise UserError(f"{args.data} needs right and wrong rewrites of {FEWEST_SOURCES} sources.")

    if not args.base:
        args.base, args.base_revision = config.base, config.base_revision
    verifier, tokenizer, prompts = start_from_base(VerifierModel, args, config.styles)
    if tokenizer.get_vocab() != PreTrainedTokenizerFast.from_pretrained(source).get_vocab():
        raise UserError(f"{args.base} doesn't have the generator's vocabulary. Leave --base out.")
    held = set(sources[::HELD_OUT_EVERY])
    sides = [[v for v in verdicts if (v.source in held) == is_held] for is_held in (False, True)]
    questions = [[prompts.question(*verdict) for verdict in side] for side in sides]
    if max(len(question.ids) for side in questions for question in side) > 2 * config.max_tokens:
        raise UserError(f"{args.data} has a text over the generator's {config.max_tokens} tokens.")
    is_main_process = training_arguments(args).distributed_state.is_main_process
    if is_main_process:
        write_record(args, digest)
    scores = AdapterTrainer(verifier, args, *questions).fit()
    if not is_main_process:
        return

    generator = GeneratorModel.from_pretrained(source)
    generator.verifier, config = verifier, generator.config
    cases = [
        (evidence(verdict=verifier.verify([prompts.question(*verdict)])[0]), verdict.right)
        for verdict in sides[1]
        if verdict.candidate != verdict.source
    ]
    config.calibration = fit_calibration({"bias": 0, "verifier": 1}, cases)
    config.style_calibrations, config.min_confidence = {}, 0.5
    leaving = {verdict.right for verdict in verdicts if verdict.candidate == verdict.source}
    config.leave_threshold = 0.5 if len(leaving) == 2 else None
    card = source / "README.md"
    with atomic_entries(folder, last="config.json") as draft:
        generator.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        (draft / "README.md").write_text(
            f"{card.read_text(encoding='utf-8') if card.exists() else ''}\n## Verifier\n\n"
            f"A verifier chooses among the rewrites. It was trained on {len(sides[0]):,} verdicts, "
            f"and agrees with {scores['accuracy']:.0%} of {len(sides[1]):,} others.\n",
            encoding="utf-8",
        )
    logger.info(f"Saved the generator with its verifier in {folder}.")
    if args.push_to_hub:
        publish(folder, name, private=args.private)


def read_verdicts(path: Path, styles: list[str], encoding: str) -> list[Verdict]:
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    columns = read_table(path, lambda keys: set(COLUMNS) <= set(keys), encoding)
    if missing := [name for name in COLUMNS if name not in columns]:
        raise UserError(f"{path} has no column {missing[0]!r}. It needs {', '.join(COLUMNS)}.")
    known, verdicts = {style.casefold(): style for style in styles}, []
    for number, cells in enumerate(zip(*(columns[name] for name in COLUMNS), strict=True), 1):
        texts = [" ".join(str("" if cell is None else cell).split()) for cell in cells]
        style, source, candidate, right = texts
        if not any(texts):
            continue
        if style.casefold() not in known or right.lower() not in SWITCH_VALUES or not all(texts):
            raise UserError(
                f"{path}, data row {number}: it needs a style ({', '.join(styles)}), a source, a "
                "candidate, and yes or no under `right`."
            )
        verdicts.append(
            Verdict(known[style.casefold()], source, candidate, SWITCH_VALUES[right.lower()])
        )
    return verdicts
