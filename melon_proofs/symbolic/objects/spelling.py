"""SymPy objects as LaTeX that our reader takes as SymPy means it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter, greek_letters_set

from melon_proofs.results import Input
from melon_proofs.symbolic.nodes import Sym

_NAME = re.compile(r"\\?([A-Za-z]+?)(?:_?(\d+)|_\{?([A-Za-z0-9]+)\}?)?")
_CAPITALS = {"Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega"}
_GREEK = (greek_letters_set | _CAPITALS) - {"omicron"}
_RESERVED = ("e", "d", "E", "I", "pi")  # a constant, a differential, an expectation, an identity
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": r"\ge 0", "nonpositive": r"\le 0", "nonzero": r"\ne 0"}


def source_of(formula: Any, given: Sequence[Any]) -> Input:
    """What the symbols assume, and the shapes of the matrices, join the conditions."""
    for part in (formula, *given):
        if not isinstance(part, str | sp.Basic | sp.MatrixBase):
            hint = " To state an equation, write Eq(left, right)." if isinstance(part, bool) else ""
            raise TypeError(f"Expected LaTeX or a SymPy object, not {type(part).__name__}.{hint}")
    if formula is sp.true or formula is sp.false:
        raise ValueError(f"SymPy has already turned this into {formula}. Build it with evaluate=False.")
    printer = _Printer()
    facts = [
        part for fact in given if fact is not sp.true for part in (fact.args if isinstance(fact, sp.And) else [fact])
    ]
    latex, *conditions = (part if isinstance(part, str) else printer.doprint(part) for part in (formula, *facts))
    objects = [part for part in (formula, *facts) if not isinstance(part, str)]
    free = {symbol for part in objects for symbol in part.free_symbols}
    assumed = [fact for symbol in list(printer.names) if symbol in free for fact in _facts(symbol, printer)]
    return Input(latex, (*assumed, *conditions), {name: symbol for symbol, name in printer.names.items()})


def _facts(symbol: Sym, printer: "_Printer") -> Iterator[str]:
    name = printer.names[symbol]
    if isinstance(symbol, sp.MatrixSymbol):
        sizes = symbol.shape[:1] if symbol.shape[1] == 1 else symbol.shape
        yield name + r" \in \mathbb{R}^{" + r" \times ".join(map(printer.doprint, sizes)) + "}"
    elif isinstance(symbol, sp.Symbol):
        yield from [name + r" \in \mathbb{Z}"] * bool(symbol.is_integer)
        yield from [f"{name} {sign}" for kind, sign in _SIGNS.items() if getattr(symbol, f"is_{kind}")][:1]


class _Printer(LatexPrinter):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__({"ln_notation": True, "inv_trig_style": "full", "mat_str": "pmatrix", "mat_delim": ""})
        self.names: dict[Sym, str] = {}

    def name(self, symbol: Sym) -> str:
        """A name is never taken for a formula, and two symbols never share one."""
        if symbol not in self.names:
            match = _NAME.fullmatch(symbol.name)
            stem, index = (match[1].replace("lamda", "lambda"), match[2] or match[3]) if match else ("s", None)
            if stem in _RESERVED:
                stem = rf"\mathfrak{{{stem[0]}}}"
            elif len(stem) > 1:
                stem = (
                    rf"\{stem}" if stem in _GREEK else rf"\mathfrak{{{stem[0]}}}_{{\text{{{stem[1:]}{index or ''}}}}}"
                )
            name = f"{stem}_{{{index}}}" if index and "_" not in stem else stem
            while name in self.names.values():
                name = rf"\tilde{{{name}}}"
            self.names[symbol] = name
        return self.names[symbol]

    def _print(self, expr: Any, **options: Any) -> str:
        if expr is sp.I or expr is sp.nan or expr is sp.zoo:
            raise ValueError(f"Only real values are checked, and this has {expr}.")
        if isinstance(expr, sp.Symbol | sp.MatrixSymbol):
            return self.name(expr)
        if isinstance(expr, AppliedUndef) and not options:
            return rf"{self.name(expr.func)}\left({', '.join(map(self._print, expr.args))}\right)"
        text: str = super()._print(expr, **options)
        # These would else reach over the terms and factors after them.
        return rf"\left({text}\right)" if self._print_level and isinstance(expr, sp.Derivative | sp.Limit) else text

    def _print_Derivative(self, expr: Sym) -> str:
        text = self._print(expr.expr)
        for variable in expr.variables:
            text = rf"\frac{{\partial}}{{\partial {self._print(variable)}}} \left({text}\right)"
        return text

    def _print_Mul(self, expr: Sym) -> str:
        """A letter before a bracket is a factor, and no function."""
        text: str = super()._print_Mul(expr)
        return re.sub(r"(?<=[A-Za-z}]) (?=\\left\()", r" \\cdot ", text) if not expr.has(sp.Derivative) else text

    def _print_Indexed(self, expr: Sym) -> str:
        return f"{self.name(expr.base)}_{{{', '.join(map(self._print, expr.indices))}}}"

    def _print_Exp1(self, expr: Sym) -> str:
        return r"\exp(1)"
