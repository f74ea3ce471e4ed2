"""Let models play through text, log their games as JSON Lines, and rank them."""

import json
import random
import re
from collections.abc import Callable
from pathlib import Path

from pegwise import Rules, Transcript, candidates, grade, parse_transcript, score

RULES = Rules.preset("baseball")
SECRETS = candidates(Transcript(RULES)).sample(30, seed=1)  # the same for every model
TASK = "Find my code of three different digits from 1 to 9. Answer with a guess. So far:\n"

chance = random.Random(2)


def stand_in(memory: int) -> Callable[[str], str]:
    """Put a call to your model here. This one heeds only so many of the last replies."""

    def answer(prompt: str) -> str:
        heeded = "\n".join(prompt.removeprefix(TASK).splitlines()[-memory:])
        return f"I guess {chance.choice(list(candidates(parse_transcript(heeded, RULES))))}."

    return answer


def play(model: Callable[[str], str], secret: str) -> list[tuple[str, object]]:
    history: list[tuple[str, object]] = []
    prompt, guess = TASK, ""
    while guess != secret and len(history) < 10:
        guess = ["", *re.findall(r"\b[1-9]{3}\b", model(prompt))][-1]
        reply = score(secret, guess) if guess else None  # no code wastes the turn
        history.append((guess, reply))
        prompt += f"{guess}: {reply.black} black, {reply.white} white\n" if reply else ""
    return history


with Path("games.jsonl").open("w", encoding="utf-8") as log:
    for name, model in {"forgetful": stand_in(2), "careful": stand_in(10)}.items():
        for secret in SECRETS:
            game = {"model": name, "game": "baseball", "secret": secret}
            print(json.dumps(game | {"history": play(model, secret)}), file=log)

# `pegwise grade games.jsonl -o report.html` draws the same figures.
for player in grade("games.jsonl").rankings[0].players:
    print(
        f"{player.rank}. {player.name}: solved {player.solved} of {player.games}, "
        f"and lost {player.loss_per_guess:.2f} guesses a guess"
    )
