import itertools

import numpy as np
import pytest

from lights_out import model
from lights_out.hdl.console._hints import plan_hints
from lights_out.model.play._levels import RandomDeals


@pytest.mark.parametrize(
    ("graph", "rule", "colors"),
    [
        ("path:3", "classic", 2),
        ("complete:5", "classic", 2),
        ("cycle:6", "classic", 3),
        ("cycle:4", "non-reflexive", 4),
        ("complete:4", "classic", 6),
        ("complete:3", "classic", 12),
        ("complete:3", "non-reflexive", 12),
    ],
)
def test_the_walk_visits_each_solution_once_from_the_shortest(graph, rule, colors):
    puzzle = model.LightsOut(model.load_graph(graph), rule=rule, colors=colors)
    goal = np.arange(len(puzzle)) % colors
    start = puzzle.deal(goal=goal, seed=1)
    everything = np.array(list(itertools.product(range(colors), repeat=len(puzzle))))
    solutions = everything[((start + everything @ puzzle.matrix.T) % colors == goal).all(axis=1)]

    plan = plan_hints(RandomDeals(puzzle, goal), start)

    visited = (plan.solution + np.cumsum(plan.strides[list(plan.walk)], axis=0)) % colors
    assert sorted(visited.tolist()) == solutions.tolist()
    assert visited[0].sum() == plan.solution.sum() == solutions.sum(axis=1).min()


@pytest.mark.parametrize(("vertices", "steps"), [(9, 256), (10, 1)])
def test_more_than_256_solutions_are_not_walked(vertices, steps):
    puzzle = model.LightsOut(model.load_graph(f"complete:{vertices}"))
    plan = plan_hints(RandomDeals(puzzle), np.ones(vertices, int))
    assert len(plan.walk) == steps
    assert plan.solution.sum() % 2 == 1


def test_an_unsolvable_start_has_no_solution_but_keeps_the_walk():
    plan = plan_hints(RandomDeals(model.load_puzzle("path:2")), np.array([1, 0]))
    assert plan.solution is None
    assert plan.strides[list(plan.walk)].tolist() == [[0, 0], [1, 1]]
