"""Loopback servers whose faults are in the connection. Prints its port.

http1 CERT KEY    the routes of wire_server.py over TLS, with HTTP/1.1 alone
refuse CERT KEY   HTTP/2 that refuses the first POST, and answers the rest with the number of POSTs that it took
reset | close     ends each connection that way, once the client has begun its handshake
relay PORT        passes bytes to that port of 127.0.0.1. After SIGUSR1, the connections that are open pass no more
"""

import contextlib
import signal
import socket
import socketserver
import ssl
import struct
import sys
import threading

from wire_server import HOST, Handler, Server, add

DATA, HEADERS, RST_STREAM, SETTINGS = 0, 1, 3, 4
END_STREAM, ACK, END_HEADERS = 1, 1, 4
REFUSED_STREAM: int = 7


def secured(connection: socket.socket, protocol: str) -> ssl.SSLSocket:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[2], sys.argv[3])
    context.set_alpn_protocols([protocol])
    return context.wrap_socket(connection, server_side=True)


class SecureHandler(Handler):
    def setup(self) -> None:
        self.request = secured(self.request, "http/1.1")
        super().setup()

    def finish(self) -> None:
        super().finish()
        with contextlib.suppress(OSError), self.request:
            self.request.unwrap()


class RefusingHandler(socketserver.BaseRequestHandler):
    """Takes a request with DATA for a POST, so that no header has to be unpacked."""

    def handle(self) -> None:
        with contextlib.suppress(OSError), secured(self.request, "h2") as self.peer:
            reader = self.peer.makefile("rb")
            reader.read(24)
            self.send(SETTINGS, 0, 0)
            while len(head := reader.read(9)) == 9:
                reader.read(int.from_bytes(head[:3], "big"))
                kind, flags, stream = struct.unpack(">BBI", head[3:])
                if kind == SETTINGS and not flags & ACK:
                    self.send(SETTINGS, ACK, 0)
                elif kind in (DATA, HEADERS) and flags & END_STREAM:
                    self.answer(stream, is_post=kind == DATA)

    def answer(self, stream: int, is_post: bool) -> None:
        if is_post and add("seen", 1) == 1:
            self.send(RST_STREAM, 0, stream, struct.pack(">I", REFUSED_STREAM))
            return
        self.send(HEADERS, END_HEADERS, stream, b"\x88")  # `:status: 200`, from the static table.
        self.send(DATA, END_STREAM, stream, b"%d" % add("taken", int(is_post)))

    def send(self, kind: int, flags: int, stream: int, payload: bytes = b"") -> None:
        self.peer.sendall(len(payload).to_bytes(3, "big") + struct.pack(">BBI", kind, flags, stream) + payload)


class HangingUpHandler(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        self.request.recv(65536)
        if sys.argv[1] == "reset":
            self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.request.close()


class RelayHandler(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        self.era: int = add("era", 0)
        with socket.create_connection((HOST, int(sys.argv[2]))) as upstream:
            threading.Thread(target=self.pump, args=(upstream, self.request), daemon=True).start()
            self.pump(self.request, upstream)

    def pump(self, source: socket.socket, target: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if self.era == add("era", 0):
                    target.sendall(data)


def main() -> None:
    handlers = {"http1": SecureHandler, "refuse": RefusingHandler, "relay": RelayHandler}
    signal.signal(signal.SIGUSR1, lambda *_: print(add("era", 1), flush=True))
    with Server((HOST, 0), handlers.get(sys.argv[1], HangingUpHandler)) as server:
        print(server.server_address[1], flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
