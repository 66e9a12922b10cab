"""The small data tables of Zhou Zhihua's *Machine Learning* (2016), which ship in `data/`."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Row: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Dataset:
    """A cell is an int, an exact Fraction for a decimal, the book's Chinese word, or None where it is missing."""

    rows: tuple[Row, ...]

    def row(self, id: int) -> Row:
        return {row["id"]: row for row in self.rows}[id]

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]

    def floats(self, *names: str) -> NDArray[np.float64]:
        """A row for each sample, a column for each name."""
        return np.array([[row[name] for name in names] for row in self.rows], dtype=np.float64)


@cache
def dataset(name: str) -> Dataset:
    """The table in `data/<name>.csv`."""
    header, *lines = csv.reader((files("melon_proofs.book") / "data" / f"{name}.csv").read_text("utf-8").splitlines())
    rows = (MappingProxyType(dict(zip(header, map(_cell, line), strict=True))) for line in lines)
    return Dataset(tuple(rows))


def _cell(text: str) -> int | Fraction | str | None:
    if re.fullmatch(r"-?[0-9]+", text):
        return int(text)
    return Fraction(text) if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) else text or None
