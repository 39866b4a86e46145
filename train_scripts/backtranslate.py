"""Train by back-translation from a teacher's rewrites."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("backtranslate")
