"""Edge lists: each row has two names and perhaps weights, or the one name of a lone vertex."""

import re
from collections import Counter
from itertools import combinations, filterfalse, islice, takewhile

import numpy as np

from ._direction import heeding_comments, heeding_marks, is_about_direction, is_arc
from ._rows import LOOSE_GAP, Row, TextTable, is_counter, is_number, known_ends
from ._source import Listing

_PADDED = re.compile(r"0(?<![\d.]0)\d")  # a leading zero, written so that the search is quick
_PLAIN = re.compile(r"\w[-\w.]*+")
_MISSING = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "#REF!", "Total"}
_DEBRIS = re.compile(
    r"[-=:<>&|.?#\[\]{}]+|[\[{(][^\]})]*|[^\[{(]*[\]})]|[^&]*;|\{.*:.*|.*\x1b.*|(?:[-*•]|\d\.) .*"
)
_REMARK = re.compile(r"(?i)\W*(?:nodes|vertices|edges|links|arcs|total|eof|(?-i:END))\W*|.+:")
_LABEL = re.compile(rf"{_REMARK.pattern}|graph|case|level|e")  # in a row among rows of numbers
_END_MARK = re.compile(r"(0|-1)(?:[ \t,;]+\1)*")
_TWO_SIDED = re.compile(r"^[ \t]*+% *bip(?: +\w*(?:weighted|ive|signed)\b| *$)", re.M)  # KONECT's
_BIPARTITE = re.compile(r"(?<!not )(?<!non-)\b(?:bi-?partite|two[- ]mode|2-mode)\b", re.I)
_DIGITS = re.compile(r"\d+")
_DASHED = re.compile(r"(\w+)-(?!\1$)\w+")  # two different names
_VERTEX_COUNT = re.compile(r"\b(?:nodes|vertices) *[:=] *(\d{1,9})\b", re.I)


def read_edges(table: TextTable) -> Listing:
    """The edges below the header. Unless the format says that they are edges, names are checked."""
    source, header = table.source, table.header
    if header.places[2:]:
        raise source.error("an edge has two ends, so --columns takes two columns")
    if not (rows := [row for row in table.head if row[0] > header.line]):
        raise source.error("there are no vertices, only a header")
    if source.format == "csv" and not header.cells:
        _check_dashes(table)
    if any(cells[9:] for _, cells in rows):  # before every row is filled out to such a width
        _check_extras(table, rows)
    names, tails, heads, directed, *_ = _integer_edges(table, rows) or _named_edges(table, rows)
    _check_extras(table, rows)
    last = _END_MARK.fullmatch(table.text[-80:].strip().rpartition("\n")[2].strip())
    if last and source.format == "csv":
        marks = [vertex for vertex, name in enumerate(names) if str(name) == last[1]]
        if np.array_equal(np.isin(tails, marks), np.isin(heads, marks)):  # it has no other edge
            advice = "if it does, take it out; if it is a vertex, give --format edgelist"
            raise source.error(f"the last line, {last[0]!r}, could mark the end: {advice}")
    top, (first, cells) = "\n".join(islice(table.lines(), rows[0][0] - 1)), table.head[0]
    skip = f"--skip-rows {first - 1}"
    above = top.rpartition("\n")[2].lstrip("#% ").split(table.separator)  # as numpy writes a header
    ends = [str(end + 1) for end in known_ends(above)] if len(above) == len(cells) else []
    if set(ends) - {"1", "2"} and not header.cells and not source.columns:
        raise source.error(f"a header? Give --columns {','.join(ends)}, or else {skip}", first - 1)
    if _TWO_SIDED.search(top) or source.format == "bipartite":  # `L1` is not `R1`
        (left, tails), (right, heads) = np.unique_inverse(tails), np.unique_inverse(heads)
        names = [f"L{names[v]}" for v in left] + [f"R{names[v]}" for v in right]
        heads = heads + len(left)
    elif (word := _BIPARTITE.search(top)) and np.isin(tails, heads).any():
        advice = f"give --format bipartite if each has its own numbers, and {skip} if not"
        raise source.error(f"it says {word[0]!r}, but the two columns share vertices: {advice}")
    elif (stated := _VERTEX_COUNT.search(top)) and int(stated[1]) > len(names):
        advice = f"put each vertex without edges on a line of its own, or do without them by {skip}"
        raise source.error(f"it says {stated[0]!r}, but names {len(names):,}: {advice}")
    listing = Listing(names, tails, heads, directed, "edge list")
    return heeding_comments(source, listing, header.line or first)


