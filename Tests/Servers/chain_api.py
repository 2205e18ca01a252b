"""An API with a login, for chained requests. It prints its port, and /seen lists the requests so far."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

TOKEN: str = "tok-of-the-reply"
seen: list[str] = []


class Handler(BaseHTTPRequestHandler):
    def answer(self, status: int, body: Any, headers: dict[str, str] | None = None) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/seen":
            return self.answer(200, seen)
        seen.append(f"{self.command} {self.path}")
        if self.path == "/graphql":
            return self.answer(200, {"data": None, "errors": [{"message": "No such field"}]})
        if self.path == "/graphql/sound":
            return self.answer(200, {"data": {"a": 1}, "errors": []})
        if self.path == "/stall":
            self.rfile.read(1)
            return None
        login = self.headers.get("Authorization")
        if self.path == "/login" and login == "Basic YWRhOm9wZW4tc2VzYW1l":
            return self.answer(200, {"sha1": TOKEN}, {"X-Receipt": TOKEN, "Set-Cookie": "visit=1"})
        if login != f"Bearer {TOKEN}":
            return self.answer(401, {"message": f"Who is {login}?"})
        if self.command == "POST":
            return self.answer(303, {}, {"Location": "/notes/7?full=1"})
        note = {"id": 7, "text": "<a>]]>&\x01\uffff", "echo": f"by {TOKEN}", "cookie": self.headers.get("Cookie")}
        return self.answer(200, note)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, *_: Any) -> None:
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_address[1], flush=True)
    server.serve_forever()
