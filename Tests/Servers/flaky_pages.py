"""Ids 1 to 35 in pages of ten, under any path. Each path's third page fails once. It prints its port, then serves."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAILED: set[str] = set()


class Pages(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        path, _, cursor = self.path.partition("?cursor=")
        start = int(cursor or 0)
        fails = start == 20 and path not in FAILED
        if fails:
            FAILED.add(path)
        items = [{"id": number + 1} for number in range(start, min(start + 10, 35))]
        page = {"items": items, "next_cursor": str(start + 10) if start < 30 else None}
        self.send_response(503 if fails else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"message": "Busy"} if fails else page).encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Pages)
    print(server.server_port, flush=True)
    server.serve_forever()
