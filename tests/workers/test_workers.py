import math
import os
import pkgutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

import melon_proofs
from melon_proofs.workers import Stopped, call_limited, run_each, unanswered_calls
from melon_proofs.workers.counting import at_most


def slow_first(number):
    time.sleep(0.2 if number == 0 else 0)
    return number, os.getpid()


def dies_at(fatal, number):
    if number == fatal:
        os._exit(9)
    return number


def talks(number):
    print("noise")
    os.write(1, b"more noise")
    return number


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def raises_unpicklable(_):
    raise Unpicklable("this", "that")


def test_results_come_in_order_from_several_processes():
    numbers, processes = zip(*run_each(slow_first, iter(range(6)), jobs=2), strict=True)
    assert numbers == tuple(range(6))
    assert len(set(processes) - {os.getpid()}) == 2


@pytest.mark.parametrize(("items", "jobs"), [([1, 2], 1), ([1], 4)])
def test_one_job_or_one_item_runs_in_this_process(items, jobs):
    assert {process for _, process in run_each(slow_first, items, jobs)} == {os.getpid()}


def test_no_items_give_no_results():
    assert list(run_each(abs, [], jobs=2)) == []


def test_a_job_that_dies_loses_only_its_item():
    results = run_each(partial(dies_at, 1), range(4), jobs=2, lost=lambda item, reason: f"{item}: {reason}")
    assert list(results) == [0, "1: its process died (exit status 9)", 2, 3]


def test_an_error_is_raised_in_its_turn():
    results = run_each(math.sqrt, [4, -1, 9], jobs=2)
    assert next(results) == 2
    with pytest.raises(ValueError, match="domain|nonnegative"):
        next(results)


def test_an_error_that_cannot_be_pickled_keeps_its_message():
    with pytest.raises(RuntimeError, match="Unpicklable: this and that"):
        list(run_each(raises_unpicklable, [1, 2], jobs=2))


def test_printing_disturbs_neither_the_results_nor_standard_output(capfd):
    assert list(run_each(talks, [1, 2], jobs=2)) == [1, 2]
    assert capfd.readouterr().out == ""


def test_a_worker_is_kept_for_the_next_call():
    assert call_limited("os:getpid", seconds=5) == call_limited("os:getpid", seconds=5) != os.getpid()


@pytest.mark.parametrize(
    ("function", "argument", "reason"),
    [
        ("math:factorial", 10**9, "ran out of time"),
        ("time:sleep", 1000, "ran out of time"),
        ("os:_exit", 3, r"died \(exit status 3\)"),
        ("math:sqrt", -1, "failed .ValueError"),
        ("no_such_module:function", 0, "could not start"),
    ],
)
def test_a_call_that_gives_no_answer_says_why_and_the_next_one_works(function, argument, reason):
    with pytest.raises(Stopped, match=reason):
        call_limited(function, argument, seconds=0.1)
    assert call_limited("math:factorial", 5, seconds=5) == 120


@pytest.mark.skipif(os.name == "nt" or os.uname().sysname != "Linux", reason="only Linux enforces the cap")
def test_memory_is_capped():
    with pytest.raises(Stopped, match="ran out of memory"):
        call_limited("builtins:bytearray", 2 * 10**9, seconds=5)


def test_the_limit_counts_cpu_time_and_not_waiting():
    assert call_limited("time:sleep", 0.7, seconds=0.5) is None


def test_threads_get_their_own_answers_and_workers_outlive_them():
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda n: call_limited("operator:mul", n, n, seconds=5), range(20)))
    assert answers == [n * n for n in range(20)]
    assert call_limited("operator:mul", 2, 3, seconds=5) == 6


def test_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("pickle", "queue", "colorsys"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    assert call_limited("colorsys:rgb_to_hsv", 0, 0, 0, seconds=5) == (0, 0, 0)
    assert not (tmp_path / "imported").exists()


def test_an_item_that_takes_too_long_is_stopped_and_the_rest_go_on():
    results = run_each(time.sleep, [1000, 0], jobs=1, lost=lambda item, reason: reason.code.label, seconds=3)
    assert list(results) == ["process-stopped", None]


def test_only_calls_without_an_answer_are_counted():
    before = unanswered_calls()
    call_limited("os:getpid", seconds=5)
    assert unanswered_calls() == before
    with pytest.raises(Stopped):
        call_limited("os:_exit", 3, seconds=5)
    assert unanswered_calls() == before + 1


def counts_to(number):
    count = 0
    with at_most(1000, lambda: count):
        while count < number:
            with suppress(Exception):
                count += 1
    return os.getpid()


def test_spent_work_is_an_answer_however_soon_it_is_noticed_and_its_worker_is_replaced():
    function, before = f"{__name__}:counts_to", unanswered_calls()
    first = call_limited(function, 1000, seconds=5)
    for number in (1001, math.inf):
        with pytest.raises(Stopped, match="limit of work"):
            call_limited(function, number, seconds=5)
    assert unanswered_calls() == before
    assert call_limited(function, 1, seconds=5) != first


def waits_or_helps(folder, item):
    """The item waits for its first help. The second would never end."""
    if item == "item":
        while not (folder / "help").exists():
            time.sleep(0.01)
    else:
        (folder / item).touch()
        time.sleep(0 if item == "help" else 1000)
    return item


def test_an_idle_process_helps_and_is_stopped_when_the_items_are_done(tmp_path):
    results = run_each(partial(waits_or_helps, tmp_path), ["item"], jobs=2, helping=lambda item: ["help", "more"])
    assert list(results) == ["item"]


@pytest.mark.parametrize("in_checkout", [True, False])
def test_a_worker_imports_its_parents_copy_of_the_package(tmp_path, monkeypatch, in_checkout):
    (tmp_path / "melon_proofs").mkdir()
    (tmp_path / "melon_proofs" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    if in_checkout:
        monkeypatch.chdir(Path(melon_proofs.__file__).parents[1])
    found = run_each(pkgutil.resolve_name, ["melon_proofs:__file__"], jobs=1, lost=lambda *_: None, seconds=60)
    assert list(found) == [melon_proofs.__file__]
