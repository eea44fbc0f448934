"""A file with several readings is refused, and each option in the message leads to its graph."""

import json
import shlex

import pytest

from lights_out import model

SQUARE = "1 2\n2 3\n3 4\n4 1\n"
METIS = "4 3 10\n100 2\n107 1 3\n114 2 4\n121 3\n"
GRAPHML = (
    '<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>'
)
ARCS_OR_EDGES = {"--directed": (3, 2, True), "--undirected": (3, 2, False)}

# A file's name and text, and the vertices, edges and direction that each option gives.
AMBIGUOUS = [
    ("g.csv", "Room,Leads to\na,b\na,c\nc,d\n", {"--skip-rows 1": (4, 3), "--skip-rows 0": (6, 4)}),
    ("g.csv", "My house\n\nRoom,Leads to\na,b\na,c\n", {"--skip-rows 3": (3, 2)}),
    ("g.csv", "who,whom,km\na,b,1\nb,c,2\n", {"--skip-rows 1": (3, 2)}),
    ("g.csv", "0,1\na,b\nb,c\n", {"--skip-rows 1": (3, 2)}),
    ("g.edges", "u v\n1 2\n2 3\n", {"--skip-rows 1": (3, 2), "--skip-rows 0": (5, 3)}),
    ("g.txt", "Level 1\n" + SQUARE, {"--skip-rows 1": (4, 4)}),
    ("g.txt", "nodes 4\nedges 4\n" + SQUARE, {"--skip-rows 2": (4, 4)}),
    ("g.txt", "3 2\na b\nb c\n", {"--skip-rows 1": (3, 2)}),
    ("g.txt", "3 2\n10 20\n20 30\n", {"--skip-rows 1": (3, 2), "--skip-rows 0": (5, 3)}),
    (
        "g.csv",
        "a,b,1\nb,c,1\nstart,end\nx,y,2\n",
        {"--skip-rows 0": (7, 4), "--skip-rows 2": (2, 1)},
    ),
    ("g.txt", "3 2\n1 2\n1 3\n", {"--format counted": (3, 2), "--skip-rows 0": (3, 3)}),
    ("g.txt", "# a kite\n5\n5\n" + SQUARE + "1 3\n", {"--format counted": (5, 5)}),
    ("g.txt", "4 4 4\n" + SQUARE.replace("\n", " 0.5\n"), {"--format counted": (4, 4)}),
    ("g.txt", "4 4\n" + SQUARE + "0 0\n", {"--format counted": (4, 4)}),
    ("g.txt", "3\n0 1\n1 2\n", {"--format counted": (3, 2)}),
    ("g.graph", METIS, {"--format metis": (4, 3)}),
    ("g.txt", "4 4\n2 3\n1 4\n1 4\n2 3\n", {"--format metis": (4, 4)}),
    ("g.txt", "0,2\n2,0\n", {"--format matrix": (2, 1), "--format edgelist": (2, 1)}),
    (
        "g.txt",
        "1 2 4\n2 1 3\n3 2 4\n4 1 3\n",
        {"--format adjlist": (4, 4), "--format edgelist": (4, 3)},
    ),
    ("g.txt", "1 2 3 4\n2 3\n3 4\n", {"--format adjlist": (4, 5), "--columns 1,2": (4, 3)}),
    ("g.txt", "a pp b\nb pp c\n", {"--columns 1,3": (3, 2)}),
    ("g.csv", "a,b,likes\nb,c,likes\nc,d,knows\n", {"--columns 1,2": (4, 3)}),
    ("g.txt", '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n', {"--columns 2,3": (3, 2)}),
    ("g.txt", "  source target\n0 1 2\n1 2 3\n2 3 9\n", {"--columns 2,3": (4, 3)}),
    (
        "g.csv",
        'from,to\nhall,"den, attic"\nden,"hall, porch"\nattic,hall\nporch,den\n',
        {"--format adjlist": (4, 3), "--format edgelist": (6, 4)},
    ),
    ("g.csv", "from,to\na,b\nb,NA\n", {"--format edgelist": (3, 2)}),
    ("g.csv", "from,to\na,b\nb,c\nTotal\n", {"--format edgelist": (4, 2)}),
    ("g.csv", "from,to\nhall,a\nHALL,b\n", {"--ignore-case": (3, 2), "--match-case": (4, 2)}),
    ("g.txt", "A: b\nb: a\n", {"--ignore-case": (2, 1)}),
    (
        "g.txt",
        "0 4 -1 -1\n4 0 7 -1\n-1 7 0 2\n-1 -1 2 0\n",
        {"--no-edge=-1": (4, 3), "--no-edge=0": (4, 6)},
    ),
    ("g.csv", ",a,b,c\na,0,3,999\nb,3,0,5\nc,999,5,0\n", {"--no-edge=999": (3, 2)}),
    ("g.csv", ",a,b,c\na,0,1,NaN\nb,1,0,1\nc,0,1,0\n", {"--no-edge=NaN": (3, 2)}),
    ("g.txt", "# This graph is directed\na b\nb c\n", ARCS_OR_EDGES),
    ("g.txt", "a b\nb c\n# one-way streets\n", ARCS_OR_EDGES),
    ("g.csv", "Directed links\nfrom,to\na,b\nb,c\n", ARCS_OR_EDGES),
    ("g.csv", "from,to,direction\na,b,north\nb,c,east\n", ARCS_OR_EDGES),
    ("g.csv", "from,to,note\na,b,one-way\nb,c,steep\n", ARCS_OR_EDGES),
    ("g.txt", "# is_directed=True\na b\nb c\n", ARCS_OR_EDGES),
    ("g.txt", "a b {'directed': True}\nb c {}\n", ARCS_OR_EDGES),
    ("g.csv", "from,to\na,b and c\nb,a\nc,a\n", {"--format adjlist": (3, 2)}),
    ("g.txt", "5 4\n" + SQUARE + "1 3\n", {"--skip-rows 1": (4, 5)}),
    (
        "g.csv",
        "source,target\nsource,a\n",
        {"--columns source,target": (2, 1), "--skip-rows 0": (3, 2)},
    ),
    ("g.csv", "Source,Target,Type\na,b,방향성\nb,c,방향성\n", ARCS_OR_EDGES),
    ("g.adjlist", "# directed\n1 2\n2 3\n", ARCS_OR_EDGES),
    ("g.txt", "1: 2\n2: 3\n3:\n", ARCS_OR_EDGES),
    ("g.json", '{"1": [2], "2": [3]}', ARCS_OR_EDGES),
    (
        "g.json",
        '{"nodes": [1, 2, 3], "links": [[1, 2], [2, 3]], "direction": "out"}',
        ARCS_OR_EDGES,
    ),
    ("g.col", "c a directed graph\np edge 3 2\ne 2 1\ne 2 3\n", ARCS_OR_EDGES),
    ("g.dot", "graph { edge [dir=forward]; a -- b -- c }", ARCS_OR_EDGES),
    ("g.txt", "# bipartite\n1 2\n2 3\n", {"--format bipartite": (4, 2), "--skip-rows 1": (3, 2)}),
    ("g.txt", "# id from to\n1 10 20\n2 20 30\n", {"--columns 2,3": (3, 2)}),
    ("g.txt", "4 7\n" + SQUARE, {"--skip-rows 1": (4, 4), "--skip-rows 0": (5, 5)}),
    ("g.csv", "City 1,City 2,2024\nRome,Oslo,7\nOslo,Bern,9\n", {"--skip-rows 1": (3, 2)}),
    ("g.txt", "v1 v2\nv5 v7\nv7 v9\n", {"--skip-rows 1": (3, 2), "--skip-rows 0": (5, 3)}),
    ("g.txt", "1-2 2-3\n", {"--format edgelist": (2, 1)}),
    ("g.csv", "Room,Room\na,b\nb,c\n", {"--skip-rows 1": (3, 2)}),
    ("g.csv", 'from,to\na,"b, c"\nd,e\n', {"--format edgelist": (4, 2)}),
    ("g.csv", ",a,b,c\na,o,x,o\nb,x,o,x\nc,o,x,o\n", {"--no-edge=o": (3, 2)}),
    ("g.txt", "# an oriented graph\na b\nb c\n", ARCS_OR_EDGES),
    ("g.txt", "# undirected: no\na b\nb c\n", ARCS_OR_EDGES),
    ("g.json", '{"name": "a digraph", "edges": [[1, 2], [2, 3]]}', ARCS_OR_EDGES),
    ("g.gml", GRAPHML, {"--format graphml": (2, 1)}),
    ("g.csv", "from,to\ncafé,b\n".encode("cp1252"), {"--encoding cp1252": (2, 1)}),
]


