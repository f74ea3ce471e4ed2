import ast
import re
from pathlib import Path

import pytest

import pegwise

SOURCE = Path(__file__).parents[1] / "src" / "pegwise"
LAYERS = [
    "platform",
    "core",
    "drawing",
    "records",
    "audit",
    "engine",
    "position",
    "formats",
    "verification",
    "solving",
    "deduction",
    "referee",
    "puzzles",
    "coach",
    "match",
    "lab",
    "app",
    "web",
    "cli",
]


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if match := re.match(r"pegwise\.(\w+)", prefix + alias.name):
                    yield match[1]


def test_every_package_is_a_layer():
    packages = {path.parent.name for path in SOURCE.glob("*/__init__.py")}
    assert packages | {"position", "verification"} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = {*LAYERS[: LAYERS.index(layer) + 1], *["_native"] * (layer == "engine")}
    for path in [*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.py")]:
        assert set(imported_layers(path)) <= allowed, path


def test_the_public_names_exist_and_are_documented():
    manual = (SOURCE.parents[1] / "docs" / "library.md").read_text(encoding="utf-8")
    for name in pegwise.__all__:
        assert getattr(pegwise, name).__doc__
        assert re.search(rf"`{name}\b", manual), name
