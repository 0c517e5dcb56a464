"""A real server, and a proxy in front of it that can fail in the ways that a network does."""

import contextlib
import json
import os
import socket
import subprocess
import threading
import time
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boardwire import RoomState

ROOT = Path(__file__).resolve().parents[3]
PATIENCE_SECONDS = 60
# Short, so that a stall is noticed soon. On a slow machine it only causes more reconnections.
HEARTBEAT = 0.4
CLOSE_FRAME = 0x88


def wait_for(test: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not test():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


class Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._start()

    def _start(self) -> None:
        program = Path(os.environ.get("BOARDWIRE_BIN", ROOT / "target/debug")) / "boardwire-server"
        options = ["--listen", "127.0.0.1:0", "--log-level", "error", "--games", str(ROOT / "examples/games")]
        self._process = subprocess.Popen([program, *options], cwd=self._folder, env={}, stdout=subprocess.PIPE)
        assert self._process.stdout
        self.url = self._process.stdout.readline().decode().removeprefix("listening on ").strip()
        self.port = int(self.url.rpartition(":")[2])

    def kill(self) -> None:
        with self._process:
            self._process.kill()

    def crash(self) -> None:
        """It comes back on another port, which the proxy follows."""
        self.kill()
        self._start()

    def get(self, path: str) -> Any:
        with urllib.request.urlopen(self.url + path, timeout=PATIENCE_SECONDS) as answer:
            return json.load(answer)

    def assert_recorded(self, state: RoomState) -> None:
        record = self.get(f"/api/records/{state['room']}")
        fields = ("board", "history", "turn", "result", "players")
        assert {name: dict(state)[name] for name in fields} == {name: record[name] for name in fields}


@dataclass
class _Link:
    client: socket.socket
    server: socket.socket
    passes_requests: bool = True
    passes_answers: bool = True
    held_requests: list[bytes] = field(default_factory=list)


class Proxy:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links: list[_Link] = []
        self._lock = threading.Lock()
        self._is_down = False
        self.url = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.writes_by_clients = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, stay_down: bool = False) -> None:
        """Closes every connection, and refuses new ones until the next cut if it is to stay down."""
        with self._lock:
            self._is_down = stay_down
            for link in self._links:
                _close(link.client, link.server)
            self._links.clear()

    def stall(self) -> None:
        """The present connections carry nothing more, and neither end is told."""
        for link in self._links:
            link.passes_requests = link.passes_answers = False

    def deliver_late(self) -> None:
        """The server gets what was sent on the stalled connections, which then stay open."""
        for link in self._links:
            for data in link.held_requests:
                if data[0] != CLOSE_FRAME:
                    link.server.sendall(data)

    def lose_answers(self) -> None:
        """On the present connections, requests still take effect."""
        for link in self._links:
            link.passes_answers = False

    def close(self) -> None:
        _close(self._listener)
        self.cut(stay_down=True)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                self._link(self._listener.accept()[0])

    def _link(self, client: socket.socket) -> None:
        with self._lock:
            link = _Link(client, socket.socket())
            if self._is_down or link.server.connect_ex(("127.0.0.1", self._server.port)):
                return _close(link.client, link.server)
            self._links.append(link)
        for is_request in (True, False):
            threading.Thread(target=self._pump, args=(link, is_request), daemon=True).start()

    def _pump(self, link: _Link, is_request: bool) -> None:
        source, target = (link.client, link.server) if is_request else (link.server, link.client)
        with contextlib.suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                self.writes_by_clients += is_request
                if link.passes_requests if is_request else link.passes_answers:
                    target.sendall(data)
                elif is_request:
                    link.held_requests.append(data)
        if link.passes_requests:
            _shut_down(target)


def _shut_down(end: socket.socket) -> None:
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def _close(*ends: socket.socket) -> None:
    for end in ends:
        _shut_down(end)
        end.close()
