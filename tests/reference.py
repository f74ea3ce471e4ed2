"""Slow, obvious versions of what the package does fast. They use none of its logic."""

import itertools
import math
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from pegwise import Node, Reply, Rules

PAIRS = "black-white"
FEEDBACKS = [PAIRS, "black", "total", "positions"]

each_kind = pytest.mark.parametrize(
    "kind", list(itertools.product(FEEDBACKS, ["unlisted", "listed"])), ids="-".join
)


@cache
def score(secret, guess, feedback=PAIRS):
    black = sum(map(str.__eq__, secret, guess))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    if feedback != "positions":
        return {PAIRS: Reply(black, shared - black), "black": black, "total": shared}[feedback]
    wrong = [peg for peg in range(len(guess)) if secret[peg] != guess[peg]]

    def mark(peg):
        copies = sum(secret[other] == guess[peg] for other in wrong)
        earlier = sum(guess[other] == guess[peg] for other in wrong if other < peg)
        return "G" if peg not in wrong else "Y" if earlier < copies else "-"

    return "".join(map(mark, range(len(guess))))


def turn(secret, guess, feedback=PAIRS):
    reply = score(secret, guess, feedback)
    return (guess, *reply) if feedback == PAIRS else (guess, reply)


def written(turns):
    return "; ".join(" ".join(map(str, one)) for one in turns)


@cache
def codes(rules, role="secret"):
    """Every legal secret or guess, ascending. Symbols are single characters here."""
    if rules.secrets and (role == "secret" or rules.guesses):
        listed = {*rules.secrets, *(rules.guesses if role == "guess" else ())}
        order = [*rules.symbols, rules.blank]
        return sorted(listed, key=lambda code: list(map(order.index, code)))
    free = ("any", "guess") if role == "guess" else ("any",)
    blank = [rules.blank] if role == "guess" and rules.blank else []
    legal = []
    for code in itertools.product([*rules.symbols, *blank], repeat=rules.pegs):
        filled = [symbol for symbol in code if symbol != rules.blank]
        repeats = len(set(filled)) < len(filled)
        if (rules.repeats in free or not repeats) and (
            rules.leading_zero in free or code[0] != "0"
        ):
            legal.append("".join(code))
    if role == "guess" and rules.guesses:
        return [code for code in legal if code in rules.guesses or code in codes(rules)]
    return legal


def agrees(secret, turns, feedback=PAIRS):
    if feedback != PAIRS:
        return all(score(secret, guess, feedback) == reply for guess, reply in turns)
    return all(
        score(secret, guess).black == black and white in (None, score(secret, guess).white)
        for guess, black, white in turns
    )


def candidates(rules, turns=()):
    return [secret for secret in codes(rules) if agrees(secret, turns, rules.feedback)]


def missed(turns, goes_on):
    """The guesses after which the game went on."""
    return [guess for guess, *_ in (turns if goes_on else turns[:-1])]


def remaining(rules, turns, goes_on=False):
    """The candidates. Under totals, a guess that missed is none, unless nothing else fits."""
    fitting = candidates(rules, turns)
    if rules.feedback != "total":
        return fitting
    return [secret for secret in fitting if secret not in missed(turns, goes_on)] or fitting


def partition(secrets, guess, feedback=PAIRS):
    parts = defaultdict(list)
    for secret in secrets:
        parts["win" if secret == guess else score(secret, guess, feedback)].append(secret)
    return parts


def optimum(
    rules,
    objective="average",
    max_guesses=None,
    consistent=False,
    first=None,
    after=(),
    secrets=None,
):
    """The best value of the objective, in the form of `rating`, or None. Tries every tree."""
    guesses = codes(rules, "guess")

    @cache
    def splits(secrets, is_forced):
        """Each way for a guess to split the secrets: its wins, and its other parts."""
        found = set()
        for guess in [first] if is_forced else secrets if consistent else guesses:
            parts = partition(secrets, guess, rules.feedback)
            wins = len(parts.pop("win", []))
            if len(parts) > 1 or wins or is_forced:
                found.add((wins, frozenset(map(tuple, parts.values()))))
        return found

    @cache
    def best(secrets, turn, last):
        """The least (surcharged secrets, total) over all trees that end by the last turn."""
        if turn > last:
            return None
        found = []
        for wins, parts in splits(secrets, bool(first) and turn == len(after) + 1):
            below = [best(part, turn + 1, last) for part in parts]
            if None not in below:
                late = wins * (objective == "crush" and turn == last)
                found.append(
                    (late + sum(b[0] for b in below), wins * turn + sum(b[1] for b in below))
                )
        return min(found, default=None)

    secrets = tuple(secrets or remaining(rules, after, goes_on=True))
    limit = max_guesses or len(after) + len(secrets) + 1
    if objective == "average":
        found = best(secrets, len(after) + 1, limit)
        return found and (found[1],)
    for last in range(1, limit + 1):
        if found := best(secrets, len(after) + 1, last):
            return (last, *found) if objective == "crush" else (last, found[1])
    return None


