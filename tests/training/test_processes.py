import json
import socket

import datasets
import pytest
from safetensors.torch import load_file
from support import EDITOR, QUIET, ROOT, TINY, python, same_weights, weights

RUNS = {
    "alternate-batch": ["adv-ae", "--schedule", "alternate-batch"],
    "alternate-epoch": ["adv-ae", "--preset", "small-epoch", "--turns", 4],
    "grad-rev": ["adv-ae", "--preset", "small-rev"],
    "revision": ["revision", "--preset", "2dec-simult", "--ascent_rate", 1],
    "delete": ["delete"],
    "backtranslate": ["backtranslate"],
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory, tiny_bert):
    folder = tmp_path_factory.mktemp("ranks")
    commands = [
        [str(x) for x in ["train", *argv, "--data", "demo", "--output_dir", name, *QUIET, *TINY]]
        for name, argv in RUNS.items()
    ]
    editor = ["editor", "--encoder", tiny_bert, *EDITOR, "--max_steps", 4, "--max_texts", 200]
    editor += ["--rounds", 1, "--data", "demo", "--output_dir", "editor", *QUIET]
    commands.append(["train", *map(str, editor)])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    python(
        *("-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2),
        *("--main_process_ip", "127.0.0.1", "--main_process_port", port),
        ROOT / "tests/two_ranks.py",
        json.dumps(commands),
        env={"GLOO_SOCKET_IFNAME": "lo", "ACCELERATE_USE_CPU": "true"},
        cwd=folder,
    )
    return folder


@pytest.mark.parametrize("name", RUNS)
def test_the_ranks_end_with_the_saved_weights(runs, name):
    for rank in (0, 1):
        own = load_file(runs / name / f"rank-{rank}-of-2.weights")
        assert same_weights(own, weights(runs / name))


def test_the_editors_ranks_agree(runs):
    for rank in (0, 1):
        own = load_file(runs / f"editor/round-1/rank-{rank}-of-2.weights")
        assert same_weights(own, weights(runs / "editor/round-1/checkpoint-4"))


def test_pairs_from_both_ranks_are_all_there(runs):
    pairs = datasets.load_dataset(str(runs / "backtranslate/pairs"))
    assert {name: len(split) for name, split in pairs.items()} == {"train": 96, "validation": 24}
