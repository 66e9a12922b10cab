"""A witness: a function that does the real thing, and how it is to be run."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar, overload

from melon_proofs.claims.authoring.words import Words

F = TypeVar("F", bound=Callable[..., Any])
Kind: TypeAlias = Literal["enumeration", "simulation", "property", "precision", "running"]

SUPPLIED = ("rng", "deep", "draw", "mp")


@dataclass(frozen=True)
class Sweep:
    usual: tuple[Any, ...]
    deep: tuple[Any, ...]
    most: float | None = None


def sweep(usual: Iterable[Any], *, deep: Iterable[Any] | None = None, most: float | None = None) -> Sweep:
    """The values that a witness is called with. A reader may ask for any up to `most`, by default the largest here."""
    values = tuple(usual)
    return Sweep(values, values if deep is None else tuple(deep), most)


@dataclass(frozen=True)
class Witness:
    kind: Kind
    function: Callable[..., Any]
    description: Words
    sweeps: Mapping[str, Sweep]
    measures: str | None
    follows: str | None
    value: str | None
    tolerance: float
    digits: int
    complete: bool | None
    value_names: set[str]  # the `value` of each decorator on this function
    recomputes: bool  # it only works the formula out another way, and so kills no mutant

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    @property
    def varies(self) -> bool:
        """Whether it picks its cases or sizes from among more."""
        return bool(self.sweeps or {"rng", "draw", "deep"} & set(self.parameters))

    @property
    def can_prove(self) -> bool:
        """A recalculation never meets the quantity in words, however many cases it goes through."""
        return self.kind == "enumeration" and not self.recomputes

    def shown(self, inputs: Mapping[str, Any], needed: Collection[str] = ()) -> dict[str, Any]:
        """A case's inputs, without the values that it holds for other statements."""
        return {name: part for name, part in inputs.items() if name in needed or name not in self.value_names}

    def is_complete(self, unless_told: bool) -> bool:
        return self.can_prove and (unless_told if self.complete is None else self.complete)


class Enlist:
    """A decorator, bare or with options, that adds a witness to a statement and returns the function unchanged."""

    def __init__(self, witnesses: list[Witness], kind: Kind) -> None:
        self._witnesses, self._kind = witnesses, kind

    @overload
    def __call__(self, function: F, /) -> F: ...

    @overload
    def __call__(
        self,
        function: None = None,
        /,
        *,
        en: str = "",
        zh: str = "",
        measures: str | None = None,
        follows: str | None = None,
        value: str | None = None,
        tolerance: float | None = None,
        digits: int = 30,
        complete: bool | None = None,
        recomputes: bool = False,
        **sweeps: Sweep | Iterable[Any],
    ) -> Callable[[F], F]: ...

    def __call__(self, function: Any = None, /, **options: Any) -> Any:
        def enlist(function: F) -> F:
            self._witnesses.append(self._witness(function, **options))
            return function

        return enlist if function is None else enlist(function)

    def _witness(
        self,
        function: Callable[..., Any],
        /,
        en: str = "",
        zh: str = "",
        measures: str | None = None,
        follows: str | None = None,
        value: str | None = None,
        tolerance: float | None = None,
        digits: int = 30,
        complete: bool | None = None,
        recomputes: bool = False,
        **sweeps: Sweep | Iterable[Any],
    ) -> Witness:
        parameters = inspect.signature(function).parameters
        for name in sweeps.keys() - parameters.keys():
            raise TypeError(f"{name} is neither an option nor a parameter of the witness {function.__name__}")
        for name, parameter in parameters.items():
            if name not in (*SUPPLIED, *sweeps) and parameter.default is parameter.empty:
                raise TypeError(f"the witness {function.__name__} takes {name}: give its values, as in {name}=range(5)")
        if tolerance is None:
            tolerance = {"running": 1e-6, "precision": 10.0**-digits}.get(self._kind, 1e-9)
        description = Words(en, zh) or Words(inspect.getdoc(function) or function.__name__.replace("_", " "))
        swept = {name: values if isinstance(values, Sweep) else sweep(values) for name, values in sweeps.items()}
        names: set[str] = vars(function).setdefault("value_names", set())
        names.update([value] if value else [])
        return Witness(
            self._kind,
            function,
            description,
            swept,
            measures,
            follows,
            value,
            tolerance,
            digits,
            complete,
            names,
            recomputes,
        )
