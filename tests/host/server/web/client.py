"""The web door's protocol without a browser, for what a browser cannot be made to do, and for benchmarks."""

import base64
import datetime
import http.client
import json
import os
import re
import socket
import ssl
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class WebClient:
    """It keeps its cookie, and otherwise sends the headers that the door's own page would."""

    def __init__(self, url, certificate=None, headers=None):
        self.url, self.cookie, self.headers = urlsplit(url), "", {"Origin": url, **(headers or {})}
        self.tls = certificate and ssl.create_default_context(cafile=certificate)

    def connect(self):
        plain = socket.socket()
        plain.settimeout(60)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        plain.connect(("127.0.0.1", self.url.port))
        return self.tls.wrap_socket(plain, server_hostname=self.url.hostname) if self.tls else plain

    def get(self, path, **headers):
        return self._request("GET", path, None, headers)

    def post(self, name, fields=None, **headers):
        body = fields if isinstance(fields, bytes) else json.dumps(fields or {}).encode()
        return self._request("POST", f"/api/{name}", body, headers)

    def join(self, name="", code=""):
        reply = self.post("join", {"name": name, "code": code})
        assert reply.status == 200, reply.text
        return self

    def open(self, link="/", size="80 24", tab="", **headers):
        key = base64.b64encode(os.urandom(16)).decode()
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        fields = self._headers({**upgrade, "Sec-WebSocket-Key": key, **headers})
        lines = [f"GET /socket?{urlencode({'link': link, 'size': size, 'tab': tab})} HTTP/1.1"]
        connection = self.connect()
        connection.sendall("\r\n".join([*lines, *map(": ".join, fields.items()), "", ""]).encode())
        return WebSocket(connection)

    def _headers(self, own):
        fields = {"Host": self.url.netloc, "Cookie": self.cookie, **self.headers, **own}
        return {name: value for name, value in fields.items() if value}

    def _request(self, method, path, body, headers):
        connection = http.client.HTTPConnection(self.url.netloc)
        with self.connect() as connection.sock:
            connection.request(method, path, body, self._headers(headers))
            response = connection.getresponse()
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Reply(response.status, response.headers, response.read().decode())


class WebSocket:
    def __init__(self, connection):
        self.socket, self._unread, self.output = connection, b"", b""
        self.ending = self.close_code = None
        while b"\r\n\r\n" not in self._unread:
            self._unread += (data := connection.recv(1))
            assert data, self._unread
        self.status, self._unread = int(self._unread.split()[1]), b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, data, kind=BINARY):
        data = data.encode() if isinstance(data, str) else data
        self.begin_frame(kind, len(data), data)

    def begin_frame(self, kind, size, start=b""):
        """A client must mask its frames, and a mask of zeros changes nothing."""
        code, width = (size, 0) if size < 126 else (126, 2) if size < 1 << 16 else (127, 8)
        length = size.to_bytes(width) if width else b""
        self.socket.sendall(bytes([0x80 | kind, 0x80 | code]) + length + bytes(4) + start)

    def read(self):
        """Wait for more bytes. Returns the terminal's output in the frames that they complete, or None at the end."""
        if not (data := self.socket.recv(1 << 16)):
            return None
        self._unread, output = self._unread + data, b""
        while frame := self._next_frame():
            kind, content = frame
            if kind == BINARY:
                output += content
            elif kind == TEXT:
                self.ending = json.loads(content).get("ended", self.ending)
            elif kind == PING:
                self.send(content, PONG)
            elif kind == CLOSE:
                self.close_code = int.from_bytes(content[:2])
        return output

    def expect(self, text):
        """The shell moves the cursor over blanks, so those do not count."""
        while text.replace(" ", "").encode() not in re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]|\s", b"", self.output):
            output = self.read()
            assert output is not None and self.close_code is None, (self.ending, self.output[-2000:])
            self.output += output
        return self

    def wait_for_end(self):
        """The reason that the server gives."""
        while self.close_code is None and (output := self.read()) is not None:
            self.output += output
        return self.ending

    def _next_frame(self):
        if len(self._unread) < 2:
            return None
        start = {126: 4, 127: 10}.get(self._unread[1], 2)
        end = start + int.from_bytes(self._unread[2:start] if start > 2 else self._unread[1:2])
        if len(self._unread) < end:
            return None
        frame, self._unread = self._unread[:end], self._unread[end:]
        return frame[0] & 0xF, frame[start:]


def write_certificate(path):
    """A certificate for localhost that signs itself, followed by its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path
