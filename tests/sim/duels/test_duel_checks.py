"""Sound circuits pass each check, and each check catches the faults that are planted for it."""

import itertools

import pytest
from amaranth import Cat, Mux

from lights_out import hdl, model, sim
from lights_out.hdl._internal import duel_ports
from lights_out.hdl.duels import _rules
from lights_out.model._budget import Budget
from lights_out.model.play._replies import ReplyTable, as_key
from lights_out.sim.duels import _verify_duel
from lights_out.sim.duels._duel_references import DUEL_REFERENCES
from lights_out.sim.duels._prove_duel import _Induction
from lights_out.sim.formal._unrolling import Logic, constant
from lights_out.sim.netlist._synthesis import synthesize

from ...model.play.duels import heat, mover_wins, options, yama


def cycle(**terms):
    return yama("directed-cycle:3", [4, 3, 5], **terms)


@pytest.mark.parametrize(
    "duel",
    [
        heat("grid:3x5", first="opponent"),
        heat("complete:9", opponent="person", misere=True),
        heat("path:1", [0], first="opponent"),
        cycle(misere=True),
        yama("star:5", [3, 9, 0, 1, 2], opponent="person", first="opponent"),
        yama("path:1", [1]),
    ],
    ids=str,
)
def test_a_sound_circuit_passes_in_amaranth_s_simulator(duel):
    report = sim.verify_duel(duel, presses=100)
    assert report.passed, report
    if duel.computer:
        assert f"has {len(duel.replies)} repl" in report.notes[0]


@pytest.mark.parametrize("duel", [heat("grid:4x4"), cycle(first="opponent")], ids=str)
def test_a_sound_circuit_is_proved(duel):
    assert sim.prove_duel(duel).proved


def test_a_sound_circuit_passes_under_cocotb():
    report = sim.verify_duel(cycle(), simulator="icarus", presses=50)
    assert report.passed, report
    assert "cocotb" in report.checker


@pytest.mark.slow
@pytest.mark.parametrize("first", ["you", "opponent"])
def test_the_5x5_never_misses_a_win(first):
    assert sim.prove_duel(heat("grid:5x5", first=first)).proved


