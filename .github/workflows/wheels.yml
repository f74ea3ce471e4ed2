# Builds the wheels and the sdist, and keeps them with the run. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["*"]
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v5
        with:
          path: build/wheel/tools
          key: wheel-tools-${{ hashFiles('scripts/wheel_build/**') }}
      - run: scripts/build-wheels dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheels
          path: dist
