"""The native strategy format."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pegwise.core.codes import Reply
from pegwise.core.errors import CodeError, StrategyError, is_whole, quoted
from pegwise.core.rules import Rules, Spelling, rules_to_json, spelling
from pegwise.core.strategy import MAX_DEPTH, Node, Strategy, too_deep
from pegwise.core.transcript import Transcript

FORMAT = "pegwise-strategy"
VERSION = 1

_AS_JSON = {"Infinity": "1e999", "NaN": "null"}
_STRING_OR_ODD_NUMBER = re.compile(r'"(?:[^"\\]++|\\.)*+"|Infinity|NaN')


def write_json(strategy: Strategy) -> str:
    """One line for each key, so that the head of a large file can be read."""
    encode = json.JSONEncoder(
        ensure_ascii=False, separators=(",", ":"), default=_node_to_json
    ).encode
    texts = {
        "format": encode(FORMAT),
        "version": encode(VERSION),
        "rules": encode(rules_to_json(strategy.rules)),
        "after": encode(Transcript(strategy.rules, strategy.after).turns),
        **({"made_by": _write_made_by(strategy.made_by)} if strategy.made_by else {}),
        "tree": encode(strategy.tree),
    }
    return "{" + ",\n ".join(f'"{key}": {text}' for key, text in texts.items()) + "}\n"


def _write_made_by(made_by: Mapping[str, Any]) -> str:
    """It may come from any program, so it may hold half a character or a number out of range."""
    try:
        text = json.dumps(dict(made_by), separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise StrategyError(f'"made_by" cannot be written as JSON: {error}.') from None
    return _STRING_OR_ODD_NUMBER.sub(lambda found: _AS_JSON.get(found[0], found[0]), text)


def _node_to_json(node: Node) -> dict[str, object]:
    if not node.next:
        return {"guess": node.guess}
    return {"guess": node.guess, "next": {f"{b},{w}": child for (b, w), child in node.next.items()}}


def read_json(text: str) -> Strategy:
    try:
        document = json.loads(text, object_pairs_hook=_without_twins, parse_float=_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise StrategyError(f"The JSON is broken or cut short at {place}.") from None
    except RecursionError:
        raise too_deep() from None
    except StrategyError:
        raise
    except ValueError:
        raise StrategyError("The JSON holds a number that is too long.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise StrategyError(f'This JSON is no strategy: it lacks "format": "{FORMAT}".')
    if not is_whole(version := document.get("version"), 1):
        raise StrategyError(
            f'The file needs a number such as 1 as "version", not {quoted(version)}.'
        )
    if version != VERSION:
        raise StrategyError(
            f"The file has format version {quoted(version)}, and this Pegwise reads version "
            f"{VERSION}. A later Pegwise may read it."
        )
    rules = _rules_from(_field(document, "rules", dict, "The file"))
    after = Transcript(rules, _field(document, "after", list, "The file", [])).turns
    tree = _node_from(_field(document, "tree", dict, "The file"), spelling(rules), ())
    made_by = document.get("made_by")
    return Strategy(rules, tree, after, made_by if isinstance(made_by, dict) else {})


def _number(text: str) -> float:
    """Some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise StrategyError(f"A JSON object has the key {quoted(key)} twice.")
            seen.add(key)
    return members


def _field(owner: dict[str, Any], key: str, kind: type, place: str, default: Any = None) -> Any:
    value = default if owner.get(key) is None else owner[key]
    if not isinstance(value, kind):
        noun = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}[kind]
        raise StrategyError(f'{place} needs {noun} as "{key}", not {quoted(value)}.')
    return value


def _rules_from(fields: dict[str, Any]) -> Rules:
    symbols = _field(fields, "symbols", list, '"rules"')
    if not all(isinstance(symbol, str | int) for symbol in symbols):
        raise StrategyError(f'"symbols" must be a list of strings, not {quoted(symbols)}.')
    return Rules(
        _field(fields, "pegs", int, '"rules"'),
        symbols,
        repeats=_field(fields, "repeats", str, '"rules"', "any"),
        leading_zero=_field(fields, "leading_zero", str, '"rules"', "any"),
        blank=fields.get("blank"),
    )


@lru_cache(maxsize=1024)
def _reply_from(key: str) -> Reply | None:
    match = re.fullmatch(r" *(\d{1,5}) *, *(\d{1,5}) *", key)
    return Reply(int(match[1]), int(match[2])) if match else None


def _node_from(fields: object, speller: Spelling, path: tuple[str, ...]) -> Node:
    def fault(text: str) -> StrategyError:
        return StrategyError(f"At {' > '.join(('tree', *path))}: {text}")

    if len(path) == MAX_DEPTH:
        raise too_deep()
    if not isinstance(fields, dict) or not isinstance(fields.get("guess"), str):
        raise fault(f'A node is an object with a string as its "guess", not {quoted(fields)}.')
    try:
        guess = speller.write(speller.read(fields["guess"]))
    except CodeError as error:
        raise fault(str(error)) from None
    branches = fields.get("next")
    if not isinstance(branches, dict | None):
        raise fault(f'"next" must be an object, not {quoted(branches)}.')
    children = {}
    for key, child in (branches or {}).items():
        reply = _reply_from(key)
        if reply is None:
            raise fault(f'The key {quoted(key)} is no reply. Write "black,white", as in "1,2".')
        if reply in children:
            raise fault(f"The reply {key} has two branches.")
        children[reply] = _node_from(child, speller, (*path, key))
    return Node(guess, children)
