"""Build the voice corpus: `hf-style dataset voice`, as a script."""

import sys

from hf_style.cli.dataset import main
from hf_style.cli.guard import run

if __name__ == "__main__":
    run(lambda: main(["voice", *sys.argv[1:]]))
