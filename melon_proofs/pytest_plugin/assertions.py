"""A failed `assert prove(...)` or `assert agrees(...)` shows its step, as the command line would."""

from typing import Any

import pytest

from melon_proofs.results import ChainResult


def explain_failure(error: pytest.ExceptionInfo[BaseException], report: Any) -> None:
    if not isinstance(error.value, AssertionError) or not hasattr(report.longrepr, "addsection"):
        return
    # pytest keeps each part of an assertion in a local variable.
    values = error.traceback[-1].locals.values()
    for result in {id(value): value for value in values if type(value) is ChainResult and not value}.values():
        from melon_proofs.report.terminal import chain_text

        report.longrepr.addsection("melon", str(chain_text(result)))
