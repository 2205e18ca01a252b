"""An Ariadne library at the root of its server, with lists that page by an offset. It prints its port, and serves."""

import socket

import uvicorn
from ariadne import MutationType, ObjectType, QueryType, make_executable_schema
from ariadne.asgi import GraphQL

SCHEMA = """
type Query {
  "The authors, by their ids. A page has up to 40."
  authors(limit: Int = 20, offset: Int = 0, upTo: Int): [Author!]!
  author(id: ID!): Author
  bookPage(paging: Paging!): BookPage!
  genres: [String!]!
  newest(limit: Int = 100): [Book!]!
  startAt(start: Int, limit: Int): [Book!]!
  keyset(afterId: ID, limit: Int): [Book!]!
  onlyAfter(afterId: ID): [Book!]!
  onlyStart(start: Int): [Book!]!
  "A page has up to 20, and more are refused if it is strict."
  latest(last: Int, before: String, strict: Boolean): BookConnection!
}
type Mutation { addBook(authorId: ID!, title: String!): Added!, lend(limit: Int, offset: Int): [Book!]! }
type BookConnection { nodes: [Book!]!, pageInfo: PageInfo! }
type PageInfo { hasPreviousPage: Boolean!, startCursor: String }
input Paging { limit: Int!, offset: Int }
type Author { id: ID!, name: String!, books(limit: Int = 10, offset: Int = 0): [Book!]! }
type Book { id: ID!, title: String!, author: Author! }
type BookPage { items: [Book!]!, total: Int! }
type Added { ok: Boolean!, book: Book! }
"""
AUTHORS = [{"id": number, "name": f"Author {number}"} for number in range(1, 131)]
BOOKS = [{"id": number, "title": f"Book {number}", "author": AUTHORS[number % 4]} for number in range(1, 141)]

query, mutation, author = QueryType(), MutationType(), ObjectType("Author")


@query.field("authors")
def authors(*_, limit, offset, upTo=None):
    return AUTHORS[:upTo][offset : offset + min(limit, 40)]


@query.field("bookPage")
def book_page(*_, paging):
    return {"items": BOOKS[paging.get("offset", 0) :][: paging["limit"]], "total": len(BOOKS)}


@author.field("books")
def books(writer, _, limit, offset):
    return [book for book in BOOKS if book["author"] is writer][offset : offset + limit]


@mutation.field("addBook")
def add_book(*_, authorId, title):
    BOOKS.append({"id": len(BOOKS) + 1, "title": title, "author": AUTHORS[int(authorId) - 1]})
    return {"ok": True, "book": BOOKS[-1]}


@query.field("latest")
def latest(*_, last, before=None, strict=False):
    if strict and last > 20:
        raise ValueError("Argument 'last' cannot be higher than 20.")
    end = int(before or len(BOOKS))
    start = max(end - min(last, 20), 0)
    return {"nodes": BOOKS[start:end], "pageInfo": {"hasPreviousPage": start > 0, "startCursor": str(start)}}


def twenty(*_, limit=20, **position):
    return BOOKS[int(next(iter(position.values()), 0)) :][: min(limit, 20)]


for name in ("startAt", "keyset", "onlyAfter", "onlyStart"):
    query.set_field(name, twenty)
mutation.set_field("lend", twenty)
query.set_field("author", lambda *_, id: next((each for each in AUTHORS if each["id"] == int(id)), None))
query.set_field("genres", lambda *_: [f"Genre {number}" for number in range(100)])
query.set_field("newest", lambda *_, limit: BOOKS[:limit])

if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = GraphQL(make_executable_schema(SCHEMA, query, mutation, author))
    uvicorn.Server(uvicorn.Config(app, log_level="critical", lifespan="off")).run(sockets=[listener])
