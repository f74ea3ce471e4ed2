"""Games as a harness would log them."""

import random

import reference

from pegwise import Rules


def logged(secret, *guesses, **more):
    history = [[g, reference.score(secret, g) if len(g) == len(secret) else None] for g in guesses]
    return {"secret": secret, "history": history, **more}


def many_games(count):
    chance, codes = random.Random(1), reference.codes(Rules.preset("mastermind"))
    return [logged(*chance.sample(codes, 3), model=f"m{n % 3}") for n in range(count)]
