"""From the scores of arcs to trees. `scores[child, head]`, and the root is its own head."""

import numpy as np


def best_trees(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(rows, words, words) to (rows, words). Each word's best head nearly always makes a tree."""
    is_word = np.arange(scores.shape[1]) < lengths[:, None]
    heads = np.where(is_word, scores.argmax(2), 0)
    tops = heads
    for _ in range(scores.shape[1].bit_length()):
        tops = np.take_along_axis(tops, tops, 1)
    is_tree = (tops == tops[:, :1]).all(1) & (np.take_along_axis(heads, tops, 1) == tops).all(1)
    for row in np.flatnonzero(~is_tree):
        heads[row, : lengths[row]] = best_tree(scores[row, : lengths[row], : lengths[row]])
    return heads


def best_tree(scores: np.ndarray) -> np.ndarray:
    """The highest-scoring tree with exactly one root, by Chu-Liu-Edmonds."""
    size = len(scores)
    graph = np.full((size + 1, size + 1), -np.inf)
    graph[1:, 1:] = scores
    graph[1:, 0] = scores.diagonal().astype(float) - 1e6  # so dear that only one word is a root
    np.fill_diagonal(graph, -np.inf)
    heads = _spanning_tree(graph)[1:] - 1
    return np.where(heads < 0, np.arange(size), heads)


def _spanning_tree(graph: np.ndarray) -> np.ndarray:
    """Node 0 is above the root. A cycle is contracted to one node, and opened again afterwards."""
    heads = graph.argmax(1)
    cycle = np.array(_cycle(heads.tolist()), int)
    if not cycle.size:
        return heads
    rest = np.setdiff1d(np.arange(len(graph)), cycle)
    leaving = graph[np.ix_(rest, cycle)]
    entering = graph[np.ix_(cycle, rest)] - graph[cycle, heads[cycle]][:, None]
    smaller = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
    smaller[:-1, :-1] = graph[np.ix_(rest, rest)]
    smaller[:-1, -1], smaller[-1, :-1] = leaving.max(1), entering.max(0)
    *outer, entry = _spanning_tree(smaller)
    for place, head in enumerate(outer):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[leaving[place].argmax()]
    heads[cycle[entering[:, entry].argmax()]] = rest[entry]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    cleared = {0}
    for node in range(len(heads)):
        path: list[int] = []
        while node not in cleared:
            if node in path:
                return path[path.index(node) :]
            path.append(node)
            node = heads[node]
        cleared.update(path)
    return []
