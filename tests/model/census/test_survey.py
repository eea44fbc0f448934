import gzip
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

from lights_out import model
from lights_out.model.puzzle._matrix import RULES

from ..games.heat.plain import plain_values


def encoded(graph, sparse=False):
    if not graph.is_directed():
        return (nx.to_sparse6_bytes if sparse else nx.to_graph6_bytes)(graph, header=False).strip()
    bits = nx.to_numpy_array(graph, dtype=int).ravel()
    digits = np.append(bits, [0] * (-len(bits) % 6)).reshape(-1, 6) @ [32, 16, 8, 4, 2, 1]
    return b"&" + bytes(63 + int(digit) for digit in [len(graph), *digits])


@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_the_classes_are_the_states_divided_by_those_that_presses_reach(colors):
    graphs = nx.graph_atlas_g()[1:53]  # every graph of 1 to 5 vertices
    for graph, found in zip(graphs, model.survey(map(encoded, graphs), colors=colors), strict=True):
        size = len(graph)
        matrix = nx.to_numpy_array(graph, dtype=int) + np.eye(size, dtype=int)
        presses = np.indices([colors] * size).reshape(size, -1)
        reached = np.unique(colors ** np.arange(size) @ (matrix @ presses % colors))
        powers = [map(int, power.split("^")) for power in found["classes"].split("*")]
        assert math.prod(prime**exponent for prime, exponent in powers) == colors**size // len(
            reached
        )


def counts(graph, **options):
    puzzle = model.LightsOut(graph, **options)
    found = model.analyze(puzzle, invariant=True)
    keys = "vertex_count", "edge_count", "directed", "classes", "nullity"
    number = puzzle.class_count if puzzle.class_count < 2**63 else None
    return {key: found[key] for key in keys} | {"class_count": number}


@pytest.mark.parametrize("rule", RULES)
def test_stacked_searches_agree_with_those_of_each_puzzle_alone(rule):
    random = np.random.default_rng(0)
    graphs = [nx.complete_graph(21), nx.star_graph(12), nx.path_graph(32), nx.cycle_graph(30)]
    for seed, size in enumerate(random.integers(2, 14, 80).tolist()):
        graphs.append(nx.gnp_random_graph(size, random.random(), seed, directed=seed % 4 == 0))
    options = {"rule": rule, "broken": [1] if rule == "classic" else []}
    records = model.survey(graphs, fewest=True, hardest=True, **options)
    for graph, found in zip(graphs, records, strict=True):
        puzzle = model.LightsOut(graph, **options)
        solved = puzzle.solve_many([[1] * len(graph), found["hardest"]["state"]], minimal=True)
        assert found["fewest_count"] == (solved.counts[0] if solved.solvable[0] else None)
        assert found["hardest_count"] == solved.counts[1] == puzzle.hardest().count


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("colors", [2, 11, 13, 72, 2**31 - 1, 2**31])
def test_a_mixed_stream_has_the_counts_of_each_puzzle_alone(rule, colors):
    sizes = [3, 6, 7, 6, 6, 12] * 3 + [32, 33]
    graphs = [nx.gnp_random_graph(n, 0.5, seed, seed % 5 == 0) for seed, n in enumerate(sizes)]
    lines = [encoded(graph, place % 4 == 1) for place, graph in enumerate(graphs)]
    options = {"rule": rule, "colors": colors, "broken": [2] if colors % 2 else []}
    assert list(model.survey(lines, **options)) == [
        {"line": number, "graph6": line.decode(), **counts(graph, **options)}
        for number, (line, graph) in enumerate(zip(lines, graphs, strict=True), 1)
    ]


def test_an_executor_gives_the_same_records_in_the_same_order(tmp_path):
    lines = [encoded(graph) for graph in nx.graph_atlas_g()[1:209]] * 100
    path = tmp_path / "many.g6.gz"
    path.write_bytes(gzip.compress(b">>graph6<<" + b"\r\n".join(lines)))
    with ThreadPoolExecutor(2) as executor:
        records = list(model.survey(path, executor=executor))
    assert records == list(model.survey(lines))
    assert [record["line"] for record in records] == list(range(1, len(lines) + 1))


