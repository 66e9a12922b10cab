"""Clauses as sets of literals. A literal is an atom's name and whether it is asserted."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

Literal = tuple[str, bool]
Clause = frozenset[Literal]


def worlds(atoms: str) -> Iterator[dict[str, bool]]:
    return (dict(zip(atoms, values, strict=True)) for values in product((False, True), repeat=len(atoms)))


def clauses(atoms: Sequence[str]) -> Iterator[Clause]:
    """Each atom is asserted, denied or absent."""
    for signs in product((None, True, False), repeat=len(atoms)):
        yield frozenset((atom, sign) for atom, sign in zip(atoms, signs, strict=True) if sign is not None)


def rule(text: str) -> Clause:
    """A rule such as `p←q∧B` says: p, or not q, or not B."""
    head, body = text.split("←")
    return frozenset({(head, True), *((atom, False) for atom in body.split("∧"))})


def holds(clause: Clause, world: Mapping[str, bool]) -> bool:
    return any(world[atom] == sign for atom, sign in clause)


def counterexamples(premises: Sequence[Clause], conclusions: Sequence[Clause], atoms: str) -> list[dict[str, bool]]:
    """The premises entail the conclusions if there is none."""
    allowed = [world for world in worlds(atoms) if all(holds(clause, world) for clause in premises)]
    return [world for world in allowed if not all(holds(clause, world) for clause in conclusions)]


def resolve(first: Clause, second: Clause, atom: str) -> Clause:
    return (first - {(atom, True)}) | (second - {(atom, False)})


def unresolve(resolvent: Clause, first: Clause, atom: str) -> Clause:
    """The book's guess at the second parent."""
    return (resolvent - (first - {(atom, True)})) | {(atom, False)}


def substituted(clause: Clause, terms: Mapping[str, str]) -> Clause:
    """In atoms such as `p(X,Y)`, whose variables and constants are single characters."""
    return frozenset(("".join(terms.get(letter, letter) for letter in atom), sign) for atom, sign in clause)


def written(clause: Clause) -> str:
    return " ∨ ".join(atom if sign else "¬" + atom for atom, sign in sorted(clause)) or "□"
