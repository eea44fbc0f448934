"""VHDL keeps its meaning, in GHDL's simulator and in the netlist that its synthesis makes."""

import pytest

from lights_out import hdl, model, sim

from ..designs import puzzle_of
from .lab import written

PATH = hdl.Synchronous(puzzle_of("path:3"))
LIBRARIES = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"
GAME = f"""{LIBRARIES}
entity Mine is port (
  CLK, rst, press_valid, load : in std_logic; press : in unsigned(1 downto 0);
  state : in std_logic_vector(2 downto 0); lamps : out std_logic_vector(2 downto 0));
end;
architecture a of mine is
  signal lit : std_logic_vector(2 downto 0) := "111";
  signal effect : std_logic_vector(2 downto 0);
begin
  lookup : entity work.effects port map (press, effect);
  process (clk) begin
    if rising_edge(clk) then
      if rst = '1' then lit <= "111";
      elsif load = '1' then lit <= state;
      elsif press_valid = '1' then lit <= lit xor effect;
      end if;
    end if;
  end process;
  lamps <= lit;
end;
entity bench is end;
architecture a of bench is begin process begin wait; end process; end;
"""
EFFECTS = f"""{LIBRARIES}
entity effects is port (input : in unsigned(1 downto 0); output : out std_logic_vector(2 downto 0));
end;
architecture a of effects is
  {{declarations}}
begin
  {{statements}}
end;
"""
CASES = """with input select output <= "011" when "00", "111" when "01", "110" when "10", """

# Each works out the effects of path:3 with gates that GHDL 2.0 writes wrongly.
STYLES = {
    "others": ("", CASES + '"000" when others;'),
    "a slice of a wide constant": (
        "signal table : std_logic_vector(35 downto 0);",
        'table <= x"a5a5a51bb" when input = 1 else x"5a5a5a1bb";'
        "output <= table(3 * to_integer(input) + 2 downto 3 * to_integer(input));",
    ),
    "signed arithmetic": (
        "signal cell : integer range -8 to 7; signal edge : signed(3 downto 0);",
        """cell <= to_integer(input) - 4;
        edge <= shift_right(to_signed(cell, 4), to_integer(input));
        output(0) <= '1' when cell / 3 = -1 and cell mod 4 < 2 else '0';
        output(1) <= '1' when abs to_signed(cell, 4) > 1 and edge < 0 else '0';
        output(2) <= '1' when cell rem 3 /= -1
          and maximum(cell, -3) < minimum(-cell, 0) else '0';
        """,
    ),
    "a table with rows of three": (
        """type table is array (0 to 1, 0 to 2) of std_logic_vector(2 downto 0);
        constant moves : table := (("011", "111", "101"), ("110", "000", "101"));""",
        "output <= moves(to_integer(input(1 downto 1)), to_integer(input(0 downto 0)));",
    ),
    "a board with rows of three": (
        "type table is array (0 to 1) of std_logic_vector(0 to 2); signal cells : table;",
        """process (all) begin
          cells <= (others => "000");
          cells(to_integer(input(1 downto 1)))(to_integer(input(0 downto 0))) <= '1';
        end process;
        output(0) <= cells(0)(0) or cells(0)(1);
        output(1) <= cells(0)(0) or cells(0)(1) or cells(1)(0);
        output(2) <= cells(0)(1) or cells(1)(0);
        """,
    ),
    "a rotation, and a slice that is written": (
        "signal reg : unsigned(4 downto 0); signal wide : std_logic_vector(11 downto 0);",
        """reg <= rotate_left(unsigned'("10011"), to_integer(input));
        process (all) begin
          wide <= (others => '0');
          wide(to_integer(input) + 2 downto to_integer(input)) <= std_logic_vector(reg(2 downto 0));
        end process;
        output <= wide(to_integer(input) + 2 downto to_integer(input)) when input < 3 else "000";
        """,
    ),
}


def files(folder, declarations, statements):
    effects = EFFECTS.format(declarations=declarations, statements=statements)
    return [written(folder, GAME, "mine.vhd"), written(folder, effects, "effects.VHDL")]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("simulator", ["ghdl", pytest.param("icarus", marks=pytest.mark.slow)])
def test_a_right_design_passes_with_the_circuit_s_own_ports(simulator, style, tmp_path):
    report = sim.verify(PATH, dut=files(tmp_path, *STYLES[style]), simulator=simulator)
    assert report.checker.lower() == simulator  # GHDL takes over from a netlist that is wrong
    assert report.passed, str(report)
    assert report.subject.startswith("entity Mine in mine.vhd, effects.VHDL")


def test_a_matching_case_may_hold_other_cases_comments_and_conditions(tmp_path):
    statements = """process (all) begin
      CASE? input IS  -- when "--" => case
        when "0-" =>
          case input(0) is when '0' => output <= "011"; when others => output <= "111"; end case;
        when "10" | "UU" => output <= "110" when input(1) = '1' else "000";
        when others =>
          case? input(0) is when '-' => output <= "000"; end case?;
      end case?;
    end process;"""
    assert sim.verify(PATH, dut=files(tmp_path, "", statements))


