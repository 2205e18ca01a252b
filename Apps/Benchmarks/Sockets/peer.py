"""The server of the WebSocket benchmark, and the client of the library `websockets` that is measured beside Libretto.

With no argument it prints its port, and then serves. /flood/N sends N messages as fast as they are taken, from frames that
were made beforehand. /paced/N sends one every 2 ms, each with the time of the monotonic clock just before it is written.
/idle/0 sends nothing. With an address as its argument, it reads that and prints the count and the seconds.
"""

import asyncio
import base64
import contextlib
import hashlib
import json
import sys
import time

from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode


def message(number: int) -> bytes:
    text = json.dumps({"channel": "trades", "created": number, "price": 101.25, "side": "buy"})
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


BLOCK = b"".join(message(number) for number in range(1000))
CLOSE = Frame(Opcode.CLOSE, (1000).to_bytes(2, "big")).serialize(mask=False)


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    lines = (await reader.readuntil(b"\r\n\r\n")).split(b"\r\n")
    _, mode, count = lines[0].split()[1].decode().split("/")
    key = next(line.split()[1] for line in lines if line.lower().startswith(b"sec-websocket-key"))
    accept = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
    writer.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
    writer.write(b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n")
    for _ in range(int(count) // 1000 if mode == "flood" else 0):
        writer.write(BLOCK)
        await writer.drain()
    for _ in range(int(count) if mode == "paced" else 0):
        await asyncio.sleep(0.002)
        writer.write(message(time.monotonic_ns()))
    if mode != "idle":
        writer.write(CLOSE)
    with contextlib.suppress(ConnectionError):
        await reader.read(1024)
    writer.close()


async def serve() -> None:
    server = await asyncio.start_server(answer, "127.0.0.1", 0, backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


async def read(address: str) -> None:
    count = 0
    start = time.monotonic()
    async with connect(address, proxy=None, compression=None, max_queue=1024) as socket:
        async for _ in socket:
            count += 1
    print(count, time.monotonic() - start)


asyncio.run(read(sys.argv[1]) if len(sys.argv) > 1 else serve())
