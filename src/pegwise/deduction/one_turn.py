"""Rules that count one turn's right symbols, or those in place."""

from collections.abc import Sequence

from pegwise.core.clues import Clue, agrees
from pegwise.core.codes import Code
from pegwise.core.feedback import Feedback
from pegwise.core.rules import spelling
from pegwise.deduction.english import leaving_only, number, ordinal, that_is
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Grid, Known, lowest
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice


def read_marks(tallies: Sequence[Tally], known: Known) -> Inference | None:
    """A mark for each peg leaves nothing to count: each tally is of one spot or one symbol."""
    yes = marked = 0
    for tally in tallies:
        yes |= lowest(tally.claims, tally.value)
        marked |= tally.claims
    no = marked & ~yes & ~known.no
    yes &= ~known.yes
    if not yes | no:
        return None
    turn = tallies[0].turn

    def tell(voice: Voice) -> str:
        return f"the marks of {voice.turn(turn)} show that {voice.facts(yes, no)}."

    return Inference("marks", (turn,), tell, yes, no)


def accounted_for(tally: Tally, known: Known) -> Inference | None:
    """What is known gives the turn all that it has."""
    claims, need = tally.still_open(known)
    if need > 0 or not (claims or need):
        return None
    found = tally.claims & known.yes

    def tell(voice: Voice) -> str:
        if need:
            hedge = "only " if tally.value else ""
            return f"{voice.has(tally, hedge)}, but {voice.recalled(found, 0)}."
        if not found:
            return f"{voice.has(tally)}, so {voice.facts(0, claims)}."
        those = f"{that_is(tally.value, tally.value)} {voice.items(found)}"
        return f"{voice.has(tally)}, and {those}. So {voice.facts(0, claims)}."

    name = "accounted-for"
    if not found:
        name = "nothing-right" if tally.is_shared else "none-in-place"
    return Inference(name, (tally.turn,), tell, 0, 0 if need else claims)


def all_needed(tally: Tally, known: Known) -> Inference | None:
    """The turn needs all that is left of it."""
    claims, need = tally.still_open(known)
    if need <= 0 or need < claims.bit_count():
        return None
    is_short, lost = need > claims.bit_count(), tally.claims & known.no

    def tell(voice: Voice) -> str:
        if is_short:
            most = (tally.claims & ~lost).bit_count()
            return f"{voice.has(tally)}, but {voice.recalled(0, lost)}{leaving_only(most)}."
        if lost:
            cause = voice.recalled(0, lost)
            return f"{voice.has(tally)}. {voice.so(cause, voice.facts(claims, 0))}"
        return f"{voice.has(tally)}, so {voice.facts(claims, 0)}."

    return Inference("all-needed", (tally.turn,), tell, 0 if is_short else claims)


def already_tried(grid: Grid, turn: int, guess: Code, known: Known) -> Inference | None:
    """A guess that earned a full total and did not win has some symbol in the wrong place."""
    spots = grid.claims_of(guess) & grid.spots
    last = spots & ~known.yes
    if spots & known.no or last.bit_count() > 1:
        return None

    def tell(voice: Voice) -> str:
        missed = f"the game went on after {voice.turn(turn)}"
        if not last:
            return f"{missed}, but that is the only {voice.words.code} left."
        return f"{missed}, so that is not the {voice.words.code}, and {voice.facts(0, last)}."

    return Inference("already-tried", (turn,), tell, 0, last)


def wrong_reply(
    grid: Grid, feedback: Feedback, turn: int, clue: Clue, known: Known
) -> Inference | None:
    """The one code that is left does not earn a reply that its tallies tell only in part."""
    if not grid.is_solved(known):
        return None
    code = bytes(grid.meaning(known.yes & column)[0] for column in grid.columns)
    if agrees(feedback, code, clue):
        return None

    def tell(voice: Voice) -> str:
        written = spelling(voice.rules).write(code)
        return f"only {written} is left, but then {voice.would_have_had(turn, code)}."

    return Inference("wrong-reply", (turn,), tell)


def repeated_symbol(grid: Grid, tally: Tally, known: Known) -> Inference | None:
    """A symbol that is played more than once must give what the others cannot, and no more."""
    claims, need = tally.still_open(known)
    spare = claims.bit_count() - need
    if need <= 0 or spare <= 0:
        return None
    for symbol in grid.symbols_in(claims & claims >> 1):  # those with two open copies
        own = claims & grid.about(symbol)
        yes, no = lowest(own, own.bit_count() - spare), own & ~lowest(own, need)
        if yes or no:
            break
    else:
        return None

    def tell(voice: Voice) -> str:
        others, facts = tally.claims & ~grid.about(symbol), voice.facts(yes, no)
        found, cause = others & known.yes, voice.recalled(0, others & known.no)
        among = f", and they include {voice.copies(found)}" if found and no else ""
        if not (yes and others):
            return f"{voice.has(tally, '' if yes else 'only ')}{among}, so {facts}."
        most, name = (others & ~known.no).bit_count(), voice.names[symbol]
        if not most:
            return f"{voice.has(tally)}. {voice.so(cause, facts)}"
        limit = f"without {name} it could have only {number(most)}"
        limit = voice.so(cause, limit) if cause else f"{voice.sentence(limit)}."
        return f"{voice.has(tally)}{among}. {limit} So {facts}."

    return Inference("repeated-symbol", (tally.turn,), tell, yes, no)


def place_supplies(grid: Grid, tally: Tally, known: Known) -> Inference | None:
    """Whatever stands in some place is the last right symbol that the turn has."""
    claims, need = tally.still_open(known)
    if need != 1:
        return None
    for peg, column in enumerate(grid.columns):
        # The first copy of each symbol that may stand there.
        choices = (column & ~known.no) >> peg << grid.pegs
        if choices and not choices & ~claims and (struck := claims & ~choices):
            break
    else:
        return None

    def tell(voice: Voice) -> str:
        given = f"The {ordinal(peg)} {voice.words.symbol} is {voice.copies(choices, 'or')}"
        return f"{voice.needs([tally])}. {given}, so that is the one, and {voice.facts(0, struck)}."

    return Inference("place-supplies", (tally.turn,), tell, 0, struck)
