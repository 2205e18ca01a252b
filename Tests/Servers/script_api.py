"""An API for scripts to talk to. It prints its port, and /seen lists the requests so far."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

TOKEN: str = "given-by-the-reply"
RECORD: dict[str, Any] = {"id": 7, "name": "Ada", "tags": ["a", "b"], "owner": {"id": 1, "email": None}}
seen: list[dict[str, Any]] = []


class Handler(BaseHTTPRequestHandler):
    def answer(self, status: int, body: Any, headers: dict[str, str] | None = None) -> None:
        data = json.dumps(body, separators=(",", ":")).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json; charset=utf-8", "Content-Length": len(data)}
        for name, value in {**usual, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if self.path == "/seen":
            return self.answer(200, seen)
        headers = {name.lower(): value for name, value in self.headers.items()}
        seen.append({"line": f"{self.command} {self.path}", "headers": headers, "body": body})
        if self.path.startswith("/record"):
            return self.answer(200, RECORD, {"Set-Cookie": "sid=abc123; Path=/"})
        if self.path == "/login":
            return self.answer(200, {"sha1": TOKEN, "user": 42421, "pin": "7391"})
        if self.path == "/awkward":
            texts = {"text": 'x","admin":"1&admin=1', "braces": "{{key}}", "path": "C:\\new"}
            return self.answer(200, {**texts, "big": 2**63 - 1})
        if self.path.startswith("/status/"):
            return self.answer(int(self.path.split("/")[2]), {"message": "So it is."})
        return self.answer(200, seen[-1] if self.path == "/echo" else {})

    def do_POST(self) -> None:
        self.do_GET()

    def do_DELETE(self) -> None:
        self.do_GET()

    def log_message(self, *_: Any) -> None:
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_address[1], flush=True)
    server.serve_forever()
