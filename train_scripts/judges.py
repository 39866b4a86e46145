"""Train the classifier and the language model that score rewrites."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("judges")
