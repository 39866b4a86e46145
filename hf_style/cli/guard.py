"""Run a command so that a user's mistake is a short message and exit status 2."""

import io
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hf_style.core.errors import UserError


def printable(text: str) -> str:
    """Show control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        tqdm.write(printable(record.getMessage()), file=sys.stderr)


@contextmanager
def _clean_stop() -> Iterator[None]:
    """Turn a request to stop into an exit, so that unfinished files are removed."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    stops = [getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP") if in_main_thread]
    stops = [stop for stop in stops if stop and signal.getsignal(stop) == signal.SIG_DFL]
    for stop in filter(None, stops):
        signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for stop in filter(None, stops):
            signal.signal(stop, signal.SIG_DFL)


def run(main: Callable[[], None]) -> None:
    logger = logging.getLogger("hf_style")
    notes, level = _Notes(), logger.level
    logger.addHandler(notes)
    logger.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, a pipe gets a code page
    try:
        with _clean_stop():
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
