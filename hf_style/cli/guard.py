"""Run a command so that a user's mistake is a short message and exit status 2."""

import logging
import os
import re
import sys
from collections.abc import Callable

from hf_style.core.errors import UserError


def printable(text: str) -> str:
    """Show control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        tqdm.write(printable(record.getMessage()), file=sys.stderr)


def run(main: Callable[[], None]) -> None:
    logger = logging.getLogger("hf_style")
    notes, level = _Notes(), logger.level
    logger.addHandler(notes)
    logger.setLevel(logging.INFO)
    try:
        main()
    except BrokenPipeError:
        # The reader has gone, as after `| head`; Python would report it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (UserError, OSError) as error:
        print(f"hf-style: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        logger.removeHandler(notes)
        logger.setLevel(level)
