"""Prints where this interpreter and its libraries are. It runs unconfined, and sees no bot."""

import contextlib
import json
import os
import sys

# Each of these may load a shared library, which a bot can then load too.
for name in ["binascii", "bz2", "decimal", "hashlib", "lzma", "random", "uuid", "zlib"]:
    with contextlib.suppress(ImportError):
        __import__(name)

with open("/proc/self/maps") as maps:
    mappings = [line.rstrip("\n").split(None, 5) for line in maps]
code = {each[5] for each in mappings if len(each) == 6 and "x" in each[1]}

paths = {
    "executable": os.path.realpath(sys.executable),
    "libraries": sorted(filter(os.path.isfile, code)),
    "folders": list(filter(os.path.isdir, sys.path)),
}
print(json.dumps(paths))