def least_cost(rules, prices, consistent=False, after=()):
    """Over every tree, where prices[0] is that of the game's first turn. Infinite if none fits."""

    @cache
    def best(secrets, turn):
        costs = [math.inf]
        for guess in (secrets if consistent else codes(rules, "guess")) * (turn < len(prices)):
            parts = partition(secrets, guess, rules.feedback)
            wins = len(parts.pop("win", []))
            if wins or len(parts) > 1:
                below = sum(best(tuple(part), turn + 1) for part in parts.values())
                costs.append(wins * prices[turn] + below)
        return min(costs)

    return best(tuple(remaining(rules, after, goes_on=True)), len(after))


def game_lengths(rules):
    """Of every tree with no idle guess, each sorted."""

    @cache
    def lengths(secrets):
        found = set()
        for guess in codes(rules, "guess"):
            parts = partition(secrets, guess, rules.feedback)
            won = (1,) * len(parts.pop("win", []))
            if won or len(parts) > 1:
                for below in itertools.product(*(lengths(tuple(p)) for p in parts.values())):
                    found.add(won + tuple(sorted(n + 1 for own in below for n in own)))
        return found

    return lengths(tuple(codes(rules)))


def win_rate(lengths, histogram):
    """Plays each of our games against each of theirs."""
    theirs = [turn for turn, count in enumerate(histogram, 1) for _ in range(count)]
    points = sum((a < b) + (a <= b) for a in lengths for b in theirs)
    return points / (2 * len(lengths) * len(theirs))


def rating(solution, objective):
    if not solution.feasible:
        return None
    return {
        "average": (solution.total,),
        "worst": (solution.worst, solution.total),
        "crush": (solution.worst, solution.histogram[-1], solution.total),
    }[objective]


def play(strategy, secret):
    """The guesses that a strategy makes against a secret."""
    node, guesses = strategy.tree, [strategy.tree.guess]
    while node.guess != secret:
        node = node.next[score(secret, node.guess, strategy.rules.feedback)]
        guesses.append(node.guess)
    return guesses


def replayed(strategy):
    """The first secret that it fails to find by legal guesses, and its total. One is None."""
    rules, total = strategy.rules, 0
    legal, after = set(codes(rules, "guess")), [tuple(turn) for turn in strategy.after]
    for secret in remaining(rules, after, goes_on=True):
        try:
            guesses = play(strategy, secret)
        except KeyError:
            return secret, None
        if not legal.issuperset(guesses):
            return secret, None
        total += len(after) + len(guesses)
    return None, total


@st.composite
def small_rules(draw, most_codes, most_pegs=8, kind=(PAIRS, "unlisted")):
    """Rules with any mix of options, and at most so many rows of symbols and blanks."""
    blank = draw(st.sampled_from([None, None, "_"]))
    extra = blank is not None
    sizes = [
        (pegs, symbols)
        for pegs in range(1, most_pegs + 1)
        for symbols in range(1, 11)
        if (symbols + extra) ** pegs <= most_codes and (symbols > 1 or pegs < 3)
    ]
    pegs, symbols = draw(st.sampled_from(sorted(sizes, key=lambda size: -(size[1] ** size[0]))))
    where = st.sampled_from(["any", "guess", "none"])
    repeats = draw(where) if pegs <= symbols else "any"
    leading_zero = draw(where)
    assume(symbols > 1 or leading_zero == "any")
    order = draw(st.sampled_from(["0123456789", "1023456789"])) if symbols > 1 else "0"
    options = {"repeats": repeats, "leading_zero": leading_zero, "blank": blank}
    rules = Rules(pegs, order[:symbols], feedback=kind[0], **options)
    if kind[1] == "unlisted":
        return rules
    # A random list has no symmetry, though the secrets left in a position often do.
    rng, lists = draw(st.randoms(use_true_random=True)), {}
    for name in draw(st.sampled_from(["secrets guesses", "secrets", "guesses"])).split():
        legal = codes(rules, "secret" if name == "secrets" else "guess")
        lists[name] = rng.sample(legal, rng.randint(1, min(len(legal), 40)))
    return replace(rules, **lists)


@st.composite
def true_turns(draw, rules, most_turns):
    """The turns of a game that is not yet won."""
    secret = draw(st.sampled_from(codes(rules)))
    guesses = draw(st.lists(st.sampled_from(codes(rules, "guess")), max_size=most_turns))
    return [turn(secret, guess, rules.feedback) for guess in guesses if guess != secret]


