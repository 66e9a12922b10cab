"""Claims and notes as pytest tests.

pytest loads this in every run, whatever its version. So it imports the engine only when that is used, and wraps hooks
in the way that every pluggy knows.
"""

from __future__ import annotations

import sys
from collections.abc import Generator
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("melon", "formulas as tests (Melon Proofs)")
    group.addoption("--melon-book", action="store_true", help="Run the catalogue: each proof, witness and slip.")
    group.addoption("--melon-explain", action="store_true", help="Print the lesson of each claim that is run.")
    group.addoption("--melon-lang", choices=("en", "zh"), default="en", help="The language of the lessons.")
    group.addoption(
        "--melon-notes",
        action="append",
        default=[],
        metavar="PATH",
        help="Check a file or folder of notes, with each step as a test. May be repeated.",
    )


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, Any, None]:
    outcome = yield
    report = None if outcome.excinfo else outcome.get_result()
    if isinstance(collector, pytest.Session) and report is not None and report.passed:
        if collector.config.getoption("melon_book"):
            from melon_proofs.pytest_plugin.claim_tests import Book

            report.result.append(Book.from_parent(collector, name="melon-book", nodeid="melon-book"))
        if collector.config.getoption("melon_notes"):
            from melon_proofs.pytest_plugin.note_tests import Notes

            report.result.append(Notes.from_parent(collector, name="melon-notes", nodeid="melon-notes"))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """Under pytest-xdist every worker collects, so the notes are checked once, here, and handed on."""
    if node.config.getoption("melon_notes"):
        from melon_proofs.pytest_plugin.note_tests import hand_on

        hand_on(node.config, node.workerinput)


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Students' exercises have equal file names. Python would give the first student's module for the second's."""
    exercises = sys.modules.get("melon_proofs.exercises")
    if exercises and isinstance(collector, pytest.Module):
        namesake = sys.modules.get(collector.path.stem)
        if namesake and isinstance(vars(namesake).get("exercise"), exercises.Exercise):
            del sys.modules[collector.path.stem]


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[Any] | None:
    """Collects a Claim, or a list of entries from `book.loader.find`. Neither can exist until claims are imported."""
    if "melon_proofs.claims" not in sys.modules:
        return None
    first = obj[0] if type(obj) is list and obj else obj
    if not type(first).__module__.startswith("melon_proofs."):
        return None
    from melon_proofs.pytest_plugin.claim_tests import collectors_for

    return collectors_for(obj, collector) or None


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if not config.getoption("melon_explain"):
        return
    reports = [report for outcome in ("passed", "failed") for report in terminalreporter.getreports(outcome)]
    lessons = dict(report.melon_lesson for report in reports if hasattr(report, "melon_lesson"))
    for id, lesson in lessons.items():
        terminalreporter.section(id)
        terminalreporter.write_line(lesson)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    outcome = yield
    if outcome.excinfo:
        return
    report = outcome.get_result()
    # It travels on the report, so that it also comes back from the workers of pytest-xdist.
    if call.when == "call" and (lesson := getattr(item, "melon_lesson", None)):
        vars(report)["melon_lesson"] = lesson
    if call.excinfo and "melon_proofs.results" in sys.modules:
        from melon_proofs.pytest_plugin.assertions import explain_failure

        explain_failure(call.excinfo, report)
