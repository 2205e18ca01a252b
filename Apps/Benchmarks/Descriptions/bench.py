"""Shows how the cost of awkward descriptions grows at ten times their size. Nothing is sent.

Usage: bench.py LIBRETTO
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROUNDS = 3
CALL = ["call", "op", "kind=S1", "--curl", "--base", "http://127.0.0.1:9"]


def ref(name: str) -> dict:
    return {"$ref": "#/components/schemas/" + name}


def description(schemas: dict) -> str:
    body = {"required": True, "content": {"application/json": {"schema": ref("S0")}}}
    paths = {"/x": {"post": {"operationId": "op", "requestBody": body}}}
    return json.dumps({"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas}})


def subtypes(count: int) -> str:
    names = [f"S{index + 1}" for index in range(count)]
    base = {
        "properties": {"kind": {"type": "string"}},
        "discriminator": {"propertyName": "kind"},
        "oneOf": [ref(name) for name in names],
    }
    own = {name: {"allOf": [ref("S0"), {"properties": {name: {"type": "string"}}}]} for name in names}
    return description({"S0": base, **own})


def chain(count: int) -> str:
    links = {f"S{index}": ref(f"S{index + 1}") for index in range(count)}
    return description({**links, f"S{count}": {"properties": {"kind": {"type": "string"}}}})


def merges(count: int) -> str:
    links = "".join(f"x-{index}: &m{index} {{<<: *m{index - 1}, k{index}: 0}}\n" for index in range(1, count))
    return "openapi: 3.1.0\npaths: {/x: {post: {summary: kind}}}\nx-0: &m0 {k0: 0}\n" + links


def levels(count: int) -> str:
    schemas = {
        f"S{index}": {"required": ["kind", "b"], "properties": dict.fromkeys(["kind", "b"], ref(f"S{index + 1}"))}
        for index in range(count)
    }
    return description({**schemas, f"S{count}": {"type": "string"}})


def circle(count: int) -> str:
    """A GraphQL union whose members, and the members of an input object, each lead to the next."""
    names = [f"T{index}" for index in range(count)]
    parts = [f"type Query {{ op(kind: String, where: T0In): Any }} union Any = {' | '.join(names)}"]
    for name, following in zip(names, names[1:] + names[:1], strict=True):
        parts.append(f"type {name} implements Node {{ id: ID! next: {following} any: Any node: Node }}")
        parts.append(f"input {name}In {{ next: {following}In }}")
    return "\n".join([*parts, "interface Node { id: ID! }"])


def measure(binary: str, text: str, words: list[str]) -> tuple[float, str]:
    """The median processor time, and that with the peak memory and the outcome in words."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "description"), Path(folder, "output")
        source.write_text(text)
        for _ in range(ROUNDS):
            with output.open("w") as file:
                child = subprocess.Popen([binary, words[0], source, *words[1:]], stdout=file, stderr=file)
                _, status, usage = os.wait4(child.pid, 0)
            times.append(usage.ru_utime + usage.ru_stime)
        printed = output.read_text()
    if ("kind" if status == 0 else "than the limit") not in printed:
        sys.exit(f"Unexpected output: {printed[:300]}")
    seconds = statistics.median(times)
    return seconds, f"{seconds:.2f} s, {usage.ru_maxrss // 1024} MB" + (", refused" if status else "")


def main() -> None:
    loads: list[tuple[Callable[[int], str], int, list[str]]] = [
        (subtypes, 500, CALL),
        (chain, 1000, CALL),
        (merges, 200, ["endpoints"]),
        (merges, 2000, ["endpoints"]),
        (circle, 1000, CALL),
        (levels, 30, ["swift", "op"]),
    ]
    for make, size, words in loads:
        usual, usual_text = measure(sys.argv[1], make(size), words)
        large, large_text = measure(sys.argv[1], make(size * 10), words)
        print(f"{make.__name__} {size}: {usual_text}; ten times: {large_text}; ratio {large / usual:.1f}", flush=True)


if __name__ == "__main__":
    main()