@pytest.mark.parametrize(("name", "text", "readings"), AMBIGUOUS)
def test_each_option_that_a_refusal_names_gives_its_reading(cli, tmp_path, name, text, readings):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    refusal = cli("analyze", name)
    assert refusal.exit_code == 2
    for option, expected in readings.items():
        assert option in refusal.stderr
        found = json.loads(cli("analyze", name, "--json", *shlex.split(option)).stdout)
        sizes = found["vertex_count"], found["edge_count"], found["directed"]
        assert sizes == (*expected, False)[:3]


@pytest.mark.parametrize("top", ["", "2\n"])
def test_counted_graphs_in_a_row_are_chosen_by_index(load, top):
    text = top + "4 3\n1 2\n2 3\n3 4\n6 2\n1 5\n2 6\n"
    with pytest.raises(model.InputError, match="--format counted and --index, from 0 to 1"):
        load("g.txt", text)
    assert [len(load("g.txt", text, format="counted", index=i)) for i in (0, 1)] == [4, 6]


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("4 1\n1 2\n2 3\n3 4\n", 4),
        ("6 4\n1 2\n2 3\n3 4\n4 5\n5 6\n", 6),
        ("a,b,2019\nc,d,2021\nd,e,2024\n", 3),
        ("0-0 0-1\n0-1 0-2\n", 2),
        ("Mary-Jane Anne-Marie\n", 1),
        ("Rome Wien 2017\nParis Kyiv 834\n", 2),
        ("node-0 node-3\n", 1),
        ("0-0 0-1\n", 1),
        ("user-1,item-7\nuser-2,item-1\n", 2),
        ("v4 v3\nv1 v0\n", 2),
        ("v1 v2 7\nv3 v4 9\n", 2),
    ],
)
def test_edges_that_are_only_a_little_like_counts_headings_or_pairs_are_read(load, text, edges):
    assert load("g.txt", text).edge_count == edges


