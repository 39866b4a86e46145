"""Train a verifier: `accelerate launch train_scripts/verifier.py --help`."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("verifier")
