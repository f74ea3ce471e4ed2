"""The file that holds a theorem and its lemmas. docs/certificates.md describes it."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from pegwise.audit.theorem import Cover, Lemma, ProofError, Symmetry, Theorem, Use
from pegwise.core.arguments import is_whole
from pegwise.core.errors import FileError, LimitError, PegwiseError, located
from pegwise.core.quoting import quoted
from pegwise.core.space import how_many
from pegwise.formats.files import PathLike, as_file_error, name_of, writing
from pegwise.formats.rules_json import field_of, rules_from_json, stored_rules
from pegwise.formats.theorems import terms_of
from pegwise.position import Position
from pegwise.records.given_prices import GivenPrices, duel_prices, own_prices
from pegwise.records.strategy import MAX_DEPTH
from pegwise.records.transcript import Transcript, clues_of

_FORMAT = "pegwise-certificate"
_VERSIONS = 1, 2  # from 2 on, a guess after which the game went on is no secret
_MOST_GUESSES, _MOST_PEGS = 65_535, 31
_MOST_USES = 255  # in one cover: no guess has more parts

_RULES_VERSION = 2
_FIGURES = {"average": 1, "worst": 2, "crush": 3, "prices": 1, "duel": 1}
_LONGEST_HEAD, _LONGEST_LINE = 2**26, 2**16
_LINE = re.compile(rb"(?:(?:lemma \d{1,13}|use \d{1,13}|symmetry)(?: \d{1,13})+|guess \d{1,13})\s*")
_PRICE = re.compile(r"[0-9]{1,400}(/[1-9][0-9]{0,399})?")


@contextmanager
def certificate_writer(path: PathLike, theorem: Theorem) -> Iterator[Callable[[bytes], object]]:
    """Write the theorem, and yield a function that writes the text of its lemmas."""
    with writing(path) as stream, gzip.GzipFile("", "wb", 4, stream, mtime=0) as zipped:
        zipped.write(json.dumps(_head(theorem)).encode() + b"\n")
        yield zipped.write


def _head(theorem: Theorem) -> dict[str, object]:
    """The JSON object of the first line."""
    leaves_out_misses = Position.of(theorem.game).going_on().misses and not theorem.counts_misses
    head = {
        "format": _FORMAT,
        # The least that will do, so that older releases read all that they can.
        "version": 2 if leaves_out_misses else 1,
        "rules": stored_rules(theorem.game.rules, _RULES_VERSION),
        **terms_of(theorem),
        "at_least": theorem.at_least,
    }
    if theorem.prices and not theorem.prices.is_duel:
        head["prices"] = list(map(str, theorem.prices.by_turn))  # a float would round them
    return head


def read_theorem(path: PathLike) -> Theorem:
    """The theorem in the file's first line. Raises FileError if it is no certificate."""
    with _open_certificate(path) as stream:
        try:
            head = json.loads(stream.readline(_LONGEST_HEAD))
        except (gzip.BadGzipFile, ValueError, RecursionError):
            head = None
    if not isinstance(head, dict) or head.get("format") != _FORMAT:
        raise FileError(
            f"{name_of(path)} is not a certificate. If it was unpacked, pack it again with gzip."
        )
    if not is_whole(version := head.get("version")) or version not in _VERSIONS:
        raise FileError(
            f"{name_of(path)} has format version {quoted(version)}, and this Pegwise reads "
            f"up to version {_VERSIONS[-1]}. A later Pegwise may read it."
        )
    try:
        return _theorem_in(head)
    except PegwiseError as error:
        kind = LimitError if isinstance(error, LimitError) else FileError
        raise located(error, name_of(path), kind) from None


_Line = tuple[int, int, bytes, tuple[int, ...]]
"""A line of a proof: the place of its lemma's first line, its own place, its word and numbers."""


def read_lemmas(
    path: PathLike, progress: Callable[[float], object] | None = None
) -> Iterator[Lemma]:
    """The lemmas, each to be used before the next. `progress` is told the share that is read."""
    # Out here, what `progress` raises is not taken for a fault in the file.
    for lemma, share_read in _lemmas(path):
        yield lemma
        if progress:
            progress(share_read())


def _lemmas(path: PathLike) -> Iterator[tuple[Lemma, Callable[[], float]]]:
    """Each lemma, with a function that gives the share of the file that is read."""
    with _open_certificate(path) as stream:
        # Reading it through first finds damage at once, and not after hours.
        size = stream.seek(0, 2)
        stream.seek(0)
        stream.readline()
        for _, lines in groupby(_lines(stream), itemgetter(0)):
            yield _lemma(lines), lambda: stream.tell() / size


