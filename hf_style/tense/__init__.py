"""The tense grammar: find verb groups, then re-inflect them."""

from importlib.util import find_spec

from hf_style.models.processing_errors import UserError

if not (find_spec("spacy") and find_spec("lemminflect")):
    raise UserError(
        "The tense grammar needs spaCy and lemminflect. "
        "Install them with: pip install 'hf-style[tense]'"
    )
