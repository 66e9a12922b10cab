"""Polynomials with rational coefficients and rational exponents, over atoms."""

from __future__ import annotations

import math
import zlib
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias
from weakref import WeakValueDictionary

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.nodes import OutOfReach

LARGEST_PRODUCT = 6_000  # pairs of terms in one multiplication
LARGEST_EXPONENT = 5_000
REAL = Domain()

Kind = Literal[
    "unknown",  # (*indices): a free unknown, a member of a family or an entry of a matrix
    "call",  # (*arguments, *partials): an unknown function, or a known one for which we have no rules
    "partial",  # (row, column): a differentiation of a call by the argument that the name gives
    "index",  # (low, high): a whole number in that range
    "function",  # (keys, *values): an index that runs over functions
    "keys",  # binds a key: (1 where the key belongs to the function's domain)
    "at",  # (function, key)
    "point",  # the variable of an integral or a limit
    "base",  # (polynomial), which has a negative or fractional exponent
    "prime",  # the number in the name, which has a fractional exponent
    "pi",
    "exp",  # (monomial)
    "ln",  # (x): the logarithm of |x|, and 0 at 0
    "power",  # (base, exponent), where the base may be 0 or negative
    "abs", "zero", "positive", "floor", "sin", "cos",  # (x)
    "rgamma",  # (x): 1 / gamma(x), which is defined everywhere
    "sum", "product", "max",  # bind indices: (body)
    "grid",  # binds a row and a column: (entry)
    "inverse",  # (grid, row, column)
    "det", "rank",  # (grid)
    "opaque",  # binds a point: (body, *ends)
]  # fmt: skip
Rational: TypeAlias = int | Fraction
Monomial: TypeAlias = "tuple[tuple[Atom, Rational], ...]"  # in order of digest


class Undefined(OutOfReach):
    """A substitution led to a division by zero."""


class Atom:
    """What a polynomial does not look into. Equal atoms are one object, so comparing them costs nothing."""

    kind: Kind
    args: tuple[Poly, ...]
    name: str
    bound: tuple[Atom, ...]
    domain: Domain
    digest: int  # orders atoms, in the same way in every process, so that proofs are repeatable
    outline: int  # like the digest, but unchanged when indices are renamed
    height: int  # how deeply binders are nested in it
    names: frozenset[str]  # of the unknowns in it
    inner: frozenset[Atom]  # the atoms in it at any depth, but for those that depend on a variable bound in it

    def __new__(
        cls,
        kind: Kind,
        args: tuple[Poly, ...] = (),
        name: str = "",
        bound: tuple[Atom, ...] = (),
        domain: Domain = REAL,
    ) -> Atom:
        key = kind, args, name, bound, domain
        if (known := _ATOMS.get(key)) is not None:
            return known
        self = super().__new__(cls)
        # The atom outlives this proof, so nothing in it may depend on the order in which the terms came.
        args = tuple(Poly({monomial: arg.terms[monomial] for monomial in sorted(arg.terms, key=rank)}) for arg in args)
        self.kind, self.args, self.name, self.bound, self.domain = kind, args, name, bound, domain
        parts = [atom for arg in args for atom in arg.atoms()] + list(bound)
        label = zlib.crc32(f"{kind} {name}".encode())
        self.digest = hash((label, args, *(variable.digest for variable in bound)))
        self.outline = hash((0 if self.is_variable else label, *sorted(part.outline for part in parts)))
        self.height = max((part.height for part in parts), default=0) + bool(bound)
        self.names = frozenset([name] if kind in ("unknown", "call") else []).union(*(part.names for part in parts))
        inner = frozenset(parts).union(*(part.inner for part in parts))
        self.inner = frozenset(atom for atom in inner if not atom.mentions(bound)) if bound else inner
        return _ATOMS.setdefault(key, self)

    @property
    def is_variable(self) -> bool:
        return self.kind in ("index", "function", "point")

    def mentions(self, atoms: Collection[Atom]) -> bool:
        return self in atoms or not self.inner.isdisjoint(atoms)

    def __repr__(self) -> str:
        if self.is_variable or not self.args:
            return self.name
        over = "".join(f"{index}:{list(index.args)} " for index in self.bound)
        return f"{self.name or self.kind}({over}{', '.join(map(repr, self.args))})"


