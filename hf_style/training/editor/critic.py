"""A pretrained model's verdict on edited text, for the editor's style head to learn.

On its own, the head sees only real text and sure rewrites, and so believes that one kind word turns
any complaint.
"""

from collections.abc import Sequence

import torch
from tqdm import tqdm
from transformers import AutoModelForSeq2SeqLM

from hf_style.core.errors import UserError
from hf_style.metrics.scorers import load_pretrained
from hf_style.models.codec import NUMBER
from hf_style.models.loss import IGNORED
from hf_style.text.words import join_words
from hf_style.training.editor.examples import TaggedSentence
from hf_style.training.settings import has_fast_bf16

BATCH_SIZE = 64


class Critic:
    def __init__(self, name: str, styles: Sequence[str], device: torch.device) -> None:
        model, self._tokenizer = load_pretrained(AutoModelForSeq2SeqLM, name, "critic", str(device))
        self._model = model.bfloat16() if has_fast_bf16(device.type == "cpu") else model
        self._question = f"Is this {' or '.join(styles)}?"
        answers = self._tokenizer(list(styles), add_special_tokens=False).input_ids
        self._answers = [ids[0] for ids in answers]
        if len(set(self._answers)) < len(styles):
            raise UserError(
                f"The names {', '.join(styles)} begin alike, so --critic can't answer with them. "
                "Give the styles plain words with --label_names."
            )

    def labelled(self, examples: Sequence[TaggedSentence]) -> list[TaggedSentence]:
        """Each example that was generated, or has no style, gets the critic's."""
        texts = {
            index: join_words(example.row.keys).replace(NUMBER, "10")
            for index, example in enumerate(examples)
            if example.style == IGNORED or example.artifacts
        }
        distinct = sorted(set(texts.values()), key=lambda text: (len(text), text))
        styles: dict[str, int] = {}
        for first in tqdm(range(0, len(distinct), BATCH_SIZE), "Asking the critic", unit="batch"):
            batch = distinct[first : first + BATCH_SIZE]
            styles.update(zip(batch, self._styles_of(batch), strict=True))
        return [
            example._replace(style=styles[texts[index]]) if index in texts else example
            for index, example in enumerate(examples)
        ]

    @torch.inference_mode()
    def _styles_of(self, texts: list[str]) -> list[int]:
        prompts = [f"Text: {text} {self._question}" for text in texts]
        inputs = self._tokenizer(prompts, padding=True, return_tensors="pt").to(self._model.device)
        start = torch.full_like(inputs.input_ids[:, :1], self._model.config.decoder_start_token_id)
        logits = self._model(**inputs, decoder_input_ids=start).logits
        return logits[:, 0, self._answers].argmax(-1).tolist()
