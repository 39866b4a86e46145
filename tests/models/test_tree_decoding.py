from itertools import product

import numpy as np
import pytest

from hf_style.models.analyser.decoding import best_trees


def is_tree(heads):
    tops = list(heads)
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(set(tops)) == 1 and heads[tops[0]] == tops[0]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_the_best_tree_is_found_despite_padding(size):
    scores = np.random.default_rng(size).normal(size=(40, 6, 6)).astype(np.float32)
    scores[:, :, size:] = -1e4
    trees = np.array([heads for heads in product(range(size), repeat=size) if is_tree(heads)])
    best = trees[scores[:, np.arange(size), trees].sum(2).argmax(1)]
    assert (best_trees(scores, np.full(40, size))[:, :size] == best).all()
