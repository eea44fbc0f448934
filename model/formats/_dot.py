"""DOT, by recursive descent: its vertices, their positions and its edges.

Graphviz's own parser gives up on a long chain, and builds every edge of `{...} -- {...}` before it
can be stopped. This one follows https://graphviz.org/doc/info/lang.html, and counts edges first.
"""

import re
from array import array
from collections.abc import Collection, Iterator
from itertools import pairwise

import numpy as np

from .._budget import require_memory
from .._errors import LimitExceeded
from ..graphs._limits import check_size
from ._direction import hinted
from ._source import GraphFile, Listing

_NAME, _END = "a name", "the end"  # any other token's kind is its own text

_LETTER = r"A-Za-z_\x80-\U0010ffff"
_GAP = r"(?:[ \t\n\f\ufeff]++|/\*[\s\S]*?\*/|//.*+|#.*+)*+"
_STRING = r'"((?:[^"\\]|\\[\s\S])*+)"'
_NUMBER = r"-?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)"
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<sign>[\[\]{{}}=;,:]|--|->)"
    rf"|(?P<keyword>(?ai:strict|(?:di|sub)?graph|node|edge))(?![{_LETTER}0-9])"
    rf"|(?P<name>[{_LETTER}][{_LETTER}0-9]*+|{_NUMBER}(?![{_LETTER}.]))"
    rf"|(?P<glued>{_NUMBER}.)|(?P<string>{_STRING})|(?P<other>[\s\S])|\Z)"
)
_ADDED_STRING = re.compile(rf"{_GAP}\+{_GAP}{_STRING}")
_EQUALS = re.compile(f"{_GAP}=")
_ANGLE = re.compile("[<>]")
_ESCAPES = {'\\"': '"', "\\\n": "", "\\\\": "\\\\"}
_MAX_DEPTH = 100  # of subgraphs in subgraphs
_BYTES_AN_EDGE = 100  # while a graph is being built


def read(source: GraphFile) -> Listing:
    """One graph with all its subgraphs, its vertices in order of first mention."""
    tokens = _Tokens(source)
    graphs = iter(lambda: None if tokens.kind == _END else _DotGraph(source, tokens), None)
    return source.pick(graphs).listing()


