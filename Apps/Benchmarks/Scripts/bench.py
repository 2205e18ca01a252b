"""Times `run` on a collection with scripts, beside a .http file that makes the same checks without any.

Usage: bench.py BINARY
"""

import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

BODY: bytes = json.dumps({"id": 7, "name": "Ada", "tags": ["a", "b"]}).encode()
TESTS: list[str] = [
    "pm.test('status', () => pm.response.to.have.status(200));",
    "pm.test('name', () => pm.expect(pm.response.json().name).to.equal('Ada'));",
    "pm.environment.set('id', pm.response.json().id);",
]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        self.wfile.write(BODY)

    def log_message(self, *_: Any) -> None:
        pass


def write_files(folder: Path, base: str, count: int) -> tuple[Path, Path]:
    plain, scripted = folder / "plain.http", folder / "scripted.json"
    plain.write_text("".join(f"###\n# @expect status 200\n# @expect $.name == Ada\nGET {base}/{n}\n" for n in range(count)))
    event = [{"listen": "test", "script": {"exec": TESTS}}]
    items = [{"name": str(n), "request": f"{base}/{n}", "event": event} for n in range(count)]
    scripted.write_text(json.dumps({"info": {"name": "Bench", "_postman_id": "1"}, "item": items}))
    return plain, scripted


def milliseconds(binary: str, file: Path) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        subprocess.run([binary, "run", file], stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def main(binary: str) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        for count in (1, 200, 2000):
            files = write_files(Path(folder), f"http://127.0.0.1:{server.server_address[1]}", count)
            plain, scripted = (milliseconds(binary, file) for file in files)
            print(f"{count} requests: {plain:.0f} ms with @expect, {scripted:.0f} ms with scripts, {scripted / plain:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1])
