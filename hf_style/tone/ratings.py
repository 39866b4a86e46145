"""Turn a rating with its review. Models leave numbers alone, so "5/5" would stay beside "awful"."""

import re
from collections.abc import Iterator, Sequence

from hf_style.core.accept import reviewed
from hf_style.core.edits import Edit
from hf_style.core.engine import Draft, EngineWrapper
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence

REVIEW_STAYS = "The rating stays, because its review wasn't wholly turned."
NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RATING = re.compile(
    rf"""(?<![\w/.,$-]) (?P<score>10|\d(?:\.\d)?|{"|".join(NAMES)})
    (?: (?:\s?/\s?|\sout\sof\s) (?P<top>5|10|five|ten) (?:\sstars)? | \sstars? )
    (?=\s*(?:$|[!;)]|[.,](?!\d)|\s[-–—]\s|would\b|from\sme\b))""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_DATE = re.compile(r"\b(?:on|since|by|from|until|till|before|after|of|dated|size)\s$", re.I)


class WithRatings(EngineWrapper):
    context_free = False  # a rating follows the sentences around it

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        drafts = self._engine.rewrite_sentences(sentences, options)
        if options.to.casefold() not in ("positive", "negative") or options.strength == 0:
            return drafts
        for index, (sentence, draft) in enumerate(zip(sentences, drafts, strict=True)):
            turned = list(_turned_ratings(sentence, options.to.casefold() == "positive"))
            if turned and _is_only_a_rating(sentence):
                stays = self._review_stays(sentence, options)
                drafts[index] = Draft.decline(REVIEW_STAYS) if stays else Draft(turned)
            elif turned:
                for edits in filter(None, (draft.edits, *draft.alternatives)):
                    taken = [(edit.start, edit.end) for edit in edits]
                    edits += [edit for edit in turned if not edit.touches(taken)]
        return drafts

    def _review_stays(self, rating: Sentence, options: RewriteOptions) -> bool:
        """Whether the sentences around a rating are left as typed, so that it must be too."""
        around = filter(None, map(rating.neighbour, (-2, -1, 1)))
        review = [sentence for sentence in around if sentence.passage == rating.passage]
        if not review:
            return False
        drafts = zip(review, self._engine.rewrite_sentences(review, options), strict=True)
        judged = [reviewed(sentence, draft, options, None) for sentence, draft in drafts]
        return any(draft.declined for draft in judged) or not any(draft.edits for draft in judged)


def _is_only_a_rating(sentence: Sentence) -> bool:
    """With no review around it, a bare "5/10" may be a date or a mark."""
    rest = _RATING.sub("", sentence.text)
    return not any(map(str.isalnum, rest)) and (
        not sentence.alone or "star" in sentence.text.lower()
    )


def _turned_ratings(sentence: Sentence, upwards: bool) -> Iterator[Edit]:
    for found in _RATING.finditer(sentence.text):
        typed, top = found["score"], _number(found["top"] or "5")
        score, middle = _number(typed), (top + 1) / 2
        if score > top or (score >= middle if upwards else score <= middle):
            continue
        if _BEFORE_DATE.search(sentence.text[max(found.start() - 8, 0) : found.start()]):
            continue
        mirrored = min(top + 1 - score, top)
        new = f"{mirrored:g}" if typed[0].isdigit() else NAMES[int(mirrored)]
        new = new.upper() if typed.isupper() else new.title() if typed.istitle() else new
        rest = found[0][len(typed) :]
        if not found["top"]:  # "1 star", "5 stars"
            rest = rest.rstrip("sS") + ("S" if rest.isupper() else "s") * (mirrored != 1)
        edit = Edit(*found.span(), found[0], new + rest)
        if not edit.touches(sentence.protected + sentence.speech):
            yield edit


def _number(typed: str) -> float:
    return float(typed) if typed[0].isdigit() else NAMES.index(typed.lower())
