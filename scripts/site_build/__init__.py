"""The parts of scripts/build-site."""
