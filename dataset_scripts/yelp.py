"""Write the Yelp corpus as Parquet: `hf-style dataset yelp`, as a script."""

import sys

from hf_style.cli.dataset import main
from hf_style.cli.guard import run

if __name__ == "__main__":
    run(lambda: main(["yelp", *sys.argv[1:]]))
