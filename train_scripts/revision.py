"""Train classifier-guided revision."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("revision")