def test_skipping_a_header_does_not_skip_the_direction(load):
    with pytest.raises(model.InputError, match="line 1: it says 'directed'"):
        load("g.csv", "# links are directed\nwho,whom\na,b\nb,c\n", skip_rows=2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b\nb c\nNew York b\n", "line 3: 3 cells.*quotes"),
        ("a,b\nb,c\nc;d\n", "line 3: 'c;d' is not separated like"),
        ("1-2\n2-3\n", "--separator"),
        ("Graph1\na b\nb c\nGraph2\nd e\n", "line 1: 'Graph1' could be a header"),
        ("1-2, 2-3, 3-4\n", "each on its own line and give --separator=-"),
        ("a,b\n,c\n", "line 2: an edge needs two ends"),
        ("from,to,km\na,b,1\nTotal,,1\n", "line 3: an edge needs two ends"),
        ('a b\n"c d\n', "line 2: .*not closed"),
        ('a,b\n"c,d\n', "line 2: .*not closed"),
        ("a #b\n#b c\n", "line 2: a comment, or an edge from '#b'"),
        ("from,to\na,b\n#news,#help\n", "line 3: a comment, or an edge"),
        ("a,b # 1\nb,c\na,c\n", "a name and a remark"),
        ("from,to\na,b\nb,c\n(2 rows)\n", "line 4: '.2 rows.' could be a remark"),
        ("a\nb\nc\nEDGES\na b\n", "line 4: 'EDGES' could be a remark"),
        ("a -> b -> c\n", "one edge on each line"),
        ("a -> b, c\nb -> c\n", "list of neighbours"),
        ("a -> b: 5\nb -> a: 7\n", "a name and a remark or a weight"),
        ("# Nodes: 9 Edges: 4\n" + SQUARE, "but names 4"),
        (SQUARE + "0 0\n", "could mark the end"),
        ("4 4\n" + SQUARE + "1\n1 3\n", "delete from line 6 on"),
        ("from,to\na,b\nSource,Target\nb,c\n", "line 3: 'Source' could be a remark or a heading"),
        (SQUARE + "edges 4\n", "line 5: 'edges' could be a remark"),
        ("id,u,v\n1,10,20\n2,20,30\n3,30,40\n4,40,10\n", "--skip-rows 1, and --columns 2,3"),
        ("* a -> b\n* b -> c\n", "no name at all"),
        ("# nothing\n", "only comments"),
        ("source,target\n", "no vertices"),
        ("[[0 1 0]\n [1 0 1]\n [0 1 0]]\n", "without brackets"),
        ("[(0, 1), (1, 2)]\n", "without brackets"),
        ("# mine\nG = {\n 'a': ['b'],\n 'b': ['a'],\n}\n", "a list or a dict"),
        ("[#.#] (0,1) (1,2) (2) {4,6,3}\n", "no name at all"),
        ("#.#\n.#.\n##.\n", "shape:@g.txt.*--start"),
        ("X O X\nO O X\n", "a drawing of a board"),
        ("Id,Label\nn1,Hall\nn2,Porch\n", "a table of vertices"),
        ("name\tscore\nelm (pp) oak\t10\noak (pp) ash\t20\n", "Cytoscape"),
        ("   (2,1)        1\n   (1,2)        1\n", "a sparse matrix"),
        ("0.5 1.2\n3.4 2.2\n1.1 0.3\n", "a list of points"),
        ("ann\nbob\nann\n", "--separator.*--format edgelist"),
        ("p hs 6 3\n1 2 3\n3 4 5 6\n2 6\n", "sets, not of edges"),
        ("p edge 3 3\ne 1 2\ne 2 3\n", "line 1: it promises 3 edges, but has 2"),
        ("graph { a -- 1x }", "would split '1x'"),
        ("nodedef>name VARCHAR\np\nq\nedgedef>node1,node2\np,q\n", "GDF"),
        ("1 Ann\n2 Bob\n#\n1 2\n", "TGF"),
        ("dl n=3\nformat=edgelist1\ndata:\n1 2\n", "UCINET"),
        ("graph TD\nA --> B\n", "Mermaid"),
    ],
)
def test_what_has_no_sure_reading_is_refused_with_its_cause(load, text, message):
    with pytest.raises(model.InputError, match=message):
        load("g.txt", text)
