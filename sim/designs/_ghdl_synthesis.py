"""Repairs to the Verilog netlist that GHDL's synthesis writes.

GHDL writes each gate from a fixed template, and up to version 5 some templates are wrong. No
verdict rests on these repairs, since a netlist is first simulated beside its source. Each one only
lets ordinary VHDL be proved, where it would otherwise end in an error.
"""

import re

_REMARK = re.compile(r"^(?:\S+:\d+:\d+:|\S+ghdl\S*:).*\n", re.M)  # on the design, among the gates
_OPERAND = r"(?:\$(?:un)?signed\()?([\w']+(?:\[[\d:]+\])?)\)?"

# For each wrong line, the right one.
_LINES = {
    # Signed operations are written as unsigned ones. The result of `mod` has the divisor's sign.
    rf"= {_OPERAND} / {_OPERAND}; // sdiv": r"= $signed(\1) / $signed(\2);",
    rf"= {_OPERAND} % {_OPERAND}; // srem": r"= $signed(\1) % $signed(\2);",
    rf"= {_OPERAND} % {_OPERAND}; // smod": (
        r"= $signed(\1) % $signed(\2) + ($signed(\1) % $signed(\2) && "
        r"$signed(\1 ^ \2) < 1'sb0 ? $signed(\2) : 1'sb0);"
    ),
    r"(= \$signed\(\S+\)) >> ": r"\1 >>> ",
    # A slice at a variable place runs the wrong way.
    r" -: (\d+\]; //\(dyn_extract\))": r" +: \1",
    # A signal may have the name that GHDL gives to the port which drives it.
    r"assign (\w+) = \1; // \(signal\)": "",
    r"(  wire (?:\S+ )?\w+;\n)(?=(?:  (?:wire|reg|localparam) .*\n)*?\1)": "",
    r"(  initial\n +\S+) <= ": r"\1 = ",  # slang takes only this form
    # These are left in VHDL.
    rf"(\w+) <= std_logic_vector\(abs {_OPERAND}\);": r"assign \1 = $signed(\2) < 0 ? -\2 : \2;",
    r"(\w+) <= (\S+) when (\S+ [<>] \S+) else (\S+);": r"assign \1 = \3 ? \2 : \4;",
    rf"(\w+) <= std_logic_vector \((?:resize ?\()?{_OPERAND}(?:, \d+\))? \+ "
    rf"(?:resize ?\()?{_OPERAND}(?:, \d+\))?\);": r"assign \1 = \2 + \3;",
    r"(\w+) <= (\S+); -- \((?:port|nop|enable)\)": r"assign \1 = \2;",
}
_WIDE_CONSTANT = re.compile(r'"([01XZ]+)"')  # past 32 bits, it is written as a string
_INSERTION = re.compile(r" -: (\d+)(\] <?= )")
_ROTATION = re.compile(
    rf"(\w+) <= std_logic_vector \(rotate_left \({_OPERAND}, to_integer \({_OPERAND}\)\)\);"
)
_SIGNAL_WITH_START = re.compile(
    r"always @\*\n +(\w+) = (\S+); // \(isignal\)\n +initial\n.*= (\S+);"
)
_CASE_WITH_NO_DEFAULT = re.compile(r"( +\d+'b0*1: (\w+) <?= \S+;\n)( +endcase)")
_SELECTION = re.compile(r"select (\w+) <=\n(?:.*,\n)*? *(.*) when others;")

# Verilog's keywords that are plain names in VHDL. GHDL means the first kind only at a line's start.
_LEADING_KEYWORDS = "always|assign|initial|input|localparam|module|output|reg|wire"
_OTHER_KEYWORDS = (
    "automatic|buf|cell|config|design|disable|edge|event|forever|fork|include|instance|integer|"
    "join|large|medium|parameter|primitive|pulldown|pullup|real|realtime|repeat|small|specify|"
    "table|task|time|tran|tri|wand|wor"
)
_KEYWORD_AS_NAME = re.compile(
    rf"^(  [ (]?|)(?:{_LEADING_KEYWORDS})\b|(?<![\w$])({_LEADING_KEYWORDS}|{_OTHER_KEYWORDS})\b",
    re.M,
)


def repaired(verilog: str, vhdl: str) -> str:
    """The Verilog as it was meant. `vhdl` is the same netlist, as GHDL writes it in VHDL."""
    verilog, vhdl = _REMARK.sub("", verilog), _REMARK.sub("", vhdl)
    modules = re.split(r"^(?=module )", verilog, flags=re.M)[1:]
    # A net has the same name in both, and no two modules share it.
    defaults = {net.lower(): value for net, value in _SELECTION.findall(vhdl)}
    return "".join(_repaired_module(module, defaults) for module in modules)


def _repaired_module(text: str, defaults: dict[str, str]) -> str:
    def with_default(match: re.Match[str]) -> str:
        last_case, net, end = match.groups()
        return f"{last_case}      default: {net} <= {_from_vhdl(defaults[net.lower()])};\n{end}"

    def width_of(net: str) -> int:
        declared = re.search(rf"wire \[(\d+):0\] {net};", text)
        return int(declared[1]) + 1 if declared else 1

    def rotation(match: re.Match[str]) -> str:
        result, value, amount = match.groups()
        width = width_of(result)
        return f"assign {result} = {{{value}, {value}}} >> ({width} - {amount} % {width});"

    text = _CASE_WITH_NO_DEFAULT.sub(with_default, text)
    text = _WIDE_CONSTANT.sub(lambda match: f"{len(match[1])}'b{match[1]}", text)
    text = _INSERTION.sub(lambda match: f" +: {int(match[1]) + 1}{match[2]}", text)
    text = _ROTATION.sub(rotation, text)
    for wrong, right in _LINES.items():
        text = re.sub(wrong, right, text)
    text = _with_plain_signals(text)
    return _KEYWORD_AS_NAME.sub(lambda match: f"\\{match[2]} " if match[2] else match[0], text)


def _with_plain_signals(text: str) -> str:
    """A signal with an initial value has two drivers. The value belongs to its register alone."""
    for name, driver, start in _SIGNAL_WITH_START.findall(text):
        text = re.sub(rf"^  reg((?: \[\d+:0\])? {name};)", r"  wire\1", text, flags=re.M)
        if re.search(rf"\n      {re.escape(driver)} <= \S+;\n    else", text):  # it has none yet
            text = text.replace("endmodule", f"  initial {driver} = {start};\nendmodule")
    return _SIGNAL_WITH_START.sub(r"assign \1 = \2;", text)


def _from_vhdl(value: str) -> str:
    """A net's name or a constant, in Verilog."""
    if filled := re.fullmatch(r"\((\d+) downto 0 => '(.)'\)", value):
        return f"{{{int(filled[1]) + 1}{{1'b{filled[2]}}}}}"
    if value[0] in "\"'":
        return f"{len(value) - 2}'b{value[1:-1]}"
    return value