class Poly:
    __slots__ = ("_hash", "terms")

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms
        self._hash: int | None = None

    @property
    def value(self) -> Rational | None:
        """The number that this is, if it is one."""
        return self.terms.get(()) if len(self.terms) == 1 else (None if self.terms else 0)

    @property
    def atom(self) -> Atom | None:
        """The atom that this is, if it is one."""
        match list(self.terms.items()) if len(self.terms) == 1 else None:
            case [(((atom, 1),), 1)]:
                return atom
        return None

    @property
    def offset(self) -> Rational:
        return self.terms.get((), 0)

    def atoms(self) -> list[Atom]:
        return list(dict.fromkeys(atom for monomial in self.terms for atom, _ in monomial))

    def all_atoms(self) -> list[Atom]:
        """The free atoms at any depth, the innermost first."""
        atoms = self.atoms()
        return sorted(
            set(atoms).union(*(atom.inner for atom in atoms)), key=lambda atom: (len(atom.inner), atom.digest)
        )

    def names(self) -> frozenset[str]:
        return frozenset().union(*(atom.names for atom in self.atoms()))

    def mentions(self, *atoms: Atom) -> bool:
        return any(atom.mentions(atoms) for monomial in self.terms for atom, _ in monomial)

    def parts(self) -> Iterator[Poly]:
        return (Poly({monomial: coefficient}) for monomial, coefficient in self.terms.items())

    def by_powers(self, atom: Atom) -> dict[Rational, Poly]:
        """The coefficient of each power of the atom."""
        found: dict[Rational, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.terms.items():
            rest = dict(monomial)
            found.setdefault(rest.pop(atom, 0), {})[tuple(rest.items())] = coefficient
        return {exponent: Poly(terms) for exponent, terms in found.items()}

    def linear_in(self, atom: Atom) -> tuple[Poly, Poly] | None:
        """(a, b), both free of the atom, if this is a * atom + b."""
        powers = self.by_powers(atom)
        if 1 not in powers or not set(powers) <= {0, 1} or any(part.mentions(atom) for part in powers.values()):
            return None
        return powers[1], powers.get(0, ZERO)

    def times(self, factors: Iterable[tuple[Atom, Rational]]) -> Poly:
        factors = tuple(factors)
        return total(term((*monomial, *factors), coefficient) for monomial, coefficient in self.terms.items())

    def __add__(self, other: Poly | Rational) -> Poly:
        return total((self, other if isinstance(other, Poly) else constant(other)))

    def __sub__(self, other: Poly | Rational) -> Poly:
        return self + other * -1

    def __rsub__(self, other: Rational) -> Poly:
        return -self + other

    def __neg__(self) -> Poly:
        return self * -1

    def __mul__(self, other: Poly | Rational) -> Poly:
        scale = other.value if isinstance(other, Poly) else other
        if scale is not None:
            if scale == 1:
                return self
            return Poly({monomial: tidy(value * scale) for monomial, value in self.terms.items()} if scale else {})
        assert isinstance(other, Poly)
        if self.value is not None:
            return other * self.value
        if len(self.terms) * len(other.terms) > LARGEST_PRODUCT:
            raise OutOfReach("a product has too many terms")
        return total(term(a + b, x * y) for a, x in self.terms.items() for b, y in other.terms.items())

    def __pow__(self, exponent: int) -> Poly:
        if exponent > LARGEST_EXPONENT or (exponent > 64 and len(self.terms) > 1):
            raise OutOfReach("a power is too large")
        if len(self.terms) == 1 and exponent:
            ((monomial, coefficient),) = self.terms.items()
            return term(((atom, own * exponent) for atom, own in monomial), coefficient**exponent)
        return product([self] * exponent)

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(sum(hash((rank(monomial), _code(value))) for monomial, value in self.terms.items()))
        return self._hash

    def __repr__(self) -> str:
        def show(monomial: Monomial, coefficient: Rational) -> str:
            factors = [f"{atom}" if exponent == 1 else f"{atom}^{exponent}" for atom, exponent in monomial]
            return "*".join(factors if coefficient == 1 and factors else [str(coefficient), *factors])

        return " + ".join(show(*item) for item in self.terms.items()) or "0"


_ATOMS: WeakValueDictionary[object, Atom] = WeakValueDictionary()
ZERO = Poly({})
ONE = Poly({(): 1})


def tidy(value: Rational) -> Rational:
    """Whole numbers as `int`, whose arithmetic is many times faster."""
    return value.numerator if value.denominator == 1 else value


def size(value: Rational) -> Rational:
    return -value if value < 0 else value


def ratio(numerator: Rational, denominator: Rational) -> Rational:
    return tidy(Fraction(numerator) / denominator)


@lru_cache(maxsize=1 << 14)
def rank(monomial: Monomial) -> int:
    """An arbitrary but fixed order of monomials."""
    return hash(tuple((atom.digest, _code(exponent)) for atom, exponent in monomial))


def _code(value: Rational) -> tuple[int, int]:
    return 2 * value.numerator, value.denominator  # Python gives -1 and -2 the same hash


def constant(value: Rational) -> Poly:
    return Poly({(): tidy(value)} if value else {})


def of(atom: Atom) -> Poly:
    return Poly({((atom, 1),): 1})


def total(parts: Iterable[Poly]) -> Poly:
    terms: dict[Monomial, Rational] = {}
    for part in parts:
        for monomial, coefficient in part.terms.items():
            known = terms.get(monomial)
            if known is None:
                terms[monomial] = coefficient
            elif combined := known + coefficient:
                terms[monomial] = tidy(combined)
            else:
                del terms[monomial]
    return Poly(terms)


def product(parts: Iterable[Poly]) -> Poly:
    result = ONE
    for part in parts:
        result *= part
    return result


def term(factors: Iterable[tuple[Atom, Rational]], coefficient: Rational = 1) -> Poly:
    """The product of powers of atoms, with each power that is a simpler polynomial written as that."""
    exponents: dict[Atom, Rational] = {}
    for atom, exponent in factors:
        exponents[atom] = exponents.get(atom, 0) + exponent
    kept, simpler = [], []
    for atom, exponent in exponents.items():
        if exponent == 0:
            continue
        lower = _lowered(atom, exponent) if exponent != 1 or atom.kind in ("base", "prime") else None
        if lower is None:
            kept.append((atom, tidy(exponent)))
        else:
            simpler.append(lower)
    kept.sort(key=lambda factor: factor[0].digest)
    result = Poly({tuple(kept): tidy(coefficient)})
    return product([result, *simpler]) if simpler else result


def _lowered(atom: Atom, exponent: Rational) -> Poly | None:
    whole = math.floor(exponent)
    if atom.kind == "prime" and whole:
        if abs(whole) > LARGEST_EXPONENT:
            raise OutOfReach("a power is too large")
        return term([(atom, exponent - whole)], Fraction(int(atom.name)) ** whole)
    if atom.kind == "base" and whole >= 1:
        return (atom.args[0] ** whole).times([(atom, exponent - whole)])
    if atom.kind in ("abs", "cos") and whole >= 2:
        square = atom.args[0] ** 2 if atom.kind == "abs" else 1 - of(Atom("sin", atom.args, domain=atom.domain)) ** 2
        return (square ** (whole // 2)).times([(atom, exponent - whole // 2 * 2)])
    values = atom.domain.values
    if values and exponent == whole and not 0 < whole < len(values) and abs(whole) <= LARGEST_EXPONENT:
        return total(equals(atom, value) * value**whole for value in values if value)
    return None


def equals(atom: Atom, value: Rational) -> Poly:
    """The polynomial that is 1 where an atom with finitely many values has this one, and 0 elsewhere."""
    others = [other for other in atom.domain.values or () if other != value]
    return product((of(atom) - other) * ratio(1, value - other) for other in others)


def is_whole(poly: Poly) -> bool:
    return all(
        coefficient.denominator == 1
        and all(atom.domain.whole and exponent.denominator == 1 and exponent > 0 for atom, exponent in monomial)
        for monomial, coefficient in poly.terms.items()
    )
