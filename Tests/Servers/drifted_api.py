"""An API whose replies have drifted from its description. It prints its port."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

PETS = [{"id": number, "name": f"Pet {number}", "state": "here", "tags": [{"t": number}]} for number in range(1, 7)]
PETS[2]["name"] = None
PETS[4]["state"] = "adopted"
del PETS[5]["name"]

PET = {
    "type": "object",
    "required": ["id", "name"],
    "properties": {"id": {"type": "integer"}, "name": {"type": "string"}, "state": {"enum": ["here"]}},
}
REFERENCE = {"$ref": "#/components/schemas/Pet"}


def operation(name, schema, media="application/json"):
    return {"get": {"operationId": name, "responses": {"200": {"content": {media: {"schema": schema}}}}}}


DESCRIPTION = {
    "openapi": "3.0.3",
    "info": {"title": "Shelter"},
    "servers": [{"url": "/"}],
    "paths": {
        "/pets": operation("list", {"properties": {"items": {"items": REFERENCE}}}),
        "/pets/{id}": operation("get", REFERENCE),
        "/feed": operation("feed", REFERENCE, "application/x-ndjson"),
    },
    "components": {"schemas": {"Pet": PET}},
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        offset = int(parse_qs(address.query).get("offset", ["0"])[0])
        bodies = {f"/pets/{pet['id']}": pet for pet in PETS} | {
            "/openapi.json": DESCRIPTION,
            "/pets": {"items": PETS[offset : offset + 2], "offset": offset, "limit": 2, "total": len(PETS)},
            "/pets/broken": {"id": "7", "name": "Seven"},
            "/pets/echo": {"id": 8, "name": "Eight", "state": self.headers.get("Authorization", "").split(" ")[-1]},
        }
        if address.path == "/feed":
            self.reply(200, "application/x-ndjson", "\n".join(map(json.dumps, PETS)))
        elif address.path in bodies:
            self.reply(200, "application/json", json.dumps(bodies[address.path]))
        else:
            self.reply(404, "application/json", '{"message": "No such pet"}')

    def reply(self, status, media, text):
        self.send_response(status)
        self.send_header("Content-Type", media)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
