#!/usr/bin/env python3
"""Tries docs/nginx.conf and docs/boardwire.toml with a real nginx on loopback. It takes about 80 seconds.

Usage: scripts/try-nginx.py [FOLDER WITH THE PROGRAMS]. Needs Linux, nginx and openssl, but not root.
"""

import base64
import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
IDLE_SECONDS = 70
TEXT, PING, PONG = 1, 9, 10
# Linux answers on all of 127/8, so clients can have addresses that are not the proxy's.
ONE_ADDRESS, ANOTHER_ADDRESS = "127.0.0.2", "127.0.0.3"


class Site:
    def __init__(self, port, certificate):
        self.port, self.certificate = port, certificate

    def connect(self, source=ONE_ADDRESS):
        trust = ssl.create_default_context(cafile=self.certificate)
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=100, source_address=(source, 0), context=trust
        )
        connection.connect()
        return connection

    def ask(self, path, body=None, headers=(), source=ONE_ADDRESS):
        with contextlib.closing(self.connect(source)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), dict(headers))
            response = connection.getresponse()
            return response.status, response.read().decode()


class QuietPlayer:
    """Answers pings and sends none, like a tab in the background. `boardwire` would keep nginx awake by itself."""

    def __init__(self, site, name):
        self.socket = site.connect().sock
        self.reader = self.socket.makefile("rb")
        self.socket.sendall(
            b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + base64.b64encode(os.urandom(16)) + b"\r\n\r\n"
        )
        if b" 101 " not in self.reader.readline():
            sys.exit("FAILED: the WebSocket upgrade")
        http.client.parse_headers(self.reader)
        self.send(type="hello", name=name)

    def send(self, **message):
        self.write(TEXT, json.dumps(message).encode())

    def write(self, opcode, payload):
        # Every payload here is under 126 bytes, and a mask of zeros leaves it as it is.
        self.socket.sendall(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def read(self):
        first, length = self.reader.read(2)
        payload = self.reader.read(int.from_bytes(self.reader.read(2), "big") if length == 126 else length)
        if first & 15 == PING:
            self.write(PONG, payload)
        return json.loads(payload) if first & 15 == TEXT else {}

    def hear(self, kind):
        while (message := self.read()).get("type") != kind:
            pass
        return message

    def idle_until(self, deadline):
        while time.monotonic() < deadline:
            self.read()


def check(is_so, claim):
    if not is_so:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def try_idle_game(site):
    players = [QuietPlayer(site, name) for name in ("Ada", "Bob")]
    players[0].send(type="create", game="gomoku", seat=0)
    room = players[0].hear("state")["room"]
    players[1].send(type="join", room=room)
    players[1].hear("state")

    def play(turn):
        players[turn % 2].send(type="move", room=room, turn=turn, move={"row": 0, "col": turn})
        return all(player.hear("moved")["turn"] == turn for player in players)

    check(play(0) and play(1), "a game starts over wss://")
    deadline = time.monotonic() + IDLE_SECONDS
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda player: player.idle_until(deadline), players))
    check(play(2) and play(3), f"it goes on over the same sockets after {IDLE_SECONDS} idle seconds")


def try_http(site):
    status, page = site.ask("/pk/")
    check(status == 200 and "/assets/" in page, "the site is served")
    check(all(site.ask(path)[0] == 404 for path in ("/metrics", "//metrics")), "/metrics is not public")

    def register(name, **options):
        return site.ask("/api/accounts", {"name": name, "password": "correct horse"}, **options)

    login = {"Authorization": "Bearer " + json.loads(register("Ada")[1])["token"]}
    check(register("Bob")[0] == 429, "an address reaches its limit of sign-ups")
    check(register("Bob", headers={"X-Forwarded-For": ANOTHER_ADDRESS})[0] == 429, "it cannot pass for another")
    check(register("Bob", source=ANOTHER_ADDRESS)[0] == 201, "another address has a limit of its own")

    largest = base64.b64encode(bytes(8 << 20)).decode()
    _, answer = site.ask("/api/bots", {"game": "gomoku", "title": "Big", "language": "wasm", "code": largest}, login)
    check('"bad_code"' in answer, "an upload of 8 MiB reaches the server's compiler")

    tournament = json.loads(
        site.ask("/api/tournaments", {"title": "Quiet", "game": "gomoku", "format": "swiss"}, login)[1]
    )
    status, _ = site.ask(f"/api/tournaments/{tournament['id']}?after={tournament['revision']}")
    check(status == 200, "a long poll is held until the server answers")


def try_client(site, programs, folder):
    environment = {"SSL_CERT_FILE": str(site.certificate), "HOME": str(folder)}
    words = f"load --games 1 --duration 2 --think-ms 50 --json --server https://127.0.0.1:{site.port}"
    played = subprocess.check_output([programs / "boardwire", *words.split()], env=environment, timeout=60)
    check(json.loads(played)["moves"] > 0, "`boardwire` plays through it")
    room = json.loads(site.ask("/api/records")[1])["records"][0]["room"]
    check(site.ask(f"/api/records/{room}/review")[0] == 200, "a review is answered")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def write_nginx_files(folder, server, port):
    """The documented configuration, with only its addresses and certificate changed."""
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=trial -keyout privkey.pem -out fullchain.pem "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    site = (REPOSITORY / "docs/nginx.conf").read_text()
    site = re.sub(r"listen \[::\].*", "", site).replace("127.0.0.1:8080", server)
    site = site.replace("listen 80", f"listen unix:{folder}/http").replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/letsencrypt/live/games.example.com", str(folder))
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site}}}"
    (folder / "nginx.conf").write_text(main)


def start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


def main():
    programs = Path(sys.argv[1] if len(sys.argv) > 1 else REPOSITORY / "target/debug").resolve()
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or sys.exit("nginx is not installed")
    with contextlib.ExitStack() as stack:
        folder, port = (Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port())
        flags = (
            "--listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0 --database trial.db --sign-up-rate 1/1h --log-level warn"
        )
        command = [programs / "boardwire-server", "--config", REPOSITORY / "docs/boardwire.toml", *flags.split()]
        server = start(stack, command, cwd=folder, stdout=subprocess.PIPE, text=True)
        write_nginx_files(folder, server.stdout.readline().strip().removeprefix("listening on http://"), port)
        proxy = start(stack, [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        # nginx writes this once it is listening.
        while not (folder / "nginx.pid").exists():
            if proxy.poll() is not None:
                sys.exit("FAILED: nginx did not start")
            time.sleep(0.05)

        site = Site(port, folder / "fullchain.pem")
        with ThreadPoolExecutor() as pool:
            idle_game = pool.submit(try_idle_game, site)
            try_http(site)
            try_client(site, programs, folder)
            idle_game.result()


if __name__ == "__main__":
    main()
