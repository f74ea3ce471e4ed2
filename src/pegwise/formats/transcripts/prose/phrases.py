"""Sorts the phrases of a passage into those of a reply and those of prose."""

import re
from collections.abc import Iterator, Sequence

from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of

BREAKS = ".,:()Q?>_#"
MODIFIER = re.compile("[!*0hrtzexkKwW]")  # not, all, none, maybe, right, wrong, black...

_OUTSIDE = "uLPSVGICHRhOpaEFAZ"  # kinds that no reply holds
_COUNT, _NAME, _QUALITY = (re.compile(f"[{k}]") for k in ("n0*r", "kKwWbexls", "kKwWbextzls"))
_ONLY_A_COUNT = re.compile(r"[^a-zA-Z0]*+[n0]T\.?")  # 2 letters
_ENDS_IN_A_PAIR = re.compile(r"[:>Q]\(?n[,/]?n\)?\.?$")  # Bob: 1 2


def sorted_out(
    tokens: Sequence[Token], style: Style, pegs: int
) -> tuple[list[Token], list[list[Token]]]:
    """The tokens of the reply, and the phrases of prose. A phrase may be prose and then reply."""
    reply, prose, kinds = list[Token](), list[list[Token]](), kinds_of(tokens)
    tells_one_number = style.order == "black" or not style.feedback.tells_blacks
    if tells_one_number and _ONLY_A_COUNT.fullmatch(kinds):
        return [token for token in tokens if token.number is not None], []
    pair = _ENDS_IN_A_PAIR.search(kinds[-8:])
    ends_in_a_pair = pair and sum([t.number or 0 for t in tokens[-len(pair[0]) :]]) <= pegs
    is_cued, is_after_colon = True, False  # where a reply is due, bare numbers and marks are one
    for phrase, closer in _phrases(tokens):
        if style.marks and (adjective := re.search("nu[KW]", kinds_of(phrase))):
            prose.append([phrase.pop(adjective.start() + 1)])  # a short beep
        own = kinds_of(phrase)
        if own == "C" and closer == ")":  # (from 3024)
            prose.append(phrase)
            continue
        if "H" in own and not _COUNT.search(own):  # How many bulls did I get?
            names = [token for token in phrase if _QUALITY.match(token.kind)]
            reply += names
            prose += [] if names else [phrase]
            is_cued = bool(names)
            continue
        cut = max(map(own.rfind, _OUTSIDE)) + 1
        lead, tail = own[:cut], own[cut:]
        is_cued = lead.endswith("R") if lead else is_cued
        if re.fullmatch("[n0+/&-]+", tail):
            is_due = is_cued or (is_after_colon and not lead and ends_in_a_pair)
            is_reply = bool(is_due) and phrase[-1].text.casefold() != "no"
        else:
            is_reply = _is_worded(tail, closer, not lead or is_cued or bool(style.marks))
        is_reply = is_reply and not ("n" in lead or MODIFIER.search(lead))
        reply += phrase[cut:] if is_reply else []
        prose += filter(None, [phrase[:cut] if is_reply else phrase])
        is_cued, is_after_colon = is_reply or own.endswith("R"), closer in ":>Q"
    return reply, prose


def _is_worded(kinds: str, closer: str, is_due: bool) -> bool:
    """Whether it is a counted name, a name that awaits its count, or some marks."""
    if _COUNT.search(kinds) and _QUALITY.search(kinds):
        return True
    if _NAME.search(kinds):
        return is_due or closer in ":Q"
    return is_due and closer == ":" and bool(re.fullmatch("[T/&]*[tz][T/]*", kinds))  # Correct: 1


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], str]]:
    """Each with the kind of the break that ends it."""
    phrase: list[Token] = []
    for token in [*tokens, Token(".", "")]:
        is_break = token.kind in BREAKS
        # Posts run sentences together, and put a tick after them.
        is_new = token.kind in _OUTSIDE and not token.text[0].islower()
        is_a_field = token.kind == "C" and "=" in token.text  # white=1 remaining=44
        if phrase and (is_break or is_a_field or (is_new and _ends_a_sentence(phrase[-1]))):
            yield phrase, token.kind if is_break else "."
            phrase = []
        if not is_break:
            phrase.append(token)


def _ends_a_sentence(token: Token) -> bool:
    return token.kind != "u" and token.text[-1:].islower()
