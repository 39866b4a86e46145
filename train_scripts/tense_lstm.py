"""Train an LSTM encoder and decoder on parallel text."""

from hf_style.cli.train import run_script

if __name__ == "__main__":
    run_script("tense-lstm")