def are_simple_edges(rows: list[Row]) -> bool:
    """Whether the first two columns would give edges with no loop and no repeat."""
    return len({tuple(cells[:2]) for _, cells in rows if len(set(cells[:2])) == 2}) == len(rows)


def _integer_edges(table: TextTable, rows: list[Row]) -> Listing | None:
    """A long list in one call, if every line is like the first: two integers, and any weights."""
    first, width, header = rows[0][0], len(rows[0][1]), table.header
    has_marks = any(is_about_direction(key) or is_arc(key, 0) is not None for key in header.cells)
    if len(rows) < 100 or width < 2 or header.places != (0, 1) or has_marks or table.has_arrows:
        return None
    columns = np.dtype([("ends", np.int64, 2), ("weights", np.float32, (width - 2,))])
    lines = islice(table.lines(), first - 1, None)
    try:
        ends = np.loadtxt(lines, columns, comments=None, delimiter=table.separator)["ends"]
    except (TypeError, ValueError):
        return None
    if _PADDED.search(table.text.split("\n", first - 1)[-1]):
        return None
    if ends.min() < 0 or ends.max() > 4 * ends.size:
        names, places = np.unique(ends, return_inverse=True)
    else:  # quicker than sorting
        is_used = np.bincount(ends.ravel()) > 0
        names, places = np.flatnonzero(is_used), (is_used.cumsum(dtype=np.int32) - 1)[ends]
    return Listing(names.tolist(), *places.T)


def _named_edges(table: TextTable, rows: list[Row]) -> Listing:
    source, header = table.source, table.header
    width = max(max(header.places) + 1, len(header.cells), *(len(cells) for _, cells in rows))
    texts, lines, grid = table.coded(width)
    headings = [*header.cells, *[""] * width][:width]
    if all(headings[at] and headings[at] in texts for at in header.places):  # in joined files
        is_edge = np.any([grid[:, at] != texts.index(headings[at]) for at in header.places], axis=0)
        lines, grid = lines[is_edge], grid[is_edge]
    ends = grid[:, header.places]
    is_lone = ends[:, 1] == 0
    has_more = np.count_nonzero(grid, axis=1) > (width if source.columns else 1)
    for line in lines[(ends[:, 0] == 0) | (is_lone & has_more)][:1].tolist():
        raise source.error("an edge needs two ends: fill them in, or choose --columns", line)
    uses = np.bincount(np.append(ends[:, 0], ends[ends[:, 0] != ends[:, 1], 1]), None, len(texts))
    if not header.cells and source.skip_rows is None and not is_lone.all():
        once = {texts[code] for code in ends[: len(rows)].ravel() if uses[code] == 1}
        _check_top(table, once, int(np.count_nonzero(uses[1:])), len(ends) - 1)
    firsts = np.full(len(texts), ends.size)
    np.minimum.at(firsts, ends.ravel(), np.arange(ends.size))
    used = firsts[1:].argsort()[: np.count_nonzero(uses[1:])] + 1  # in order of first appearance
    places = np.zeros(len(texts), np.int32)
    places[used] = np.arange(len(used))
    names = [texts[code] for code in used.tolist()]
    is_alone = is_lone & ~np.isin(ends[:, 0], ends[~is_lone]) if is_lone.any() else is_lone
    lone = dict(zip(map(texts.__getitem__, ends[is_alone, 0]), lines[is_alone], strict=True))
    apart = [[texts[code] for code in pair] for pair in ends[(uses[ends] == 1).all(axis=1)][:999]]
    _check_names(table, names, lone, apart)
    columns = {}
    for place in sorted(set(range(width)) - set(header.places)):
        column = [texts[code] for code in grid[~is_lone, place].tolist()]
        key, kinds = headings[place] or f"column {place + 1}", set(column)
        if key == "Type" and "Source" in headings and (len(kinds) == 1 or not str(kinds).isascii()):
            key = "the direction in Type"  # Gephi's, in any language
        if is_about_direction(key) or kinds <= {"0", "1", ""} or not all(map(is_number, kinds)):
            columns[key] = column
    return heeding_marks(source, source.typed(names, places[ends[~is_lone]].ravel()), columns)


def _is_text(cell: str) -> bool:
    """Whether a further cell is more than a weight, a direction or networkx's attributes."""
    is_weight = cell[:2] in ("", "{}", "{'", '{"') or cell in _MISSING or is_number(cell)
    return not is_weight and is_arc("", cell) is None


