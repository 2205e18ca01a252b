"""Times the generating of packages: for made-up descriptions of two sizes, and for the corpus's largest.

Usage: bench.py LIBRETTO
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
LARGEST = ["openapi/netbox/openapi.yaml", "openapi/stripe/spec3.json"]


def content(name: str) -> dict:
    return {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/" + name}}}}


def description(count: int) -> str:
    """So many resources, each with a model that leads to the next, a list and an edit."""
    paths, schemas = {}, {}
    for index in range(count):
        name = f"Thing{index}"
        properties: dict = {f"field_{field}": {"type": "string", "description": "A field."} for field in range(10)}
        properties["state"] = {"enum": ["on", f"off{index}"]}
        following = {"$ref": f"#/components/schemas/Thing{(index + 1) % count}"}
        properties["next"] = {"anyOf": [{"type": "string"}, following]}
        schemas[name] = {"properties": properties}
        schemas[name + "List"] = {"type": "array", "items": {"$ref": "#/components/schemas/" + name}}
        page = {"name": "page", "in": "query", "schema": {"type": "integer"}}
        tags = [f"group{index // 20}"]
        paths[f"/things{index}"] = {
            "get": {"tags": tags, "parameters": [page], "responses": {"200": content(name + "List")}},
            "patch": {"tags": tags, "requestBody": content(name), "responses": {"200": content(name)}},
        }
    return json.dumps({"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas}})


def measure(binary: str, source: Path) -> float:
    """Prints the median processor time of writing into an empty folder, and gives it."""
    times = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            child = subprocess.Popen([binary, "swift", source, "--package", folder, "--name", "Bench"])
            _, status, usage = os.wait4(child.pid, 0)
            lines = sum(path.read_text().count("\n") for path in Path(folder).rglob("*.swift"))
        if status != 0:
            sys.exit(f"{source} gave no package.")
        times.append(usage.ru_utime + usage.ru_stime)
    seconds = statistics.median(times)
    print(f"{source.name}: {seconds:.2f} s, {usage.ru_maxrss // 1024} MB, {lines} lines", flush=True)
    return seconds


def main() -> None:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for count in [500, 5000]:
            source = Path(folder, f"{2 * count}-operations.json")
            source.write_text(description(count))
            times.append(measure(sys.argv[1], source))
    print(f"Ten times the size takes {times[1] / times[0]:.1f} times as long")
    if corpus := os.environ.get("LIBRETTO_CORPUS"):
        for name in LARGEST:
            measure(sys.argv[1], Path(corpus, name))


if __name__ == "__main__":
    main()
