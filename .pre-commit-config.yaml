# The checks of style and types. They run the tools that .ci/setup and `npm ci` install, so the
# versions are those in the lock files. .ci/run runs them too.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff check
        entry: .venv/bin/ruff check
        language: system
        types_or: [python, pyi, markdown]
        pass_filenames: false
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --diff
        language: system
        types_or: [python, pyi, markdown]
        pass_filenames: false
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types_or: [python, pyi]
        pass_filenames: false
      - id: mypy-windows
        name: mypy, as on Windows
        entry: .venv/bin/mypy --platform win32 --cache-dir .mypy_cache/windows src/pegwise/platform
        language: system
        types: [python]
        pass_filenames: false
      - id: clang-format
        name: clang-format
        entry: .venv/bin/clang-format --dry-run --Werror
        language: system
        types: [c++]
      - id: biome
        name: Biome
        entry: node_modules/.bin/biome ci --error-on-warnings
        language: system
        types_or: [javascript, css]
        pass_filenames: false
