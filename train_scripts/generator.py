"""Train a generator: `accelerate launch train_scripts/generator.py --help`."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("generator")
