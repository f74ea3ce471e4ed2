"""The shape of the source: its layers, and the questions that only one module may ask."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

import pegwise
from pegwise.core.feedback_rules import FEEDBACKS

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
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in SOURCE.rglob("*.py")
}


def imports_of(tree):
    """(module, name) for each import from the package, wherever it stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, _, dotted = (prefix + alias.name).partition(".")
                if package == "pegwise":
                    module, _, name = dotted.rpartition(".")
                    is_module = dotted in MODULES or dotted == "_native"
                    yield (dotted, "") if is_module else (module or "__init__", name)


def test_every_package_is_a_layer():
    top = {module.partition(".")[0] for module in MODULES}
    assert top - {"__init__", "__main__", "environment"} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    if layer == "engine":
        allowed.append("_native")
    for module, tree in MODULES.items():
        if module.partition(".")[0] == layer:
            layers = {imported.partition(".")[0] for imported, _ in imports_of(tree)}
            assert layers <= set(allowed), module


def test_there_is_no_circle_of_imports():
    graph = {module: {own for own, _ in imports_of(tree)} for module, tree in MODULES.items()}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # raises if there is one
    assert order.index("core.rules") < order.index("position")


def test_the_public_names_exist_and_are_documented():
    manual = (SOURCE.parents[1] / "docs" / "library.md").read_text(encoding="utf-8")
    for name in pegwise.__all__:
        assert getattr(pegwise, name).__doc__
        assert re.search(rf"`{name}\b", manual), name


def ways_of_asking_for_a_rule(tree):
    """Each place where a module names a feedback rule in order to tell it from the others."""
    for module, name in imports_of(tree):
        if module == "core.feedback_rules" and name not in ("FEEDBACKS", "USUAL_FEEDBACK"):
            yield f"imports {name}"
    for node in ast.walk(tree):
        is_test = isinstance(node, ast.Compare | ast.Match) or (
            isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("swith", "isinstance"))
        )
        if not is_test:
            continue
        parts = list(ast.walk(node))
        names_a_rule = any(
            getattr(part, "value", None) in list(FEEDBACKS)
            or getattr(part, "id", None) == "USUAL_FEEDBACK"
            for part in parts
        )
        subjects = [node.subject] if isinstance(node, ast.Match) else ast.iter_child_nodes(node)
        if names_a_rule and any(
            re.search(r"feedback(\.name|_of\(.*\)(\.name)?|\.\w+swith)?$", ast.unparse(subject))
            for subject in subjects
        ):
            yield ast.unparse(node)


@pytest.mark.parametrize(
    "code",
    [
        "from pegwise.core.feedback_rules import TOTAL",
        "rules.feedback == 'total'",
        "feedback.name in ('black', 'positions')",
        "feedback_of(rules) is USUAL_FEEDBACK",
        "rules.feedback.startswith('black')",
        "match rules.feedback:\n case 'total': pass",
    ],
)
def test_asking_for_a_rule_is_noticed(code):
    assert list(ways_of_asking_for_a_rule(ast.parse(code)))


def test_no_other_module_asks_which_feedback_it_is():
    asking = {module for module, tree in MODULES.items() if any(ways_of_asking_for_a_rule(tree))}
    assert asking == {
        "audit.game",  # a second opinion, which scores for itself
        "core.rules",  # version 1 of the stored formats holds only the usual rule
        "core.scoring",  # with no rules, a score is blacks and whites
        "formats.transcripts.replies.named_feedback",  # the reader assumes and advises rules
        "records.turns",  # the documented forms of a turn
        "referee.repairs",  # and of a repair
    }


ASKS_FOR_THE_SYSTEM = re.compile(
    r"sys\.platform|os\.name\b|^import (platform|fcntl|msvcrt|termios|resource)"
    r"|hasattr\((os|signal)\b"
    r"|\bSIG(HUP|KILL|PIPE|BREAK)\b|os\.(fork|sysconf|pathconf|sched_|killpg|get\w*uid)"
    r"|_WIN32|__APPLE__|__linux__|__EMSCRIPTEN__|<(windows|unistd|cpuid|sys/\w+)\.h>",
    re.MULTILINE,
)


@pytest.mark.parametrize("root", [SOURCE, SOURCE.parents[1] / "native"], ids=["Python", "C++"])
def test_only_the_platform_layer_asks_which_system_it_is_on(root):
    asking = {
        path.relative_to(root).parts[0]
        for path in root.rglob("*")
        if path.suffix in (".py", ".cpp", ".hpp")
        and ASKS_FOR_THE_SYSTEM.search(path.read_text(encoding="utf-8"))
    }
    assert asking == {"platform"}


def test_only_the_position_lists_what_is_left():
    listing = {
        module
        for module, tree in MODULES.items()
        if {("engine.listing", "listing_in"), ("engine.listing", "listing_of")}
        & {*imports_of(tree)}
    }
    assert listing == {
        "position",
        "referee.judges",  # tries sets of clues under other rules too, a slice at a time
        "puzzles.clues",  # tries sets of clues that are no game yet, and counts its work
    }
