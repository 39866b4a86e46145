"""Characters that stand in a document's prose for what isn't prose.

They come from the private-use planes, and those within one sentence are distinct.
"""

import re

NOUNS = range(0xF0000, 0xFFFFE)  # code, maths, an image, a field: read as a name
SILENT = range(0x100000, 0x10FFF0)  # a footnote mark, a citation, a comment: read as nothing
# These two stand around a run of italics that may be a thought. They are silent too.
ITALICS_OPEN, ITALICS_CLOSE = "\U0010fff0", "\U0010fff1"
# These open a passage, outside its sentences: an item of a list, and a heading once for each level.
BULLET, HEADING = "\U0010fff2", "\U0010fff3"

PLACEHOLDER = re.compile("[\U000f0000-\U0010ffff]")


def is_silent(text: str) -> bool:
    """Whether a verbatim span is read as nothing. Any other is read as a noun."""
    return bool(text) and min(text) >= "\U00100000"
