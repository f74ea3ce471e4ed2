"""Write a solver of your own, and see how far it is from the best there is."""

from pegwise import Rules, Transcript, candidates, evaluate, partition, solve


def my_solver(game: Transcript) -> str:
    """Of a few codes that could be the secret, play the one whose largest part is the smallest."""
    left = candidates(game)
    tried = left.sample(min(len(left), 20), seed=0)
    return min(tried, key=lambda guess: max(map(len, partition(game, guess).values())))


rules = Rules.preset("mastermind")
mine = evaluate(my_solver, rules)
# A measure is less to write: it scores the sizes of a guess's parts, and the least wins.
by_measure = solve(rules, strategy=lambda sizes: (-len(sizes), sizes[0]))
for name, result in {"my solver": mine, "my measure": by_measure, "optimal": solve(rules)}.items():
    print(f"{name:<11} {result.total:,} guesses in all, {result.worst} at worst")
