"""The top of a strategy as a Graphviz drawing."""

from pegwise.core.grammar import counted
from pegwise.core.rules import feedback_of
from pegwise.formats.strategies.figures import Figures, figures_of
from pegwise.formats.strategies.interface import Format
from pegwise.records.strategy import Strategy


def write_dot(strategy: Strategy, depth: int = 2) -> str:
    """The drawing, so many guesses deep. A dashed box has more below it."""
    lines = [
        "digraph strategy {",
        "  graph [rankdir=LR, labelloc=t, fontname=Helvetica];",
        f'  label="{_escape(str(strategy.rules))}";',
        "  node [shape=box, style=rounded, fontname=Helvetica];",
        "  edge [fontname=Helvetica, fontsize=11];",
    ]

    brief = feedback_of(strategy.rules).in_brief

    def draw(node: Figures, left: int) -> str:
        """Add the lines for so many levels from this node down, and return its name."""
        name = f"n{len(lines)}"
        figures = f"{counted(node.secrets, 'secret')}, total {node.total:,}"
        style = ', style="rounded,dashed"' if node.children and left == 1 else ""
        lines.append(f'  {name} [label="{_escape(node.guess)}\\n{figures}"{style}];')
        for child in node.children if left > 1 else ():
            label = _escape(brief(child.reply))
            lines.append(f'  {name} -> {draw(child, left - 1)} [label="{label}"];')
        return name

    draw(figures_of(strategy), depth)
    return "\n".join([*lines, "}\n"])


def _escape(text: str) -> str:
    """The text for a quoted label, in which Graphviz still reads entities and backslashes."""
    return text.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')


FORMAT = Format(write=write_dot, shows_totals=True, is_drawing=True)
