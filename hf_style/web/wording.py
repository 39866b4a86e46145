"""Messages are written for the command line. The page has controls in place of its flags."""

import re

from hf_style.core.registry import all_options

_FLAG = re.compile(r"(?<![\w'\"“‘-])--([a-z][\w-]*)")
_ADVICE = {"encoding": "Choose its encoding.", "column": "Choose the column to rewrite."}
_LABELS = {"source": "Written in", "min_confidence": "Least confidence", "num_beams": "Beams"}


def label(option_name: str) -> str:
    return _LABELS.get(option_name) or option_name.replace("_", " ").capitalize()


def without_flags(message: str) -> str:
    """An option's flag becomes its control's label. Advice about any other flag is left out."""
    if "--" not in message:
        return message

    def control(flag: re.Match[str]) -> str:
        name = "source" if flag[1] == "from" else flag[1].replace("-", "_")
        return f"“{label(name)}”" if name in all_options() else flag[0]

    message = re.sub(r",? or \w+=", "", message)  # the keyword in Python
    first, *others = re.split(r"(?<=[.?!]) (?=[A-Z])", _FLAG.sub(control, message))
    advice = (_ADVICE.get(flag[1]) if (flag := _FLAG.search(s)) else s for s in others)
    return " ".join(filter(None, [_FLAG.sub(r"\1", first), *advice]))
