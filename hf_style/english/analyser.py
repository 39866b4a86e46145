"""The bundled analyser, which tags and parses English."""

from functools import cache

from hf_style.english.parser import Parser


@cache
def load_analyser() -> Parser:
    from hf_style.english.spacy_parser import SpacyParser

    return SpacyParser(entities=True)
