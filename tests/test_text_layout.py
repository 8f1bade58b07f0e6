"""Text as programs print it: what is kept of it, and which cells it takes."""

import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termfx.frame import ansi
from termfx.frame.graphemes import text_of
from termfx.frame.pen import STYLE, Pen
from termfx.text.page import LONGEST_LINE, last_page
from termfx.text.source import Source

PIECES = ["ab", "wxyz", " ", "\n", "\r\n", "\r", "\b", "\t", "⣿", "\x1b[31m", "\x1b[m", "\x1b[1;38;2;1;2;3m"]
CODES = [
    b"\x1b",
    b"[",
    b"]",
    b"P",
    b"\\",
    b"\x07",
    b"31",
    b";",
    b"m",
    b"2J",
    b"?",
    b"\n",
    b"a",
    b"\xc2\x9b",
    b"\xff",
    b"\xe2\x96",
]


def cells(art):
    return {
        (row, column): text_of(code) for code, column, row in zip(art.code, art.column, art.row, strict=True)
    }


def cleaned(*pieces):
    source = Source(-1, 10)
    return "".join(map(source.take, [*filter(None, pieces), b""]))


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_letters_go_where_an_emulator_puts_them(text):
    screen = pyte.Screen(13, 50)
    # pyte lets a tab pull the cursor back from past the last column, which real terminals do not.
    text = re.sub(r"(?<![\n\r])\t", "", text)
    pyte.Stream(screen).feed(text.replace("\n", "\r\n"))
    shown = {
        (y, x): cell.data for y in range(50) for x in range(13) if (cell := screen.buffer[y][x]).data != " "
    }
    assert cells(ansi.read(text, 13)) == shown


def test_a_wide_letter_wraps_whole():
    assert cells(ansi.read("ab漢字👍🏽e\u0301", 5)) == {
        (0, 0): "a",
        (0, 1): "b",
        (0, 2): "漢",
        (1, 0): "字",
        (1, 2): "👍🏽",
        (1, 4): "e\u0301",
    }


@pytest.mark.parametrize(
    ("code", "ink"),
    [
        ("38;2;255;0;51", (1, 0, 0.2)),
        ("38:2::255:0:51", (1, 0, 0.2)),
        ("1;38;5;196;4", (1, 0, 0)),
        ("38:5:21", (0, 0, 1)),
        ("01;31", (0.8, 0, 0)),
    ],
)
def test_colours_are_read_in_every_spelling(code, ink):
    colored, plain = ansi.read(f"\x1b[{code}ma\x1b[00mb").colors[:, 0]
    assert colored == pytest.approx((*ink, 1)) and plain[3] == 0


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xef\xbb\xbfa\r\n", "a\r\n"),
        (b"\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x07", "link"),
        (b"\x1b[01;31m\x1b[Kx\x1b[m\x1b[K", "\x1b[01;31mx\x1b[m"),
        (b"\x1b[?25l\x1b[2J\x1b[6n\x1b[>4;2m\x1b(0\x1bc\x1b]52;c;aGk=\x07\x1bPq#0~~\x1b\\\x07\x0ex", "x"),
        (b"a\xffb\xe2\x96", "a\ufffdb\ufffd"),
        (b"a\x1b[2Cb\x1b[3", "a  b"),
    ],
)
def test_only_colours_and_styles_are_kept_wherever_the_pipe_breaks(data, text):
    assert {cleaned(data[:cut], data[cut:]) for cut in range(len(data))} == {text}


def test_a_progress_bar_ends_as_it_would_have():
    assert "".join(cells(ansi.read(cleaned(b"working\r\x1b[Kok=\x1b[2b"), 10)).values()) == "ok==="


@given(st.lists(st.lists(st.sampled_from(CODES)).map(b"".join), max_size=4))
def test_no_other_code_gets_through(pieces):
    assert not re.search("[\0-\7\x0b\x0c\x0e-\x1f\x7f-\x9f]", STYLE.sub("", cleaned(*pieces)))


def test_the_page_is_the_last_rows_in_the_style_that_was_left_set():
    text = "\x1b[1mgone\x1b[m\x1b[4;38;5;196mgone\n" + "a" * 10 + "\x1b[44m" + "b" * 15 + "\nend\n"
    page = last_page(text, 10, 2)
    assert text[page.start :] == "bbbbb\nend\n"
    assert page.pen == Pen(ink="38;5;196", paper="44", underline="4")
    assert page.art.rows == 2 and tuple(page.art.colors[0, 0]) == (1, 0, 0, 1)


@pytest.mark.parametrize("ending", ["", "\n"])
def test_text_that_just_fits_is_all_on_the_page(ending):
    page = last_page("1\n2\n" + "3" * 10 + ending, 10, 3)
    assert (page.start, page.art.rows, len(page.art.code)) == (0, 3, 12)


def test_a_line_too_long_to_lay_out_is_left_off_the_page():
    text = "x" * (LONGEST_LINE + 1) + "\nend\n"
    assert text[last_page(text, 80, 24).start :] == "end\n"
    assert not len(last_page(text[:-4], 80, 24).art.code)
