"""The input parser, on any bytes, split anywhere."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termfx.terminal.events import Focus, Key, Mouse, Position, Reply
from termfx.terminal.parser import ESCAPE_SECONDS, InputParser
from termfx.terminal.terminfo import key_name

KNOWN = {
    b"q": Key("q"),
    "é".encode(): Key("é"),
    "🔥".encode(): Key("🔥"),
    b"\x1b[A": Key("\x1b[A"),
    b"\x1bOD": Key("\x1bOD"),
    b"\x1b[15~": Key("\x1b[15~"),
    b"\x1b[<35;12;7M": Mouse("move", 11, 6),
    b"\x1b[<0;1;1M": Mouse("press", 0, 0, held=True),
    b"\x1b[<0;1;1m": Mouse("release", 0, 0),
    b"\x1b[<65;3;4M": Mouse("wheel-down", 2, 3),
    b"\x1b[MCq\xe0": Mouse("move", 80, 191),
    b"\x1b[I": Focus(True),
    b"\x1b[2;17R": Position(2, 17),
    b"\x1b[0n": Reply("\x1b[0n"),
    b"\x1b[?2026;2$y": Reply("\x1b[?2026;2$y"),
    b"\x1bP>|q term\x1b\\": Reply("\x1bP>|q term\x1b\\"),
    b"\x1b]11;rgb:00/00/00\x07": Reply("\x1b]11;rgb:00/00/00\x07"),
}
FRAGMENTS = [
    b"\x1b",
    b"[",
    b"<",
    b";",
    b"1",
    b"M",
    b"O",
    b"P",
    b"]",
    b"\\",
    b"R",
    b"?",
    b"$",
    b"\xe2",
    b"\x96",
]
NOISE = st.lists(st.binary(max_size=3) | st.sampled_from([*FRAGMENTS, *KNOWN]), max_size=30).map(b"".join)
CUTS = st.lists(st.integers(0, 120), max_size=20)


def parse(data, cuts=()):
    parser = InputParser()
    pieces = [data[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    return [event for piece in pieces for event in parser.feed(piece, 0)] + parser.feed(b"", 100)


@settings(max_examples=1000)
@given(NOISE, CUTS)
def test_any_bytes_give_the_same_events_wherever_they_are_split(data, cuts):
    events = parse(data, cuts)
    assert events == parse(data) == parse(data, range(len(data)))
    assert all(key_name(event.sequence) for event in events if isinstance(event, Key))


@given(st.lists(st.sampled_from(list(KNOWN)), max_size=12), CUTS)
def test_known_sequences_come_out_whole(sequences, cuts):
    assert parse(b"".join(sequences), cuts) == [KNOWN[sequence] for sequence in sequences]


def test_a_lone_escape_is_a_key_only_after_a_pause():
    parser = InputParser()
    assert parser.feed(b"\x1b", 0) == parser.feed(b"", ESCAPE_SECONDS / 2) == []
    assert parser.feed(b"", ESCAPE_SECONDS) == [Key("\x1b")]


def test_an_endless_sequence_does_not_swallow_the_keys_for_good():
    assert parse(b"\x1bP" + b"a" * 100_000 + b"q", range(0, 100_000, 500))[-1] == Key("q")


@pytest.mark.parametrize(
    ("sequence", "name"),
    [("\x1b[A", "up"), ("\x1bOC", "right"), ("\x1b[1;5D", "left"), ("\x1b[15~", "f5"), ("\r", "enter")],
)
def test_key_names(sequence, name):
    assert key_name(sequence) == name


@pytest.mark.parametrize("sequence", ["\x1b[99~", "\x1bq", "\x1b["])
def test_no_other_sequence_is_taken_for_a_quit_key(sequence):
    assert key_name(sequence) not in ("escape", "q")
