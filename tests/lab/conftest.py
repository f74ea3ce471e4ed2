import json

import pytest


@pytest.fixture
def saved(tmp_path):
    def save(*lines, name="log.jsonl", encoding="utf-8"):
        texts = [line if isinstance(line, str) else json.dumps(line) for line in lines]
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(texts), encoding, newline="\r\n")
        return tmp_path / name

    return save
