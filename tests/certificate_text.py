"""Certificates as a head and lines of text, to edit and to forge."""

import gzip
import json


def opened(path):
    head, *lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return json.loads(head), lines


def saved(path, head, lines):
    path.write_bytes(gzip.compress("\n".join([json.dumps(head), *lines, ""]).encode(), 1))
    return path