FAULTS = {
    "a dark majority may be toggled": (
        _rules.HeatToggleCircuit,
        "_allows",
        lambda self, vertex: self._piles[vertex],
    ),
    "a played lamp stays lit": (
        _rules.HeatToggleCircuit,
        "_next_pile",
        lambda self, vertex, played, reached: self._piles[vertex] ^ reached,
    ),
    "more may be taken than there is": (
        _rules.YamaNimCircuit,
        "_allows",
        lambda self, vertex: self.take >= 2,
    ),
    "a pile of 1 is shown as legal": (
        _rules.YamaNimCircuit,
        "_is_playable",
        lambda self, vertex: self._piles[vertex] > 0,
    ),
    "no token is given": (
        _rules.YamaNimCircuit,
        "_next_pile",
        lambda self, vertex, played, reached: self._piles[vertex] - Mux(played, self.take, 0),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_rules_is_caught(monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    is_heat = FAULTS[fault][0] is _rules.HeatToggleCircuit
    report = sim.verify_duel(heat("grid:3x4") if is_heat else cycle())
    assert [(case.name, case.status) for case in report.cases] == [("rules", "failed")]
    assert "The model's position is" in report.fault


def induction_alone(duel, built):
    """The proof's verdict on the circuit of `built`, without the games that come first."""
    return _Induction(duel, synthesize(hdl.DuelCircuit(built))).counterexample(Budget())


@pytest.mark.parametrize("fault", FAULTS)
def test_the_induction_alone_catches_a_fault_in_the_rules(monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    duel = heat("grid:3x4") if FAULTS[fault][0] is _rules.HeatToggleCircuit else cycle()
    assert "is wrong" in induction_alone(duel, duel)


@pytest.mark.parametrize(
    ("terms", "output"),
    [
        ({"misere": True}, "winner"),
        ({"first": "opponent"}, "turn"),
        ({"opponent": "person"}, "ready"),
    ],
)
def test_the_induction_alone_catches_other_terms(terms, output):
    assert f"`{output}` is wrong" in induction_alone(cycle(), cycle(**terms))


def test_another_duel_s_verilog_fails_and_names_the_output(tmp_path):
    (dut := tmp_path / "misere.v").write_text(hdl.to_verilog(hdl.DuelCircuit(cycle(misere=True))))
    report = sim.verify_duel(cycle(), dut=dut, simulator="fast")
    assert "misere.v" in report.subject
    assert "missed the win" in report.fault or "`winner`" in report.fault
    with pytest.raises(model.InputError, match="needs a port vertex of width 4"):
        sim.verify_duel(heat("grid:3x3"), dut=[dut], simulator="fast")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/*\nmodule old; */ entity duel is", "has no Verilog module"),
        ("module a; endmodule\nmodule b; endmodule", "modules a, b: name the duel's"),
        (None, "give --dut too"),
    ],
)
def test_a_design_that_cannot_be_checked_is_refused(tmp_path, text, message):
    (dut := tmp_path / "duel.v").write_text(text or "")
    with pytest.raises(model.InputError, match=message):
        sim.verify_duel(cycle(), **{"dut": dut} if text else {"top": "duel"})


@pytest.mark.parametrize("simulator", ["icarus", "fast"])
def test_a_duel_may_have_a_wrapper_an_include_and_a_testbench(tmp_path, simulator):
    duel = heat("path:3", opponent="person")
    (tmp_path / "core.vh").write_text(hdl.to_verilog(hdl.DuelCircuit(duel), name="core"))
    ports = duel_ports(duel)
    head = ", ".join(f"{p.direction} [{p.width - 1}:0] {name}" for name, p in ports.items())
    (dut := tmp_path / "mine.v").write_text(
        f'`include "core.vh"\n(* keep *) module mine ({head});\n'
        f"core inner ({', '.join(f'.{name}({name})' for name in ports)}); endmodule\n"
        "module bench; mine it (); initial $finish; endmodule\n"
    )
    report = sim.verify_duel(duel, dut=dut, simulator=simulator, presses=20)
    assert report.passed
    assert report.sources == (str(dut), str(tmp_path / "core.vh"))


def test_a_design_that_hangs_icarus_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(_verify_duel, "_PATIENCE_SECONDS", 2)
    text = hdl.to_verilog(hdl.DuelCircuit(cycle()))
    endless = "reg spin = 0; always @(posedge clk) forever spin = ~spin;\nendmodule"
    (dut := tmp_path / "spin.v").write_text(text.replace("endmodule", endless))
    with pytest.raises(model.LimitExceeded, match=r"spin\.v hangs"):
        sim.verify_duel(cycle(), dut=dut)


def test_verilog_that_cannot_be_read_is_refused_with_its_line(tmp_path):
    (dut := tmp_path / "typo.v").write_text("module duel;\n  wire wire;\nendmodule\n")
    with pytest.raises(model.InputError, match=r"typo\.v:2: expected"):
        sim.verify_duel(cycle(), dut=dut)


def test_verilog_with_no_initial_value_is_not_proved(tmp_path):
    duel = heat("path:3", opponent="person")
    text = hdl.to_verilog(hdl.DuelCircuit(duel))
    (dut := tmp_path / "unset.v").write_text(text.replace("moves = 16'h0000", "moves"))
    report = sim.prove_duel(duel, dut=dut)
    assert "cocotb" in report.checker
    assert "`moves` is unknown" in report.fault


@pytest.mark.parametrize("check", [sim.verify_duel, sim.prove_duel])
def test_one_missed_win_in_the_whole_table_is_caught(check):
    duel = heat("grid:4x4")
    for position in itertools.product([0, 1], repeat=16):
        key = as_key(position, 1)
        if key in duel.replies.moves and mover_wins(duel, position):
            moves = options(duel, position).items()
            if blunders := [move for move, after in moves if mover_wins(duel, after)]:
                break
    duel.replies = ReplyTable(duel, duel.replies.moves | {key: blunders[0]})
    report = check(duel, presses=0) if check is sim.verify_duel else check(duel)
    assert "missed the win" in report.fault
    assert "".join(map(str, position)) in report.fault


def test_only_the_proof_finds_a_fault_in_one_rare_position(monkeypatch):
    def next_pile(self, vertex, played, reached):
        stuck = (Cat(self._piles) == 0xBEEF) & (vertex == 5)
        return self._piles[vertex] ^ ((played | reached) & ~stuck)

    monkeypatch.setattr(_rules.HeatToggleCircuit, "_next_pile", next_pile)
    duel = heat("grid:4x4", opponent="person")
    assert sim.verify_duel(duel).passed
    assert f"in the position {f'{0xBEEF:b}'[::-1]}, play vertex" in sim.prove_duel(duel).fault


@pytest.mark.parametrize("duel", [heat("grid:2x3"), yama("directed-path:3", [0, 1, 3])], ids=str)
def test_the_proof_s_reference_follows_the_papers(duel):
    rules, width = DUEL_REFERENCES[duel.rules.name](duel, Logic()), duel.pile_width
    highest = 2**width - 1 - duel.has_amounts  # a full pile cannot be given a token
    for position in itertools.product(range(highest + 1), repeat=len(duel.graph)):
        piles, legal = [constant(pile, width) for pile in position], options(duel, position)
        for vertex, take in itertools.product(
            range(7), range(2**width) if duel.has_amounts else [1]
        ):
            chosen = constant(1 << vertex, 8)[: len(piles)]
            accepted, after = rules.move(piles, chosen, constant(take, width))
            assert accepted == ((vertex, take) in legal)
            assert after == [constant(pile, width) for pile in legal.get((vertex, take), position)]


def test_a_duel_too_large_for_a_circuit_is_refused():
    with pytest.raises(model.LimitExceeded, match="at most 65,535 tokens"):
        sim.verify_duel(yama("path:2", [3, 10**18]))
