"""A FastAPI server whose streams come from sse-starlette. It prints its port, and then serves."""

import asyncio
import collections
import json
import socket

import uvicorn
from fastapi import FastAPI, Header, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from sse_starlette import EventSourceResponse

app = FastAPI()
gates = collections.defaultdict(asyncio.Event)
leavers = set()


class Question(BaseModel):
    text: str


@app.post("/chat")
def chat(question: Question):
    async def words():
        yield {"comment": "thinking"}
        for number, word in enumerate(question.text.split(" ")):
            yield {"id": str(number), "event": "delta", "data": json.dumps({"n": number, "text": word}, indent=1)}
        yield {"data": "[DONE]"}

    return EventSourceResponse(words())


@app.get("/feed")
def feed(last_event_id: int = Header(0)):
    """Seven events, three to a connection. Each connection but the last drops."""
    if last_event_id >= 7:
        return Response(status_code=204)

    async def events():
        for number in range(last_event_id + 1, min(last_event_id + 3, 7) + 1):
            yield {"id": str(number), "retry": 1, "data": json.dumps({"n": number})}
        if number < 7:
            raise ConnectionAbortedError

    return EventSourceResponse(events())


@app.get("/gated/{form}/{key}")
def gated(form: str, key: str, drops: bool = False, type: str = "application/x-ndjson"):
    """One record, and then, once /open/{key} is asked for, a second one or a dropped connection."""

    async def records():
        try:
            yield '{"n":1}'
            await gates[key].wait()
            if drops:
                raise ConnectionAbortedError
            yield '{"n":2}'
        except asyncio.CancelledError:
            leavers.add(key)
            raise

    if form == "events":
        return EventSourceResponse(records(), ping=3600)
    return StreamingResponse((record + "\n" async for record in records()), media_type=type)


@app.get("/open/{key}")
async def open_gate(key: str):
    gates[key].set()


@app.get("/left/{key}")
def has_left(key: str):
    return key in leavers


@app.get("/fixed")
def fixed(type: str, body: str, status: int = 200):
    return Response(body, status, headers={"Content-Type": type})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    config = uvicorn.Config(app, log_level="critical", lifespan="off", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run(sockets=[listener])
