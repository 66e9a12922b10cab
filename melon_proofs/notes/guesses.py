"""The facts that authors use without writing them down, each as it would be written of one step's letters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations, product

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind, Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, keyword_of, name_of
from melon_proofs.notes.language import Property
from melon_proofs.notes.sides import has_chance, is_chance
from melon_proofs.reading.chance.facts import IID
from melon_proofs.reading.scope import names_in

_KINKS = ("abs", "root", "max", "min", "sign", "floor", "ceiling")


@dataclass(frozen=True)
class Letter:
    name: Name
    variable: t.Variable

    @property
    def latex(self) -> str:
        """A member of a family stands for all of it."""
        count = len(self.variable.indices)
        return (
            t.fill(self.name.family, list("ijk"[:count]))
            if self.variable.name == self.name.family
            else self.name.spelled
        )


@dataclass(frozen=True)
class Letters:
    """The unknowns of one reading, as the author wrote them."""

    problem: Problem
    formulas: tuple[s.Syntax, ...]

    @cached_property
    def names(self) -> list[Name]:
        return list(dict.fromkeys(names_in(*self.formulas)))

    @cached_property
    def plain(self) -> list[Letter]:
        unknowns = self.problem.setting.unknowns
        nodes = walk(self.problem.left, self.problem.right)
        variables = {x.name: x for x in nodes if isinstance(x, t.Variable) and len(x.indices) < 4}
        found = {}
        for name in self.names:
            variable = variables.get(name.spelled) or variables.get(name.family)
            if variable and variable.name in unknowns and unknowns[variable.name].kind is not Kind.RANDOM:
                found[variable.name] = Letter(name, variable)
        return list(found.values())

    @cached_property
    def numbers(self) -> list[Letter]:
        return [letter for letter in self.plain if is_scalar(letter.variable)]

    @cached_property
    def reals(self) -> list[Letter]:
        return [x for x in self.numbers if not self.problem.setting.unknowns[x.variable.name].domain.whole]

    @cached_property
    def squares(self) -> list[Letter]:
        return [x for x in self.plain if x.variable.shape[0] == x.variable.shape[1] and x not in self.numbers]

    @cached_property
    def square_values(self) -> list[tuple[Name, str]]:
        r"""The functions whose values are square matrices, where they are applied, as H(\lambda) is."""
        nodes = walk(self.problem.left, self.problem.right)
        squares = {x.name for x in nodes if isinstance(x, t.Variable) and x.shape[0] == x.shape[1] != t.ONE}
        calls = ((name_of(x.base), s.spell(s.run_of([x, group]))) for x, group in applications(*self.formulas))
        return [(name, call) for name, call in dict.fromkeys(calls) if name and call in squares]

    @cached_property
    def random(self) -> list[Name]:
        keywords = {x.keyword for x in self.problem.setting.unknowns.values() if x.kind is Kind.RANDOM}
        return [name for name in self.names if {keyword_of(name.spelled), keyword_of(name.family)} & keywords]

    @cached_property
    def values(self) -> list[tuple[Name, str]]:
        """All that is a real number: letters, random variables, and functions where they are applied."""
        calls = [
            (Name(head.base), s.spell(s.run_of([head, group])))
            for head, group in applications(*self.formulas)
            if isinstance(head.base, s.Letter) and head.base.text in "fghpq"
        ]
        return [*((x.name, x.latex) for x in self.reals), *((x, x.spelled) for x in self.random), *dict.fromkeys(calls)]

    @property
    def may_hold_in_a_region(self) -> bool:
        """An equation that holds in a region holds everywhere, unless it has a kink."""
        nodes = walk(self.problem.left, self.problem.right)
        has_kink = any(isinstance(x, t.Function) and x.name in _KINKS for x in nodes)
        return not self.problem.statement and (self.problem.relation != "=" or has_kink)


Candidates = Iterator[tuple[Name, str]]  # a fact in LaTeX, and the name that it is about


@dataclass(frozen=True)
class Guess:
    hint: Property | None  # None if authors take it for granted without a word
    candidates: Callable[[Letters], Candidates]
    customary: tuple[str, ...] = ()  # letters that are a hint in themselves
    are_compatible: bool = True  # whether its facts can all hold at once


def _symmetric(letters: Letters) -> Candidates:
    squares = (x for x in letters.squares if x.name.stem.text not in "XYU")  # data, and eigenvectors
    yield from ((x.name, f"{{{x.latex}}}^T = {x.latex}") for x in squares)
    yield from ((name, f"{call}^T = {call}") for name, call in letters.square_values)
    for x in (x for x in letters.numbers if len(x.variable.indices) == 2):
        yield x.name, f"{t.fill(x.variable.name, ('i', 'j'))} - {t.fill(x.variable.name, ('j', 'i'))} = 0"


def _orthonormal(letters: Letters) -> Candidates:
    arrays = [x for x in letters.plain if x not in letters.numbers]
    for x in arrays:
        yield x.name, f"{{{x.latex}}}^T {x.latex} = {'1' if x.variable.shape[1] == t.ONE else 'I'}"
    yield from ((x.name, f"{x.latex} {{{x.latex}}}^T = I") for x in arrays if t.ONE not in x.variable.shape)


def _unit(letters: Letters) -> Candidates:
    vectors = (x for x in letters.plain if x not in letters.numbers and x.variable.shape[1] == t.ONE)
    return ((x.name, f"{{{x.latex}}}^T {x.latex} = 1") for x in vectors)


def _idempotent(letters: Letters) -> Candidates:
    undeclared = [x for x in letters.reals if x.name.spelled in ("H", "P")]  # their shapes need not show
    return ((x.name, f"{x.latex} {x.latex} - {x.latex} = 0") for x in (*letters.squares, *undeclared))


def _commuting(letters: Letters) -> Candidates:
    return ((a.name, f"{a.latex} {b.latex} = {b.latex} {a.latex}") for a, b in combinations(letters.squares, 2))


def _eigenpairs(letters: Letters) -> Candidates:
    vectors = [x for x in letters.plain if x not in letters.numbers and x.variable.shape[1] == t.ONE]
    triples = product(letters.squares, letters.reals, vectors)
    return ((c.name, f"{a.latex} {x.latex} = {c.latex} {x.latex}") for a, c, x in triples)


def _independent(letters: Letters) -> Candidates:
    calls = (
        group
        for head, group in applications(*letters.formulas)
        if isinstance(head.base, s.Letter) and is_chance(Name(head.base))
    )
    names = letters.random or [name for group in calls for name in names_in(group) if not name.slots]
    roots = list(dict.fromkeys(name.root for name in names))
    if len(roots) > 1 and has_chance(*letters.formulas):
        yield names[0], r" \perp ".join(roots)


def _alike(letters: Letters) -> Candidates:
    members = {name.stem: name for name in letters.random if name.slots and not name.is_numbered}
    return ((name, rf"{name.spelled} \sim {s.spell(IID)}") for name in members.values())


def _summing_to(total: int, families: list[Letter]) -> Candidates:
    return (
        (x.name, rf"\sum_{index} {x.latex} = {total}") for x in families for index in "ij"[: len(x.variable.indices)]
    )


def _centred(letters: Letters) -> Candidates:
    yield from _summing_to(0, letters.plain)
    yield from ((name, rf"\mathbb{{E}}[{name.spelled}] = 0") for name in letters.random)


def _normalised(letters: Letters) -> Candidates:
    numbered: dict[Name, list[str]] = {}
    for name in (name for name in letters.names if name.is_numbered):
        numbered.setdefault(Name(name.stem), []).append(name.spelled)
    yield from ((name, " + ".join(sorted(group)) + " = 1") for name, group in numbered.items() if len(group) > 1)
    yield from _summing_to(1, letters.numbers)


def _labels(values: str) -> Callable[[Letters], Candidates]:
    def candidates(letters: Letters) -> Candidates:
        for name, latex in letters.values:
            if name.stem.text in (*"yhftz",) or name in letters.random:
                yield name, rf"{latex} \in \{{{values}\}}"

    return candidates


def _whole(letters: Letters) -> Candidates:
    return ((x.name, rf"{x.latex} \in \mathbb{{Z}}") for x in letters.reals if not x.variable.indices)


def _means(letters: Letters) -> Candidates:
    """That mu is the expectation, and that a letter with a bar is the mean of its family."""
    mus = [name for name in letters.names if name.stem.text == r"\mu"]
    for mu in mus:
        own = (x for x in letters.random if len(mus) == 1 or x.stem in mu.slots)
        yield from ((mu, rf"{mu.spelled} = \mathbb{{E}}[{x.spelled}]") for x in own)
    bars = [name for name in letters.names if r"\bar" in name.stem.accents]
    for x in (x for x in letters.plain if len(x.variable.indices) == 1):
        means = [bar for bar in bars if bar.stem.text == x.name.stem.text] or (
            mus[:1] if x.name.stem.text == "x" else []
        )
        yield from ((mean, rf"\sum_i ({x.latex} - {mean.spelled}) = 0") for mean in means)


def _between(template: str) -> Callable[[Letters], Candidates]:
    return lambda letters: ((x, template.format(latex)) for x, latex in letters.values if letters.may_hold_in_a_region)


def _at_least(bound: int) -> Callable[[Letters], Candidates]:
    return lambda letters: (
        (x.name, rf"{x.latex} \ge {bound}") for x in letters.numbers if letters.problem.relation != "="
    )


def _positive(letters: Letters) -> Candidates:
    return ((name, f"{latex} > 0") for name, latex in letters.values)


def _ordered(letters: Letters) -> Candidates:
    plain = [x for x in letters.numbers if not x.variable.indices]
    pairs = permutations(plain, 2) if letters.may_hold_in_a_region and len(plain) < 4 else ()
    return ((a.name, rf"{a.latex} \ge {b.latex} > 0") for a, b in pairs)


GUESSES = (
    Guess(Property.SYMMETRIC, _symmetric, (r"\Sigma", r"\Lambda", "S", "K", "H", "L")),
    Guess(Property.COMMUTING, _commuting),
    Guess(Property.ORTHOGONAL, _orthonormal, ("U", "V", "Q"), are_compatible=False),
    Guess(Property.UNIT, _unit),
    Guess(Property.INDEPENDENT, _independent),
    Guess(Property.IID, _alike),
    Guess(Property.CENTRED, _centred, (r"\epsilon", r"\varepsilon")),
    Guess(Property.IDEMPOTENT, _idempotent, ("H",)),
    Guess(Property.DIAGONAL, _commuting),
    Guess(Property.EIGEN, _eigenpairs, are_compatible=False),
    Guess(Property.NORMALISED, _normalised, ("p", r"\pi", r"\gamma"), are_compatible=False),
    Guess(Property.LABELS, _labels("-1, 1"), ("y",)),
    Guess(Property.LABELS, _labels("0, 1")),
    Guess(Property.WHOLE, _whole, ("n", "m", "k", "N")),
    Guess(None, _means, are_compatible=False),
    Guess(None, _positive),
    Guess(None, _between("0 < {} < 1")),
    Guess(None, _between(r"0 < {} < \frac{{1}}{{2}}")),
    Guess(None, _at_least(1)),
    Guess(None, _at_least(3)),
    Guess(None, _ordered, are_compatible=False),
)
