"""termfx runs once installed, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.terminal import ROOT, Terminal, need


def pip(*words):
    offline = "--no-deps", "--no-build-isolation", "--no-index", "--quiet"
    subprocess.run([sys.executable, "-m", "pip", *words, *offline], check=True)


def wheel(home):
    pip("wheel", ROOT, "--wheel-dir", home)
    return next(home.glob("termfx_viewer-*.whl"))


def git_url(home):
    git = [need("git"), "-C", home / "repo", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    shutil.copytree(ROOT, home / "repo", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
        subprocess.run([*git, *words], check=True)
    return f"git+file://{home}/repo"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_plays_once_installed(home, source):
    site = home / "site"
    pip("install", source(home), "--target", site)
    assert (site / "termfx" / "py.typed").exists()
    assert not [path for path in site.rglob("*") if path.suffix in (".png", ".gif")]
    command = [site / "bin" / "termfx", "campfire", "--duration", 0.2]
    with Terminal(command, env={"PYTHONPATH": site}, cwd=home) as terminal:
        assert terminal.ends() == 0 and terminal.frames
