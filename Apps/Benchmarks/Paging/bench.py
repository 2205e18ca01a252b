"""A million items through `libretto get --all`: peak memory, and time beside a Python loop. Usage: bench.py BINARY"""

import http.client
import json
import multiprocessing
import socket
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

PAGE: int = 1000
LIMIT_MB: int = 60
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


if __name__ == "__main__":
    main(sys.argv[1])
