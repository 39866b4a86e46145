"""Keep a cell of a CSV or TSV file from being run as a formula."""

import re

# A name with its bracket, or a link to another program such as cmd|'…'!A1.
_CALL = re.compile(
    r"[^\W\d]\w{0,40}+\(|[-+@*/^&=<>,;(]\s*+[^\W\d][\w.]{0,40}+\s++\(|\|.{0,999}!", re.S
)


def as_text(cell: str) -> str:
    """The cell, after an apostrophe if a spreadsheet would run it. "- Led a team" needs none."""
    opening = cell.lstrip()[:1]
    is_formula = opening == "=" or (opening in ("+", "-", "@") and _CALL.search(cell))
    return f"'{cell}" if is_formula else cell
