"""Datasette over a new table of 5,000 rows, in the folder given. It prints its port, and then serves."""

import socket
import sqlite3
import sys

import uvicorn
from datasette.app import Datasette

if __name__ == "__main__":
    path = f"{sys.argv[1]}/data.db"
    with sqlite3.connect(path) as database:
        database.execute("create table items (id integer primary key, name text)")
        database.executemany("insert into items values (?, ?)", [(row, f"item {row}") for row in range(1, 5001)])
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    # Its time limits on queries would make a busy machine look like a fault.
    app = Datasette([path], settings={"sql_time_limit_ms": 60_000, "suggest_facets": False}).app()
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run(sockets=[listener])
