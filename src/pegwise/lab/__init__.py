"""Testing solvers, and grading logs of games."""
