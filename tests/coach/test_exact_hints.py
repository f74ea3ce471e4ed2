import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pegwise import LimitError, OptionError, Rules, Transcript, hint, solve


@reference.each_kind
@settings(max_examples=12)
@given(st.data(), st.sampled_from(["average", "worst", "crush"]), st.booleans(), st.integers(1, 6))
def test_against_every_first_guess(kind, data, objective, consistent, top):
    rules = data.draw(reference.small_rules(20, kind=kind))
    turns = data.draw(reference.true_turns(rules, 1))
    left = reference.candidates(rules, turns)
    assume(not any(guess in left for guess, *_ in turns))
    values = {}
    for guess in left if consistent else reference.codes(rules, "guess"):
        parts = reference.partition(left, guess, rules.feedback)
        if guess in left or len(parts) > 1:
            value = reference.optimum(rules, objective, None, consistent, guess, secrets=left)
            values[guess] = value, guess not in left, tuple(sorted(map(len, parts.values())))
    game = Transcript(rules, turns)
    advice = hint(game, objective=objective, consistent=consistent, top=top, exact=True)
    wanted = sorted(set(values.values()))[:top]
    assert [values[one.guess][:2] for one in advice.top] == [value[:2] for value in wanted]
    candidate = advice.best_candidate or advice
    assert values[candidate.guess][0] == min(values[guess][0] for guess in left)
    for one in *advice.top, candidate:
        assert (one.expected_guesses, one.basis) == (
            values[one.guess][0][-1] / len(left),
            "optimal",
        )


def test_the_openings_of_mastermind(cli):
    top = cli("hint", "--top", 9, "--exact", "--json").json["top"]
    assert [one["guess"] for one in top] == ["1123", "1234", "1122", "1112", "1111"]
    for one in top:
        assert one["expected_guesses"] == solve(Rules(4, 6), first=one["guess"]).average


def test_it_goes_past_the_allowance(monkeypatch):
    monkeypatch.setattr("pegwise.coach.best_play._ALLOWANCE", 1)
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.001)
    game, seen = Transcript(Rules.preset("digits"), [("5566", (1, 1))]), []
    assert hint(game).basis != "optimal"
    advice = hint(game, exact=True, progress=lambda now: seen.append(now.fraction))
    assert (advice.basis, advice.top) == ("optimal", ())
    assert seen == sorted(seen) and 0 <= seen[0] <= seen[-1] <= 1


def test_refusals(cli):
    with pytest.raises(OptionError, match="only one"):
        hint(Transcript(Rules(2, 2)), exact=True, strategy="knuth")
    with pytest.raises(LimitError, match="456,976"):
        hint(Transcript(Rules.preset("letters")), exact=True)
    assert cli("hint", "--game", "letters", "--exact").err.endswith("Leave out --exact.\n")
