import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from lights_out import hdl, model, sim
from lights_out.sim._report import mismatch_between
from lights_out.sim.checks._stimuli import Plan, frames_of
from lights_out.sim.contracts._specification import Specification

from ..designs import CIRCUITS, PLANTED, planted, puzzle_of

RULES = ["classic", "second-neighbors", "neighborhood", "non-reflexive"]
SIMULATORS = ["amaranth", "icarus", "fast", pytest.param("verilator", marks=pytest.mark.slow)]


def planned_frames(circuit, seed=0):
    spec = Specification.of(circuit)
    return list(frames_of(spec, Plan(spec, circuit.start, presses=None, seed=seed).moves()))


@pytest.mark.parametrize("kind", CIRCUITS)
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("directed", [False, True])
def test_a_circuit_agrees_with_the_model_on_a_random_graph(kind, rule, directed):
    graph = nx.gnp_random_graph(35, 0.1, seed=RULES.index(rule), directed=directed)
    puzzle = model.LightsOut(graph, rule=rule, broken=[3, 20])
    assert sim.verify(kind(puzzle, start=puzzle.deal(seed=1)), presses=90)


@pytest.mark.parametrize("kind", [hdl.Synchronous, hdl.FlipFlop])
@pytest.mark.parametrize("colors", range(3, 17))
def test_a_counting_circuit_agrees_with_the_model_for_any_colours(kind, colors):
    puzzle = puzzle_of("star:3", colors=colors)
    assert sim.verify(kind(puzzle, start=[colors - 1, 0, 1]), seed=colors)


@pytest.mark.parametrize("kind", CIRCUITS)
def test_a_vertex_of_degree_1000_works(kind):
    with pytest.warns(model.InputWarning, match="never pressed"):
        assert sim.verify(kind(puzzle_of("star:1001")), presses=10)


def test_lamps_wider_than_14000_bits_can_be_simulated():
    circuit = hdl.Synchronous(model.LightsOut(nx.empty_graph(3600), colors=16))
    with pytest.warns(model.InputWarning, match="3,595 of the 3,600 buttons are never pressed"):
        assert sim.verify(circuit, presses=5)


@pytest.mark.parametrize("simulator", SIMULATORS[1:])
@pytest.mark.parametrize("kind", CIRCUITS)
def test_the_verilog_takes_the_same_steps_as_the_amaranth(simulator, kind):
    graph = nx.gnp_random_graph(140, 0.015, seed=5, directed=True)  # has two rows of buttons
    puzzle = model.LightsOut(graph, colors=2 if kind is hdl.Changeover else 3, broken=range(70))
    circuit = kind(puzzle, start=puzzle.deal(seed=2))
    ours, theirs = (sim.verify(circuit, simulator=s, presses=150) for s in ("amaranth", simulator))
    assert ours
    assert theirs
    assert theirs.step_count == ours.step_count


@pytest.mark.parametrize("simulator", [*SIMULATORS[:2], SIMULATORS[3]])
@pytest.mark.parametrize(("kind", "fault"), PLANTED)
def test_a_planted_fault_is_caught_at_its_lamps(simulator, kind, fault):
    circuit, lamps = planted(kind, fault)
    report = sim.verify(circuit, simulator=simulator)
    assert not report.passed
    assert set() < set(report.mismatch.lamps) <= lamps


@pytest.mark.parametrize("simulator", SIMULATORS)
def test_the_waveform_has_the_ports_and_their_changes(simulator, tmp_path):
    sim.verify(hdl.Synchronous(puzzle_of("path:2")), simulator=simulator, vcd=tmp_path / "a b.vcd")
    waves = (tmp_path / "a b.vcd").read_text()
    names = set(re.findall(r"\$var +\w+ +\d+ +\S+ +(\w+)", waves))
    assert names >= {"clk", "rst", "press", "press_valid", "load", "state", "lamps"}
    assert names >= {"step", "expected_lamps"}
    assert len(re.findall(r"^#\d+$", waves, re.M)) > 400


def test_the_default_plan_presses_every_button_and_wins_a_deal():
    puzzle = puzzle_of("grid:4x4", colors=3)
    lamps, pressed, won = np.ones(16, int), set(), False
    for frame in planned_frames(hdl.Synchronous(puzzle)):
        if not frame["clk"]:
            continue
        if frame["rst"]:
            lamps = np.ones(16, int)
        elif frame["load"]:
            lamps = np.array([frame["state"] >> 2 * v & 3 for v in range(16)])
        elif frame["press_valid"]:
            pressed.add(frame["press"])
            lamps = puzzle.apply(lamps, {frame["press"]: 1})
            won |= not lamps.any()
    assert pressed == set(range(16))
    assert won


def test_the_plan_presses_a_button_twice_running_however_many_there_are():
    plan = planned_frames(hdl.Synchronous(puzzle_of("path:2000")))
    presses = [frame["press"] for frame in plan if frame["clk"] and frame["press_valid"]][-200:]
    assert np.count_nonzero(np.diff(presses) == 0) > 5


def test_the_seed_alone_decides_the_plan():
    circuit = hdl.Synchronous(puzzle_of("petersen"))
    first, again, other = (planned_frames(circuit, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("kind", CIRCUITS)
@pytest.mark.parametrize("presses", [4, 9, 333])
def test_the_number_of_presses_is_exact(kind, presses):
    assert sim.verify(kind(puzzle_of("cycle:4")), presses=presses).press_count == presses


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"simulator": "icarsu"}, "did you mean icarus"),
        ({"simulator": "amaranth", "dut": "mine.v"}, "cannot read Verilog"),
        ({"top": "mine"}, "give --dut too"),
        ({"presses": -1}, "presses must be 0 or more"),
        ({"seed": -1}, "seed must be 0 or more"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(model.InputError, match=message):
        sim.verify(hdl.Synchronous(puzzle_of("path:2")), **options)


def test_a_mismatch_names_the_step_the_press_and_the_lamps_as_text(tmp_path):
    puzzle = model.LightsOut(nx.path_graph(['<b>&"', "é\x1b[2J"]))
    mismatch = mismatch_between(puzzle, 7, 'press <b>&"', "10", "1x")
    report = sim.Report(subject="a circuit", checker="Icarus", seed=3, mismatch=mismatch)
    assert str(report).splitlines()[:3] == [
        "FAIL a circuit",
        'Icarus, seed 3: step 7, press <b>&":',
        "  lamp é\\x1b[2J is x, but the model has 0",
    ]
    report.write_junit(tmp_path / "results.xml")
    suite = ElementTree.parse(tmp_path / "results.xml").find("testsuite")
    assert suite.get("failures") == "1"
    assert suite.find("testcase/failure").text == str(report)
