"""The normal form of one expression, for finding a closed form and not only for comparing with one."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy as sp

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Fact
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.normal.writing import Writer
from melon_proofs.symbolic.premises import premises
from melon_proofs.symbolic.to_sympy.lowering import TOP, Lowering


@dataclass(frozen=True)
class Simplified:
    value: Sym
    lowering: Lowering  # says what its symbols stand for
    bound: dict[Sym, t.Bound]  # the symbols of the indices around it


def simplified(expr: t.Expr, setting: Setting, around: Sequence[t.Fold] = ()) -> Simplified | None:
    """Of a number that stands inside the folds `around`, outermost first. Their bodies play no part."""
    lowering, place, guard = Lowering(setting), TOP, sp.S.One
    bound: dict[Sym, t.Bound] = {}
    try:
        for fold in around:
            lowering.unroll = False
            positions = lowering.positions(fold.over, place)
            lowering.unroll = True
            if len(positions) != 1:
                return None
            symbol, place = positions[0]
            place = place.binding(fold.index, symbol)
            bound |= {symbol: fold.index} if symbol.is_Symbol else {}
            guard *= lowering.truth(fold.where, place) if fold.where else 1
        lowered = lowering.scalar(expr, place.under(guard))
        context = premises(lowering, limits.PROOF_WORK)
        variables, reader = Reader(context, lowering).over(place.indices)
        context = assume(context, Fact("=", reader.read(guard) - 1))
        value = reader.within(context).read(lowered)
        symbols = dict(zip(variables, (symbol for symbol, _ in place.indices), strict=True))
        written = Writer(context, lowering, symbols).write(value)
    except (OutOfReach, Contradiction):
        return None
    return Simplified(written, lowering, bound)
