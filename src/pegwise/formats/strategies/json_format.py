"""The native strategy format."""

import json
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from pegwise.core.arguments import is_whole
from pegwise.core.errors import CodeError, StrategyError
from pegwise.core.feedback import Feedback
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, sample_reply, spelling
from pegwise.formats.rules_json import (
    LATEST_VERSION,
    WITHOUT_MISSES,
    field_of,
    rules_from_json,
    stored_rules,
    stored_version,
)
from pegwise.formats.strategies.interface import Format
from pegwise.formats.strategies.labels import whole_reply_in
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH, Node, Strategy, too_deep
from pegwise.records.transcript import Transcript, turns_as_text

_FORMAT = "pegwise-strategy"

_AS_JSON = {"Infinity": "1e999", "NaN": "null"}
_STRING_OR_ODD_NUMBER = re.compile(r'"(?:[^"\\]++|\\.)*+"|Infinity|NaN')


def write_json(strategy: Strategy) -> str:
    """The strategy as JSON, with a line for each key so that a large file's head can be read."""
    rules = strategy.rules
    game = Transcript(rules, strategy.after)
    version = stored_version(game, strategy.counts_misses)
    encode = json.JSONEncoder(
        ensure_ascii=False,
        separators=(",", ":"),
        default=partial(_node_to_json, feedback_of(rules)),
    ).encode
    texts = {
        "format": encode(_FORMAT),
        "version": encode(version),
        "rules": encode(stored_rules(rules, version)),
        "after": encode(game.turns if version == 1 else turns_as_text(game)),
        **({"made_by": _write_made_by(strategy.made_by)} if strategy.made_by else {}),
        "tree": encode(strategy.tree),
    }
    return "{" + ",\n ".join(f'"{key}": {text}' for key, text in texts.items()) + "}\n"


def _write_made_by(made_by: Mapping[str, Any]) -> str:
    """`made_by` as strict JSON, though it may hold half a character or a number out of range."""
    try:
        text = json.dumps(dict(made_by), separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise StrategyError(f'"made_by" cannot be written as JSON: {error}.') from None
    return _STRING_OR_ODD_NUMBER.sub(lambda found: _AS_JSON.get(found[0], found[0]), text)


def _node_to_json(feedback: Feedback, node: Node) -> dict[str, object]:
    if not node.next:
        return {"guess": node.guess}
    return {
        "guess": node.guess,
        "next": {feedback.write(reply): child for reply, child in node.next.items()},
    }


def read_json(text: str) -> Strategy:
    """The strategy in the text, with its own rules and earlier turns."""
    try:
        document = json.loads(text, object_pairs_hook=_object_of, parse_float=_read_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise StrategyError(f"The JSON is broken or cut short at {place}.") from None
    except RecursionError:
        raise too_deep() from None
    except StrategyError:
        raise
    except ValueError:
        raise StrategyError("The JSON holds a number that is too long.") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise StrategyError(f'This JSON is no strategy: it lacks "format": "{_FORMAT}".')
    if not is_whole(version := document.get("version"), 1):
        raise StrategyError(
            f'The file needs a number such as 1 as "version", not {quoted(version)}.'
        )
    if version > LATEST_VERSION:
        raise StrategyError(
            f"The file has format version {quoted(version)}, and this Pegwise reads up to version "
            f"{LATEST_VERSION}. A later Pegwise may read it."
        )
    rules = rules_from_json(field_of(document, "rules", dict, "The file"), version)
    game = Transcript(rules, field_of(document, "after", list, "The file", []))
    tree = _node_from(field_of(document, "tree", dict, "The file"), rules, ())
    made_by = document.get("made_by")
    made_by = made_by if isinstance(made_by, dict) else {}
    counts_misses = version < WITHOUT_MISSES and bool(Position.of(game).going_on().misses)
    return Strategy(rules, tree, game.turns, made_by, counts_misses=counts_misses)


def _read_number(text: str) -> float:
    """A JSON number with a point, as an integer if it is one: some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The members of a JSON object. Raises StrategyError if a key comes twice."""
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise StrategyError(f"A JSON object has the key {quoted(key)} twice.")
            seen.add(key)
    return members


def _node_from(fields: object, rules: Rules, path: tuple[str, ...]) -> Node:
    """The node in a JSON value. `path` has the keys that lead to it."""

    def fault(text: str) -> StrategyError:
        return StrategyError(f"At {' > '.join(('tree', *path))}: {text}")

    if len(path) == MAX_DEPTH:
        raise too_deep()
    if not isinstance(fields, dict) or not isinstance(fields.get("guess"), str):
        raise fault(f'A node is an object with a string as its "guess", not {quoted(fields)}.')
    try:
        guess = spelling(rules).write(spelling(rules).read(fields["guess"]))
    except CodeError as error:
        raise fault(str(error)) from None
    branches = fields.get("next")
    if not isinstance(branches, dict | None):
        raise fault(f'"next" must be an object, not {quoted(branches)}.')
    children = {}
    for key, child in (branches or {}).items():
        reply = whole_reply_in(key, feedback_of(rules), rules.pegs)
        if reply is None:
            raise fault(
                f"The key {quoted(key)} is no reply. Write one as in {sample_reply(rules)}."
            )
        if reply in children:
            raise fault(f"The reply {key} has two branches.")
        children[reply] = _node_from(child, rules, (*path, key))
    return Node(guess, children)


FORMAT = Format(write=write_json)
