"""Which folder may import which, and what a quick command may load."""

import ast
import functools
import importlib
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "model": set(),
    "hdl": {"model"},
    "boards": {"hdl", "model"},
    "draw": {"boards", "hdl", "model"},
    "sim": {"boards", "hdl", "model"},
    "web": {"boards", "draw", "hdl", "model", "sim"},
    "cli": {"boards", "draw", "hdl", "model", "sim", "web"},
}
# Inside a package, a folder may import only those before it.
FLOORS = {
    "model": "linear graphs formats puzzle games census play",
    "hdl": "circuits console duels peripherals video export",
    "boards": "chips catalog parts toy planning building exports link breadboard",
    "sim": "netlist fast bitstream contracts designs simulators checks formal classes breadboard "
    "devices console duels toys",
    "cli": "options exports play commands",
}
# A notebook asks a puzzle for its picture, and only then is `draw` imported.
UPWARD_IMPORTS = {Path("model/puzzle/_notebook.py"): ["lights_out", "draw"]}
SLOW_TO_IMPORT = {"amaranth", "galois", "hashlib", "networkx", "numba", "rich", "scipy", "textual"}


@functools.cache
def modules_in(folder):
    """The syntax tree of each file, by its path from the root."""
    paths = [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.pyi")]
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}


def imports_of(path, nodes):
    """Each imported name, as the parts of its full name."""
    package = ".".join(["lights_out", *path.parent.parts])
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def imports_in(folder):
    for path, tree in modules_in(folder).items():
        for parts in imports_of(path, ast.walk(tree)):
            if parts[:2] != UPWARD_IMPORTS.get(path):
                yield parts


def nodes_in(folder):
    return [node for tree in modules_in(folder).values() for node in ast.walk(tree)]


def nodes_that_run(node):
    """All but those for type checkers only."""
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from nodes_that_run(child)


def from_siblings(folder):
    """What a folder imports from the others, each without `lights_out`."""
    own = (parts[1:] for parts in imports_in(folder) if parts[0] == "lights_out")
    return [parts for parts in own if parts[0] != folder]


def private_names_defined_in(folder):
    names = set()
    for node in nodes_in(folder):
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(getattr(node, "attr", None) or getattr(node, "id", ""))
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(folder):
    assert {parts[0] for parts in from_siblings(folder)} <= MAY_IMPORT[folder]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_the_public_names_of_another_or_its_internal_ones(folder):
    def is_listed(*parts):
        *module, name = parts
        if parts[1:] == ("_internal",):
            return True
        if module[1:] not in ([], ["_internal"]):
            return False
        return (
            not module or name in importlib.import_module(f"lights_out.{'.'.join(module)}").__all__
        )

    assert [parts for parts in from_siblings(folder) if not is_listed(*parts)] == []


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_reaches_for_no_private_attribute_of_another(folder):
    reached = {
        node.attr
        for node in nodes_in(folder)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls")
    }
    others = set().union(*map(private_names_defined_in, MAY_IMPORT[folder]))
    reached -= {"_asdict", "_fields", "_replace"}  # public in a named tuple
    assert (reached & others) - private_names_defined_in(folder) == set()


@pytest.mark.parametrize("package", FLOORS)
def test_a_package_s_folders_import_only_the_floors_below(package):
    floors = FLOORS[package].split()
    assert {path.parts[1] for path in modules_in(package) if path.parts[2:]} == set(floors)
    upward = [
        (path.as_posix(), ".".join(parts))
        for path, tree in modules_in(package).items()
        if path.parts[1] in floors
        for parts in imports_of(path, ast.walk(tree))
        if parts[:2] == ["lights_out", package]
        and parts[2] in floors[floors.index(path.parts[1]) + 1 :]
    ]
    assert upward == []


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_no_folders_import_each_other_in_a_circle(package):
    needs = nx.DiGraph()
    for path, tree in modules_in(package).items():
        for parts in imports_of(path, ast.walk(tree)):
            folder = Path(*(part for part in parts[1:-1] if not part.startswith("_")))
            if parts[0] == "lights_out" and path.parts[2:] and folder.parts[1:]:
                needs.add_edge(path.parent, folder)
    assert [group for group in nx.strongly_connected_components(needs) if len(group) > 1] == []


def test_files_are_topics_with_names_of_their_own():
    modules = [
        path
        for package in MAY_IMPORT
        for path in modules_in(package)
        if path.suffix == ".py" and path.stem not in ("__init__", "_internal")
    ]
    scraps = [path for path in modules if len((ROOT / path).read_bytes().splitlines()) < 40]
    assert len(scraps) <= len(modules) / 20, scraps
    assert [name for name, n in Counter(path.name for path in modules).items() if n > 4] == []


def test_a_directive_to_amaranth_is_on_the_only_line_that_it_reads():
    paths = [path for package in MAY_IMPORT for path in modules_in(package)]
    assert [path for path in paths if b"\n# amaranth:" in (ROOT / path).read_bytes()] == []


def test_the_package_list_has_every_folder():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {path.parent for package in MAY_IMPORT for path in modules_in(package)}
    assert {".".join(["lights_out", *each.parts]) for each in folders} <= set(settings["packages"])


def test_every_internal_name_is_used_by_a_sibling():
    used = {tuple(parts) for folder in MAY_IMPORT for parts in from_siblings(folder)}
    listed = {
        (path.parts[0], "_internal", parts[-1])
        for folder in MAY_IMPORT
        for path, tree in modules_in(folder).items()
        if path.name == "_internal.pyi"
        for parts in imports_of(path, tree.body)
    }
    assert listed - used == set()


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_no_modules_import_each_other_in_a_circle(folder):
    needs = nx.DiGraph()
    for path, tree in modules_in(folder).items():
        if path.suffix == ".py":
            for parts in imports_of(path, nodes_that_run(tree)):
                for module in parts[1:], parts[1:-1]:
                    needs.add_edge(path.with_suffix("").as_posix(), "/".join(module))
    assert [group for group in nx.strongly_connected_components(needs) if len(group) > 1] == []


def test_no_two_classes_share_a_name():
    nodes = (node for folder in MAY_IMPORT for node in nodes_in(folder))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_model_does_not_import_amaranth():
    packages = {parts[0] for parts in imports_in("model")}
    assert "numpy" in packages
    assert not {"amaranth", "amaranth_boards"} & packages


@pytest.mark.parametrize("arguments", ["solve grid:5x5 --minimal", "--help"])
def test_a_quick_command_loads_nothing_slow(arguments):
    program = "from lights_out.cli._main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", program, *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & SLOW_TO_IMPORT