def test_an_index_out_of_bounds_is_shown_at_its_line(tmp_path):
    table = "type rows is array (0 to 2) of std_logic_vector(2 downto 0);"
    table += 'constant effects : rows := ("011", "111", "110");'
    report = sim.verify(PATH, dut=files(tmp_path, table, "output <= effects(to_integer(input));"))
    assert "past the end" in report.fault
    assert "effects.VHDL:8" in report.fault


def test_a_wrong_choice_for_others_is_found(tmp_path):
    report = sim.verify(PATH, dut=files(tmp_path, "", CASES + '"010" when others;'))
    assert "past the end" in report.mismatch.action


def test_a_name_that_vhdl_2008_reserves_is_read_as_vhdl_93(tmp_path):
    assert sim.verify(PATH, dut=files(tmp_path, "signal force : bit;", STYLES["others"][1]))


@pytest.mark.parametrize(
    ("statements", "options", "message"),
    [
        ("output <= nothing;", {}, r"effects.VHDL:8:.*nothing"),
        ('output <= "000";', {"top": "mien"}, "did you mean mine"),
        ('output <= "000";', {"interface": {"parameters": {"SIDE": 3}}}, 'no generic "side"'),
    ],
)
def test_a_fault_in_the_files_is_named(statements, options, message, tmp_path):
    with pytest.raises(model.InputError, match=message):
        sim.verify(PATH, dut=files(tmp_path, "", statements), **options)


MATRIX = "type grid is array (0 to 1, 0 to 1) of std_logic; signal g : grid;"
FROM_MATRIX = """output <= "011" when g(0, 0) & g(1, 1) = std_logic_vector'("00") else
  "111" when g(0, 0) = '0' else "110" when g(1, 1) = '0' else "000";"""
AGGREGATE = "g <= ((input(1), '0'), ('0', input(0)));"


@pytest.mark.parametrize("code", [AGGREGATE, f"process (all) begin {AGGREGATE} end process;"])
def test_a_nested_aggregate_of_signals_is_not_blamed_for_ghdl_s_fault(code, tmp_path):
    assert sim.verify(PATH, dut=files(tmp_path, MATRIX, code + FROM_MATRIX), presses=9)
    wrong = files(tmp_path, MATRIX, code + FROM_MATRIX.replace("110", "100"))
    assert sim.verify(PATH, dut=wrong).diagnosis.cause == "button 2 does not toggle lamp 1"
    with pytest.raises(model.InputError, match="nested aggregate of signals"):
        sim.verify(PATH, dut=wrong, simulator="ghdl")


def test_a_netlist_does_not_pass_a_design_whose_delay_it_lacks(tmp_path):
    late = files(tmp_path, MATRIX, AGGREGATE.removesuffix(";") + " after 1 sec;" + FROM_MATRIX)
    with pytest.raises(model.InputError, match="lacks the design's delays"):
        sim.verify(PATH, dut=late, presses=9)


def test_a_comparison_on_which_ghdl_stops_is_an_error_and_no_failure(tmp_path):
    text = f"""{LIBRARIES} package p is
      type rows is array (natural range <>) of std_logic_vector; end;
    {LIBRARIES} use work.p.all;
    entity game is generic (n : natural := 3); port (clk : in std_logic; won : out boolean;
      buttons : in std_logic_vector(2 downto 0); lamps : out rows(0 to n - 3)(n - 1 downto 0));
    end;
    architecture a of game is begin
      won <= lamps = (0 to n - 3 => (n - 1 downto 0 => '0'));
    end;"""
    with pytest.raises(model.InputError, match=r"game.vhd:10, as GHDL 2.0 does on a right"):
        sim.verify(PATH, dut=written(tmp_path, text, "game.vhd"), interface={})


@pytest.mark.parametrize("simulator", ["ghdl", "icarus"])
def test_records_inside_a_record_port_are_a_vector_with_the_first_field_lowest(simulator, tmp_path):
    text = f"""{LIBRARIES} package p is
      type pad is record valid : boolean; index : natural range 0 to 3; end record;
      type lamp is record is_lit, is_dark : std_logic; end record;
      type row is array (2 downto 0) of lamp;
      type controls is record clear : std_logic; key : pad; end record;
    end;
    {LIBRARIES} use work.p.all;
    entity game is port (clk : in std_logic; i : in controls; o : out row); end;
    architecture a of game is signal lit : std_logic_vector(2 downto 0); begin
      process (clk) begin
        if rising_edge(clk) then
          for n in 0 to 2 loop
            if i.clear = '1' then lit(n) <= '1';
            elsif i.key.valid and i.key.index < 3 and i.key.index + 1 >= n and i.key.index <= n + 1
            then lit(n) <= not lit(n); end if;
          end loop;
        end if;
      end process;
      each : for n in 0 to 2 generate o(n) <= (lit(n), not lit(n)); end generate;
    end;"""
    ports = {"rst": "i_clear", "press_valid": "i_key[0]", "press": "i_key[2:1]"}
    interface = {"ports": ports | {"lamps": "{o[4], ~o[3], o[0]}"}}
    dut = written(tmp_path, text, "game.vhd")
    report = sim.verify(PATH, dut=dut, interface=interface, simulator=simulator, presses=9)
    assert (report.passed, report.checker.lower()) == (True, simulator)
