"""Results go to standard output; progress and complaints to standard error."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from melon_proofs.report.math_text import inert

WRONG_USAGE = 2
CANNOT_WRITE = 74  # EX_IOERR
CLOSED_PIPE = 141  # as if by SIGPIPE
_SECONDS_BETWEEN_LINES = 5

Item = TypeVar("Item")


def show(text: Text | str = "") -> None:
    """Never read as markup, and never wrapped."""
    console = Console(soft_wrap=True)
    with _writing(), console.capture() as rendered:  # left to itself, Rich exits 1 on a closed pipe
        console.print(Text(text) if isinstance(text, str) else text)
    write(rendered.get())


def show_json(document: Mapping[str, object]) -> None:
    write(json.dumps(document, indent=2) + "\n")


def write(text: str) -> None:
    with _writing():
        sys.stdout.write(text)
        sys.stdout.flush()


@contextmanager
def _writing() -> Iterator[None]:
    """Output that cannot be written ends the command, with a status that is no verdict."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(CLOSED_PIPE) from None
        fail(f"cannot write the output: {error.strerror}", CANNOT_WRITE)


def complain(message: str) -> None:
    _log(f"melon: {inert(message)}")


def _log(line: str) -> None:
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say it, and the status still tells
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def fail(message: str, status: int = WRONG_USAGE) -> NoReturn:
    complain(message)
    raise typer.Exit(status)


class Progress:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self, description: str, total: int | None = None) -> None:
        from rich import progress

        self._description = inert(description)
        self._last_line = time.monotonic()
        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task(self._description, total=total)
        self._live = self._bar.console.is_interactive

    def __enter__(self) -> Progress:
        self.set_visible(True)
        return self

    def __exit__(self, *_: object) -> None:
        self.set_visible(False)

    def set_visible(self, visible: bool) -> None:
        if self._live:
            (self._bar.start if visible else self._bar.stop)()

    def update(self, done: int, total: int | None = None) -> None:
        self._bar.update(self._task, completed=done, total=total)
        if not self._live and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            _log(f"{self._description} {done}" + (f"/{total}" if total else ""))


def tracked(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """The items, with progress shown while each is awaited. The caller may print between them."""
    with Progress(description, total) as progress:
        for done, item in enumerate(items, 1):
            progress.update(done, total)
            progress.set_visible(False)
            yield item
            progress.set_visible(True)
