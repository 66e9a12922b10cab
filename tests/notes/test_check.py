import pytest

from melon_proofs import StepResult, check
from melon_proofs.judge import Options
from melon_proofs.notes import check as checking
from melon_proofs.notes.cache import Cache
from melon_proofs.notes.settings import Settings
from melon_proofs.notes.sources.files import read_notes

NOTE = r"""Let $f(x) = x^2$. Then $$f(a + b) = a^2 + 2ab + b^2$$

Expanding, $$(u + 1)^2 = u^2 + 2u - 1$$

# 损失

$$L = \sum_{i=1}^n g(x_j)$$ and $\frac{1}{2} + \frac{1}{3} = \frac{5}{6}$, but $x + ( = 2$.
"""


@pytest.fixture
def worked_out(monkeypatch):
    """What the cache is given to keep."""
    kept, put = [], Cache.put
    monkeypatch.setattr(Cache, "put", lambda self, key, value: (kept.append(value), put(self, key, value)))
    return kept


def test_a_cached_run_gives_what_a_cold_one_does(write, tmp_path, monkeypatch):
    write("a.md", NOTE), write("b.md", "$2 + 2 = 5$"), write("c.md", "Words."), write("d.ipynb", "{")
    cold = check(tmp_path, cache=False, jobs=1)
    assert check(tmp_path, jobs=2) == cold
    monkeypatch.delattr(checking, "review")
    assert check(tmp_path) == cold


def test_an_edit_costs_only_the_steps_that_it_touches(write, worked_out):
    check(write("a.md", NOTE))
    worked_out.clear()
    note = write("a.md", "A new first line.\n\n" + NOTE.replace("2u - 1", "2u + 1"))
    edited = check(note)
    *steps, whole_note = worked_out
    assert [step.left for (step,) in steps if isinstance(step, StepResult)] == ["(u + 1)^2"]
    assert len(steps) <= 3 and whole_note == list(edited.steps)
    assert edited == check(note, cache=False)


def test_a_changed_definition_reaches_the_steps_that_use_it(write):
    assert check(write("a.md", NOTE)).steps[1].verdict == "proved"
    assert not check(write("a.md", NOTE.replace("= x^2", "= x^3"))).steps[1].verdict.holds


def test_without_the_cache_nothing_is_written(write, own_cache):
    assert check(write("a.md", "$1 + 1 = 2$"), cache=False)
    assert not own_cache.exists()


def test_a_cached_step_points_into_the_formula_that_it_now_stands_in(write):
    chain = r"y = 2x = x + \sin"
    check(write("a.md", f"$${chain}$$"))
    note = write("a.md", f"$$z + 1 = {chain}$$")
    cached = check(note)
    assert cached.steps[-1].formula == f"z + 1 = {chain}"
    assert cached == check(note, cache=False)


LONG = "\n\n".join(f"$$y_{{{n}}} = (x + {n})^2 = x^2 + {2 * n + (n == 45)}x + {n * n}$$" for n in range(1, 51))


def test_what_is_rehearsed_of_a_long_note_is_not_worked_out_again(write, own_cache, worked_out):
    (note,) = read_notes([path := write("a.md", LONG)])
    (rehearsal,) = checking._rehearsals(checking._Job(note, Settings(), options := Options(prove=False), own_cache))
    checking._do(rehearsal)
    worked_out.clear()
    result = check(path, options=options, jobs=1)
    judged = {step.left for (step,) in worked_out[:-1] if isinstance(step, StepResult)}
    assert "(x + 40)^2" in judged and "(x + 41)^2" not in judged
    assert [step.left for step in result.refuted] == ["(x + 45)^2"]
    assert result == check(path, options=options, jobs=2, cache=False)
