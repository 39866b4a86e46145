"""Write hf_style/english/dictionary.tsv from lemminflect, which is slow to import."""

import lemminflect

from hf_style.english.inflection import DICTIONARY

HEADER = (
    "# From LemmInflect (MIT, Brad Jascob), which draws on the NLM's SPECIALIST Lexicon.\n"
    "# word, its lemmas by class (the word itself if none is given), its pasts, its -ing forms\n"
)


def row(word: str) -> str:
    classes = [
        kind if lemmas == (word,) else f"{kind}:{','.join(lemmas)}"
        for kind, lemmas in lemminflect.getAllLemmas(word).items()
    ]
    forms = lemminflect.getAllInflections(word, upos="VERB")
    columns = [[word], classes, forms.get("VBD", ()), forms.get("VBG", ())]
    return "\t".join(" ".join(column) for column in columns) + "\n"


if __name__ == "__main__":
    lemmatizer = lemminflect.Lemmatizer()
    words = {*lemmatizer._getLemmaDict(), *lemmatizer._getOverridesDict()}
    rows = (row(word) for word in sorted(words) if word.islower())
    DICTIONARY.write_text(HEADER + "".join(rows), encoding="utf-8")
