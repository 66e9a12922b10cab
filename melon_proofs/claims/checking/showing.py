"""The values that witnesses give, as LaTeX and as prose."""

import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import mpmath
import numpy as np

from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.checking.values import is_precise, plain
from melon_proofs.formula.problem import Setting
from melon_proofs.latex.vocabulary import GREEK
from melon_proofs.numeric.display import value_latex

_MOST_ITEMS = 40
_INDICES = re.compile(r"[_^]\{[#,() ]+\}")
_SET = re.compile(r"\\mathbb\{I\}_\{(.+)\}\(#\)")
_SYMBOL = re.compile(r"([A-Za-z]+)(?:_(hat|bar|tilde|star))?(?:_?([0-9]+))?_?")
_ESCAPES = {"\\": "∖", "^": "ˆ", "~": "˜", "$": "＄", "_": " ", "{": "(", "}": ")", "%": "％", "#": "＃", "&": "＆"}


def shown(value: Any, digits: int = 6) -> str:
    match value := plain(value):
        case bool():
            return text_latex("true" if value else "false")
        case int() | Fraction():
            return value_latex(Fraction(value))
        case float():
            return _decimal(f"{value:.{min(digits, 17)}g}") if math.isfinite(value) else _not_finite(value)
        case Printed(text):
            return _decimal(text).replace("%", r"\%")
        case frozenset():
            items = [shown(item, digits) for item in in_order(value)]
            return rf"\{{{_listed(items)}\}}" if items else r"\emptyset"
        case tuple():
            return f"({_listed([shown(item, digits) for item in value[: _MOST_ITEMS + 1]])})"
        case Mapping() if "≈" in value and value.keys() <= {"=", "≈"}:
            return _with_decimals(value.get("="), value["≈"], digits)
        case Mapping():
            return _listed([rf"{shown(key)}\colon {shown(item, digits)}" for key, item in value.items()], r";\ ")
        case _ if is_precise(value):
            return _decimal(mpmath.nstr(value, digits)) if mpmath.isfinite(value) else _not_finite(float(value))
        case _:
            return text_latex(getattr(value, "__name__", None) or str(value))


def _with_decimals(exact: Any, rounded: Any, digits: int) -> str:
    """A value under the keys = and ≈ reads as 7/23 ≈ 0.304, entry by entry."""
    if isinstance(rounded, tuple):
        partners = exact if isinstance(exact, tuple) and len(exact) == len(rounded) else [None] * len(rounded)
        return _listed([_with_decimals(*pair, digits) for pair in zip(partners, rounded, strict=True)], r";\ ")
    decimal = shown(float(rounded) if isinstance(rounded, Fraction) else rounded, digits)
    return decimal if exact is None else rf"{shown(exact, digits)} \approx {decimal}"


def matrix_latex(value: Any, digits: int = 6) -> str:
    """Like `shown`, for a value that is known to be a number, a vector or a matrix."""
    rows = plain(value)
    if not isinstance(rows, tuple) or not rows or not all(isinstance(row, tuple) and row for row in rows):
        return shown(rows, digits)
    if all(len(row) == 1 for row in rows):
        return shown([row[0] for row in rows], digits)
    if any(isinstance(row[0], tuple) or len(row) != len(rows[0]) for row in rows) or len(rows) * len(rows[0]) > 100:
        return shown(rows, digits)
    body = r" \\ ".join(" & ".join(shown(entry, digits) for entry in row) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def inputs_latex(inputs: Mapping[str, Any], setting: Setting) -> dict[str, str]:
    """The inputs under the names that the formula gives them."""
    templates = {unknown.keyword: name for name, unknown in reversed(list(setting.unknowns.items()))}
    return dict(
        _input_latex(templates[keyword], value) if keyword in templates else (name_latex(keyword), shown(value))
        for keyword, value in inputs.items()
    )


def _input_latex(template: str, value: Any) -> tuple[str, str]:
    """A family such as x_{#} is shown whole, as x, and the 0/1 family of a set as its members."""
    if (of_set := _SET.fullmatch(template)) and isinstance(flags := plain(value), tuple):
        return of_set[1], shown({place for place, is_member in enumerate(flags, 1) if is_member})
    return _INDICES.sub("", template).replace("#", r"\cdot"), matrix_latex(value)


def told_apart(one: Any, other: Any, show: Callable[[Any, int], str] = shown) -> tuple[str, str]:
    """Both values, with enough digits to see that they differ."""
    pairs = [(show(one, digits), show(other, digits)) for digits in (6, 12, 17, 60)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def prose(cell: Any) -> Words:
    if isinstance(cell, Words):
        return cell
    if isinstance(cell, str):
        return Words(cell, cell)
    if isinstance(cell, bool | np.bool_):
        return Words("yes", "是") if cell else Words("no", "否")
    text = "" if cell is None else f"${shown(cell, 4)}$"
    return Words(text, text)


def name_latex(keyword: str) -> str:
    """A keyword that spells a symbol, such as alpha_hat or mu_0, is that symbol. Any other is text."""
    if re.fullmatch(r"[A-Z]{2,3}", keyword):
        return keyword
    if re.fullmatch(r"size_[A-Z]", keyword):
        return f"|{keyword[-1]}|"
    found = _SYMBOL.fullmatch(keyword)
    if not found or not (len(found[1]) == 1 or f"\\{found[1]}" in GREEK):
        return text_latex(keyword)
    root, accent, index = found.groups()
    symbol = root if len(root) == 1 else f"\\{root}"
    marked = f"{symbol}^*" if accent == "star" else rf"\{accent}{{{symbol}}}" if accent else symbol
    return marked + (f"_{{{index}}}" if index else "")


def prose_latex(text: str) -> str:
    """Prose with mathematics between dollar signs, as one formula."""
    parts = enumerate(re.split(r"\$([^$]+)\$", text))
    return r"\ ".join(part if at % 2 else text_latex(part) for at, part in parts if part.strip())


def text_latex(text: str) -> str:
    r"""Renderers disagree on escapes inside \text, so a reserved sign gives way to one that looks like it."""
    return r"\text{" + " ".join(text.translate(str.maketrans(_ESCAPES)).split()) + "}"


def in_order(items: frozenset[Any]) -> list[Any]:
    """A set's members, in an order that does not depend on hashes."""
    return sorted(items, key=_rank)


def _rank(item: Any) -> tuple[Any, ...]:
    if isinstance(item, int | float | Fraction):
        return 0, item
    if isinstance(item, tuple | frozenset):
        return 1, [_rank(part) for part in (item if isinstance(item, tuple) else in_order(item))]
    return 2, str(item)


def _listed(items: list[str], comma: str = ", ") -> str:
    return comma.join(items if len(items) <= _MOST_ITEMS else [*items[:_MOST_ITEMS], r"\dots"])


def _decimal(text: str) -> str:
    return re.sub(r"[eE]([-+]?[0-9]+)$", lambda power: rf" \times 10^{{{int(power[1])}}}", text)


def _not_finite(value: float) -> str:
    return r"\text{NaN}" if math.isnan(value) else r"\infty" if value > 0 else r"-\infty"
