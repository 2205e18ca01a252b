#!/usr/bin/env python3
"""Times the explorer on a pseudo-terminal, beside `jq length`. Usage: bench.py PATH_TO_RELEASE_LIBRETTO

NetBox's description and GitHub's schema are read from $LIBRETTO_CORPUS when that is set.
Exits 1 if a target is missed.
"""

import fcntl
import functools
import http.server
import json
import os
import pty
import random
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
from pathlib import Path
from typing import Self

RUNS = 5
ROWS = 100_000
FIRST_ROW = b"Firstrow"
PAGES = 600
# On Linux, libdispatch checks its thread pool once a second in every Swift program that has run a task, on a thread
# that it names after its queue. Any work that a timer of ours started would run, and be counted, on another thread.
RUNTIME_THREAD = "-qos.overcommit"


class Explorer:
    """The real binary on an 80x24 pseudo-terminal."""

    def __init__(self, command: list[str], home: Path) -> None:
        self.screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": str(home), "PATH": os.environ["PATH"]}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment, start_new_session=True
        )
        os.close(terminal)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.screen)

    def read(self, timeout: float) -> bytes:
        return os.read(self.screen, 1 << 16) if select.select([self.screen], [], [], timeout)[0] else b""

    def seconds_until(self, text: bytes) -> float:
        """From the start of the process until `text` has been painted."""
        seen = b""
        while text not in seen:
            chunk = self.read(30)
            if not chunk:
                sys.exit(f"The explorer never showed {text!r}. It wrote: {seen[-500:]!r}")
            seen += chunk
        return time.perf_counter() - self.started

    def settle(self, quiet: float = 0.3) -> None:
        while self.read(quiet):
            pass

    def repaint_seconds(self, key: bytes) -> float:
        """From a key press until the last byte of the repaint that it causes."""
        start = time.perf_counter()
        os.write(self.screen, key)
        if not self.read(5):
            sys.exit(f"The key {key!r} repainted nothing.")
        end = time.perf_counter()
        while self.read(0.002):
            end = time.perf_counter()
        return end - start

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> dict[tuple[str, str], float]:
        """By each thread's number and name."""
        return {
            (thread.name, (thread / "comm").read_text().strip()): int((thread / "schedstat").read_text().split()[0])
            / 1e9
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir()
        }


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class PageHandler(QuietHandler):
    """Pages of 100 rows. The last page's row with the greatest id is the only one called Lastrow."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        page = int(self.path.partition("=")[2] or 1)
        names = {1: FIRST_ROW.decode(), PAGES * 100: "Lastrow"}
        rows = [{"id": number, "name": names.get(number, "row")} for number in range(page * 100 - 99, page * 100 + 1)]
        body = json.dumps({"items": rows, "next": f"/rows?p={page + 1}" if page < PAGES else None}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def all_pages_seconds(binary: str, home: Path, is_sorted: bool) -> float:
    """From `a` until the last row is painted: at the top if sorted downwards, and else at the end, once it is there."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), PageHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with Explorer([binary, f"http://127.0.0.1:{server.server_port}/rows"], home) as explorer:
        explorer.seconds_until(FIRST_ROW)
        os.write(explorer.screen, b"ss" if is_sorted else b"")
        explorer.settle()
        start = time.perf_counter()
        os.write(explorer.screen, b"a")
        seen = b""
        while b"Lastrow" not in seen:
            if time.perf_counter() - start > 60:
                sys.exit("The explorer never showed the last row.")
            chunk = explorer.read(0.02)
            seen = seen[-10:] + chunk
            if not chunk and not is_sorted:
                os.write(explorer.screen, b"G")
        seconds = time.perf_counter() - start
    server.shutdown()
    return seconds


def write_reply(file: Path) -> None:
    """100,000 rows in about 20 MB."""
    generator = random.Random(1)
    words = ["north", "harbour", "ridge", "meadow", "summit", "valley", "lagoon", "forest"]
    rows = [
        {
            "id": number,
            "name": FIRST_ROW.decode() if number == 1 else " ".join(generator.choices(words, k=2)),
            "active": generator.random() < 0.8,
            "created": f"2024-{generator.randint(1, 12):02}-{generator.randint(1, 28):02}T12:00:00Z",
            "place": {"lat": round(generator.uniform(-90, 90), 4), "lon": round(generator.uniform(-180, 180), 4)},
            "tags": generator.choices(words, k=2),
            "note": " ".join(generator.choices(words, k=5)),
        }
        for number in range(1, ROWS + 1)
    ]
    file.write_text(json.dumps(rows, separators=(",", ":")))


def jq_seconds(file: Path) -> float:
    start = time.perf_counter()
    output = subprocess.run(["jq", "length", file], check=True, capture_output=True).stdout
    if int(output) != ROWS:
        sys.exit(f"jq counted {output!r} rows.")
    return time.perf_counter() - start


