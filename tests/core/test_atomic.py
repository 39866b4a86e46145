import signal
import subprocess
import sys

import pytest

from hf_style.core.atomic import atomic_write

PROGRAM = """
import sys, time
from hf_style.cli.guard import run
from hf_style.core.atomic import atomic_write

def main():
    with atomic_write(sys.argv[1]) as draft:
        draft.write_text("half")
        print(flush=True)
        time.sleep(60)
run(main)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_stopped_process_leaves_no_partial_folder(tmp_path, name):
    (target := tmp_path / "out.txt").write_text("earlier")
    with subprocess.Popen([sys.executable, "-c", PROGRAM, target], stdout=subprocess.PIPE) as job:
        job.stdout.readline()
        job.send_signal(getattr(signal, name))
    assert target.read_text() == "earlier"
    if name == "SIGKILL":  # the next write clears up
        with atomic_write(target) as draft:
            draft.write_text("new")
    assert list(tmp_path.iterdir()) == [target]
