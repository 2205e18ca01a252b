"""A Strawberry GraphQL server with a Relay connection, capped at 100. It prints its port, and then serves."""

import socket

import strawberry
import uvicorn
from strawberry import relay
from strawberry.asgi import GraphQL


@strawberry.type
class Part(relay.Node):
    number: int
    code: relay.NodeID[int]


@strawberry.type
class Query:
    @relay.connection(relay.ListConnection[Part])
    def parts(self) -> list[Part]:
        return [Part(number=number, code=number) for number in range(1, 231)]


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = GraphQL(strawberry.Schema(Query), graphql_ide=None)
    uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off")).run(sockets=[listener])