class _DotGraph:
    """The graph that the next tokens describe."""

    def __init__(self, source: GraphFile, tokens: "_Tokens") -> None:
        self._source, self._tokens = source, tokens
        self._places: dict[str, int] = {}
        self._subgraphs: dict[tuple[str | int, ...], set[int]] = {}  # one may be opened again
        self._ends = array("i")  # of the edges between two single vertices
        self._products: list[tuple[list[int], list[int]]] = []  # each tail with each head
        self._points: dict[int, dict[str, str]] = {}
        self._edge_count, self._has_arrowheads = 0, False
        self._is_strict, self._is_directed = tokens.skip("strict"), tokens.kind == "digraph"
        tokens.take("digraph" if self._is_directed else "graph")
        tokens.skip(_NAME)
        self._body(())
        tokens.skip(";")

    def listing(self) -> Listing:
        """The graph, with the edges between subgraphs written out."""
        size = self._edge_count * _BYTES_AN_EDGE
        require_memory(f"the edges of {self._source.name}", size, "join smaller subgraphs")
        products = (np.dstack(np.meshgrid(*sides)).ravel() for sides in self._products)
        ends = np.concatenate([self._ends, *products], dtype=np.int32).reshape(-1, 2)
        if self._is_strict:  # which asks for parallel edges to be merged
            ends = np.unique(ends if self._is_directed else np.sort(ends), axis=0)
        listing = Listing(list(self._places), ends[:, 0], ends[:, 1], self._is_directed)
        if self._has_arrowheads:
            listing = hinted(self._source, listing, "an edge has dir=forward or dir=back")
        points = [self._points.get(place, {}) for place in range(len(self._places))]
        return self._source.described(listing, points, y_is_up=True)

    def _body(self, path: tuple[str | int, ...]) -> set[int]:
        """Read the statements in a pair of braces, and give the vertices that they mention."""
        tokens, mentioned = self._tokens, set[int]()
        if len(path) > _MAX_DEPTH:
            raise LimitExceeded(f"{self._source.name} nests over {_MAX_DEPTH} subgraphs")
        tokens.take("{")
        while not tokens.skip("}"):
            if tokens.kind in ("graph", "node", "edge"):
                tokens.skip(tokens.kind)
                self._attributes()
            elif _EQUALS.match(self._source.text, tokens.end):
                tokens.assignment()
            else:
                ends = [self._end(path, mentioned)]
                while tokens.skip("->" if self._is_directed else "--"):
                    ends.append(self._end(path, mentioned))
                if tokens.kind == "[" and "pos" in (own := self._attributes()) and len(ends) == 1:
                    self._points |= dict.fromkeys(ends[0], own)
                for tails, heads in pairwise(ends):
                    self._edge_count += (count := len(tails) * len(heads))
                    if count == 1:
                        self._ends.extend([*tails, *heads])
                    elif count:
                        check_size(self._source.name, len(self._places), self._edge_count)
                        self._products.append((list(tails), list(heads)))
            tokens.skip(";")
        return mentioned

    def _end(self, path: tuple[str | int, ...], mentioned: set[int]) -> Collection[int]:
        """Read what may stand at one end of an edge: vertices with commas, or a subgraph."""
        tokens, vertices = self._tokens, list[int]()
        if tokens.skip("subgraph") or tokens.kind == "{":
            path = (*path, tokens.take(_NAME) if tokens.kind == _NAME else tokens.end)
            mentioned |= (inner := self._body(path))
            self._subgraphs.setdefault(path, inner).update(inner)
            return self._subgraphs[path]
        while not vertices or tokens.skip(","):
            vertices.append(self._places.setdefault(tokens.take(_NAME), len(self._places)))
            while tokens.skip(":"):  # a port
                tokens.take(_NAME)
        mentioned.update(vertices)
        return vertices

    def _attributes(self) -> dict[str, str]:
        attributes = {}
        while self._tokens.skip("["):
            while not self._tokens.skip("]"):
                key, value = self._tokens.assignment()
                attributes[key] = value
                self._tokens.skip(";" if self._tokens.kind == ";" else ",")
        self._has_arrowheads |= attributes.get("dir") in ("forward", "back")
        return attributes


class _Tokens:
    """A place in the file, with the `kind` of the token there and its `end`."""

    def __init__(self, source: GraphFile) -> None:
        self._source, self._rest = source, _scanned(source)
        self.kind, self._word, self.end = next(self._rest)

    def skip(self, kind: str) -> bool:
        """Move on if the token here is of this kind."""
        if is_here := self.kind == kind:
            self.kind, self._word, self.end = next(self._rest)
        return is_here

    def take(self, kind: str) -> str:
        """The text of the token here, which must be of this kind. Then move on."""
        word = self._word
        if self.kind != kind:
            found = "the text ends" if self.kind == _END else f"found {word[:40]!r}"
            raise self._source.error_at(f"not valid DOT: expected {kind}, but {found}", self.end)
        self.kind, self._word, self.end = next(self._rest)
        return word

    def assignment(self) -> tuple[str, str]:
        """Take `key = value`, and give the two."""
        key = self.take(_NAME)
        self.take("=")
        return key, self.take(_NAME)


def _scanned(source: GraphFile) -> Iterator[tuple[str, str, int]]:
    """Each token's kind, text and end."""
    text, end = source.text, 0
    while (found := _TOKEN.match(text, end)) and (group := found.lastgroup):
        kind, word, end = _NAME, found[group], found.end()
        if group == "glued":
            raise source.error_at(f"DOT would split {word!r} after the number: quote the name", end)
        if group == "string":
            parts = [word[1:-1]]
            while added := _ADDED_STRING.match(text, end):
                parts.append(added[1])
                end = added.end()
            word = re.sub(r'\\["\n\\]', lambda escape: _ESCAPES[escape[0]], "".join(parts))
        elif word == "<" and (closing := _end_of_html(text, end - 1)):
            word, end = text[end : closing - 1], closing
        elif group != "name":
            kind = word.lower()
        yield kind, word, end
    yield _END, "", len(text)


def _end_of_html(text: str, start: int) -> int | None:
    """The place after the > that closes the < at `start`."""
    depth = 0
    for angle in _ANGLE.finditer(text, start):
        depth += 1 if angle[0] == "<" else -1
        if not depth:
            return angle.end()
    return None
