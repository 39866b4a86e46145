"""The corpus of sentences in direct and reported speech."""

import random
import re
from collections.abc import Sequence

from hf_style.corpora.parallel.corpus import ParallelCorpus, Versions
from hf_style.corpora.parallel.round_trip import (
    NO_WAY_BACK,
    same_but_for_contractions,
    sure_rewrites,
)

MAX_QUOTED_WORDS = 20
_QUOTATION = re.compile(r'["“]([^"“”]+?)[,.?!]?["”]')
_HE = ("he", "he", "the boy", "the man", "her brother", "my uncle", "his father", "the waiter")
_SHE = ("she", "she", "the girl", "the woman", "his sister", "my aunt", "her mother", "the queen")
_LISTENERS = ("", "", "me", "us", "them")


def convert_chunk(texts: Sequence[str]) -> list[Versions | str]:
    """For each text, its versions or the reason to drop it."""
    quoted = {text: direct for text in texts if (direct := _direct_speech(text))}
    there = sure_rewrites(list(quoted.values()), "reported")
    back = sure_rewrites(list(there.values()), "direct")

    def versions(text: str) -> Versions | str:
        if text not in quoted:
            return "not a short statement or question"
        if (direct := quoted[text]) not in there:
            return "can't turn, or doubtful"
        reported = there[direct]
        returned = back.get(reported, "")
        if not same_but_for_contractions(_said(direct), _said(returned)):
            return NO_WAY_BACK
        pair = {"direct": direct, "reported": reported}
        return Versions("direct", pair, {**pair, "direct": returned}, [])

    return [versions(text) for text in texts]


def _said(text: str) -> str:
    return " ".join(_QUOTATION.findall(text))


def _direct_speech(text: str) -> str | None:
    """The text if it quotes someone. Else the text in quotation marks, with a reporting clause."""
    if _QUOTATION.search(text):
        return text
    if text.count(" ") >= MAX_QUOTED_WORDS or not re.fullmatch(r"[A-Z][^‘:;()—]*\w[.?]", text):
        return None
    choose = random.Random(text).choice  # the same clause for a sentence in every build
    speaker, listener, asks = choose(_HE + _SHE), choose(_LISTENERS), text.endswith("?")
    verb = choose(("asked",) * 9 + ("asks",) if asks else ("said",) * 9 + ("says",))
    clause = " ".join(filter(None, (speaker, verb, "to" * bool(listener and not asks), listener)))
    if choose((True, False)):
        return f'{clause[0].upper()}{clause[1:]}, "{text}"'
    return f'"{text if asks else text[:-1] + ","}" {clause}.'


CORPUS = ParallelCorpus(
    name="speech",
    convert=convert_chunk,
    configs={"all": ("direct", "reported")},
    title="English direct and reported speech pairs",
    about="""\
{sentences:,} English sentences, each in direct and in reported speech. **Most quotations are
composed**: a plain sentence from the sources is put in quotation marks, before or after a reporting
clause drawn from a short list. A sentence that already quotes someone is used as written. **The
reported versions are rule-generated**, by the `speech` grammar of `hf-style`. A pair is kept only
if the grammar has no doubt about it and gets the quoted words back from the report, contractions
aside. Going to direct speech, the target has the reporting clause first.""",
)
