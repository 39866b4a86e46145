"""Train the model that deletes salient words and fills the gaps."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("delete")
