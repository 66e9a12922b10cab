"""Results as plain JSON data, and back. Unlike a pickle, it can only build our own dataclasses and enums."""

from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any

_OURS = "melon_proofs."
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, frozenset)}


def packed(value: Any) -> Any:
    """Anything but a number, a string, a truth value or None becomes a list that starts with its kind."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind in _COLLECTIONS.values():
        return [kind.__name__, *map(packed, value)]
    if kind is dict:
        return ["dict", *map(packed, value.items())]
    if kind is Fraction:
        return ["Fraction", value.numerator, value.denominator]
    name = f"{kind.__module__}:{kind.__qualname__}"
    if isinstance(value, Enum):
        return [name, value.name]
    if isinstance(value, str):
        return [name, str(value)]
    parts = (
        value._asdict() if not is_dataclass(value) else {own.name: getattr(value, own.name) for own in fields(value)}
    )
    return [name, {field: packed(part) for field, part in parts.items()}]


def unpacked(data: Any) -> Any:
    """Raises ValueError, or another error, for data that `packed` did not give."""
    if type(data) is not list:
        return data
    name, *parts = data
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](map(unpacked, parts))
    if name == "dict":
        return dict(map(unpacked, parts))
    if name == "Fraction":
        return Fraction(*parts)
    kind = _class_named(name)
    if issubclass(kind, str) and not issubclass(kind, Enum):
        return kind(parts[0])
    return kind[parts[0]] if issubclass(kind, Enum) else kind(**{field: unpacked(x) for field, x in parts[0].items()})


@cache
def _class_named(name: str) -> Any:
    module, _, own = name.partition(":")
    kind = vars(import_module(module)).get(own) if module.startswith(_OURS) and "__" not in module else None
    if (
        not isinstance(kind, type)
        or kind.__module__ != module
        or not (is_dataclass(kind) or issubclass(kind, Enum | tuple | str))
    ):
        raise ValueError(f"{name} is no data of ours")
    return kind
