#!/usr/bin/env python3
"""Times the explorer's keys while the demo streams 10,000 events a second, beside the same keys once it is stopped.

Usage: stream_keys.py PATH_TO_RELEASE_LIBRETTO. It prints whether the target is met, and exits 0 either way.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import Explorer, report

RATE = 10_000
ROUNDS = 15
# The screen never rests, so each key is timed until text that only it can bring has been painted.
KEYS = [
    ("show headers", b"4", b"no-store"),
    ("show table", b"1", b"station_id"),
    ("open a row", b"\r", b"item"),
    ("close the row", b"\x1b", None),
    ("show tree", b"2", "▾".encode()),
    ("show raw", b"3", b"data:"),
    ("show text", b"6", b"joins"),
    ("back to the table", b"1", None),
    ("open filter", b"/", b"Filter:"),
    ("close filter", b"\r", b"sort"),
    ("table start", b"g", None),
    ("follow", b"G", None),
]


def watch(explorer: Explorer, seconds: float) -> bytes:
    end = time.perf_counter() + seconds
    seen = b""
    while (left := end - time.perf_counter()) > 0:
        seen += explorer.read(left)
    return seen


def event_count(explorer: Explorer) -> tuple[int, float]:
    os.write(explorer.screen, b"\x0c")
    moment = time.perf_counter()
    counts = re.findall(rb"(\d[\d,]*) events(?! are)", watch(explorer, 0.5))
    return int(counts[0].replace(b",", b"")), moment


def key_seconds(explorer: Explorer) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for name, key, text in KEYS:
            start = time.perf_counter()
            os.write(explorer.screen, key)
            if text:
                times.setdefault(name, []).append(explorer.started + explorer.seconds_until(text) - start)
            watch(explorer, 0.093)
    return {name: statistics.median(samples) for name, samples in times.items()}


def measure(binary: str, demo: str, home: Path) -> None:
    with Explorer([binary, f"{demo}/live/readings?count=0&per_second={RATE}"], home) as explorer:
        explorer.seconds_until(b"are held")
        first, start = event_count(explorer)
        live = key_seconds(explorer)
        last, end = event_count(explorer)
        os.write(explorer.screen, b"\x1b")
        explorer.settle()
        stopped = key_seconds(explorer)
        peak = explorer.peak_megabytes()
    rate = (last - first) / (end - start)
    print(f"{rate:,.0f} events a second were shown, {last:,} in all, in at most {peak:.0f} MB")
    for name, seconds in live.items():
        print(f"  {name:<20} {seconds * 1e3:>6.1f} ms; {stopped[name] * 1e3:>6.1f} ms once stopped")
    slowest = max(live, key=lambda name: live[name])
    report(f"Slowest key ({slowest})", live[slowest] * 1e3, 16, "ms")
    if rate <= 0.95 * RATE:
        print(f"The explorer did not keep up with {RATE:,} events a second")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as home, subprocess.Popen([binary, "demo"], stdout=subprocess.PIPE) as demo:
        try:
            measure(binary, demo.stdout.readline().decode().strip(), Path(home))
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
