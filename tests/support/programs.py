"""Finding the outside programs that some tests need."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require(names, package, also_in=()):
    """The path of the first of these programs to be found. With none, skip, or in CI fail."""
    folders = [os.environ.get("PATH", ""), "/usr/sbin", *map(str, also_in)]
    for name in names.split():
        if found := shutil.which(name, path=os.pathsep.join(folders)):
            return found
    return missing(names.split()[0], f"apt install {package}")


def missing(program, command):
    """Skip the test, or in CI fail it, and say how to get the program."""
    reason = f"{program} is missing. Get it with: {command}"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
