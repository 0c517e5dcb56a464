"""Runs a Python bot, speaking as ipc.rs describes. It is already confined, and is no part of the defence."""

import _signal
import builtins
import io
import json
import os
import sys

FILE = "bot.py"
MESSAGE_CHARS = 1000
TRACEBACK_FRAMES = 10
NO_MOVE = "there is no function named move: write def move(state):"
NO_RETURN = 'move returned nothing: return one of state["legal_moves"]'
NOT_STANDARD = "a bot is one file, and can import only the standard library"
NO_LIBRARY = "that module needs a system library, which a bot cannot load"
NO_THREADS = "a bot has one thread: check time.process_time(), or use signal.setitimer"
NO_CALL = "the sandbox refused that: a bot cannot use files, the network, an event loop or other processes, or change its limits"
# An error's class, words in its message, and the hint for it.
HINTS = [
    (ModuleNotFoundError, "", NOT_STANDARD),
    (ImportError, "shared object", NO_LIBRARY),
    (RuntimeError, "new thread", NO_THREADS),
    (PermissionError, "", NO_CALL),
    (FileNotFoundError, "", "a bot is one file, and has no others"),
    (EOFError, "", "a bot has no input but the state that move is given"),
    (SystemExit, "", "a bot must return from move, not exit"),
]
# Each of setitimer's timers, and its signal.
ALARMS = {
    _signal.ITIMER_REAL: _signal.SIGALRM,
    _signal.ITIMER_VIRTUAL: _signal.SIGVTALRM,
    _signal.ITIMER_PROF: _signal.SIGPROF,
}

# The pipes move out of the bot's way. Each dup takes the lowest free descriptor.
questions = os.fdopen(os.dup(0), "rb")
reports = os.dup(1)
os.close(1)
os.dup(2)
sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BytesIO())
sys.stdout.reconfigure(errors="backslashreplace")
sys.argv = [FILE]
# The site module, which is not loaded, would add these.
builtins.exit = builtins.quit = sys.exit
# The real call would tell the machine's name, so it is refused, but uuid and platform need an answer.
os.uname = lambda: os.uname_result(("Linux", "localhost", "", "", ""))


def report(value):
    os.write(reports, json.dumps(value).encode() + b"\n")


def shorten(text):
    return text[:MESSAGE_CHARS].encode(errors="replace").decode()


def fail(kind, message, line=None):
    report({"fault": {"kind": kind, "message": shorten(message), "line": line}})
    os._exit(1)


def explain(error, source):
    frames, step = [], error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE and step.tb_lineno:
            frames.append((step.tb_lineno, step.tb_frame.f_code.co_name))
        step = step.tb_next
    line = frames[-1][0] if frames else None
    if isinstance(error, MemoryError):
        fail("memory", "", line)
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == FILE:
        fail("syntax", f"{name}: {error.msg}", error.lineno)
    lines = source.split("\n")
    for number, function in frames[-TRACEBACK_FRAMES:]:
        text = "".join(lines[number - 1 : number]).strip()[:100]
        print(f"line {number}, in {function}: {text}", file=sys.__stderr__)
    message = f"{name}: {error}".rstrip(": ")
    for kind, words, hint in HINTS:
        if isinstance(error, kind) and words in message:
            fail("error", f"{message} ({hint})", line)
    fail("error", message, line)


def ring_unhandled(*_):
    raise TimeoutError("an alarm rang, and signal.signal had set no handler for it")


def stop_the_alarm():
    """One that is left running would ring in the bot's next turn."""
    for timer in ALARMS:
        _signal.setitimer(timer, 0)


def play(source):
    # Not __main__, so that a file can also have a loop for running on its own.
    bot = sys.modules["bot"] = type(sys)("bot")
    bot.__file__ = FILE
    for number in ALARMS.values():
        _signal.signal(number, ring_unhandled)
    exec(compile(source, FILE, "exec"), vars(bot))  # noqa: S102
    move = getattr(bot, "move", None)
    if not callable(move):
        fail("syntax", NO_MOVE)
    stop_the_alarm()
    report("loaded")
    for line in questions:
        answer = move(json.loads(line))
        stop_the_alarm()
        if answer is None:
            fail("answer", NO_RETURN)
        try:
            text = json.dumps(answer)
        except (TypeError, ValueError):
            text = repr(answer)
        report({"answer": shorten(text)})


def main():
    report("confined")
    source = questions.read(int(questions.readline())).decode()
    # Given back when the bot fails, so that there is memory to say why.
    reserve = bytes(2 << 20)
    try:
        play(source)
    except BaseException as error:  # noqa: BLE001
        del reserve
        stop_the_alarm()
        explain(error, source)


main()
