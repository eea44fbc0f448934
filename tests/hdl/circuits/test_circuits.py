"""The circuits at their ports, against the rules of the game written out here."""

import gc
import warnings
from itertools import product

import networkx as nx
import numpy as np
import pytest
from amaranth.sim import Simulator

from lights_out import hdl, model, sim

SMALL_GRAPHS = nx.graph_atlas_g()[1:53]
CIRCUITS = [hdl.Synchronous, hdl.FlipFlop, hdl.Changeover]


def simulate(circuit, bench):
    simulator = Simulator(circuit)
    if isinstance(circuit, hdl.Synchronous):
        simulator.add_clock(1e-6)
    simulator.add_testbench(bench)
    simulator.run()


def toggled(graph, button):
    return sum(1 << lamp for lamp in [button, *graph[button]])


def test_there_are_52_graphs_of_up_to_5_vertices():
    assert np.bincount([len(g) for g in SMALL_GRAPHS]).tolist() == [0, 1, 2, 4, 11, 34]  # A000088


@pytest.mark.parametrize("kind", CIRCUITS)
def test_a_circuit_verifies_on_every_graph_of_up_to_5_vertices(kind):
    for graph in SMALL_GRAPHS:
        assert sim.verify(kind(model.LightsOut(graph)), presses=40), graph.edges


@pytest.mark.parametrize("graph", [nx.bull_graph(), nx.DiGraph([(0, 1), (1, 2), (0, 2)])])
def test_a_synchronous_press_toggles_a_lamp_and_its_neighbours_in_every_state(graph):
    circuit = hdl.Synchronous(model.LightsOut(graph))

    async def bench(context):
        context.set(circuit.press_valid, 1)
        for state, index in product(range(2 ** len(graph)), range(2 ** len(circuit.press))):
            context.set(circuit.state, state)
            context.set(circuit.press, index)
            context.set(circuit.load, 1)
            await context.tick()
            assert context.get(circuit.lamps) == state
            context.set(circuit.load, 0)
            await context.tick()
            effect = toggled(graph, index) if index in graph else 0
            assert context.get(circuit.lamps) == state ^ effect

    simulate(circuit, bench)


def test_overlapping_presses_merge_in_the_flip_flop_circuit():
    circuit = hdl.FlipFlop(model.LightsOut(nx.path_graph(3), colors=3), start=[0, 1, 2])

    async def bench(context):
        seen = []
        for buttons in (0b000, 0b001, 0b101, 0b000, 0b010):
            context.set(circuit.buttons, buttons)
            seen.append([context.get(circuit.lamps) >> 2 * v & 3 for v in range(3)])
        assert seen == [[0, 1, 2], [1, 2, 2], [1, 2, 0], [1, 2, 0], [2, 0, 1]]

    simulate(circuit, bench)


@pytest.mark.parametrize("graph", [nx.cycle_graph(3), nx.cycle_graph(5), nx.bull_graph()])
def test_the_changeover_lamps_follow_every_setting(graph):
    circuit = hdl.Changeover(model.LightsOut(graph))

    async def bench(context):
        for switches, polarity in product(range(2 ** len(graph)), repeat=2):
            context.set(circuit.switches, switches)
            context.set(circuit.polarity, polarity)
            for button in graph:
                polarity ^= toggled(graph, button) * (switches >> button & 1)
            assert context.get(circuit.lamps) == polarity

    simulate(circuit, bench)


def test_a_cycle_in_any_order_is_a_ring_of_four_pole_switches():
    shuffled = nx.empty_graph(5)
    nx.add_cycle(shuffled, [0, 3, 1, 4, 2])
    network = hdl.Changeover(model.LightsOut(shuffled)).network
    assert network.is_ring
    assert [sum(p.switch is not None for p in block.poles) for block in network.blocks] == [4] * 5
    assert sim.verify(hdl.Changeover(model.LightsOut(shuffled)))


def test_two_cycles_are_not_one_ring():
    puzzle = model.LightsOut(nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(4)))
    assert not hdl.Changeover(puzzle).network.is_ring
    assert sim.verify(hdl.Changeover(puzzle))


@pytest.mark.parametrize(
    ("size", "colors", "press", "lamps"),
    [(1, 2, 1, 1), (2, 3, 1, 4), (8, 4, 3, 16), (9, 16, 4, 36)],
)
def test_the_ports_are_as_narrow_as_can_be(size, colors, press, lamps):
    circuit = hdl.Synchronous(model.LightsOut(nx.path_graph(size), colors=colors))
    assert (len(circuit.press), len(circuit.state), len(circuit.lamps)) == (press, lamps, lamps)


@pytest.mark.parametrize(
    ("kind", "spec", "colors", "start", "message"),
    [
        (hdl.Synchronous, "path:2", 17, None, "at most 16 colours"),
        (hdl.Changeover, "path:2", 3, None, "two colours, not 3"),
        (hdl.FlipFlop, "path:2", 2, [1, 1, 1], "3 values, but the graph has 2"),
        (hdl.FlipFlop, "path:2", 2, [1, 2], "the colours are 0 to 1"),
        (hdl.Synchronous, "path:16385", 16, None, "at most 16,384"),
        (hdl.Synchronous, "complete:1001", 2, None, "at most 1,000,000"),
        (hdl.Changeover, "complete:501", 2, None, "at most 250,000"),
    ],
)
def test_what_a_circuit_cannot_hold_is_refused(kind, spec, colors, start, message):
    with pytest.raises(model.InputError, match=message):
        kind(model.LightsOut(model.load_graph(spec), colors=colors), start=start)


def test_a_matrix_makes_a_circuit_only_if_its_entries_are_0_and_1():
    assert sim.verify(hdl.Synchronous(model.LightsOut.from_matrix([[1, 1], [0, 1]], colors=3)))
    with pytest.raises(model.InputError, match="entries above 1"):
        hdl.Synchronous(model.LightsOut.from_matrix([[2]], colors=3))


def test_a_circuit_that_is_never_elaborated_draws_no_warning():
    """This rests on a private name of Amaranth's, so it also fails if that changes."""
    hdl.to_rtlil(hdl.FlipFlop(model.LightsOut(nx.path_graph(3))))  # Amaranth warns only after this
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        hdl.Synchronous(model.LightsOut(nx.path_graph(3)))
        gc.collect()
    assert not [each for each in caught if "Synchronous" in str(each.message)]
