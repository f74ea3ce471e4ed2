"""Cuts the text around the guesses into tokens, and looks its words up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern, kinds_named
from pegwise.formats.transcripts.vocabulary import ALNUM, WORD, folded, vocabulary_for

Marks = tuple[str, str] | None
"""The user's own marks for exact and for near, if any."""

_NO_TOKEN, _TO_LOOK_UP = "", "word"  # in place of a kind


class Token(NamedTuple):
    """A word, a phrase, a number or a sign, with its `Kind`."""

    kind: str
    text: str
    number: int | None = None


# A vocabulary's heading is the name of a kind, as "in-place" is IN_PLACE, but for these.
_OTHER_HEADINGS = {
    "exact-once": Kind.EXACT,
    "near-once": Kind.NEAR,
    "b": Kind.LETTER_B,
    "remark": Kind.UNKNOWN,
    "link": _NO_TOKEN,
    "filler": _NO_TOKEN,
}
_LETTER = r"[^\W\d_]"
# The first pattern that fits gives a piece of text its kind.
_SIGNS = [
    # The x of ⚫x2, spaces, quotes, endings, and what joins two words
    (_NO_TOKEN, r"(?<=[●⚫○⚪]) ?[x\xd7](?=\d)|\s+|[\"`*]+|\(s\)"),
    (_NO_TOKEN, rf"(?<={_LETTER})(?:'s\b|-(?={_LETTER}))|(?<=\d)-(?={_LETTER}{{2}})|'"),
    # Links, dates and times
    (Kind.UNKNOWN, r"https?://\S+|\d{19,}"),
    (Kind.UNKNOWN, r"(?:19|20)\d\d-\d\d-\d\d|\d\d?:\d\d(?::\d\d|(?=\]| ?[ap]m))"),
    (Kind.NUMBER, r"\d+"),
    (Kind.QUERY, rf"(?:(?<={_LETTER}{{2}})|(?<=\)))\?"),
    (Kind.UNTOLD, r"\?"),
    (Kind.EXACT_MARK, "[●⚫⬤•⬛]"),
    (Kind.NEAR_MARK, "[○⚪◯◦⬜]"),
    (Kind.ARROW, "[-=]{0,9}>|[→⇒➜➡►▶»]"),
    (Kind.PLUS, r"\+(?=\d)"),
    (Kind.HYPHEN, r"(?<=[^\W_])-(?=\d)"),
    (Kind.MINUS, r"-(?=\d)"),
    (Kind.DASH, "[-_·]"),
    (Kind.AND, "&"),
    (Kind.OF, "/"),
    (Kind.COLON, "[:=]"),
    (Kind.HASH, "[#№º°]"),
    (Kind.OPEN, r"[(\[{「【«<]"),
    (Kind.CLOSE, r"[)\]}」】]"),
    (Kind.COMMA, "[,;|\u2500-\u257f]"),
    (Kind.STOP, "[.!。…¡¿]"),
    (_TO_LOOK_UP, WORD),
    (Kind.UNKNOWN, "."),
]
_LONGEST_WORD = 40
_LETTER_MARKS = re.compile("[bw]{2,}|[bc]{2,}")

_CLAUSE_ENDS = "(?![^STOP COMMA AND OPEN CLOSE QUERY COLON])"

