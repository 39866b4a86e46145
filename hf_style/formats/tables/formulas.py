"""Keep a cell of a CSV or TSV file from being run as a formula."""

import re
from unicodedata import normalize

# A spreadsheet may skip spaces, control characters and quotation marks, and read ＝ as =.
_OPENING = re.compile(r'[\s\x00-\x1f\u200b\ufeff]*+(?:"\s*+)?([-=+@－＝＋＠])')
_CALL = re.compile(
    r"""[^\W\d][\d.]{0,9}+\(  # SUM(
    | [-+@*/^&=<>,;:%{(]\s*+[^\W\d][\w.]{0,60}+\s++\(  # +SUM (
    | '\s*+! | \][\w.]{0,60}+!  # another workbook: '\\host\[a.xlsx]Sheet'!A1
    """,
    re.VERBOSE,
)


def as_text(cell: str) -> str:
    """The cell, after an apostrophe if a spreadsheet would run it. "- Led a team" needs none."""
    if not (opening := _OPENING.match(cell)):
        return cell
    plain = normalize("NFKC", cell)
    starts_program = "!" in plain.partition("|")[2]  # cmd|' /C calc'!A0
    is_formula = opening[1] in "=＝" or starts_program or _CALL.search(plain)
    return f"'{cell}" if is_formula else cell