def test_an_endless_stream_is_read_only_as_far_as_needed():
    assert next(model.survey(itertools.repeat("Bw")))["nullity"] == 2


@pytest.mark.parametrize(
    ("bad", "options", "message"),
    [
        ("D?", {}, "graph6 for 5 vertices"),
        ("a b", {}, "'a b' is not graph6"),
        (":~~?zekg?", {}, "the graph has 1,000,000,000 vertices"),
        ("A_", {"broken": [2]}, "the graph has no vertex 2"),
    ],
)
def test_a_bad_line_is_named_after_the_graphs_before_it(bad, options, message):
    records = model.survey(["Bw", "", bad, "Bw"], **options)
    assert next(records)["line"] == 1
    with pytest.raises(model.InputError, match=f"line 3: {message}"):
        next(records)


def test_loops_are_dropped_with_one_warning():
    with pytest.warns(model.InputWarning, match="line 2: dropped loops") as caught:
        assert [found["edge_count"] for found in model.survey(["&AO", "&Ao", "&Ao"])] == [1, 1, 1]
    assert len(caught) == 1


@pytest.mark.parametrize(
    "options",
    [{"rule": "clasic"}, {"colors": 1}, {"broken": [-1]}, {"broken": "a"}, {"broken": [[1]]}],
)
def test_bad_options_are_refused_before_anything_is_read(options):
    with pytest.raises(model.InputError):
        model.survey("-", **options)


def fewest_presses(graph, colors):
    """For each state that presses can turn off, the fewest that do."""
    size = len(graph)
    matrix = nx.to_numpy_array(graph, dtype=int) + np.eye(size, dtype=int)
    every = sorted(itertools.product(range(colors), repeat=size), key=sum, reverse=True)
    return {tuple(-(matrix @ presses) % colors): sum(presses) for presses in every}


@pytest.mark.parametrize("colors", [2, 3])
def test_the_searches_on_networkx_graphs_agree_with_brute_force(colors):
    graphs = [nx.relabel_nodes(graph, "v{}".format) for graph in nx.graph_atlas_g()[1:53]]
    asked = {"fewest": True, "hardest": True, "heat_toggle": True}
    with ThreadPoolExecutor(2) as pool:
        records = list(model.survey(iter(graphs), colors=colors, executor=pool, **asked))
    assert [found["line"] for found in records] == list(range(1, 53))
    for graph, found in zip(graphs, records, strict=True):
        needed = fewest_presses(graph, colors)
        assert found["graph6"] == encoded(graph).decode()
        assert (found["fewest"] or {}).get("count") == needed.get((1,) * len(graph))
        hardest = found["hardest"]
        assert hardest["count"] == needed[tuple(hardest["state"])] == max(needed.values())
        assert found["heat_toggle"] == plain_values(graph)(frozenset(graph))


def test_a_search_that_runs_out_of_time_claims_nothing_and_the_survey_goes_on():
    graphs = [model.load_graph("grid:9x9"), "Bw"]
    records = model.survey(graphs, heat_toggle=True, timeout=0)
    assert [found["heat_toggle"] for found in records] == [None, 1]


@pytest.mark.parametrize(
    ("item", "cause"), [(7, "not int"), (nx.DiGraph([(0, 1)]), "undirected"), (nx.Graph(), "no v")]
)
def test_a_bad_item_ends_the_survey_after_those_before_it(item, cause):
    records = model.survey([nx.path_graph(3), item, "Bw"], heat_toggle=True)
    assert next(records)["graph6"] == "Bg"
    with pytest.raises(model.InputError, match=f"line 2: .*{cause}"):
        next(records)


def test_one_graph_is_a_stream_of_one():
    assert [found["vertex_count"] for found in model.survey(nx.petersen_graph())] == [10]