# Neighbours that mean one thing, in the order in which they join.
_COMPOUNDS = [
    (kind, KindPattern(pattern))
    for kind, pattern in [
        (Kind.NOTHING, "NOT? NOTHING_NOT THING* NOT?"),  # no hay ningún número; ни одна цифра не
        (Kind.WRONG, "NOT RIGHT"),
        (Kind.IN_PLACE, "PLACE ALL? RIGHT (?![PLACE THING])"),  # placed correctly; lugar certo
        (Kind.ELSEWHERE, "PLACE ALL? WRONG (?![PLACE THING])"),
        (Kind.IN_PLACE, "RIGHT PLACE | (?<=RIGHT THING) AND PLACE"),  # right colour and place
        # "It is not" may also lead up to a code, and so it is a SECRET.
        (Kind.ELSEWHERE, "WRONG PLACE | NOT [IN_PLACE PLACE] | SECRET IN_PLACE"),
        (Kind.THING, "(?<=[ALL NUMBER]) THING ALL"),  # 所有数字都不对
        # Right colour, right place: 1
        (Kind.IN_PLACE, "(?<!NUMBER) RIGHT THING [COMMA OPEN] IN_PLACE CLOSE? (?=COLON)"),
        (Kind.ELSEWHERE, "(?<!NUMBER) RIGHT THING [COMMA OPEN] ELSEWHERE CLOSE? (?=COLON)"),
        (
            Kind.ELSEWHERE,  # one is well placed and the other is not
            "((?<=IN_PLACE [AND COMMA] OTHER) | (?<=IN_PLACE COMMA AND OTHER)) NOT (?=STOP|$)",
        ),
        (Kind.NUMBER, "[ALL OTHER REST] NUMBER"),  # all three; the other two
        (Kind.PROMPT, "NUMBER ORDINAL"),  # 2nd
        (Kind.EXACT, "(?<=NUMBER) RED | RED (?=COLON NUMBER)"),
        # need not be different; not all different
        (Kind.REPEATS, "NOT [UNKNOWN HEDGE ALL OF THING SECRET]{0,5} DISTINCT THING?"),
        (
            Kind.NO_REPEATS,  # no digit repeats
            "NOTHING ([THING OF PROMPT SECRET]{1,4} [RIGHT UNKNOWN HEDGE]{0,3})?"
            " [REPEATED REPEATS] THING? RIGHT?",
        ),
        # Repeats: no
        (Kind.NO_REPEATS, f"[REPEATED REPEATS] THING? [COLON QUERY] NOTHING {_CLAUSE_ENDS}"),
        (
            Kind.NO_REPEATS,  # digits do not repeat
            "ARTICLE? [THING PROMPT SECRET] [RIGHT UNKNOWN]{0,2}"
            " NOT [UNKNOWN HEDGE]{0,3} [REPEATED REPEATS]"
            " | NOT [UNKNOWN HEDGE ARTICLE]{0,3} (THING [UNKNOWN HEDGE]? REPEATED|REPEATED THING)",
        ),
        (
            Kind.NO_REPEATS,  # all differ
            "[ALL HEDGE NUMBER ARTICLE]? OF? THING [OF THING PROMPT SECRET RIGHT UNKNOWN ALL]{0,6}"
            f" DISTINCT {_CLAUSE_ENDS} | ALL DISTINCT (THING | {_CLAUSE_ENDS})"
            " | NUMBER [DISTINCT NO_REPEATS] THING?",
        ),
    ]
]
_IN_A_COMPOUND = KindPattern(  # each has one of these, and most texts have none
    "[NOTHING_NOT NOT PLACE ALL OTHER REST ORDINAL RED SECRET DISTINCT REPEATED REPEATS NO_REPEATS]"
)
_UNDECIDED = kinds_named("ARTICLE BOTH OTHER RED DISTINCT REPEATED HYPHEN")
_AFTER_AN_ARTICLE = KindPattern(
    "[RIGHT WRONG PLACING PLACE THING UNKNOWN TURN PROMPT SECRET REPLY TITLE COUNTER]"
    " | NUMBER DASH? [THING UNKNOWN]"
)
# In "b, c, a black" it is part of a guess, and the mark is the reply.
_AFTER_ONE = KindPattern(
    "UNKNOWN [EXACT_MARK NEAR_MARK] | [EXACT_MARK NEAR_MARK] THING? [AND COMMA]+ [NUMBER ARTICLE]"
    " | [EXACT NEAR THING] | RIGHT THING"
)
_LISTED_MARK = KindPattern("[AND REPLY] ARTICLE [EXACT_MARK NEAR_MARK]")  # and a white


@cache
def kind_under(heading: str) -> str:
    """The kind of the phrases under a vocabulary's heading. It is empty if they make no token."""
    if heading in _OTHER_HEADINGS:
        return _OTHER_HEADINGS[heading]
    return kinds_named(heading.upper().replace("-", "_"))


