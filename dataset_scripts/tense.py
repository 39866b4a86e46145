"""Build the tense corpus: python dataset_scripts/tense.py --output_dir DIR"""

from hf_style.cli.guard import run
from hf_style.cli.tense import main

if __name__ == "__main__":
    run(main)
