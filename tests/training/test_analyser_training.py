import json
from itertools import product

import pytest
import torch
from tokenizers import Tokenizer

from hf_style import UserError
from hf_style.english.analyser import Analyser
from hf_style.models.analyser.modeling import AnalyserModel
from hf_style.models.analyser.pieces import PieceEncoder
from hf_style.training.analyser import Arguments, train
from hf_style.training.trees import Tree


def trees():
    for noun, adjective in product(("food", "service", "staff"), ("good", "bad", "great")):
        words = ["the", noun, "was", adjective]
        yield Tree(
            "toy",
            words,
            ["DT", "NN", "VBD", "JJ"],
            [1, 2, 2, 2],
            ["det", "nsubj", "ROOT", "acomp"],
            ["O"] * 4,
        )
        yield Tree("toy", [adjective, noun], ["JJ", "NN"], [1, 1], ["amod", "ROOT"], ["O", "ORG"])


def arguments(folder, base, lines):
    (folder / "trees.tsv").write_text("".join(lines))
    files = [str(folder / "trees.tsv")]
    settings = {"max_steps": 60, "learning_rate": 3e-3, "use_cpu": True, "report_to": "none"}
    return Arguments(
        train_files=files,
        validation_files=files,
        base=str(base),
        output_dir=str(folder / "run"),
        **settings,
    )


def test_a_trained_checkpoint_parses_alike_on_torch_and_onnx(tmp_path, tiny_bert):
    train(arguments(tmp_path, tiny_bert, map(Tree.line, trees())))
    run = tmp_path / "run"
    assert json.loads((run / "eval_results.json").read_text())["labelled_arcs"] == 1
    parse = Analyser(run).parse(["the staff was bad"])[0]
    assert [(word.tag, word.head.index, word.dep) for word in parse] == [
        ("DT", 1, "det"), ("NN", 2, "nsubj"), ("VBD", 2, "ROOT"), ("JJ", 2, "acomp")
    ]  # fmt: skip
    pieces = PieceEncoder(Tokenizer.from_file(str(run / "tokenizer.json")))([w.text for w in parse])
    output = AnalyserModel.from_pretrained(run)(*(torch.tensor([column]) for column in pieces))
    expected = output.tag_logits[0].softmax(-1).amax(-1).tolist()
    assert [word.tag_probability for word in parse] == pytest.approx(expected, abs=0.02)


def test_a_damaged_line_is_named(tmp_path, tiny_bert):
    with pytest.raises(UserError, match="Line 2 of"):
        train(arguments(tmp_path, tiny_bert, [next(trees()).line(), "a plain sentence\n"]))
