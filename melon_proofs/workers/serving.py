"""A worker process, from the inside."""

import ctypes
import gc
import importlib
import os
import pickle
import pkgutil
import signal
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from melon_proofs.workers.counting import WorkSpent
from melon_proofs.workers.garbage import rare_collections
from melon_proofs.workers.process import Raised, Request, Returned, stop_all

_PR_SET_PDEATHSIG = 1


@rare_collections()
def serve() -> None:
    if sys.platform == "linux":  # dies with its parent even in the middle of one long call into C
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    incoming, outgoing = _take_pipes()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    while True:
        reply = _answer(requests.get())
        sys.stdout.flush()
        with suppress(OSError):  # the parent has gone, and the listener is about to exit
            pickle.dump(reply, outgoing)
            outgoing.flush()


def prepare(module: str, memory_bytes: int) -> None:
    _cap_memory(memory_bytes)
    importlib.import_module(module)
    gc.freeze()  # a large library is not worth scanning for garbage again and again


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > limit:
            with suppress(ValueError):  # macOS may refuse
                resource.setrlimit(resource.RLIMIT_AS, (limit, hard))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that work which prints or reads cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(incoming: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:  # the pipe is closed: the parent has asked us to stop, or has died
        stop_all()
        os._exit(0)


def _answer(message: bytes) -> bytes:
    try:
        request: Request = pickle.loads(message)
        function = pkgutil.resolve_name(request.function) if isinstance(request.function, str) else request.function
        _end_after(request.cpu_seconds or 0)
        return pickle.dumps(Returned(function(*request.arguments)))
    except Exception as error:
        return pickle.dumps(Raised(_portable(error)))
    except WorkSpent as error:
        return pickle.dumps(Raised(error))
    finally:
        _end_after(0)


def _end_after(cpu_seconds: float) -> None:
    """SIGPROF has no handler, so the kernel ends the process whatever it is doing. Zero stops the timer."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def _portable(error: Exception) -> Exception:
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note("".join(traceback.format_tb(error.__traceback__, limit=-20)))
    return copy