def all_replies(rules, told):
    """As the rest of a turn, in the form of the one told."""
    counts = range(rules.pegs + 1)
    if rules.feedback == "positions":
        return [("".join(marks),) for marks in itertools.product("-GY", repeat=rules.pegs)]
    if rules.feedback != PAIRS:
        return [(count,) for count in counts]
    if told[1] is None:
        return [(black, None) for black in counts]
    return [(black, white) for black in counts for white in range(rules.pegs + 1 - black)]


def diagnosis(rules, turns):
    """The referee's answers, each by its definition."""
    secrets, feedback = codes(rules), rules.feedback
    misses = [
        {n for n, one in enumerate(turns, 1) if not agrees(s, [one], feedback)} for s in secrets
    ]
    numbers, fitting = range(1, len(turns) + 1), remaining(rules, turns)
    left = [len(remaining(rules, turns[:n], goes_on=n < len(turns))) for n in numbers]
    found = {"left": left, "fitting": fitting, "conflicts": [()], "repairs": [], "other_rules": []}

    def is_needed(n):
        rivals = {s for s, wrong in zip(secrets, misses, strict=True) if wrong <= {n}} - {*fitting}
        if feedback == "total":
            rivals -= {guess for own, guess in enumerate(missed(turns, False), 1) if own != n}
        return bool(rivals)

    found["unneeded"] = [n for n in numbers if len(fitting) == 1 and not is_needed(n)]
    if fitting:
        return found
    for size in numbers:
        found["conflicts"] = [
            some
            for some in itertools.combinations(numbers, size)
            if all(m & {*some} for m in misses)
        ]
        if found["conflicts"]:
            break
    for n, (guess, *told) in enumerate(turns, 1):
        others = candidates(rules, [*turns[: n - 1], *turns[n:]])
        for reply in all_replies(rules, told):
            if any(agrees(secret, [(guess, *reply)], feedback) for secret in others):
                shown = {PAIRS: reply, "black": (*reply, None)}.get(feedback, (str(reply[0]),))
                found["repairs"].append((n, *shown))

    def loosely(secret, guess, black, white):
        whites = sum(g != s and g in secret for g, s in zip(guess, secret, strict=True))
        return score(secret, guess).black == black and white in (None, whites)

    def reread(change):
        return candidates(
            rules, [(g, b, w) if w is None else (g, *change(b, w)) for g, b, w in turns]
        )

    def loose_marks(secret, guess):
        pairs = zip(secret, guess, strict=True)
        return "".join("G" if s == g else "Y" if g in secret else "-" for s, g in pairs)

    unlisted = replace(rules, secrets=None, guesses=None)
    wider = {
        "repeats": {"repeats": "any"},
        "leading-zero": {"leading_zero": "any"},
        "extra-symbol": {"symbols": [*rules.symbols, "x"]},
    }
    explains = {
        name: candidates(replace(unlisted, **change), turns)
        for name, change in ({"unlisted": {}} if rules.secrets else wider).items()
    }
    if feedback == PAIRS:
        explains |= {
            "swapped": reread(lambda black, white: (white, black)),
            "total": reread(lambda black, total: (black, total - black)),
            "total-black": any(white for _, _, white in turns)
            and reread(lambda total, black: (black, total - black)),
            "whites-per-guess-peg": any(all(loosely(s, *one) for one in turns) for s in secrets),
        }
    if feedback == "positions":
        explains["yellows-per-guess-peg"] = any(
            all(loose_marks(secret, guess) == marks for guess, marks in turns) for secret in secrets
        )
    found["other_rules"] = [name for name, fits in explains.items() if fits]
    return found


@st.composite
def any_turns(draw, rules, most_turns):
    """A game with true replies, lies, unknown whites, and guesses that the rules forbid."""
    secret = draw(st.sampled_from(codes(rules)))
    symbols = [*rules.symbols, *filter(None, [rules.blank])]
    guesses = st.text(st.sampled_from(symbols), min_size=rules.pegs, max_size=rules.pegs)
    count = st.integers(0, rules.pegs)
    turns = []
    for guess in draw(st.lists(guesses, min_size=1, max_size=most_turns)):
        kind = draw(st.sampled_from(["true", "true", "true", "blacks", "lie", "nonsense"]))
        told = draw(st.sampled_from(codes(rules))) if kind == "lie" else secret
        if rules.feedback != PAIRS:
            nonsense = st.sampled_from(all_replies(rules, None))
            is_nonsense = kind == "nonsense"
            turns.append(
                (guess, *draw(nonsense)) if is_nonsense else turn(told, guess, rules.feedback)
            )
            continue
        black, white = (draw(count), draw(count)) if kind == "nonsense" else score(told, guess)
        turns.append((guess, black, None if kind == "blacks" else white))
    return turns


