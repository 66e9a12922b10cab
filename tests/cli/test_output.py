import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")
COMMANDS = [["prove", "1 + 1 = 2"], ["prove", "1 + 1 = 2", "--format", "json"]]


def melon(arguments, stdout):
    command = [sys.executable, "-m", "melon_proofs", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_closed_pipe_is_no_refutation(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = melon(arguments, writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_full_disk_is_named(arguments):
    with open("/dev/full", "w") as full:
        done = melon(arguments, full)
    assert (done.returncode, done.stderr) == (74, "melon: cannot write the output: No space left on device\n")
