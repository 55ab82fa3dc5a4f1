"""Starts the example table, as a person would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start_table():
    """`start_table(*arguments)` gives the server's process, which ends with the test, or
    at `start_table.stop()`."""
    processes = []

    def start(*arguments):
        command = [sys.executable, ROOT / "docs/examples/table/server.py", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        processes.append(
            subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes)
        )
        return processes[-1]

    def stop():
        while processes:
            processes[-1].kill()
            processes.pop().communicate()

    start.stop = stop
    yield start
    stop()


@pytest.fixture
def serve(start_table):
    """`serve(*arguments)` starts a table on a free port, and gives its origin."""

    def origin(*arguments):
        process = start_table("--port", 0, *arguments)
        address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
        assert address, process.stderr.read()
        return address[0]

    return origin
