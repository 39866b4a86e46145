"""Train an editor: `accelerate launch train_scripts/editor.py --help`."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("editor")
