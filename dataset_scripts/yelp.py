"""Write the Yelp corpus as Parquet with a card."""

from hf_style.cli.guard import run
from hf_style.cli.yelp import main

if __name__ == "__main__":
    run(main)
