"""Tell English from other languages, in which "is", "was" and "will" are other words."""

from collections.abc import Sequence

from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Token
from hf_style.text.spelling import word_set

_ENGLISH = word_set(
    "the and of to it he she they we you that this with for not n't his her my our your their "
    "at from are were has have had does did would there what who them him but be been"
)
_OTHER = word_set(
    "der das und ist nicht ich er sie wir ein eine nach mit auf zu von dem sich es auch "  # German
    "het een niet ik hij zij wij dat dit zijn maar ook naar voor er geen heel "  # Dutch
    "le les des une est et je il elle nous vous pas dans avec qui que du sur très "  # French
    "el los las una un y está muy por para pero yo del la se su "  # Spanish
    "di che è sono della gli não uma em com você é eu "  # Italian, Portuguese
    "och är att jag inte det og ikke jeg på nie się jest ja"  # Scandinavian, Polish
)


def is_english(tokens: Sequence[Token]) -> bool:
    """False, too, for tokens with no word of the writer's own among them."""
    words = [token for token in tokens if not token.locked and token.lower[0].isalpha()]
    if any(word.lower in _ENGLISH for word in words):
        return True
    # A capital in mid-sentence marks a name, which may come from any language.
    common = [word.lower for index, word in enumerate(words) if not index or word.text.islower()]
    foreign = sum(word in _OTHER for word in common)
    known = sum(word not in _OTHER and bool(word_classes(word)) for word in common)
    unknown = len(common) - foreign - known
    return bool(words) and not (foreign and foreign + unknown > known)
