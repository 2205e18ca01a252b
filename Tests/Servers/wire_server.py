"""A loopback server that says exactly what a test asks, reports what it saw, and stands in for a proxy.

Prints its port, then a port that it holds without listening, where connections are refused.

/raw/HEX        sends those bytes and closes
/headers/NxSIZE answers with N header lines of that size
/flood/KEY      sends 64 MiB as fast as the client takes them
/framed/KIND/KEY/MIB  sends that many MiB, ended by its `length`, by `chunks` or by a `close`
/meet/KEY/N     answers only once N requests have come, or with a 504 after 30 seconds
/crowd/KEY      answers after a moment, keeping the most requests that were open at once
/hold/KEY       answers, and counts the connection until the client closes it
/early          answers 413 without reading the body, and closes
/figure/KEY     the number kept for KEY
http://...      as a proxy, echoes the request's head without forwarding it
CONNECT         as a proxy, tunnels to a port of 127.0.0.1 and counts it under the key `tunnels-USER`
"""

import base64
import contextlib
import socket
import socketserver
import threading
import time
from collections import Counter

HOST: str = "127.0.0.1"
figures: Counter[str] = Counter()
lock: threading.Lock = threading.Lock()


def add(key: str, amount: int) -> int:
    with lock:
        figures[key] += amount
        return figures[key]


def pump(source: socket.socket, target: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


class Handler(socketserver.StreamRequestHandler):
    timeout: float = 120

    def handle(self) -> None:
        self.held: list[str] = []
        with contextlib.suppress(OSError):
            while (head := self.read_head()) and self.answer(head):
                pass
        for key in self.held:
            add(key, -1)

    def read_head(self) -> list[str]:
        lines: list[str] = []
        while line := self.rfile.readline().decode("latin-1").strip():
            lines.append(line)
        return lines

    def reply(self, body: str, status: int = 200) -> None:
        self.wfile.write(f"HTTP/1.1 {status} Status\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode("latin-1"))

    def answer(self, head: list[str]) -> bool:
        """Returns whether the connection stays open."""
        method, target, _ = head[0].split(" ")
        route, _, key = target[1:].partition("/")
        if method == "CONNECT":
            self.tunnel(target, head)
        elif route == "raw":
            self.wfile.write(bytes.fromhex(key))
        elif route == "headers":
            count, size = map(int, key.split("x"))
            self.wfile.write(b"HTTP/1.1 200 OK\r\n" + b"X-Long: %s\r\n" % (b"a" * size) * count + b"\r\n")
        elif route == "early":
            self.reply("too large", 413)
            self.connection.shutdown(socket.SHUT_WR)
            while self.rfile.read(65536):
                pass
        elif route == "flood":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (64 << 20))
            for index in range(1024):
                self.wfile.write(bytes([index % 256]) * 65536)
                add(key, 65536)
        elif route == "framed":
            self.send_framed(*key.split("/"))
        elif route == "meet":
            self.meet(*key.split("/"))
        else:
            self.reply(self.observe(route, key) if target.startswith("/") else "\n".join(head))
            return True
        return False

    def send_framed(self, kind: str, key: str, mebibytes: str) -> None:
        blocks = int(mebibytes) * 16
        framing = {"length": f"Content-Length: {blocks << 16}", "chunks": "Transfer-Encoding: chunked"}
        self.wfile.write(f"HTTP/1.1 200 OK\r\n{framing.get(kind, 'Connection: close')}\r\n\r\n".encode())
        for index in range(blocks):
            block = bytes([index % 256]) * 65536
            self.wfile.write(b"10000\r\n" + block + b"\r\n" if kind == "chunks" else block)
            add(key, 65536)
        if kind == "chunks":
            self.wfile.write(b"0\r\n\r\n")

    def meet(self, key: str, count: str) -> None:
        add(key, 1)
        end = time.monotonic() + 30
        while add(key, 0) < int(count) and time.monotonic() < end:
            time.sleep(0.05)
        status = 200 if add(key, 0) >= int(count) else 504
        self.wfile.write(b"HTTP/1.1 %d Met\r\nConnection: close\r\nContent-Length: 0\r\n\r\n" % status)

    def observe(self, route: str, key: str) -> str:
        if route == "crowd":
            now = add("open " + key, 1)
            with lock:
                figures[key] = max(figures[key], now)
            time.sleep(0.1)
            add("open " + key, -1)
        elif route == "hold":
            self.held.append(key)
            add(key, 1)
            time.sleep(0.1)
        return str(add(key, 0))

    def tunnel(self, target: str, head: list[str]) -> None:
        tokens = [line.split()[-1] for line in head if line.lower().startswith("proxy-authorization:")]
        if not tokens:
            self.reply("", 407)
            return
        add("tunnels-" + base64.b64decode(tokens[0]).decode().partition(":")[0], 1)
        with socket.create_connection((HOST, int(target.rpartition(":")[2]))) as upstream:
            self.wfile.write(b"HTTP/1.1 200 Connected\r\nX-Proxy: yes\r\n\r\n")
            threading.Thread(target=pump, args=(upstream, self.connection), daemon=True).start()
            pump(self.connection, upstream)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads: bool = True
    request_queue_size: int = 1024


def main() -> None:
    with Server((HOST, 0), Handler) as server, socket.socket() as closed:
        closed.bind((HOST, 0))
        print(server.server_address[1], closed.getsockname()[1], sep="\n", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
