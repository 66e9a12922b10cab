"""The formulas of machine-learning notes as executable tests.

Each public name is imported when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from melon_proofs.agreement import agrees as agrees
    from melon_proofs.claims import *  # noqa: F403
    from melon_proofs.derivation import derive as derive
    from melon_proofs.judge import prove as prove
    from melon_proofs.notes.check import CheckResult as CheckResult
    from melon_proofs.notes.check import check as check
    from melon_proofs.notes.settings import SettingsError as SettingsError
    from melon_proofs.results import *  # noqa: F403

_PUBLIC = {
    "judge": ("prove",),
    "derivation": ("derive",),
    "agreement": ("agrees",),
    "notes.check": ("check", "CheckResult"),
    "notes.settings": ("SettingsError",),
    "results": ("ChainResult", "Counterexample", "Derivation", "StepResult", "Verdict"),
    "claims": (
        *("Claim", "step", "derived", "definition", "in_prose", "slip", "Source", "erratum", "Words"),
        *("Case", "Cases", "Draw", "Draws", "printed", "sweep", "Canvas"),
    ),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
