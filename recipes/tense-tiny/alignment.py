"""Find the tags that turn a sentence into its rewrite."""

from difflib import SequenceMatcher
from functools import cache

from hf_style.english.inflection import DICTIONARY
from hf_style.models.tiny.tags import KEEP, UNSURE, VERB_FORMS, apply_tag
from hf_style.text.dictionary import Dictionary
from hf_style.text.verb_forms import Inflector

MAX_BLOCK, MAX_WRITTEN = 7, 6  # words that change side by side; words that one word becomes
_DICTIONARY = Dictionary(DICTIONARY.read_text)
INFLECTOR = Inflector(_DICTIONARY.lemmas, _DICTIONARY.pasts)
_VERBS = "am is are was were be do does did have has had will would can could may might must wo ca"
AUXILIARIES = {verb + negation for verb in _VERBS.split() for negation in ("", "n't")}
Words = tuple[str, ...]


def tags_between(source: Words, target: Words, british: bool) -> list[str]:
    """Inserted words go with the word after them, or at the end with the word before."""
    tags, blocks = [KEEP] * len(source), []
    for kind, left, right, start, end in SequenceMatcher(None, source, target, False).get_opcodes():
        if kind == "equal":
            continue
        if kind == "insert":
            if right < len(source) and source[right][0].isalnum():
                right, end = right + 1, end + 1
            else:
                left, start = left - 1, start - 1
        if blocks and left < blocks[-1][1]:
            left, _, start, _ = blocks.pop()
        blocks.append((left, right, start, end))
    for left, right, start, end in blocks:
        if left < 0 or right - left > MAX_BLOCK:
            return [UNSURE] * len(source)
        tags[left:right] = _best(source[left:right], target[start:end], british)[1]
    return tags


@cache
def _best(source: Words, target: Words, british: bool) -> tuple[float, Words]:
    """The cheapest way to share the target's words out among the source's."""
    if len(source) == 1:
        cost, tag = _tag(source[0], target, british)
        return cost, (tag,)
    choices = []
    for cut in range(min(len(target), MAX_WRITTEN) + 1):
        cost, tag = _tag(source[0], target[:cut], british)
        more, tags = _best(source[1:], target[cut:], british)
        choices.append((cost + more, (tag, *tags)))
    return min(choices, key=lambda choice: choice[0])


@cache
def _tag(word: str, written: Words, british: bool) -> tuple[float, str]:
    """A tag that serves many words is cheaper than one that serves this word alone."""
    if written == (word,):
        return 0, KEEP
    if not written:
        return 1, "*>"
    lower = word.lower()
    stem, apostrophe, clitic = word.rpartition("'")
    slots = [("*", word, "{word}")]
    if apostrophe and clitic.lower() != "t":
        slots += [
            ("'" + clitic.lower(), stem + end, "{stem}" + end)
            for end in ("", "'s", "'ll", "'d", "'m", "'re", "'ve")
        ]
    for source in VERB_FORMS:
        perfect = any(
            new.lower().endswith(("had", "has", "have", "'d", "'ve")) for new in written[:-1]
        )
        for form in ("participle",) if perfect else VERB_FORMS:
            if form != source and (verb := INFLECTOR.reinflect(lower, source, form, british)):
                slots.append((source, verb, f"{{{form}}}"))
    choices = [
        (
            0.5 + 0.3 * len(written),
            f"{condition}>"
            + " ".join(slot if new.lower() == value.lower() else new.lower() for new in written),
        )
        for condition, value, slot in slots
        if value.lower() in map(str.lower, written)
    ]
    literal = " ".join(written).lower()
    related = lower in AUXILIARIES and any(new.lower() in AUXILIARIES for new in written)
    choices.append((1.3 + 0.3 * len(written) + (not related), f"={lower}>{literal}"))
    fitting = (c for c in choices if apply_tag(c[1], word, INFLECTOR, british) == " ".join(written))
    return next(fitting, (10, UNSURE))
