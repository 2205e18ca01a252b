"""A FastAPI application with both of fastapi-pagination's styles. It prints its port, and then serves."""

import socket

import uvicorn
from fastapi import FastAPI
from fastapi_pagination import LimitOffsetPage, Page, add_pagination, paginate
from pydantic import BaseModel


class Part(BaseModel):
    id: int
    name: str


PARTS: list[Part] = [Part(id=number, name=f"part {number}") for number in range(1, 231)]
app: FastAPI = FastAPI()


@app.get("/by-page", operation_id="byPage")
def by_page() -> Page[Part]:
    return paginate(PARTS)


@app.get("/by-offset", operation_id="byOffset")
def by_offset() -> LimitOffsetPage[Part]:
    return paginate(PARTS)


if __name__ == "__main__":
    add_pagination(app)
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run(sockets=[listener])
