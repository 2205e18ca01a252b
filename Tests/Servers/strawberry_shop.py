"""A Strawberry shop, with Relay nodes and connections. It prints its port, and then serves.

/graphql is open. /private/graphql needs the token `sesame`, and /closed/graphql has no introspection.
"""

import asyncio
import enum
import socket
from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry
import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from strawberry import relay
from strawberry.asgi import GraphQL
from strawberry.extensions import DisableIntrospection


@strawberry.enum
class Finish(enum.Enum):
    RAW = "raw"
    PAINTED = "painted"


@strawberry.type
class Maker:
    name: str
    city: str | None = None


@strawberry.type
class Review(relay.Node):
    code: relay.NodeID[int]
    stars: int
    text: str


@strawberry.type(description="Something that the shop sells.")
class Part(relay.Node):
    code: relay.NodeID[int]
    number: int
    name: str
    finish: Finish = Finish.RAW
    old_number: int = strawberry.field(default=0, deprecation_reason="Use number.")

    @classmethod
    def resolve_nodes(cls, *, info, node_ids, required=False):
        return [PARTS[int(code) - 1] for code in node_ids]

    @strawberry.field
    def maker(self) -> Maker:
        return Maker(name=f"Maker {self.number % 3}", city="Lund")

    @strawberry.field
    def price(self, currency: str) -> float:
        return self.number * 1.5

    @relay.connection(relay.ListConnection[Review])
    def reviews(self) -> list[Review]:
        return [Review(code=self.number * 1000 + n, stars=n % 5, text=f"On {self.name}: {n}") for n in range(120)]


@strawberry.type
class Shelf:
    id: int

    @strawberry.field
    def load(self) -> int | None:
        if self.id in (2, 70):
            raise ValueError(f"The scale of shelf {self.id} is broken.")
        return self.id * 10


@strawberry.type
class Note:
    name: int | None


@strawberry.input
class Size:
    width: int
    height: int | None = None


@strawberry.input
class PartInput:
    name: str
    finish: Finish = Finish.RAW
    sizes: list[Size] | None = None
    password: str | None = None


PARTS = [Part(code=number, number=number, name=f"Part {number}") for number in range(1, 231)]


@strawberry.type
class Query:
    node: relay.Node = relay.node()

    @relay.connection(relay.ListConnection[Part], description="The parts, oldest first.")
    def parts(self, finish: Finish | None = None) -> list[Part]:
        return [part for part in PARTS if finish in (None, part.finish)]

    @strawberry.field
    def shelves(self, limit: int, offset: int = 0) -> list[Shelf]:
        return [Shelf(id=number) for number in range(1, 121)][offset : offset + limit]

    @strawberry.field
    def shelf(self, id: int) -> Shelf:
        return Shelf(id=id)

    @strawberry.field
    def search(self, text: str) -> list[Annotated[Part | Maker | Note, strawberry.union("Hit")]]:
        return [PARTS[0], Maker(name=text), Note(name=7)]


@strawberry.type
class Mutation:
    @strawberry.mutation
    def add_part(self, input: PartInput) -> Part:
        PARTS.append(Part(code=len(PARTS) + 1, number=len(PARTS) + 1, name=input.name, finish=input.finish))
        return PARTS[-1]

    @strawberry.mutation
    def rename_part(self, id: relay.GlobalID, name: str) -> Part:
        part = PARTS[int(id.node_id) - 1]
        part.name = name
        return part


@strawberry.type
class Subscription:
    @strawberry.subscription
    async def shelf_checked(self, up_to: int, start: int = 3, pause: float = 0) -> AsyncGenerator[Shelf, None]:
        for number in range(start, up_to + 1):
            yield Shelf(id=number)
            await asyncio.sleep(pause)


@strawberry.type(name="Query")
class Plain:
    @strawberry.field
    def greeting(self) -> str:
        return "Hello"


class Private(GraphQL):
    async def __call__(self, scope, receive, send):
        is_known = (b"authorization", b"Bearer sesame") in scope["headers"]
        answer = super().__call__ if is_known else JSONResponse({"message": "Who are you?"}, 401)
        await answer(scope, receive, send)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    schema = strawberry.Schema(Query, Mutation, Subscription)
    closed = strawberry.Schema(Plain, extensions=[DisableIntrospection])
    routes = [
        Route("/graphql", GraphQL(schema)),
        Route("/private/graphql", Private(schema)),
        WebSocketRoute("/graphql", GraphQL(schema)),
        WebSocketRoute("/private/graphql", Private(schema)),
        Route("/closed/graphql", GraphQL(closed)),
    ]
    config = uvicorn.Config(Starlette(routes=routes), log_level="critical", lifespan="off")
    uvicorn.Server(config).run(sockets=[listener])
