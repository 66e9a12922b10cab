"""Results go to standard output; progress and complaints to standard error."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import NoReturn, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from melon_proofs.report.math_text import inert

WRONG_USAGE = 2
_SECONDS_BETWEEN_LINES = 5

Item = TypeVar("Item")


def show(text: Text | str = "") -> None:
    """Never read as markup, and never wrapped."""
    Console(soft_wrap=True).print(Text(text) if isinstance(text, str) else text)


def show_json(document: Mapping[str, object]) -> None:
    print(json.dumps(document, indent=2))


def complain(message: str) -> None:
    print(f"melon: {inert(message)}", file=sys.stderr)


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
            print(f"{self._description} {done}" + (f"/{total}" if total else ""), file=sys.stderr)


def tracked(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """The items, with progress shown while each is awaited. The caller may print between them."""
    with Progress(description, total) as progress:
        for done, item in enumerate(items, 1):
            progress.update(done, total)
            progress.set_visible(False)
            yield item
            progress.set_visible(True)