def _lines(stream: gzip.GzipFile) -> Iterator[_Line]:
    """The lines after the first that are not blank, each where the format allows it."""
    lemma, is_in_cover = 0, False
    for place, line in enumerate(iter(lambda: stream.readline(_LONGEST_LINE), b""), 2):
        if not line.strip():
            continue
        word, *numbers = line.split() if _LINE.fullmatch(line) else [b""]
        if word == b"lemma":
            lemma = place
        if not (word and lemma) or (word == b"use" and not is_in_cover):
            shown = quoted(line.decode("latin-1").strip())
            raise ProofError(f"line {place:,} is out of place or cannot be read: {shown}")
        if word != b"symmetry":
            is_in_cover = word != b"lemma"
        yield lemma, place, word, tuple(map(int, numbers))


def _lemma(lines: Iterator[_Line]) -> Lemma:
    """The lemma in these lines. Its steps are read as they are used."""
    _, place, _, numbers = next(lines)
    return Lemma(place, numbers[0], numbers[1], numbers[2:], _steps(lines))


def _steps(lines: Iterator[_Line]) -> Iterator[Symmetry | Cover]:
    """The symmetries and covers in a lemma's lines."""
    cover = None
    for _, place, word, numbers in lines:
        if word == b"symmetry":
            yield Symmetry(numbers)
        elif word == b"guess":
            if cover:
                yield cover
            cover = Cover(numbers[0], [])
        elif cover and len(cover.uses) < _MOST_USES:
            cover.uses.append(Use(numbers[0], numbers[1], numbers[2:]))
        else:
            raise ProofError(f"line {place:,} is past the limit of {_MOST_USES} uses in a cover")
    if cover:
        yield cover


@contextmanager
def _open_certificate(path: PathLike) -> Iterator[gzip.GzipFile]:
    """The unpacked stream. A fault in a file that starts as a certificate is a failed proof."""
    with as_file_error("read", path), Path(path).open("rb") as file:
        if not file.seekable():
            raise FileError(f"{name_of(path)} is a pipe, and a certificate is read twice. Save it.")
        try:
            with gzip.GzipFile(fileobj=file) as stream:
                yield stream
        except EOFError:
            raise ProofError("the file is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise ProofError("the file is damaged") from None


def _theorem_in(head: dict[str, Any]) -> Theorem:
    """The theorem in the first line's object, with every field checked."""

    def wrong(key: str) -> FileError:
        return FileError(f'Its "{key}" cannot be {quoted(head.get(key))}.')

    rules = rules_from_json(field_of(head, "rules", dict, "The file"), _RULES_VERSION)
    guesses = Position(rules).guesses.size
    if rules.pegs > _MOST_PEGS or guesses > _MOST_GUESSES:
        raise LimitError(
            f"The checker is limited to {_MOST_PEGS} pegs and {_MOST_GUESSES:,} guesses; these "
            f"rules have {rules.pegs:,} and {how_many(guesses)}."
        )
    game = Transcript(rules, field_of(head, "after", list, "The file"))
    position, played = Position.of(game), len(clues_of(game))
    objective = field_of(head, "objective", str, "The file")
    limit, first, at_least = head.get("max_guesses"), head.get("first"), head.get("at_least")
    if position.is_won:
        raise FileError("Its game is already won.")
    if objective not in _FIGURES:
        raise wrong("objective")
    if not (limit is None or (is_whole(limit, 1) and limit <= played + MAX_DEPTH)):
        raise wrong("max_guesses")
    if not isinstance(head.get("consistent"), bool):
        raise wrong("consistent")
    if at_least is not None and not (
        isinstance(at_least, list)
        and len(at_least) == _FIGURES[objective]
        and all(is_whole(figure) and figure < 2**62 for figure in at_least)
        and (len(at_least) == 1 or played < at_least[0] <= played + MAX_DEPTH)
    ):
        raise wrong("at_least")
    prices: GivenPrices | None = None
    if objective == "duel":
        prices = duel_prices(head.get("against"))
    elif objective == "prices":
        texts = field_of(head, "prices", list, "The file")
        if not all(isinstance(text, str) and _PRICE.fullmatch(text) for text in texts):
            raise wrong("prices")
        prices = own_prices(map(Fraction, texts))
    opening = None if first is None else position.read_guess(first)
    rating = tuple(at_least) if at_least else None
    counts_misses = head["version"] == 1 and bool(position.going_on().misses)
    return Theorem(
        game, objective, prices, limit, head["consistent"], opening, rating, counts_misses
    )
