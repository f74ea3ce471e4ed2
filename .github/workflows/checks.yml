name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # .ci/run names Debian's packages. The thread sanitizer must turn address randomisation off.
    container:
      image: python:3.12-bookworm
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/pegwise
            ~/.cache/ccache
          key: checks-${{ hashFiles('native/**', 'scripts/**', '*.lock') }}
          restore-keys: checks-
      - run: .ci/run

  wheels:
    uses: ./.github/workflows/wheels.yml

  elsewhere:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, wheel: win_amd64}
          - {os: macos-latest, wheel: macosx_11_0_arm64}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v7
        with:
          name: wheels
          path: dist
      - run: .ci/wheel dist/*-${{ matrix.wheel }}.whl
        shell: bash
