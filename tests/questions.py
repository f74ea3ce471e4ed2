"""Random questions for `solve`, about positions small enough for brute force."""

import reference
from hypothesis import assume
from hypothesis import strategies as st

from pegwise import Transcript, solve

OBJECTIVES = ["average", "worst", "crush"]


@st.composite
def questions(draw, rules, most_turns, most_secrets):
    after = draw(reference.true_turns(rules, most_turns))
    secret = reference.candidates(rules, after)[0]
    while len(secrets := reference.candidates(rules, after)) > most_secrets:
        assume(len(after) < 8)  # under totals, anagrams stay together
        guess = draw(st.sampled_from(secrets[1:]))
        after.append(reference.turn(secret, guess, rules.feedback))
    consistent = draw(st.booleans())
    left = reference.remaining(rules, after, goes_on=True)
    firsts = left or secrets if consistent else reference.codes(rules, "guess")
    return {
        "objective": draw(st.sampled_from(OBJECTIVES)),
        "max_guesses": draw(st.none() | st.integers(len(after) + 1, len(after) + 5)),
        "consistent": consistent,
        "first": draw(st.none() | st.sampled_from(firsts)),
        "after": after,
    }


def solved(rules, question, **options):
    return solve(rules, **question | {"after": Transcript(rules, question["after"])}, **options)
