"""Train the analyser. recipes/analyser makes its data."""

from transformers import HfArgumentParser

from hf_style.training.analyser import Arguments, train

if __name__ == "__main__":
    train(*HfArgumentParser(Arguments).parse_args_into_dataclasses())
