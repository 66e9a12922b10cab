"""However the parent ends, no worker is left."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")

WORK = """
import math, os, sys
from melon_proofs.workers import call_limited

def announce():
    with open(os.path.join(os.environ["STARTED"], str(os.getpid())), "w"):
        pass

def job(_):
    announce()
    call_limited("endless_work:solver", seconds=600)

def solver():
    announce()
    pow(9, 9**9)  # one long call into C
"""
SCRIPT = """
import sys
from endless_work import job
from melon_proofs.workers import run_each
try:
    list(run_each(job, range(4), jobs=2))
except KeyboardInterrupt:
    sys.exit(130)
"""


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_jobs_and_their_solvers_end_with_the_parent(tmp_path, ending):
    (tmp_path / "endless_work.py").write_text(WORK)
    (tmp_path / "script.py").write_text(SCRIPT)
    started = tmp_path / "started"
    started.mkdir()
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        env=os.environ | {"STARTED": str(started)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as parent:
        try:
            assert eventually(lambda: len(os.listdir(started)) == 4)
            parent.send_signal(getattr(signal, ending))
            _, errors = parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert errors == b""
    assert eventually(lambda: not any(map(running, os.listdir(started))))
