"""Build the corpus of direct and reported speech: `hf-style dataset speech`, as a script."""

import sys

from hf_style.cli.dataset import main
from hf_style.cli.guard import run

if __name__ == "__main__":
    run(lambda: main(["speech", *sys.argv[1:]]))
