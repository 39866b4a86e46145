"""What the page offers: the attributes with their styles and options, and the kinds of file."""

from hf_style.core.installed import attributes
from hf_style.core.options import COMMON_OPTIONS, Option
from hf_style.core.registry import attribute_of
from hf_style.formats import files
from hf_style.web.models import Models
from hf_style.web.uploads import MAX_FILE_BYTES, SUFFIXES
from hf_style.web.views import Json
from hf_style.web.wording import label, without_flags

_DEFAULTS = {"alternatives": 3}  # a review needs some to pick from


def catalogue(models: Models) -> Json:
    groups: dict[str, Json] = {
        attribute.name: {
            "example": attribute.example,
            "options": list(map(_control, attribute.options)),
            "styles": {},
        }
        for attribute in attributes()
    }
    for name in models.names:
        attribute = attribute_of(models.styles(name))
        blank = {"example": "", "options": [], "styles": {}}
        group = groups.setdefault(attribute.name if attribute else name, blank)
        for style in models.styles(name):
            group["styles"].setdefault(style, []).append(name)
    offered = [{"name": name, **group} for name, group in groups.items() if group["styles"]]
    return {
        "attributes": sorted(offered, key=lambda group: -len(group["styles"])),
        "options": list(map(_control, COMMON_OPTIONS)),
        "suffixes": SUFFIXES,
        "binary_suffixes": files.BINARY_SUFFIXES,
        "max_bytes": MAX_FILE_BYTES,
    }


def _control(option: Option) -> Json:
    explanation = without_flags(option.help)
    return {
        "name": option.name,
        "label": label(option.name),
        "help": explanation[:1].upper() + explanation[1:].removesuffix(".") + ".",
        "type": option.type.__name__,
        "default": _DEFAULTS.get(option.name, option.default),
        "choices": option.choices,
        "range": option.range,
    }
