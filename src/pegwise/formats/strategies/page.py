"""A strategy as one web page that needs no network."""

import json
import re
from pathlib import Path

from pegwise.core.strategy import Strategy
from pegwise.formats.strategies.figures import explorer_data

STATIC = Path(__file__).parents[2] / "web" / "page"

_SCRIPTS = ("dom.js", "pegs.js", "chart.js", "tree.js", "guesser.js", "exported.js")


def write_page(strategy: Strategy) -> str:
    # The modules run as one script, in the order of their imports.
    script = re.sub(r"(?m)^import .*\n|^export ", "", "\n".join(map(_read, _SCRIPTS)))
    # With no "<" in it, the data cannot end its element.
    data = json.dumps(explorer_data(strategy), separators=(",", ":")).replace("<", "\\u003c")
    parts = {"STYLE": _read("style.css"), "DATA": data, "SCRIPT": script}
    return re.sub(r"/\*(STYLE|DATA|SCRIPT)\*/", lambda mark: parts[mark[1]], _read("exported.html"))


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
