"""Lists of secrets or guesses, as they are published. docs/rules.md has the layouts."""
