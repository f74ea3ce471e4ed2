"""The rule that strikes words out of a list of secrets."""

from collections.abc import Sequence
from functools import lru_cache

from pegwise.core.english_rules import shunned_codes
from pegwise.core.grammar import comma_list, counted
from pegwise.core.other_words import has_other_words
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.core.space import Space
from pegwise.deduction.english import is_or_are, plural
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Claims, Known, each_claim, grid_of
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice

WordSet = int  # a bit for each, the first word highest

MOST_NAMED = 20


class WordIndex:
    """The words of which each claim is true."""

    def __init__(self, space: Space) -> None:
        self.space, self.grid = space, grid_of(space)
        self.everything = (1 << space.size) - 1
        self._having: dict[Claims, WordSet] = {}
        columns = [space.listed[peg :: space.pegs] for peg in range(space.pegs)]
        for symbol in range(space.symbols):
            # Each column becomes a binary numeral, with a 1 where this symbol stands.
            digits = b"0" * symbol + b"1" + b"0" * (255 - symbol)
            spots = [int(one.translate(digits), 2) if symbol in one else 0 for one in columns]
            copies = self._at_least(spots)[1:]
            self._having.update(
                zip(each_claim(self.grid.about(symbol)), spots + copies, strict=True)
            )

    def _at_least(self, sets: Sequence[WordSet]) -> list[WordSet]:
        """The words that are in at least 0, 1, 2... of the sets."""
        levels = [self.everything]
        for words in sets:
            pairs = zip([*levels[1:], 0], levels, strict=True)
            levels = [self.everything, *(level | below & words for level, below in pairs)]
        return levels

    def agreeing(self, tally: Tally) -> WordSet:
        """The words that make the tally come out."""
        levels = self._at_least([self._having[claim] for claim in each_claim(tally.claims)])
        enough, too_many, *_ = *levels[tally.value :], 0, 0
        return enough & ~too_many

    def fitting(self, known: Known) -> WordSet:
        """The words that fit what is known."""
        words, struck = self.everything, 0
        for claim in each_claim(known.yes):
            words &= self._having[claim]
        for claim in each_claim(known.no):
            struck |= self._having[claim]
        return words & ~struck

    def shared_by(self, words: WordSet, claims: Claims) -> tuple[Claims, Claims]:
        """The claims that are true of all the words, and those that are true of none."""
        yes = no = 0
        for claim in each_claim(claims):
            if not (having := self._having[claim] & words):
                no |= claim
            elif having == words:
                yes |= claim
        return yes, no


word_index = lru_cache(maxsize=2)(WordIndex)


@lru_cache(maxsize=2)
def shunned_secrets(rules: Rules) -> WordSet:
    """The secrets that a step names only when one of them is all that is left."""
    if not rules.weights:  # of the presets, only `wordle` has such secrets
        return 0
    shunned = shunned_codes(rules)
    return int("".join("01"[code in shunned] for code in secret_space(rules)), 2)


def strike_out(
    index: WordIndex, turns: tuple[int, ...], words: WordSet, known: Known, shunned: WordSet
) -> Inference | None:
    """The words that fit what is known, and agree with these turns, have something in common."""
    grid, yes, no, count = index.grid, 0, 0, words.bit_count()
    are_named = count <= (1 if words & shunned else MOST_NAMED)
    if words:
        # That a letter is not doubled is worth saying only of those that are in the word.
        copies = grid.first_copies | (known.yes & grid.copies) << 1 & grid.copies
        yes, no = index.shared_by(words, (grid.spots | copies) & ~known.decided)
        if not yes | no:
            return None

    def tell(voice: Voice) -> str:
        noun = "secret" if has_other_words(voice.rules) else voice.words.code
        tests = [voice.turn(turn, len(turns)) for turn in turns]
        if known != grid.start:
            tests.insert(0, "all that is known")
        fit = f"{'fit' if count > 1 else 'fits'} {comma_list(tests)}" if tests else ""
        if not count:
            return f"no listed {noun} {fit}."
        if not are_named:
            start = f"{counted(count, f'listed {noun}')} {fit}"
            start = start if fit else f"the list holds {counted(count, noun)}"
            return f"{start}. In each of them, {voice.facts(*voice.news)}."
        places = sorted(index.space.size - bit.bit_length() for bit in each_claim(words))
        named = comma_list([spelling(voice.rules).write(index.space[place]) for place in places])
        if not fit:
            return f"the list holds only {named}."
        return f"the only listed {plural(noun, count)} that {fit} {is_or_are(count)} {named}."

    extras = [] if are_named else map(grid.about, grid.symbols_in(yes | no))
    return Inference("word-list", turns, tell, yes, no, list(extras))
