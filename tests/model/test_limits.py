import math
import time
from functools import partial

import pytest

from lights_out import model
from lights_out.model import _budget
from lights_out.model._progress import report

PATH = model.load_graph("path:3")
PUZZLE = model.LightsOut(PATH)

# Each of these has its answer at once, so only a check of the argument can refuse it.
SEARCHES = {
    "solve": partial(PUZZLE.solve, [1, 1, 1]),
    "deal": PUZZLE.deal,
    "count_up_to_symmetry": PUZZLE.solutions([1, 1, 1]).count_up_to_symmetry,
    "lightest_self_reproducing_set": partial(model.lightest_self_reproducing_set, PUZZLE),
    "automorphisms": partial(model.automorphisms, PATH),
    "heat_toggle": partial(model.HeatToggle(PATH).grundy, [1, 1, 1]),
    "yama_nim": partial(model.YamaNim(PATH).grundy, [1, 1, 1]),
}


@pytest.mark.parametrize("timeout", [-1, math.nan, "5"])
@pytest.mark.parametrize("name", SEARCHES)
def test_every_search_refuses_a_bad_timeout_alike(name, timeout):
    with pytest.raises(model.InputError, match="the timeout must be 0 or more seconds"):
        SEARCHES[name](timeout=timeout)


def test_a_time_limit_caps_each_search_and_stops_work_that_has_no_budget(monkeypatch):
    monkeypatch.setattr(_budget, "_GRACE_SECONDS", 0)
    heard = []
    with model.on_progress(heard.append), _budget.time_limit(0):
        assert _budget.Budget(60).seconds_left == 0
        assert _budget.unless_limited(60) is None
        with pytest.raises(model.LimitExceeded, match="took more than 0 s"):
            model.grid_nullity(20_000, 20_000, colors=3)
    assert heard
    assert _budget.unless_limited(60) == 60


def test_the_grace_after_a_limit_passes_even_while_the_process_is_not_running():
    with _budget.Budget(0).enforced(grace=0.01):
        time.sleep(0.02)
        with pytest.raises(model.LimitExceeded, match="waiting took more than 0 s"):
            report("Waiting", 1)


@pytest.fixture
def container(tmp_path, monkeypatch):
    """A limit of 60 MiB, of which processes hold 20."""
    limit = tmp_path / "memory.max"
    limit.write_text(f"{60 * 2**20}\n")
    (tmp_path / "memory.stat").write_text(f"anon {20 * 2**20}\nfile {30 * 2**20}\n")
    monkeypatch.setattr(_budget, "_CONTAINER_LIMITS", [(limit, "anon")])
    return limit


def test_the_solver_takes_half_of_what_a_container_has_free(container):
    puzzle = model.LightsOut(model.load_graph("star:6000"), rule="non-reflexive")
    with pytest.raises(model.LimitExceeded, match="would take 34 MiB, but the limit is 20 MiB"):
        _ = puzzle.invariant_matrix


def test_a_game_takes_half_of_what_a_container_has_free(container):
    with pytest.raises(model.LimitExceeded, match="memory limit of 21 MB"):
        model.YamaNim(model.load_graph("directed-cycle:3")).grundy([5000] * 3)


def test_a_container_with_no_limit_leaves_the_machine_s_memory(container):
    container.write_text("max\n")
    assert _budget.default_memory_limit() > 60 * 2**20