def _check_dashes(table: TextTable) -> None:
    """Cells such as `1-2 2-3` may each be an edge, if none comes again and some form a path."""
    cells = [cell for _, row in table.head for cell in row]
    if len(table.head) < len(cells) == len(set(cells)) and all(map(_DASHED.fullmatch, cells)):
        halves = "-".join(cells).split("-")
        if set(halves[0::2]) & set(halves[1::2]):
            advice = "put each on its own line and give --separator=-"
            cause = f"{cells[0][:40]!r} could be an edge: if it is, {advice}"
            raise table.source.error(f"{cause}. If it is one name, give --format edgelist")


def _check_top(table: TextTable, once: set[str], vertices: int, edges: int) -> None:
    """No header is guessed. But top rows whose names come just `once` could be one, or counts."""
    rows, header = table.head, table.header
    ends = {line: [cells[at] for at in header.places if at < len(cells)] for line, cells in rows}
    is_worded = {line: not all(map(is_number, names)) for line, names in ends.items()}
    first, cells = rows[0]
    top = list(takewhile(is_worded.get, ends))
    further = [cell for at, cell in enumerate(cells) if cell and at not in header.places]
    if top and sum(is_worded.values()) == len(top) < len(rows) - 1:  # words above numbers
        last = top[-1]
        is_doubtful = all(name in once or is_number(name) for line in top for name in ends[line])
    elif top or any(is_worded.values()):  # a title may stand above it
        width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
        new = takewhile(lambda row: once.issuperset(ends[row[0]]), rows)
        last = next((line for line, cells in new if len(cells) == width), first)
        is_edge = top and _is_plain_edge(list(ends.values()), further)
        is_doubtful = len(rows) > 1 and once.issuperset(ends[first]) and not is_edge
    else:  # the counts of the other vertices and of the other rows
        counts = [str(vertices - len(once.intersection(cells))), str(edges)]
        is_swapped = cells == counts[::-1] and edges >= vertices
        are_counts = cells[0] in counts if once.issuperset(cells) else is_swapped
        is_beyond = cells[-1] in once and cells[-1].isdecimal() and float(cells[-1]) > vertices
        is_inexact = is_beyond and cells[:-1] == counts[:1]  # only the vertices' count is right
        last, is_doubtful = first, edges > 1 and ((cells[0] in once and are_counts) or is_inexact)
    if is_doubtful:
        is_numbered = rows[-1][1][2:] and is_counter([row[0] for n, row in rows if n > last])
        skip = f"--skip-rows {last}{', and --columns 2,3 past row numbers' if is_numbered else ''}"
        cause = f"{' '.join(cells)[:60]!r} could be a header, since it never comes again"
        advice = f"If it is, give {skip}; if it is part of the graph, --skip-rows {first - 1}"
        raise table.source.error(f"{cause}. {advice}", first)


def _is_plain_edge(ends: list[list[str]], further: list[str]) -> bool:
    """Whether the first row has a weight, or names like the others', as `v3 v7` is like `v2 v5`.

    Headings are often numbered too, as in `City 1,City 2,2024`, so such a row needs both.
    """
    own, *others = ({_DIGITS.sub("0", name) for name in names} for names in ends)
    is_alike = len(ends[0]) == 2 and own <= set().union(*others)
    has_weight = bool(further) and not any(map(_is_text, further))
    if len(own) == 1 and _DIGITS.findall(" ".join(ends[0])) in (["0", "1"], ["1", "2"]):
        return has_weight and is_alike
    return has_weight or is_alike