def opening_seconds(command: list[str], home: Path, text: bytes) -> float:
    times = []
    for _ in range(RUNS):
        with Explorer(command, home) as explorer:
            times.append(explorer.seconds_until(text))
    return statistics.median(times)


def key_seconds(explorer: Explorer) -> dict[str, float]:
    """The median for each key, over rounds that go through the table, the tree and the raw body."""
    keys = {
        "table down": b"j", "table half screen": b"\x04", "table end": b"G", "table start": b"g",
        "move column right": b"}", "move column left": b"{", "list leads": b">", "close leads": b"q",
        "next column": b"l", "sort": b"s", "previous column": b"h", "open filter": b"/", "type in filter": b"7",
        "clear filter": b"\x15", "close filter": b"\r", "show tree": b"2", "tree end": b"G", "tree up": b"k",
        "tree start": b"g", "show raw": b"3", "raw end": b"G", "raw start": b"g", "show table": b"1",
    }  # fmt: skip
    times: dict[str, list[float]] = {name: [] for name in keys}
    for _ in range(RUNS):
        for name, key in keys.items():
            times[name].append(explorer.repaint_seconds(key))
            explorer.settle(0.3 if name == "sort" or "filter" in name else 0.02)
    return {name: statistics.median(samples) for name, samples in times.items()}


def report(what: str, value: float, limit: float, unit: str) -> bool:
    met = value <= limit
    print(f"{what:<46} {value:>8.1f} {unit:<2}  at most {limit:>6.1f} {unit:<2}  {'met' if met else 'MISSED'}")
    return met


def measure(binary: str, home: Path, url: str) -> list[bool]:
    reply = home / "reply.json"
    write_reply(reply)
    shown, peaks, jq = [], [], []
    for _ in range(RUNS):
        jq.append(jq_seconds(reply))
        with Explorer([binary, url], home) as explorer:
            shown.append(explorer.seconds_until(FIRST_ROW))
            explorer.settle()
            peaks.append(explorer.peak_megabytes())
    size = f"{reply.stat().st_size / 1e6:.1f} MB reply"
    results = [
        report(
            f"{size} on screen, against jq length", statistics.median(shown) * 1e3, statistics.median(jq) * 1e3, "ms"
        ),
        report(f"{size}, peak memory", max(peaks), 150, "MB"),
        report("First screen, on the demo", opening_seconds([binary], home, b"/stations") * 1e3, 100, "ms"),
    ]
    plain = statistics.median(all_pages_seconds(binary, home, is_sorted=False) for _ in range(RUNS))
    ordered = statistics.median(all_pages_seconds(binary, home, is_sorted=True) for _ in range(RUNS))
    results.append(report(f"{PAGES} pages under a sort, against 2 x unsorted", ordered * 1e3, 2 * plain * 1e3, "ms"))
    corpus = os.environ.get("LIBRETTO_CORPUS")
    netbox = [file for file in Path(corpus, "openapi/netbox").glob("*") if file.stat().st_size > 1e6] if corpus else []
    if netbox:
        seconds = opening_seconds([binary, str(netbox[0])], home, b"/circuits")
        results.append(report("First screen, on the NetBox description", seconds * 1e3, 500, "ms"))
    else:
        print("First screen, on the NetBox description: not measured, as LIBRETTO_CORPUS does not hold it")
    github = Path(corpus or "", "graphql/github/schema.graphql")
    if corpus and github.exists():
        seconds = opening_seconds([binary, str(github)], home, b"codeOfConduct")
        results.append(report("First screen, on GitHub's GraphQL schema", seconds * 1e3, 300, "ms"))
    with Explorer([binary, url], home) as explorer:
        explorer.seconds_until(FIRST_ROW)
        explorer.settle()
        keys = key_seconds(explorer)
        slowest = max(keys, key=lambda name: keys[name])
        results.append(report(f"Typical key, {ROWS:,} rows", statistics.median(keys.values()) * 1e3, 16, "ms"))
        results.append(report(f"Slowest key ({slowest})", keys[slowest] * 1e3, 16, "ms"))
        # The task pool's spare threads retire a few seconds after their last work.
        time.sleep(6)
        before = explorer.cpu_seconds()
        time.sleep(3)
        used = {thread: seconds - before.get(thread, 0) for thread, seconds in explorer.cpu_seconds().items()}
        own = sum(seconds for (_, name), seconds in used.items() if name != RUNTIME_THREAD)
        results.append(report("CPU in 3 idle seconds, the explorer's threads", own * 1e3, 0, "ms"))
        print(f"{'CPU in 3 idle seconds, Swift runtime timer':<46} {(sum(used.values()) - own) * 1e3:>8.1f} ms")
    return results


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/reply.json"
        results = measure(os.path.abspath(sys.argv[1]), Path(folder), url)
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