def kinds_of(tokens: Iterable[Token]) -> str:
    """The kinds of the tokens, as one string for a `KindPattern`."""
    return "".join([token.kind for token in tokens])


@lru_cache(maxsize=256)
def kinds_in(text: str) -> str:
    """The kinds of the text's tokens."""
    return kinds_of(tokens_in(text))


def tokens_in(text: str, marks: Marks = None) -> list[Token]:
    """The tokens of a text: it is cut up, its words are looked up, and neighbours are joined."""
    tokens = list(_looked_up(list(_cut(text, marks)), marks))
    if _IN_A_COMPOUND.search(kinds_of(tokens)):
        tokens = with_compounds(tokens, _COMPOUNDS)
    kinds = kinds_of(tokens)
    return [
        decided
        for at, token in enumerate(tokens)
        if (decided := _by_neighbours(tokens, kinds, at) if token.kind in _UNDECIDED else token)
    ]


def spoken(tokens: Sequence[Token]) -> list[Token]:
    """The tokens of a reply that a notation sees: all but the silent ones."""
    kept: list[Token] = []
    for token in tokens:
        if token.kind not in Kind.SILENT:
            kept.append(token._replace(kind=Kind.UNTOLD) if token.kind == Kind.QUERY else token)
        elif token.text in ",;" and len(kept) == 1 and kept[0].kind in Kind.MARK:
            kept.append(Token(Kind.DASH, ""))  # in "W; 1 2 3 4 ..." the W is a mark, not a name
    return kept


def with_compounds(tokens: list[Token], compounds: list[tuple[str, KindPattern]]) -> list[Token]:
    """The tokens, with one of the given kind for each stretch that fits a pattern.

    The new token has the last number of its stretch.
    """
    kinds = kinds_of(tokens)
    for kind, pattern in compounds:
        if not pattern.search(kinds):
            continue
        result, at = [], 0
        for match in pattern.finditer(kinds):
            parts = tokens[match.start() : match.end()]
            number = next((part.number for part in parts[::-1] if part.number is not None), None)
            result += tokens[at : match.start()]
            result.append(Token(kind, " ".join(part.text for part in parts), number))
            at = match.end()
        tokens = result + tokens[at:]
        kinds = kinds_of(tokens)
    return tokens


def meaning_of(word: str) -> str | None:
    """The vocabulary's heading that a single word stands under, if any."""
    return _meaning_of(word[:_LONGEST_WORD])


@lru_cache(maxsize=1024)
def _meaning_of(word: str) -> str | None:
    words = (folded(word),)
    return vocabulary_for(words).meanings.get(words)


