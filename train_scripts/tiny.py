"""Train the tiny editor. recipes/tense-tiny makes its data."""

from transformers import HfArgumentParser

from hf_style.training.tiny import Arguments, train

if __name__ == "__main__":
    train(*HfArgumentParser(Arguments).parse_args_into_dataclasses())
