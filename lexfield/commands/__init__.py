"""The command line: parse, call the API, print."""

import atexit
import gc
import io
import sys

from lexfield.commands.parsing import command_line


def main() -> None:
    # Imports and WordNet make millions of objects that last. Spare the collector scanning them, now and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Output is UTF-8 wherever it goes, whatever the locale says.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command_line()(prog_name="lexfield")