def _check_extras(table: TextTable, rows: list[Row]) -> None:
    """Cells after the ends are dropped, so without a heading they must plainly be no vertices."""
    header, declared = table.header, table.source.format != "csv"
    rows = [(line, cells) for line, cells in rows if cells[1:]]
    firsts, widths = [cells[0] for _, cells in rows], {len(cells) for _, cells in rows}
    ends, known = {cell for _, cells in rows for cell in cells[:2]}, max(2, len(header.cells))
    is_stated = declared and (len(widths) == 1 or table.separator)
    has_times = all(len(cells[-1]) > 8 > len(cells[0]) for _, cells in rows)  # too long for names
    repeats = len(set(firsts)) < len(firsts) and are_simple_edges(rows)
    is_no_list = len(widths) == 1 and (has_times or repeats)
    are_weights = is_stated or is_no_list or widths <= ({2, 3} if declared else {3})
    is_shifted = header.cells and is_counter(firsts) and table.separator in (None, "\t")  # as in R
    for line, cells in () if table.source.columns else rows:
        text = set(filter(_is_text, cells[known:]))
        has_numbers = any(map(str.isdecimal, cells[known:])) and all(map(str.isdecimal, ends))
        has_names = text and (text & ends or not is_stated)
        if has_names or (has_numbers and not are_weights) or (is_shifted and cells[known:]):
            columns = [set(column) for column in zip(*(row[:4] for _, row in rows), strict=False)]
            pairs = list(combinations(range(len(columns)), 2))
            pairs = pairs[::-1] if is_counter(firsts) else pairs  # those that share names
            tail, head = max(pairs, key=lambda pair: bool(columns[pair[0]] & columns[pair[1]]))
            raise table.source.error(
                f"{len(cells)} cells, but an edge has two. If each row is an edge, name its ends, "
                f"as in --columns {tail + 1},{head + 1}, and put names with spaces in quotes. If "
                "it is a vertex and its neighbours, give --format adjlist",
                line,
            )


def _check_names(
    table: TextTable, every: list[str], lone: dict[str, int], apart: list[list[str]]
) -> None:
    """A name must not be several names, a missing value, a remark or a scrap of other syntax.

    The `lone` names have no edge, and each pair that stands `apart` has no other.
    """
    source, text, names, header = table.source, table.text, set(every), table.header
    for comment in re.finditer(r"(?m)^[#%][^\s#%].*", text) if "#" in text or "%" in text else ():
        first, *rest = (cell.strip() for cell in comment[0].split(table.separator))
        is_edge = len(rest) == 1 and (rest[0] in names or rest[0][:1] == "#")
        if first in names or (is_edge and first[1:] not in names):
            cause = f"a comment, or an edge from {first!r}? Quote a name, or write `# comment`"
            raise source.error(cause, text.count("\n", 0, comment.start()) + 1)
    has_spaces = any(" " in name for name in names - lone.keys()) if lone else False
    remarks = {v for v in lone if _REMARK.fullmatch(v) or (LOOSE_GAP.search(v) and not has_spaces)}
    apart = apart if source.skip_rows is None or header.cells else []
    remarks |= {pair[0] for pair in apart if known_ends(pair)}
    if len(words := list(islice(filterfalse(is_number, every), 3))) < 3 <= len(every) - len(words):
        remarks.update(words if words in apart else filter(_LABEL.fullmatch, words))
    tails = {cell for _, cells in table.head for cell in cells[header.places[0] :][:1]}
    has_commas = any(re.search("[,;|]", tail) for tail in tails)  # as in "Doe, J"
    is_plural = any(cell.lower() in ("neighbors", "neighbours") for cell in header.cells)
    odd = [*sorted(remarks | _MISSING & names), *filterfalse(_PLAIN.fullmatch, every)]
    for name in [*lone, *(odd if source.format == "csv" else ())]:
        listed, words = re.split(r"'? *[,;|] *'?", name.strip("[]'")), LOOSE_GAP.split(name)
        if name in lone and names & ({*listed, *words} - {name}) and f'"{name}"' not in text:
            cause = "is not separated like the other lines: retype it, or put a name in quotes"
            raise source.error(f"{name[:40]!r} {cause}", lone[name])
        if source.format != "csv":
            continue
        is_list = listed[1:] and not (has_commas and names.isdisjoint(listed))
        is_list = is_list or (words[1:] and (names >= set(words) or is_plural))
        if len(lone) == len(names):
            doubt = "an edge with an unusual separator: if it is, give --separator"
        elif is_list and name not in tails:
            doubt = "a list of neighbours: if it is, give --format adjlist, with commas between"
        elif words[1:] and words[0].rstrip(":") in names and (table.has_arrows or "#" in words):
            doubt = "a name and a remark or a weight: if it is, take that out"
        elif name in remarks:
            doubt = "a remark or a heading: if it is, put # before its line"
        elif name in _MISSING or _DEBRIS.fullmatch(name):
            doubt = "a missing value, or no name at all: if it is, take it out"
        else:
            continue
        cause = f"{name[:40]!r} could be {doubt}. If it is one name, give --format edgelist"
        raise source.error(cause, lone.get(name) or text.count("\n", 0, text.find(name)) + 1)
