"""`libretto get`: a million items beside a Python loop, --parallel beside one page at a time, one call beside curl.

Usage: bench.py BINARY
"""

import http.client
import json
import multiprocessing
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

PAGE: int = 1000
LIMIT_MB: int = 60
SLOW_PAGES: int = 100
LEAST_SPEED_UP: int = 5
CSV_RATIO: float = 1.6
CURL_RATIO: float = 1.3
ITEM: str = '{"id":%d,"name":"item","price":12.5,"tags":["a","b"],"active":true,"created":"2026-01-02T03:04:05Z"}'


class Items(BaseHTTPRequestHandler):
    protocol_version: str = "HTTP/1.1"
    disable_nagle_algorithm: bool = True

    def do_GET(self) -> None:
        query = parse_qs(urlsplit(self.path).query)
        start, total = int(query.get("cursor", ["0"])[0]), int(query["n"][0])
        end = min(start + PAGE, total)
        items = ",".join([ITEM % number for number in range(start, end)])
        body = f'{{"items":[{items}],"next_cursor":{json.dumps(str(end) if end < total else None)}}}'.encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


class SlowItems(Items):
    """Pages of 100 by offset, with a total, each after 50 ms."""

    def do_GET(self) -> None:
        start = int(parse_qs(urlsplit(self.path).query).get("offset", ["0"])[0])
        time.sleep(0.05)
        items = ",".join([ITEM % number for number in range(start, min(start + 100, SLOW_PAGES * 100))])
        body = f'{{"items":[{items}],"offset":{start},"total":{SLOW_PAGES * 100}}}'.encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class BusyServer(ThreadingHTTPServer):
    request_queue_size: int = 64


def compare_parallel(binary: str) -> None:
    server = BusyServer(("127.0.0.1", 0), SlowItems)
    multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True).start()
    expected = "".join(ITEM % number + "\n" for number in range(SLOW_PAGES * 100)).encode()
    seconds: dict[int, list[float]] = {1: [], 8: []}
    for _ in range(3):
        for width, times in seconds.items():
            command = [binary, "get", f"http://127.0.0.1:{server.server_port}/items", "--parallel", str(width)]
            start = time.perf_counter()
            output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
            times.append(time.perf_counter() - start)
            if output != expected:
                sys.exit(f"--parallel {width} gave the wrong items.")
    one, eight = statistics.median(seconds[1]), statistics.median(seconds[8])
    verdict = "met" if one / eight >= LEAST_SPEED_UP else "MISSED"
    print(f"{SLOW_PAGES} pages of 50 ms: {one:.2f} s, and {eight:.2f} s 8 at a time, {one / eight:.1f} times as fast ({verdict})")


def compare_start(binary: str) -> None:
    server = HTTPServer(("127.0.0.1", 0), Items)
    multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/items?n=10"
    commands = [[binary, "get", url], ["curl", "-q", "--silent", url]]
    seconds: list[list[float]] = [[], []]
    for _ in range(200):
        outputs = []
        for command, times in zip(commands, seconds, strict=True):
            start = time.perf_counter()
            outputs.append(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
            times.append(time.perf_counter() - start)
        if outputs[0] != outputs[1]:
            sys.exit("libretto and curl printed different bodies.")
    ours, theirs = map(statistics.median, seconds)
    verdict = "met" if ours / theirs <= CURL_RATIO else "MISSED"
    print(f"One call of 1 KB: {ours * 1e3:.1f} ms, {ours / theirs:.2f} times curl's {theirs * 1e3:.1f} ms ({verdict})")


def walk_with_libretto(binary: str, url: str, form: str, output: Path) -> tuple[float, float]:
    """Seconds and peak megabytes. `time` measures, since a forked child would inherit this process's peak."""
    command = ["/usr/bin/time", "-f", "%e %M", binary, "get", url, "--all", "--format", form, "-o", str(output)]
    seconds, kilobytes = subprocess.run(command, check=True, stderr=subprocess.PIPE, text=True).stderr.split()
    return float(seconds), int(kilobytes) / 1024


def walk_with_python(port: int, total: int, output: Path) -> float:
    start = time.perf_counter()
    connection, cursor = http.client.HTTPConnection("127.0.0.1", port), "0"
    encode = json.JSONEncoder(separators=(",", ":")).encode
    with output.open("w") as file:
        while cursor:
            connection.request("GET", f"/items?n={total}&cursor={cursor}")
            page = json.load(connection.getresponse())
            file.writelines(encode(item) + "\n" for item in page["items"])
            cursor = page["next_cursor"]
    connection.close()
    return time.perf_counter() - start


def main(binary: str) -> None:
    server = HTTPServer(("127.0.0.1", 0), Items)
    server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        for total, form in [(100_000, "jsonl"), (1_000_000, "jsonl"), (1_000_000, "csv")]:
            url = f"http://127.0.0.1:{server.server_port}/items?n={total}"
            seconds, peak = walk_with_libretto(binary, url, form, ours)
            line = f"{total:>9,} items as {form:5} {peak:5.1f} MB ({'met' if peak < LIMIT_MB else 'MISSED'}) {seconds:5.2f} s"
            if form == "jsonl":
                line += f", {walk_with_python(server.server_port, total, theirs) / seconds:.1f} times as fast as Python"
                if ours.read_bytes() != theirs.read_bytes():
                    sys.exit("The two outputs differ.")
            elif ours.read_bytes().count(b"\n") != total + 1:
                sys.exit("The table has the wrong number of rows.")
            print(line)
        runs = [[walk_with_libretto(binary, url, form, ours)[0] for form in ("csv", "jsonl")] for _ in range(5)]
        ratio = statistics.median(table / lines for table, lines in runs)
        print(f"CSV takes {ratio:.2f} times as long as JSON Lines ({'met' if ratio <= CSV_RATIO else 'MISSED'})")
    compare_parallel(binary)
    compare_start(binary)


if __name__ == "__main__":
    main(sys.argv[1])
