"""Learn a small game by Q-learning. It needs the extra `gymnasium`."""

from collections import defaultdict

import gymnasium
import numpy as np

from pegwise import Rules, Transcript, candidates, solve

rules = Rules(2, 3)
# Each guess earns minus what it loses against best play, so a perfect game earns 0.
env = gymnasium.make("pegwise.environment:Pegwise-v0", rules=rules, reward="loss", max_guesses=6)
values: dict[bytes, np.ndarray] = defaultdict(lambda: np.zeros(rules.guess_count))


def episode(learning_rate: float, secret: str | None = None) -> int:
    """Untried guesses look perfect, so the agent explores by itself. Returns the game's length."""
    board, _ = env.reset(options={"secret": secret} if secret else None)
    turns, is_over = 0, False
    while not is_over:
        own = values[board.tobytes()]
        action = int(own.argmax())
        board, reward, is_ended, is_cut_off, _ = env.step(action)
        later = 0 if is_ended else values[board.tobytes()].max()
        own[action] += learning_rate * (float(reward) + later - own[action])
        turns, is_over = turns + 1, is_ended or is_cut_off
    return turns


def total() -> int:
    return sum(episode(0, secret) for secret in candidates(Transcript(rules)))


env.reset(seed=0)
print(f"Before: {total()} guesses over all {rules.secret_count} secrets")
for _ in range(1000):
    episode(0.5)
print(f"After:  {total()}, where the optimum is {solve(rules).total}")
