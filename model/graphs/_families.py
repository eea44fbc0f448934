"""The families of graphs that are not boards, each built straight into compressed rows.

Where a small size would give loops or parallel edges, as in a cycle of two, they are left out.
"""

from collections.abc import Sequence

import numpy as np

from ._graph import Graph, from_arcs, from_table
from ._graph6 import triangle_pairs


def path(size: int, *, directed: bool = False) -> Graph:
    """The path 0, 1, 2, ..."""
    return from_arcs(range(size), np.arange(size - 1), np.arange(1, size), directed=directed)


def circulant(size: int, steps: Sequence[int], *, directed: bool = False) -> Graph:
    """Each vertex v joined to v + s modulo `size`, for each step s."""
    offsets = np.array(steps if directed else [*steps, *(-step for step in steps)], np.int32)
    return from_table(
        (np.arange(size, dtype=np.int32)[:, None] + offsets) % size, directed=directed
    )


def complete(size: int) -> Graph:
    """Every pair joined."""
    return from_table(np.tile(np.arange(size, dtype=np.int32), (size, 1)))


def complete_bipartite(left: int, right: int) -> Graph:
    """Each of the first `left` vertices joined to each of the other `right`."""
    vertices = np.arange(left + right, dtype=np.int32)
    tails, heads = np.repeat(vertices[:left], right), np.tile(vertices[left:], left)
    return from_arcs(range(left + right), tails, heads)


def wheel(size: int) -> Graph:
    """Vertex 0 joined to each vertex of the cycle 1, 2, ..."""
    rim = np.arange(1, size)
    return from_arcs(range(size), np.tile(rim, 2), np.append(np.roll(rim, 1), np.zeros_like(rim)))


def hypercube(dimension: int) -> Graph:
    """Two numbers joined if they differ in one bit."""
    bits = 1 << np.arange(dimension, dtype=np.int32)
    return from_table(np.arange(1 << dimension, dtype=np.int32)[:, None] ^ bits)


def petersen(size: int, step: int) -> Graph:
    """The generalised Petersen graph: the outer cycle, then the inner end of each spoke."""
    v = np.arange(size, dtype=np.int32)
    outer = (v - 1) % size, (v + 1) % size, v + size
    inner = (v - step) % size + size, (v + step) % size + size, v
    return from_table(np.concatenate([np.stack(outer, axis=1), np.stack(inner, axis=1)]))


def icosahedron() -> Graph:
    """The icosahedron, numbered as in networkx: two poles, each over a ring of five."""
    upper, lower = np.array([1, 5, 11, 7, 8]), np.array([6, 4, 10, 9, 2])
    tails = upper, upper, upper, lower, lower, lower
    heads = [0] * 5, np.roll(upper, 1), lower, np.roll(upper, -1), np.roll(lower, 1), [3] * 5
    return from_arcs(range(12), np.concatenate(tails), np.concatenate(heads))


def random(size: int, probability: float, seed: int = 0) -> Graph:
    """Gilbert's G(n, p), in time linear in its size: the gaps between edges are geometric."""
    pairs = size * (size - 1) // 2
    generator = np.random.default_rng(seed)
    batches = [np.array([-1])]
    while probability and batches[-1][-1] < pairs:
        gaps = generator.geometric(probability, 1 << 14).clip(max=pairs + 1)
        batches.append(batches[-1][-1] + gaps.cumsum())
    places = np.concatenate(batches)[1:]
    return from_arcs(range(size), *triangle_pairs(size, places[places < pairs]))


def random_tree(size: int, seed: int = 0) -> Graph:
    """A uniformly random labelled tree, by the second algorithm of Aldous (1990).

    Each vertex joins a random one, or the one just before it if the random one does not come
    earlier. Then the vertices are shuffled.
    """
    generator = np.random.default_rng(seed)
    parents = np.minimum(generator.integers(size, size=size - 1), np.arange(size - 1))
    shuffled = generator.permutation(size)
    return from_arcs(range(size), shuffled[1:], shuffled[parents])


def random_regular(size: int, degree: int, seed: int = 0) -> Graph:
    """A random regular graph, by the configuration model. It is not exactly uniform.

    The edges' ends are paired at random. Those of loops and parallel edges are paired again, with
    the ends of a few sound edges, until there are none.
    """
    if 2 * degree >= size > 1:  # a dense pairing would hardly ever be sound
        sparse = random_regular(size, size - 1 - degree, seed)._adjacency.dense(np.int8)
        return from_arcs(range(size), *np.triu(sparse == 0, 1).nonzero())
    generator = np.random.default_rng(seed)
    pairs = generator.permutation(np.arange(size).repeat(degree)).reshape(-1, 2)
    while True:
        pairs.sort(axis=1)
        is_sound = np.zeros(len(pairs), np.bool_)
        is_sound[np.unique(pairs @ [size, 1], return_index=True)[1]] = True
        is_sound &= pairs[:, 0] != pairs[:, 1]
        if is_sound.all():
            return from_arcs(range(size), *pairs.T)
        is_sound[generator.integers(len(pairs), size=np.count_nonzero(~is_sound) // 4 + 1)] = False
        pairs[~is_sound] = generator.permutation(pairs[~is_sound].ravel()).reshape(-1, 2)
