"""An attribute from outside the package: "The dog chased the owl" to "A dog chased an owl"."""

import re
from collections.abc import Sequence

from hf_style import Attribute, Draft, Edit, Model, Option, RewriteOptions, Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.tokens import Word

ARTICLE = re.compile(r"\b(?:the|an?)\b\s*", re.IGNORECASE)
VOWEL_SOUND = re.compile(r"(?!eu|one|uni|us[eu])[aeiou]|hono|hour|heir")
UNCOUNTED = {"water", "milk", "food", "music", "weather", "money", "rain", "advice", "furniture"}
UNIQUE = {"sun", "moon", "sky", "world", "first", "last", "only", "same", "other", "next"}


class Indefinite:
    styles = ("indefinite",)

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        parses = load_analyser().parse([sentence.text for sentence in sentences])
        drafts = []
        for sentence, parse in zip(sentences, parses, strict=True):
            draft = Draft()
            for word in parse:
                edit = indefinite(word, options.extra["plurals"]) if word.lower == "the" else None
                if edit and not edit.touches(sentence.protected + sentence.speech):
                    draft.edits.append(edit)
                    draft.confidence = min(draft.confidence, word.head.tag_probability)
            drafts.append(draft)
        return drafts


def indefinite(article: Word, plurals: bool) -> Edit | None:
    noun, following = article.head, article.neighbour(1)
    if following.tag in ("JJS", "RBS") or {noun.lower, following.lower} & UNIQUE:
        return None  # "the tallest tree" and "the moon" have no indefinite form
    if noun.tag == "NNS" or noun.lower in UNCOUNTED:
        new = "some" if plurals else None
    else:
        new = ("an" if VOWEL_SOUND.match(following.lower) else "a") if noun.tag == "NN" else None
    if new is None:
        return None
    new = new.capitalize() if article.text[0].isupper() else new
    return Edit(article.start, article.end, article.text, new)


def only_articles_change(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    before, after = (ARTICLE.sub("", text).lower().split() for text in (sentence.text, rewrite))
    same = [word for word in before if word != "some"] == [word for word in after if word != "some"]
    return None if same else "The rewrite would change more than the articles."


ARTICLES = Attribute(
    name="articles",
    models={"articles": Model(Indefinite.styles, lambda runtime: Indefinite())},
    options=(Option("plurals", 'write "some" before plurals and uncounted nouns', bool, False),),
    check=only_articles_change,
    example="The dog chased the owl.",
)
