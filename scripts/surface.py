#!/usr/bin/env python3
"""Records what programs may rely on in a release, and checks that a build still has all of it.

    scripts/surface.py record FOLDER > tests/released/VERSION.json
    scripts/surface.py check FOLDER

FOLDER holds boardwire-server and boardwire. The surface is read from their help and from what the server serves.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RELEASED = Path(__file__).resolve().parent.parent / "tests" / "released"
# Help does not list these.
ALIASES = ["analyse", "tournaments", "export --game=gomoku", "replay --game=gomoku", "analyze --game=gomoku"]
# The OpenAPI description does not list these.
UNDESCRIBED_ROUTES = ["/api/openapi.json", "/api/protocol.schema.json"]
# Its short and long forms, its value, and its description, which may be on the lines below.
FLAG = re.compile(r"^ {2,6}(-\w, )?(--[\w-]+)( <\S+>)?(.*(?:\n {8}.*)*)", re.MULTILINE)
# Of a request's field or parameter. It is the one fact that a build may lose, and must not gain.
REQUIRED = "required"

Schema = dict[str, Any]
# A part of the surface, such as a field, and one thing that is true of it, such as a value that it takes.
Fact = tuple[str, str]
Surface = dict[str, set[str]]


def help_of(command: list[str]) -> str:
    """Empty if the command is refused."""
    return subprocess.run([*command, "-h"], env={"COLUMNS": "1000"}, capture_output=True, text=True, check=False).stdout


def command_facts(program: Path, words: list[str]) -> Iterator[Fact]:
    text, name = help_of([str(program), *words]), " ".join([program.name, *words])
    yield name, "command"
    for short, flag, value, rest in FLAG.findall(text):
        facts = ["takes a value" if value else "switch", short.strip(", "), *re.findall(r"\[env: (\w+)", rest)]
        for choices in re.findall(r"\[possible values: (.*?)\]", rest):
            facts += choices.split(", ")
        yield from ((f"{name} {flag}", fact) for fact in facts if fact)
    for section in re.findall(r"^Commands:\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL):
        for word in re.findall(r"^  (?!help\b)([\w-]+)", section, re.MULTILINE):
            yield from command_facts(program, [*words, word])


def variable_facts(server: Path) -> Iterator[Fact]:
    """Each of the server's flags should also be a variable. It warns of those that are not."""
    flags = [flag.removeprefix("--") for _, flag, _, _ in FLAG.findall(help_of([str(server)]))]
    blank = {"BOARDWIRE_" + flag.upper().replace("-", "_"): "" for flag in flags}
    with tempfile.TemporaryDirectory() as folder:
        command = [server, "admin", "list"]
        log = subprocess.run(command, env=blank, cwd=folder, capture_output=True, text=True, check=False).stderr
    if "BOARDWIRE_HELP is not a setting" not in log:
        sys.exit(f"the server no longer warns of unknown variables in the same words:\n{log}")
    yield from ((variable, "variable") for variable in blank if f"{variable} is not a setting" not in log)


def resolve(document: Schema, schema: Schema) -> Schema:
    target = document
    for step in schema["$ref"].split("/")[1:]:
        target = target[step]
    return target


def tag_of(document: Schema, variant: Schema) -> str | None:
    """The `type` of a request or a message."""
    parts = [resolve(document, variant)] if "$ref" in variant else variant.get("allOf", [])
    own = variant.get("properties", {}).get("type", {}).get("const")
    return own or next(filter(None, (tag_of(document, part) for part in parts)), None)


def schema_facts(document: Schema, schema: Schema, path: str, is_request: bool) -> Iterator[Fact]:
    """Fields are named by their path and not by their type, whose name no program depends on."""
    if "$ref" in schema:
        yield from schema_facts(document, resolve(document, schema), path, is_request)
    kinds = schema.get("type", [])
    yield from ((path, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds))
    values = schema.get("enum", [schema["const"]] if "const" in schema else [])
    yield from ((path, f"={value}") for value in values)
    for name, field in schema.get("properties", {}).items():
        # A program may leave out what was optional, and count on what was always sent.
        if name in schema.get("required", []):
            yield f"{path}.{name}", REQUIRED if is_request else "always"
        elif is_request:
            yield f"{path}.{name}", "optional"
        yield from schema_facts(document, field, f"{path}.{name}", is_request)
    if "items" in schema:
        yield from schema_facts(document, schema["items"], f"{path}[]", is_request)
    choices = [it for it in schema.get("oneOf", []) + schema.get("anyOf", []) if it.get("type") != "null"]
    for variant in schema.get("oneOf", []) + schema.get("anyOf", []) + schema.get("allOf", []):
        tag = tag_of(document, variant) if "oneOf" in schema else None
        facts = list(schema_facts(document, variant, f"{path} {tag}" if tag else path, is_request))
        if tag:
            # Every request has `id` and every message `re`, so those are recorded without the type too.
            shared = {f"{path} {tag}{field}": path + field for field in ("", ".id", ".re")}
            yield from ((shared[part], fact) for part, fact in facts if part in shared)
        # What one kind of clock needs is not required of a program that sends another.
        yield from ((part, "field" if fact == REQUIRED and not tag and choices[1:] else fact) for part, fact in facts)


