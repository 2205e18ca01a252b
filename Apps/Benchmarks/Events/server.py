"""Serves chat-like events for the benchmark. It prints its port, and then serves.

/flood/N sends N events as fast as they are taken. /paced/N sends one every 2 ms, each with the time of the monotonic
clock just before it is written to the socket.
"""

import http.server
import json
import time


def event(number: int) -> bytes:
    choice = {"index": 0, "delta": {"content": f" word{number % 1000}"}, "finish_reason": None}
    data = {"id": "chat-9f2c41d07be3a856", "object": "chat.chunk", "created": number, "choices": [choice]}
    return b"data: " + json.dumps(data, separators=(",", ":")).encode() + b"\n\n"


BLOCK = b"".join(event(number) for number in range(1000))


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        _, mode, count = self.path.split("/")
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        if mode == "flood":
            for _ in range(int(count) // 1000):
                self.send_chunk(BLOCK)
        else:
            for _ in range(int(count)):
                time.sleep(0.002)
                self.send_chunk(event(time.clock_gettime_ns(time.CLOCK_MONOTONIC)))
        self.send_chunk(b"")

    def send_chunk(self, data: bytes) -> None:
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def log_message(self, format: str, *args: object) -> None:
        pass


if __name__ == "__main__":
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
