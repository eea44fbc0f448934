"""--tokens, as people type it."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lights_out import model
from lights_out.cli.options._games import parse_tokens

from ..fuzzing import fuzz, may_be_refused, texts_of

NAMED = model.YamaNim(nx.DiGraph([("a", "b, c"), ("b, c", "a")]))
ONE_PILE = model.YamaNim(model.load_graph("path:1"))


@pytest.mark.parametrize(
    "text",
    ["3,1000", " 3, 1_000 ", "3 10^3", "3;10**3", "(3, 1E3)", "3\n1000,", "b, c=1000, a = 3"],
)
def test_typed_tokens_may_take_many_forms(text):
    assert parse_tokens(NAMED, text) == (3, 1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,000", "'000' is no number"),
        ("1,,2", "'' is no number"),
        ("2.5,1", "'2.5' is no number"),
        ("-2^2,1", "cannot hold -4"),
        ("9^999999999,1", "too long"),
        ("a=1,a=2", "twice"),
        ("a=1,4", "names no vertex"),
        ("z=1", "no vertex 'z'"),
    ],
)
def test_doubtful_text_is_refused(text, cause):
    with pytest.raises(model.InputError, match=cause):
        parse_tokens(NAMED, text)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("10^3999", 10**3999),
        ("9e3999", 9 * 10**3999),
        ("2^13287", 2**13287),
        ("9_" * 3999 + "9", 10**4000 - 1),
        ("1^999999999", 1),
        ("0e999999999", 0),
    ],
    ids=range(6),
)
def test_the_limit_counts_the_digits_of_the_number_itself(text, number):
    assert parse_tokens(ONE_PILE, text) == (number,)


@pytest.mark.parametrize("text", ["10^4000", "10e3999", "2^13288", "9" * 4001], ids=range(4))
def test_a_number_of_4001_digits_is_refused(text):
    with pytest.raises(model.InputError, match="4,000 digits"):
        parse_tokens(ONE_PILE, text)


GAME = model.YamaNim(model.load_graph([("a", "b,c")]))
PIECES = [*"0179,,; /=^e_-()[]²", "**", "a=", "b,c=", "10^3999", "999999999", "9" * 4400]


@fuzz
@given(text=texts_of(*PIECES, most=8))
def test_any_text_gives_tokens_or_an_input_error(text):
    with may_be_refused():
        first, second = parse_tokens(GAME, text)
        assert 0 <= min(first, second) <= max(first, second) < 10**4000


@fuzz
@given(
    tokens=st.tuples(st.integers(0, 10**30), st.integers(0, 10**30)),
    form=st.sampled_from(["{},{}", "({}, {})", "{} {}", "b,c={1}, a={0}"]),
)
def test_written_tokens_read_back_the_same(tokens, form):
    assert parse_tokens(GAME, form.format(*tokens)) == tokens
