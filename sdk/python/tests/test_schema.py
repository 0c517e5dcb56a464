"""The published schemas, through both generators as their users run them."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from harness import ROOT, Server

from boardwire import connect

SCHEMA = ROOT / "docs/protocol.schema.json"
NODE_PROGRAMS = ROOT / "web/node_modules/.bin"

USES_THE_TYPES = """
import type { Message, MoveRequest, Reason, Request } from './protocol';

export function describe(message: Message): string {
  if (message.type === 'moved') return message.turn.toFixed() + message.clocks[1].toFixed() + message.re?.toFixed();
  if (message.type === 'state') return message.board.cells.join() + message.players[0]?.name.trim();
  return message.type === 'error' ? message.code.trim() : '';
}
export const reason: Reason = 'from_a_newer_release';
export const move: MoveRequest = { type: 'move', id: 1, room: 'k3x9qm2d7t', turn: 0, move: { row: 7, col: 7 } };
// @ts-expect-error A queue needs a game.
export const queue: Request = { type: 'queue' };
"""


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def generate_models(schema: Path, kind: str, output: Path) -> set[str]:
    run(
        sys.executable,
        "-m",
        "datamodel_code_generator",
        "--input",
        schema,
        "--input-file-type",
        kind,
        "--output",
        output,
    )
    return set(re.findall(r"^class (\w+)", output.read_text(), re.MULTILINE))


@pytest.fixture(autouse=True)
def away_from_our_own_settings(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def test_typescript_types_are_complete_and_named() -> None:
    types = run(NODE_PROGRAMS / "json2ts", SCHEMA)
    names = set(re.findall(r"^export \w+ (\w+)", types, re.MULTILINE))
    assert names == {"BoardwireProtocol", *json.loads(SCHEMA.read_text())["$defs"]}
    Path("protocol.ts").write_text(types)
    Path("use.ts").write_text(USES_THE_TYPES)
    run(NODE_PROGRAMS / "tsc", "--strict", "--noEmit", "--lib", "es2020", "use.ts")


async def test_pydantic_models_are_named_and_parse_a_game_and_newer_values(server: Server) -> None:
    names = generate_models(SCHEMA, "jsonschema", Path("models.py"))
    assert names == {"BoardwireProtocol", *json.loads(SCHEMA.read_text())["$defs"]}
    models = importlib.import_module("models")

    messages: list[Any] = []
    client = connect(server.url, name="Ada")
    client.on_message(messages.append)
    async with client:
        room = await client.create("connect-four", opponent={"level": "easy"})
        async for state in room:
            if state["my_turn"] and state["legal_moves"]:
                await room.move(state["legal_moves"][0], state)
    assert {"welcome", "state", "moved", "ended"} <= {message["type"] for message in messages}

    ended = {"type": "ended", "room": room.id, "clocks": [0, 0], "forfeit_code": "new"}
    messages.append({**ended, "result": {"winner": None, "reason": "new"}})
    messages.append({"type": "error", "code": "new", "message": "Something new"})
    messages.append({"type": "offered", "room": room.id, "seat": 0, "offer": "new"})
    for message in messages:
        parsed = models.Message.model_validate_json(json.dumps(message))
        assert parsed.model_dump(mode="json", by_alias=True, exclude_unset=True) == message


def test_the_http_bodies_are_named_and_their_enums_open(server: Server) -> None:
    description = server.get("/api/openapi.json")
    Path("openapi.json").write_text(json.dumps(description))
    schemas = description["components"]["schemas"]
    assert generate_models(Path("openapi.json"), "openapi", Path("bodies.py")) == set(schemas)
    schemas |= server.get("/api/protocol.schema.json")["$defs"]
    closed = {name for name, schema in schemas.items() if "enum" in schema and not name.startswith("Known")}
    assert closed == {"Direction", "Opponents", "Rows", "Seat", "Status"}