def n_log_n(sizes):
    return sum(size * math.log(size) for size in sizes)


MEASURES = {
    "knuth": lambda sizes, can_win: max(sizes),
    "most-parts": lambda sizes, can_win: -len(sizes),
    "expected-size": lambda sizes, can_win: sum(size**2 for size in sizes),
    "entropy": lambda sizes, can_win: n_log_n(sizes),
    "larmouth": lambda sizes, can_win: n_log_n(sizes) - can_win * n_log_n([2]),
    "first": lambda sizes, can_win: not can_win,
}


def greedy_guess(secrets, guesses, name, feedback=PAIRS):
    """Ties go to a candidate, then to the least code."""
    if len(secrets) == 1:
        return secrets[0]
    best, least = None, math.inf
    for guess in [*secrets, *guesses]:
        sizes = [len(part) for part in partition(secrets, guess, feedback).values()]
        if (value := MEASURES[name](sizes, guess in secrets)) < least - 1e-9:
            best, least = guess, value
    return best


def greedy_tree(secrets, guesses, name, first=None, feedback=PAIRS):
    guess = first or greedy_guess(secrets, guesses, name, feedback)
    parts = partition([secret for secret in secrets if secret != guess], guess, feedback)
    trees = {
        reply: greedy_tree(part, guesses, name, None, feedback) for reply, part in parts.items()
    }
    return Node(guess, trees)


def is_true_of(fact, code):
    match fact:
        case "on" | "off" as kind, peg, symbol:
            return (code[peg - 1] == symbol) == (kind == "on")
        case "at-least", symbol, count:
            return code.count(symbol) >= count
        case "at-most", symbol, count:
            return code.count(symbol) <= count
    raise AssertionError(fact)


def left_by(steps, secrets, agreeing):
    """The secrets that the steps' facts leave. Each step must strike out only what it may.

    `agreeing` has the set of secrets for each turn, keyed by its number.
    """
    for step in steps:
        if step.suppose:
            supposed = {code for code in secrets if is_true_of(step.suppose, code)}
            assert step.steps[-1].contradiction, step
            if supposed:
                assert not left_by(step.steps, supposed, agreeing), step
            safe = secrets - supposed
        else:
            assert len(set(step.turns)) == len(step.turns) <= 3 and not step.steps
            safe = secrets.intersection(*(agreeing[turn] for turn in step.turns))
        assert bool(step.facts) != step.contradiction
        kept = {code for code in secrets if all(is_true_of(fact, code) for fact in step.facts)}
        secrets = set() if step.contradiction else kept
        assert safe <= secrets, step
        if not secrets:
            break  # the later steps hold of nothing
    return secrets


def obeys_hard_mode(guess, turns):
    """Whether the guess keeps each earlier turn's greens, and has all that the turn marked."""
    for earlier, reply in turns:
        unused = list(guess)
        for own, symbol, mark in zip(guess, earlier, reply, strict=True):
            if (mark == "G" and own != symbol) or (mark != "-" and symbol not in unused):
                return False
            if mark != "-":
                unused.remove(symbol)
    return True


def best_play(rules, turns=(), consistent=False):
    """(the chance of a loss, the expected guesses) for each legal guess, if best play follows.

    A lost game has one guess more than the limit. Tries every tree, in exact fractions.
    """
    every = codes(rules, "guess")
    weight = {code: Fraction(rules.weights[code] if rules.weights else 1) for code in codes(rules)}

    def legal(secrets, guesses, played):
        if consistent:
            return secrets
        return tuple(guess for guess in guesses if not rules.hard or obeys_hard_mode(guess, played))

    def after(guess, secrets, guesses, left):
        lost, total = 0, sum(map(weight.get, secrets))
        for reply, part in partition(secrets, guess, rules.feedback).items():
            if reply != "win":
                part = tuple(part)
                more = best(part, legal(part, guesses, [(guess, reply)]), left - 1)
                lost, total = lost + more[0], total + more[1]
        return lost, total

    @cache
    def best(secrets, guesses, left):
        if not left:
            return (sum(map(weight.get, secrets)),) * 2
        if len(secrets) == 1:
            return 0, weight[secrets[0]]
        useful = (g for g in guesses if len(partition(secrets, g, rules.feedback)) > 1)
        return min(after(guess, secrets, guesses, min(left, len(secrets))) for guess in useful)

    secrets = tuple(remaining(rules, turns, goes_on=True))
    guesses, whole = legal(secrets, tuple(every), turns), sum(map(weight.get, secrets))
    left = rules.max_guesses - len(turns) if rules.max_guesses else len(secrets) + 1
    return {g: tuple(sum / whole for sum in after(g, secrets, guesses, left)) for g in guesses}
