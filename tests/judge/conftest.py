import pytest

from melon_proofs.judge import problems


@pytest.fixture(autouse=True)
def fresh_looks():
    """Some tests replace the evaluator, so none may see what it found in another."""
    problems._first_look.cache_clear()
    yield
    problems._first_look.cache_clear()
