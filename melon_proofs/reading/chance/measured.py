"""Equations that look like definitions, but give the value of a moment or an entropy."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.habits import RANDOM_VARIABLES

_HEADS = (*"VDHI", r"\sigma", r"\rho", "Corr", "corr", "Cor", "cor", "SD", "sd", "std", "SE")


def gives_value(left: Syntax, right: Syntax) -> bool:
    """As D(X) = 4 and Corr(X, Y) = r do. They bear on every formula about X, so they are conditions."""
    match left:
        case s.Run((s.Letter(text) | s.Word(text), s.Group("(", _, arguments))) if text in _HEADS:
            variables = {s.spell(s.base_of(item)) for item in s.listed(arguments)}
            return variables <= RANDOM_VARIABLES and not variables & {stem.upper() for stem in s.stems(right)}
    return False
