"""The flags of `hf-style train editor`."""

from dataclasses import dataclass
from pathlib import Path

from hf_style.core.flags import option
from hf_style.training.arguments import RunArguments


@dataclass
class Arguments(RunArguments):
    """Train an editor on texts labelled with two or more styles, or on pairs."""

    method = "editor"

    encoder: str = option(
        "sentence-transformers/all-MiniLM-L6-v2", "the BERT model to start from: a folder or Hub id"
    )
    start_from: str | None = option(
        None, "in its place, an editor to go on from, such as sentiment"
    )
    frozen_layers: int = option(2, "the encoder's lowest layers, which aren't trained")
    vocab_size: int = option(30_000, "keep this many of the encoder's tokens", low=128)
    max_tags: int = option(3000, "the most tags", low=1)
    rounds: int = option(2, "unpaired text: rounds of generating pairs and training", low=1)
    max_texts: int = option(50_000, "the texts drawn; later rounds draw half as many", low=2)
    head_learning_rate: float = option(1.5e-3, "the rate of the layers on top of the encoder")
    swaps: str | None = option(
        None, "a table of interchangeable phrases: a column for each style, commas within a cell"
    )
    extra_pairs: str | None = option(
        None, "a table of more pairs: a column for each style, and perhaps `neutral`"
    )
    rewrites: list[str] | None = option(
        None, "unpaired text: tables of written rewrites, or folders of them; each adds a round"
    )
    critic: str | None = option(
        None, "unpaired text: an instruction-tuned T5 model that labels the style of edited text"
    )
    tense_sources: list[str] | None = option(
        None, "tense pairs: more text for the grammar to label, such as long sentences"
    )
    texts_per_source: int = option(20_000, "the most sentences drawn from each of those", low=1)
    max_ngrams: int = option(400_000, "the most n-grams in the saved language model", low=1000)
    quantize: bool = option(False, "save the weights as int8, a quarter of the size")

    def table_path(self, name: str) -> Path:
        """A preset's tables may lie beside its file."""
        beside_preset = Path(self.preset).parent / name
        return beside_preset if beside_preset.exists() and not Path(name).exists() else Path(name)
