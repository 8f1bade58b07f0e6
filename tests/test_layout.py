"""The package reads in the pipeline's order."""

import ast

import pytest

from tests.support.terminal import ROOT

ORDER = "errors arrays frame paint engine effects overlay encode pacing terminal app export text cli __main__"
RANK = {name: rank for rank, name in enumerate(ORDER.split())}
MODULES = [
    path for path in sorted((ROOT / "termfx").rglob("*.py")) if path != ROOT / "termfx" / "__init__.py"
]


def imported_by(path):
    """The parts of termfx that a module imports anywhere in it."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            for alias in node.names:
                root, *parts = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".").split(".")
                if root == "termfx" and parts and parts[0] in RANK:
                    yield parts[0]


@pytest.mark.parametrize("part", RANK)
def test_a_part_imports_only_those_before_it(part):
    own = [path for path in MODULES if path.relative_to(ROOT / "termfx").parts[0].removesuffix(".py") == part]
    later = [(path.name, other) for path in own for other in imported_by(path) if RANK[other] > RANK[part]]
    assert own and not later


def test_every_part_has_its_place():
    assert {path.relative_to(ROOT / "termfx").parts[0].removesuffix(".py") for path in MODULES} == set(RANK)
