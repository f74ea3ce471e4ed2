"""Sorts the phrases of a passage into those of a reply and those of prose."""

from collections.abc import Iterator, Sequence

from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern, kinds_named
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of

MODIFIER = KindPattern("[NOT ALL NOTHING HEDGE REST RIGHT WRONG PLACING ANY_EXACT ANY_NEAR]")
"""A word that could change the reply that it stands beside."""

_NEVER_IN_A_REPLY = kinds_named(
    "UNKNOWN TURN PROMPT SECRET WIN NEW_GAME TITLE COUNTER QUESTION REPLY HEDGE ORDINAL PLACE"
    " EXAMPLE CORRECTION REPEATS NO_REPEATS"
)
_COUNT, _QUALITY = KindPattern("COUNT"), KindPattern("QUALITY")
_NAME = KindPattern("[HALF PLACING LIKENESS SHARED]")
_ONLY_A_COUNT = KindPattern(  # 2 letters
    "[ALL OF NOT AND UNTOLD ARROW PLUS MINUS DASH COLON HASH OPEN CLOSE COMMA STOP]*+"
    " AMOUNT THING STOP?"
)
_ENDS_IN_A_PAIR = KindPattern(  # Bob: 1 2
    "[COLON ARROW QUERY] OPEN? NUMBER [COMMA OF]? NUMBER CLOSE? STOP? $"
)
_BARE_NUMBERS = KindPattern("[AMOUNT PLUS MINUS OF AND]+")
_DESCRIBED_MARK = KindPattern("NUMBER UNKNOWN [EXACT_MARK NEAR_MARK]")  # a short beep
_RIGHT_OR_WRONG = KindPattern("[THING OF AND]* [RIGHT WRONG] [THING OF]*")  # Correct: 1


def split_reply_from_prose(
    tokens: Sequence[Token], style: Style, pegs: int
) -> tuple[list[Token], list[list[Token]]]:
    """The tokens of the reply, and the phrases of prose. A phrase may be prose and then reply."""
    reply, prose, kinds = list[Token](), list[list[Token]](), kinds_of(tokens)
    if reply_shape(style).is_one_number and _ONLY_A_COUNT.fullmatch(kinds):
        return [token for token in tokens if token.number is not None], []
    pair = _ENDS_IN_A_PAIR.search(kinds[-8:])
    ends_in_a_pair = pair and sum([t.number or 0 for t in tokens[-len(pair[0]) :]]) <= pegs
    is_cued, is_after_colon = True, False  # where a reply is due, bare numbers and marks are one
    for phrase, closer in _phrases(tokens):
        if style.marks and (adjective := _DESCRIBED_MARK.search(kinds_of(phrase))):
            prose.append([phrase.pop(adjective.start() + 1)])
        own = kinds_of(phrase)
        if own == Kind.COUNTER and closer == Kind.CLOSE:  # (from 3024)
            prose.append(phrase)
            continue
        if Kind.QUESTION in own and not _COUNT.search(own):  # How many bulls did I get?
            names = [token for token in phrase if token.kind in Kind.QUALITY]
            reply += names
            if not names:
                prose.append(phrase)
            is_cued = bool(names)
            continue
        cut = max(map(own.rfind, _NEVER_IN_A_REPLY)) + 1
        lead, tail = own[:cut], own[cut:]
        is_cued = lead.endswith(Kind.REPLY) if lead else is_cued
        if _BARE_NUMBERS.fullmatch(tail):
            is_due = is_cued or (is_after_colon and not lead and ends_in_a_pair)
            is_reply = bool(is_due) and phrase[-1].text.casefold() != "no"
        else:
            is_reply = _is_worded(tail, closer, not lead or is_cued or bool(style.marks))
        is_reply = is_reply and not (Kind.NUMBER in lead or MODIFIER.search(lead))
        if is_reply:
            reply += phrase[cut:]
        if rest := phrase[:cut] if is_reply else phrase:
            prose.append(rest)
        is_cued = is_reply or own.endswith(Kind.REPLY)
        is_after_colon = closer in Kind.COLON + Kind.ARROW + Kind.QUERY
    return reply, prose


def _is_worded(kinds: str, closer: str, is_due: bool) -> bool:
    """Whether it is a counted name, a name that awaits its count, or some marks."""
    if _COUNT.search(kinds) and _QUALITY.search(kinds):
        return True
    if _NAME.search(kinds):
        return is_due or closer in Kind.COLON + Kind.QUERY
    return is_due and closer == Kind.COLON and bool(_RIGHT_OR_WRONG.fullmatch(kinds))


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], str]]:
    """Each phrase, with the kind of the break that ends it."""
    phrase: list[Token] = []
    for token in [*tokens, Token(Kind.STOP, "")]:
        is_break = token.kind in Kind.BREAK
        # Posts run sentences together, and put a tick after them.
        is_new = token.kind in _NEVER_IN_A_REPLY and not token.text[0].islower()
        is_a_field = token.kind == Kind.COUNTER and "=" in token.text  # white=1 remaining=44
        if phrase and (is_break or is_a_field or (is_new and _ends_a_sentence(phrase[-1]))):
            yield phrase, token.kind if is_break else Kind.STOP
            phrase = []
        if not is_break:
            phrase.append(token)


def _ends_a_sentence(token: Token) -> bool:
    """Whether it is a known word, after which a capital starts anew."""
    return token.kind != Kind.UNKNOWN and token.text[-1:].islower()
