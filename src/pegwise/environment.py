"""The game as a Gymnasium environment: `gymnasium.make("pegwise.environment:Pegwise-v0")`."""

from pegwise.core.errors import missing_extra

try:
    import gymnasium
except ImportError:
    raise missing_extra("The environment", "gymnasium") from None

gymnasium.register("Pegwise-v0", entry_point="pegwise.lab.environment:Environment")
