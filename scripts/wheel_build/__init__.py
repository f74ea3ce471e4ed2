"""The parts of scripts/build-wheels."""
