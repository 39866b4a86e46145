"""Reads data/tense_cases.txt."""

import itertools
import re
from pathlib import Path


def read_cases(path):
    for line in path.read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        to, marked = line.lstrip("!").split("\t")
        parts = re.split(r"\{(.*?)>(.*?)\}", marked.replace("\\n", "\n"))
        text = "".join(part for index, part in enumerate(parts) if index % 3 != 2)
        choices = [
            part.split("|") if index % 3 else [part]
            for index, part in enumerate(parts)
            if index % 3 != 1
        ]
        yield text, to, list(map("".join, itertools.product(*choices))), line.startswith("!")


CASES = list(read_cases(Path(__file__).parent / "data/tense_cases.txt"))


def options_of(request):
    """The keywords for a target with its flags, such as "past --from future"."""
    to, *flags = request.split()
    names = {"--from": "source", "--time-words": "time_words"}
    values = {name: flags[flags.index(flag) + 1] for flag, name in names.items() if flag in flags}
    return {"to": to, "bullets": "--bullets" in flags, **values}
