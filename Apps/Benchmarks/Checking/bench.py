"""Races `call --check` against Python's fastjsonschema on replies of 10 MB from a loopback server.

Both fetch, parse and validate. Python's start-up and the compiling of its schema are not counted, and all of
libretto's run is. Usage: bench.py LIBRETTO
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import fastjsonschema

ROUNDS: int = 7
SIZE: int = 10_000_000
TEXT: dict = {"type": "string"}


def record(properties: dict) -> dict:
    return {"type": "object", "required": list(properties), "properties": properties}


def issues(chance: random.Random) -> tuple[dict, Callable[[int], dict]]:
    user = record({"id": {"type": "integer"}, "login": TEXT, "site_admin": {"type": "boolean"}})
    schema = record(
        {
            "id": {"type": "integer"},
            "title": TEXT,
            "state": {"enum": ["open", "closed"]},
            "user": user,
            "labels": {"type": "array", "items": TEXT},
            "score": {"type": "number"},
            "closed_at": {"type": ["string", "null"]},
        }
    )
    return schema, lambda number: {
        "id": number,
        "title": "word " * chance.randint(2, 12),
        "state": chance.choice(["open", "closed"]),
        "user": {"id": number % 97, "login": f"user{number % 97}", "site_admin": False},
        "labels": ["bug", "help wanted"][: number % 3],
        "score": chance.random(),
        "closed_at": chance.choice([None, "2030-01-31T12:00:00Z"]),
    }


def limits(chance: random.Random) -> tuple[dict, Callable[[int], dict]]:
    schema = record(
        {
            "id": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
            "mail": {"type": "string", "pattern": r"^[\w.]+@[\w.]+$", "maxLength": 200},
            "age": {"type": "integer", "minimum": 0, "maximum": 150},
            "note": {"type": "string", "minLength": 1},
        }
    )
    return schema | {"additionalProperties": False}, lambda number: {
        "id": f"{chance.getrandbits(128):032x}",
        "mail": f"user.{number}@shop.example",
        "age": number % 100,
        "note": "word " * chance.randint(1, 9),
    }


def unions(chance: random.Random) -> tuple[dict, Callable[[int], dict]]:
    kinds = ["push", "fork", "star", "release"]
    options = [record({"kind": {"const": kind}, "id": {"type": "integer"}, kind: record({"by": TEXT})}) for kind in kinds]

    def make(number: int) -> dict:
        kind = chance.choice(kinds)
        return {"kind": kind, "id": number, kind: {"by": f"user{number % 97}"}}

    return {"oneOf": options}, make


class Handler(BaseHTTPRequestHandler):
    body: bytes = b""

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()
        self.wfile.write(self.body)

    def log_message(self, *arguments: object) -> None:
        pass


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(binary: str, base: str, folder: Path, load: Callable[[random.Random], tuple[dict, Callable]]) -> None:
    item, make = load(random.Random(1))
    schema = {"type": "array", "items": item}
    count = SIZE * 1000 // len(json.dumps([make(number) for number in range(1000)]))
    items = [make(number) for number in range(count)]
    reply = {"200": {"content": {"application/json": {"schema": schema}}}}
    source = folder / "openapi.json"
    source.write_text(json.dumps({"openapi": "3.1.0", "paths": {"/x": {"get": {"responses": reply}}}}))
    validate = fastjsonschema.compile(schema)

    def ours(status: int = 0) -> None:
        command = [binary, "call", str(source), "GET /x", "--base", base, "--check"]
        result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        if result.returncode != status:
            sys.exit(f"{load.__name__} ended with {result.returncode}: {result.stderr.decode()[:500]}")

    def theirs() -> None:
        with urllib.request.urlopen(base + "/x") as response:
            validate(json.load(response))

    Handler.body = json.dumps([*items, {}]).encode()
    ours(status=1)
    Handler.body = json.dumps(items * 10).encode()
    tenfold = seconds(ours)
    Handler.body = json.dumps(items).encode()
    del items
    times = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    own, peer = (statistics.median(column) for column in zip(*times, strict=True))
    print(
        f"{load.__name__}: {own * 1000:.0f} ms, fastjsonschema {peer * 1000:.0f} ms, ratio {peer / own:.2f}; "
        f"ten times the size takes {tenfold / own:.1f} times as long",
        flush=True,
    )


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        for load in [issues, limits, unions]:
            race(sys.argv[1], f"http://127.0.0.1:{server.server_port}", Path(folder), load)


if __name__ == "__main__":
    main()
