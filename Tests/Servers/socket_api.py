"""WebSockets by the library `websockets`, and a second port whose answers are written byte by byte.

It prints both ports. /log/KEY tells how the socket with ?key=KEY has fared.
"""

import asyncio
import base64
import hashlib
import json
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

logs: dict[str, dict[str, Any]] = {}


def parts(target: str) -> tuple[str, dict[str, str]]:
    split = urlsplit(target)
    return split.path.removeprefix("/socket"), dict(parse_qsl(split.query))


def check(connection: ServerConnection, request: Request) -> Response | None:
    path, query = parts(request.path)
    if path.startswith("/log/"):
        return connection.respond(200, json.dumps(logs.get(path[5:], {})))
    if "token" in query and request.headers.get("Authorization") != "Bearer " + query["token"]:
        return connection.respond(401, "A token is needed.")
    if path == "/moved":
        response = connection.respond(307, "")
        response.headers["Location"] = query["to"]
        response.headers["Set-Cookie"] = "visit=1"
        return response
    return None


async def converse(socket: ServerConnection, path: str, query: dict[str, str], log: dict[str, Any]) -> None:
    if path == "/headers":
        await socket.send(json.dumps({name.lower(): value for name, value in socket.request.headers.raw_items()}))
    elif path == "/count":
        for number in range(1, int(query["n"]) + 1):
            await socket.send(json.dumps({"id": number, "text": "x" * int(query.get("size", 0))}))
            log["sent"] = number
        await socket.close(int(query.get("code", 1000)), query.get("reason", ""))
    elif path == "/fragments":
        await socket.send(["one ", "message"])
    elif path == "/ping":
        await (await socket.ping(b"there?"))
        log["ponged"] = True
        await socket.wait_closed()
    else:
        async for message in socket:
            log["received"] = log.get("received", 0) + 1
            if path == "/echo":
                await socket.send(message)


async def handle(socket: ServerConnection) -> None:
    path, query = parts(socket.request.path)
    log = logs.setdefault(query.get("key", ""), {})
    try:
        await converse(socket, path, query, log)
    except ConnectionClosed:
        pass
    await socket.close()
    log["closed"] = [socket.close_code, socket.close_reason]


async def handle_raw(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Answers with ?head= or else a 101, and then the bytes of ?hex=. With ?stay= it says no more, and reads nothing.

    It is also a proxy for tunnels to this machine.
    """
    lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
    method, target, _ = lines[0].split(" ")
    if method == "CONNECT":
        logs[target] = {"tunnelled": True}
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", int(target.rsplit(":", 1)[1]))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer), return_exceptions=True)
        return
    _, query = parts(target)
    key = next(line.split(": ")[1] for line in lines if line.startswith("Sec-WebSocket-Key"))
    accept = base64.b64encode(hashlib.sha1((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").encode()).digest()).decode()
    usual = "HTTP/1.1 101 OK\r\nUpgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\nSec-WebSocket-Accept: KEY\r\n\r\n"
    writer.write(query.get("head", usual).replace("KEY", accept).encode() + bytes.fromhex(query.get("hex", "")))
    await writer.drain()
    if "stay" in query:
        await asyncio.sleep(120)
    writer.close()


async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    while data := await source.read(65536):
        sink.write(data)
        await sink.drain()
    sink.close()


def choose(_: ServerConnection, offered: list[str]) -> str | None:
    return "chat.v2" if "chat.v2" in offered else None


async def main() -> None:
    raw = await asyncio.start_server(handle_raw, "127.0.0.1", 0)
    options = {"process_request": check, "select_subprotocol": choose, "max_size": None, "ping_interval": None}
    async with serve(handle, "127.0.0.1", 0, backlog=2048, **options) as server:
        print(server.sockets[0].getsockname()[1], raw.sockets[0].getsockname()[1], sep="\n", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main())
