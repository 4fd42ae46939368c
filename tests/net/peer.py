"""A peer written from protocol/network.md alone, on blocking sockets, which can also break the rules."""

import contextlib
import hashlib
import secrets
import socket
import ssl
import threading

import msgpack
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.node.players import PATIENCE


def digest(label, *parts):
    framed = (len(part).to_bytes(4, "big") + part for part in (b"p2p-fish/" + label.encode(), *parts))
    return hashlib.sha256(b"".join(framed)).digest()


def frame(*items):
    body = msgpack.packb(items)
    return len(body).to_bytes(4, "big") + body


def preamble(version=3):
    return b"p2p-fish" + version.to_bytes(2, "big")


def connect(address, source="127.0.0.1"):
    """`source` is another loopback address, for a stranger who isn't at the players' own."""
    connection = socket.socket()
    connection.settimeout(PATIENCE)
    try:
        connection.bind((source, 0))
    except OSError:
        connection.close()
        pytest.skip(f"this system's loopback has no {source}")
    connection.connect(tuple(address))
    return connection


class HungUp(Exception):
    pass


class Wire:
    def __init__(self, connection):
        self.connection = connection

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def write(self, data):
        try:
            self.connection.sendall(data)
        except (ConnectionError, ssl.SSLError):
            raise HungUp from None

    def send(self, *items):
        self.write(frame(*items))

    def read(self, size):
        data = b""
        while len(data) < size:
            try:
                piece = self.connection.recv(size - len(data))
            except (ConnectionError, ssl.SSLError):
                piece = b""
            if not piece:
                raise HungUp
            data += piece
        return data

    def receive(self):
        return msgpack.unpackb(self.read(int.from_bytes(self.read(4), "big")))

    def expect(self, tag):
        """Return the fields of the next frame of this kind."""
        while (got := self.receive())[0] != tag:
            pass
        return got[1:]

    def is_hung_up_on(self):
        with contextlib.suppress(HungUp):
            while True:
                self.read(1)
        return True


class Peer(Wire):
    def __init__(self, address, key=None, version=3, source="127.0.0.1"):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        super().__init__(context.wrap_socket(connect(address, source)))
        certificate = x509.load_der_x509_certificate(self.connection.getpeercert(True))
        self.listener = certificate.public_key().public_bytes_raw()
        self.private = key or Ed25519PrivateKey.generate()
        self.key = self.private.public_key().public_bytes_raw()
        self.salt = secrets.token_bytes(16)
        self.write(preamble(version))
        self.preamble = self.read(10)
        self.nonce, self.offer = self.expect("welcome")

    def hello(self, listener=None, nonce=None, key=None):
        key = key or self.key
        signed = digest("link hello", listener or self.listener, nonce or self.nonce, key)
        self.send("hello", key, self.private.sign(signed))
        return self

    def join(self, name="Mal"):
        self.hello().send("join", name, secrets.token_bytes(16), self.salt)
        return self

    def line(self, room, serial, text):
        signed = digest("chat", room, serial.to_bytes(8, "big"), text.encode())
        return "say", self.key, serial, text, self.private.sign(signed)

    def whereabouts(self, table, serial, hosts, port):
        parts = (serial.to_bytes(8, "big"), port.to_bytes(2, "big"), *(host.encode() for host in hosts))
        signature = self.private.sign(digest("whereabouts", table, *parts))
        return "whereabouts", self.key, serial, hosts, port, signature


@contextlib.contextmanager
def listening(context, serve):
    """Yield the port of a TLS listener that gives each caller's Wire to `serve`."""

    def answer(connection):
        connection.settimeout(PATIENCE)
        with contextlib.suppress(OSError, HungUp), Wire(context.wrap_socket(connection, True)) as wire:
            serve(wire)

    def accept():
        while not done.is_set():
            with contextlib.suppress(TimeoutError):
                threading.Thread(target=answer, args=(listener.accept()[0],), daemon=True).start()

    done = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.1)
        thread = threading.Thread(target=accept)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            done.set()
            thread.join()
