"""The manual matches the product."""

import re
import subprocess
import sys

import pytest

from tests.support.terminal import ROOT, TERMFX, Terminal, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8")))
        if "textual" not in code  # termfx does not depend on it
    ]


def test_the_options_page_matches_the_declarations():
    made = subprocess.check_output([sys.executable, ROOT / "docs" / "make_effects.py"], text=True)
    assert (ROOT / "docs" / "effects.md").read_text() == made, "python docs/make_effects.py > docs/effects.md"


@pytest.mark.parametrize("code", samples("python"))
def test_a_python_sample_draws(code, home):
    (home / "sample.py").write_text(code)
    command = (
        [TERMFX, "run", "sample.py", "--duration", 0.2] if "class " in code else [sys.executable, "sample.py"]
    )
    with Terminal(command, cwd=home) as terminal:
        assert terminal.ends() == 0 and "▄".encode() in terminal.output


@pytest.mark.parametrize("text", samples("toml"))
def test_a_config_sample_opens(text, config_file):
    config_file.write_text(text)
    assert run("list").returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, section in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if section:
            headings = re.findall(r"(?m)^#+ \[?([\w ]+)", (page.parent / target).read_text("utf-8"))
            assert section in [heading.lower().replace(" ", "-") for heading in headings]