def _own_signs(marks: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    """The kind, text and pattern of each of the user's marks, the longer first."""
    own = zip((Kind.EXACT_MARK, Kind.NEAR_MARK), marks, strict=False)
    for kind, mark in sorted(own, key=lambda one: -len(one[1])):
        yield kind, mark, f"{re.escape(mark)}s?" if len(mark) > 1 else re.escape(mark)


@lru_cache(maxsize=16)
def _cutter(marks: Marks) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each sign, and the kind of each group.

    The user's marks come first, but for those that are words: see `_own_marks`.
    """
    table = [
        (kind, pattern)
        for kind, mark, pattern in _own_signs(marks or ())
        if not (mark.isalpha() and re.fullmatch(f"{ALNUM}+", mark))
    ] + _SIGNS
    pattern = re.compile("|".join(f"({pattern})" for _, pattern in table), re.I | re.S)
    return pattern, [_NO_TOKEN, *(kind for kind, _ in table)]


def _cut(text: str, marks: Marks) -> Iterator[tuple[str, str]]:
    """The kind and the text of each word and sign."""
    pattern, kinds = _cutter(marks)
    return ((kind, m[0]) for m in pattern.finditer(text) if (kind := kinds[m.lastindex or 0]))


def _looked_up(pieces: Sequence[tuple[str, str]], marks: Marks) -> Iterator[Token]:
    """The pieces as tokens, with the longest known phrase for each run of words."""
    words = [folded(text) if kind == _TO_LOOK_UP else "" for kind, text in pieces]
    known = vocabulary_for(list(filter(None, words))) if any(words) else None
    end = 0
    for at, (kind, text) in enumerate(pieces):
        if at < end:
            continue
        if kind != _TO_LOOK_UP or not known:
            yield Token(kind, text, int(text) if kind == Kind.NUMBER else None)
            continue
        end = min(len(words), at + known.longest.get(words[at], 1))
        while not (heading := known.meanings.get(tuple(words[at:end]), "")) and end > at + 1:
            end -= 1
        if marks and heading != "nothing" and (own := _own_marks(text.casefold(), marks, heading)):
            yield from own
            end = at + 1
        elif marks and heading.endswith("-mark") and words[at][0] in marks:
            yield Token(Kind.UNKNOWN, text)  # beside the mark B, "black" could be either
        elif heading.isdigit():
            yield Token(Kind.NUMBER, text, int(heading))
        elif heading:
            phrase = " ".join(text for _, text in pieces[at:end])
            if kind := kind_under(heading):
                yield Token(kind, phrase, 0 if kind in Kind.NOTHING + Kind.NOTHING_NOT else None)
        elif _LETTER_MARKS.fullmatch(words[at]):
            for mark in words[at]:
                yield Token(Kind.LETTER_B if mark == "b" else Kind.NEAR_MARK, mark)
        else:
            yield Token(Kind.UNKNOWN, text)


def _own_marks(word: str, marks: tuple[str, str], heading: str) -> list[Token]:
    """The tokens for a word of the user's marks run together, or for one with another ending."""
    own = list(_own_signs(marks))
    pattern = "|".join(f"({sign})" for _, _, sign in own)
    found = list(re.finditer(pattern, word))
    if sum(len(match[0]) for match in found) == len(word):
        return [Token(own[0][0] if match[1] else own[1][0], match[0]) for match in found]
    kinds = [
        kind
        for kind, mark, _ in own
        if len(mark) > 2 and word.startswith(mark[: max(3, len(mark) - 1)])
        if len(word) <= len(mark) + 2 and heading in ("", "exact", "near")
    ]
    return [Token(kinds[0], word)] if len(kinds) == 1 else []


def _by_neighbours(tokens: Sequence[Token], kinds: str, at: int) -> Token | None:
    """The token that an undecided one is, by those around it. None if it means nothing."""
    token, before = tokens[at], kinds[max(0, at - 3) : at].rstrip(Kind.COMMA + Kind.AND)
    if token.kind == Kind.HYPHEN:
        is_a_sign = before.endswith((Kind.PLUS + Kind.NUMBER, Kind.MINUS + Kind.NUMBER))
        return token._replace(kind=Kind.MINUS) if is_a_sign else None
    if token.kind in Kind.RED + Kind.DISTINCT + Kind.REPEATED:
        return token._replace(kind=Kind.UNKNOWN)
    if token.kind == Kind.OTHER:
        return Token(Kind.NUMBER, token.text, 1)
    if token.kind == Kind.BOTH:
        if before.rstrip(Kind.THING).endswith(Kind.NUMBER):
            return None  # one is both right and well placed
        count = tokens[max(0, kinds.rfind(Kind.NUMBER, max(0, at - 6), at))]
        is_all = count.number == 2 and Kind.RIGHT in before
        return Token(Kind.ALL, token.text) if is_all else Token(Kind.NUMBER, token.text, 2)
    has_a_thing = _LISTED_MARK.match(kinds, at - 1) or _AFTER_ONE.match(kinds, at + 1)
    if has_a_thing and not before.endswith(Kind.NUMBER) and len(tokens[at + 1].text) > 1:
        return Token(Kind.NUMBER, token.text, 1)
    is_letter = token.text in "aA" and not _AFTER_AN_ARTICLE.match(kinds, at + 1)
    return token._replace(kind=Kind.EXACT) if is_letter else None