def route_facts(api: Schema) -> Iterator[Fact]:
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {re.sub(r'{[a-z_]+}', '*', path)}"
            yield route, "route"
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "query":
                    yield f"{route}?{parameter['name']}", "parameter"
                    if parameter.get("required"):
                        yield f"{route}?{parameter['name']}", REQUIRED
            answers = {status: answer for status, answer in operation["responses"].items() if status != "default"}
            for label, body in {"body": operation.get("requestBody", {}), **answers}.items():
                if body:
                    yield route, label
                for media, content in body.get("content", {}).items():
                    yield f"{route} {label}", media
                    yield from schema_facts(api, content["schema"], f"{route} {label}", label == "body")
    yield from schema_facts(api, api["components"]["schemas"]["Refusal"], "HTTP error", False)


def served_facts(url: str) -> Iterator[Fact]:
    def get(path: str) -> str:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + path, timeout=60).read().decode()

    api, protocol = (json.loads(get(path)) for path in UNDESCRIBED_ROUTES)
    yield from ((f"GET {path}", "route") for path in UNDESCRIBED_ROUTES)
    yield from route_facts(api)
    yield from schema_facts(protocol, protocol["$defs"]["Request"], "request", True)
    yield from schema_facts(protocol, protocol["$defs"]["Message"], "message", False)
    yield from (("games", game["game"]) for game in json.loads(get("/api/games"))["games"])
    yield from re.findall(r"^# TYPE (\w+) (\w+)", get("/metrics"), re.MULTILINE)


def read_surface(folder: Path) -> Surface:
    server, client = folder / "boardwire-server", folder / "boardwire"
    facts = [*command_facts(server, []), *command_facts(client, []), *variable_facts(server)]
    facts += [(f"boardwire {alias}", "alias") for alias in ALIASES if help_of([str(client), *alias.split()])]
    command = [server, "--listen", "127.0.0.1:0", "--log-level", "error"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(command, env={}, cwd=scratch, stdout=subprocess.PIPE, text=True) as running,
    ):
        try:
            facts += served_facts(running.stdout.readline().removeprefix("listening on ").strip())
        finally:
            running.kill()
    surface: Surface = defaultdict(set)
    for part, fact in facts:
        surface[part].add(fact)
    return surface


def record(surface: Surface) -> None:
    lines = (f"{json.dumps(part)}: {json.dumps(sorted(surface[part]))}" for part in sorted(surface))
    print("{\n" + ",\n".join(lines) + "\n}")


def losses(released: dict[str, list[str]], surface: Surface) -> Iterator[str]:
    for part, facts in released.items():
        if part not in surface:
            yield f"{part} is gone"
        elif lost := set(facts) - surface[part] - {REQUIRED}:
            yield f"{part} has lost: {', '.join(sorted(lost))}"
    for part in surface.keys() - released.keys():
        if REQUIRED in surface[part] and re.sub(r"[.?]\w+$", "", part) in released:
            yield f"{part} is new and required"


def check(surface: Surface) -> None:
    releases = {file.stem: json.loads(file.read_text()) for file in sorted(RELEASED.glob("*.json"))}
    if not releases:
        sys.exit(f"there is no release in {RELEASED}")
    if lost := [f"{version}: {loss}" for version, released in releases.items() for loss in losses(released, surface)]:
        sys.exit("\n".join(lost))
    print(f"The programs keep the surface of {', '.join(releases)}.", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["record", "check"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    {"record": record, "check": check}[arguments.action](read_surface(arguments.folder.resolve()))
