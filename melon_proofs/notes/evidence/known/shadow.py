"""A formula with its names taken out, so that it can be compared with a known one whatever letters it uses.

Each name, such as p(x) or x_i, becomes a plain letter, or a family if a sum runs over it. Vectors and matrices become
numbers, an inner product one name, integrals and means become short sums, and every logarithm becomes the natural one.
A gradient is one name, a set is its share of the whole, and rounding and a maximum over actions are left out.
A sum that is divided by its degrees of freedom is a mean.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product
from typing import Any, NamedTuple

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import rewrite, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.names import TRANSPOSE_MARKS, is_label, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import written_letters
from melon_proofs.notes.evidence.screen import as_float
from melon_proofs.numeric.exact.interpreter import Interpreter
from melon_proofs.numeric.exact.runs import Budget, Indices, Run
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, meanings
from melon_proofs.reading.scope import bound_by, names_in

PLAIN, FAMILIES = "abcghp", "uvw"
MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))
_SIZE = s.Letter("n")
_FOLDS = (s.Sign(r"\sum"), s.Sign(r"\prod"), s.Sign(r"\int"))
_KEPT = (s.Letter("e"), s.Letter(r"\pi"), s.Letter(r"\Gamma"))
_FOR_NUMBERS = {"log": "ln", "lg": "ln", "det": "abs"}
_NABLA, _PARTIAL = s.Sign(r"\nabla"), s.Sign(r"\partial")
_MAXIMA = (s.Word("max"), s.Word("argmax"))
_OF_SQUARES = (s.Letter("S"), s.Letter("M"))  # SS and MS are one name each
_MOST_NODES = 120
_WORK = 30_000


@dataclass(frozen=True)
class Shadow:
    tree: t.Expr
    plain: int
    families: int

    @property
    def counts(self) -> tuple[int, int]:
        return self.plain, self.families

    def values(self) -> list[float]:
        """Its value under each way of giving out the letters."""
        orders = product(permutations(range(self.plain)), permutations(range(self.families)))
        probe = Probe()
        return [value for order in orders if (value := probe.value(self.tree, *order)) is not None]


class Probe:
    """Fixed values between 0 and 1 for a shadow's letters."""

    def __init__(self) -> None:
        self._interpreter = Interpreter()
        self._order: dict[str, int] = {}

    def value(self, tree: t.Expr, plain: Indices = (0, 1, 2, 3, 4, 5), families: Indices = (0, 1, 2)) -> float | None:
        self._order = dict(zip(PLAIN, plain, strict=False))
        self._order |= {
            f"{letter}_{{#}}": len(PLAIN) + place for letter, place in zip(FAMILIES, families, strict=False)
        }
        try:
            return as_float(self._interpreter.evaluator(_smooth(tree))(Run(self, Budget(_WORK), 80)))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None  # it has none here, or is a variant that is not well formed

    def member(self, name: str, indices: Indices, rows: int, columns: int) -> int | Fraction:
        if name == _SIZE.text:
            return 3
        place = self._order[name]
        # Without the cube, one difference of two letters would equal another.
        return Fraction((17 + 37 * place + 59 * sum(indices) ** 2) % 83 + 9, 101) + Fraction(place**3, 10_007)

    def call(self, name: str, arguments: Indices, rows: int, columns: int, run: Run) -> Any:
        raise LookupError(name)


def shadow_of(formula: Syntax, random: frozenset[str] = frozenset()) -> Shadow | None:
    """`random` has the letters over which a mean is taken. None if the formula has too many names, or no reading."""
    limits = {node.upper for node in s.descend(formula) if isinstance(node, s.Script) and node.base in _FOLDS}
    if len(limits) > 2 or sum(1 for _ in s.descend(formula)) > _MOST_NODES:
        return None  # a range that is split up, or a formula that is worked out
    if any(isinstance(node, s.Related) and r"\ne" in node.signs for node in s.descend(formula)):
        return None  # a sum that leaves a term out
    caster = _Caster(formula, random)
    try:
        caster.cast(formula, ())  # only now is it known which names are families
        syntax = caster.cast(formula, (), named=True)
        (tree,), _ = meanings([Side(s.spell(syntax), syntax)], Scope())
    except (NoMeaning, IndexError):
        return None
    return Shadow(tree, len(caster.plain), len(caster.families))


def has_vectors(formula: Syntax) -> bool:
    """Whether it has a norm, or a transpose that is more than part of an inner product."""
    if getattr(formula, "opener", "") == r"\|":
        return True
    is_transposed = isinstance(formula, s.Script) and formula.upper in TRANSPOSE_MARKS
    return is_transposed or (not _is_inner_product(formula) and any(map(has_vectors, s.parts(formula))))


def _is_inner_product(node: Syntax) -> bool:
    match node:
        case s.Run((s.Script(upper=upper) as row, column), ("", "")) if upper in TRANSPOSE_MARKS:
            return all(map(name_of, (replace(row, upper=None), column))) and row.base != s.base_of(column)
    return False


def _smooth(tree: t.Expr) -> t.Expr:
    """With the gamma function, which has a value at the probe, and with maxima in which both parts show."""

    def gamma(of: t.Expr) -> t.Expr:
        return t.Function("gamma", (t.Add((of, t.ONE)),))

    def rule(node: t.Node) -> t.Node:
        match node:
            case t.Function("factorial", (n,)):
                return gamma(n)
            case t.Function("binomial", (n, k)):
                return t.Divide(gamma(n), t.Multiply(gamma(k), gamma(t.subtract(n, k))))
            case t.Function("root", (t.Divide(top, _) as ratio, degree)) if _has_logarithm(top):
                return t.Function("root", (t.Function("abs", (ratio,)), degree))  # that of a count is positive
            case t.Function("max" | "min" as name, (a, b)):
                gap = t.Function("root", (t.Add((t.Power(t.subtract(a, b), t.TWO), t.ONE)), t.TWO))
                return t.Divide(t.Add((a, b, gap if name == "max" else t.Negate(gap))), t.TWO)
        return node

    return rewrite(tree, rule)


def _has_logarithm(tree: t.Expr) -> bool:
    return any(isinstance(node, t.Function) and node.name in ("ln", "log") for node in walk(tree))


class Loop(NamedTuple):
    """A sum round a place."""

    new_index: s.Letter
    letters: frozenset[str]  # that it runs over, as they were written
    is_mean: bool = False  # then it runs over X, but not over the mean of X that is written with a subscript X


Loops = tuple[Loop, ...]


def _twins(formula: Syntax, free: set[str]) -> dict[Syntax, str]:
    """Members such as x_i and x_j, which only indices that no sum runs over tell apart. Each with those indices."""
    names = {name: written_letters(*name.slots) for name in names_in(formula)}
    pairs = ((one, other) for one, other in permutations(names, 2) if one.stem == other.stem)
    return {x.syntax: "".join(sorted(names[x] & free)) for x, y in pairs if set() < names[x] ^ names[y] <= free}


class _Caster:
    def __init__(self, formula: Syntax, random: frozenset[str]) -> None:
        folds = [s.scripted(node) for node in s.descend(formula) if s.base_of(node) in _FOLDS]
        self._random, self._named = random, False
        self._sizes = {fold.upper for fold in folds if isinstance(fold.upper, s.Letter) and fold.base != _FOLDS[2]}
        self._sizes = self._sizes or {s.Letter(letter) for letter in "nNm" if folds}
        self._indices = set("ijk").union(
            *(written_letters(*bound_by(fold)) for fold in folds if fold.base != _FOLDS[2])
        )
        summed = written_letters(*(index for fold in folds for index in bound_by(fold)))
        self._twins = _twins(formula, set("ijk") - summed) if summed or not folds else {}
        self._seen: dict[str, bool] = {}  # for each name, whether a sum runs over it

    @property
    def plain(self) -> list[str]:
        return [key for key, is_family in self._seen.items() if not is_family]

    @property
    def families(self) -> list[str]:
        return [key for key, is_family in self._seen.items() if is_family]

    def cast(self, node: Syntax, loops: Loops, named: bool = False) -> Syntax:
        self._named |= named
        match node:
            case s.Run((s.Script() as row, column)) if _is_inner_product(node):
                return self._atom(s.run_of([replace(row, upper=None), column]), loops)
            case s.Letter("I"):
                return s.Digits("1")
            case s.Run(items, signs):
                return self._run(list(items), list(signs), loops)
            case s.Letter() | s.Word() if node not in _KEPT and not standard_name(node):
                return self._atom(node, loops)
            case s.Script():
                return self._script(node, loops)
            case s.Group(r"\|" | r"\{" as opener, _, body) if not isinstance(body, s.Grid):
                return s.Group("|" if opener == r"\|" else "(", "|" if opener == r"\|" else ")", self.cast(body, loops))
            case s.Group(r"\lfloor" | r"\lceil", _, body):
                return s.Group("(", ")", self.cast(body, loops))
            case s.Command(r"\frac", (top, _)) if s.base_of(s.factors(top)[0]) == _PARTIAL:
                return self._atom(node, loops)
            case s.Terms() if self._is_degrees_of_freedom(node):
                return _SIZE
            case s.Terms((one, other), ("", r"\cap" | r"\cup" as sign)):
                a, b = (s.Group("(", ")", self.cast(part, loops)) for part in (one, other))
                both = s.run_of([a, b])
                return both if sign == r"\cap" else s.Terms((a, b, both), ("", "+", "-"))
            case s.Group(body=s.Grid(rows=((top,), (bottom,)))):
                return s.Command(r"\binom", (self.cast(top, loops), self.cast(bottom, loops)))
            case s.Group(body=body):
                return replace(node, body=self.cast(body, loops))
            case s.Command(arguments=arguments):
                return replace(node, arguments=tuple(self.cast(part, loops) for part in arguments))
            case s.Terms() | s.Listing():
                return replace(node, items=tuple(self.cast(item, loops) for item in node.items))
        return node

    def _is_degrees_of_freedom(self, count: s.Terms) -> bool:
        """The size of a sum, less whatever was estimated."""
        size, *lost = count.items
        return (
            size in self._sizes
            and set(count.signs[1:]) == {"-"}
            and not written_letters(*lost) & (self._indices - {"k"})
        )

    def _atom(self, name: Syntax, loops: Loops) -> Syntax:
        if name in self._sizes:
            return _SIZE
        nodes = [node for node in s.descend(name) if not s.parts(node)]
        own = set() if getattr(nodes[0], "accents", ()) else written_letters(nodes[0])
        every = own | written_letters(*nodes[1:])
        index = next((loop.new_index for loop in loops[::-1] if loop.letters & (own if loop.is_mean else every)), None)
        key = " ".join(
            "#" if at and written_letters(node) & self._indices else s.spell(node) for at, node in enumerate(nodes)
        )
        key += "".join(self._twins.get(node, "") for node in s.descend(name))
        key += "'" * sum(node.primes for node in s.descend(name) if isinstance(node, s.Script))
        self._seen[key] = self._seen.get(key, False) or index is not None
        if not self._named:
            return name
        if self._seen[key]:
            return s.Script(s.Letter(FAMILIES[self.families.index(key)]), index or s.Digits("1"))
        return s.Letter(PLAIN[self.plain.index(key)])

    def _script(self, script: s.Script, loops: Loops) -> Syntax:
        base, upper = script.base, None if script.upper in TRANSPOSE_MARKS else script.upper
        if standard_name(base) or (base in _KEPT and not script.lower):
            inner = self._function(base)
        elif base == s.Letter("C") and script.lower and upper:
            return s.Command(r"\binom", (self.cast(script.lower, loops), self.cast(upper, loops)))
        elif isinstance(base, s.Letter | s.Word):
            is_part = base.text.isupper() and any(getattr(upper, "text", "") in loop.letters for loop in loops)  # D^v
            label, upper = (upper, None) if upper and (is_part or is_label(upper)) else (None, upper)
            is_bare = not (script.lower or label or script.primes)
            inner = self._atom(base if is_bare else replace(script, upper=label), loops)
        else:
            inner = self.cast(base, loops)
        return replace(s.scripted(inner), upper=self.cast(upper, loops)) if upper else inner

    def _function(self, word: Syntax) -> Syntax:
        return s.Word(_FOR_NUMBERS.get(standard_name(word) or "", "")) if standard_name(word) in _FOR_NUMBERS else word

    def _run(self, items: list[Syntax], signs: list[str], loops: Loops) -> Syntax:
        done: list[Syntax] = []
        joints: list[str] = []
        while items:
            item, sign = items.pop(0), signs.pop(0)
            base, bracket = s.base_of(item), s.base_of(items[0]) if items and not signs[0] else None
            if base in _FOLDS:
                old = self._variables(s.scripted(item), items, signs)
                if done and s.base_of(done[-1]) in _FOLDS:  # a double sum is one sum over pairs
                    loops = (*loops[:-1], Loop(loops[-1].new_index, loops[-1].letters | old))
                    continue
                loops = (*loops, Loop(s.Letter("ijk"[len(loops)]), old))
                cast: Syntax = _fold(_FOLDS[0] if base == _FOLDS[2] else base, loops)
            elif item in _OF_SQUARES and bracket == s.Letter("S"):
                cast = self.cast(replace(s.scripted(items.pop(0)), base=s.Word(f"{s.spell(item)}S")), loops)
                del signs[0]
            elif base in _MAXIMA and s.scripted(item).lower and items:
                signs[0] = sign
                continue
            elif base == _NABLA and items:
                cast = self._gradient(item, items, signs, loops)
            elif getattr(base, "text", "").lower() == "softmax" and isinstance(bracket, s.Group):
                cast = s.Group("(", ")", s.run_of([s.Word("tanh"), self.cast(items.pop(0), loops)]))  # any bent curve
                del signs[0]
            elif isinstance(bracket, s.Group) and bracket.opener in ("(", "[", r"\{") and not standard_name(base):
                cast, is_taken = self._applied(item, items[0], loops)
                if is_taken:
                    del items[0], signs[0]
                elif base not in _KEPT[2:]:
                    signs[0] = r"\cdot"
            else:
                cast = self._function(item) if standard_name(item) else self.cast(item, loops)
            done.append(cast)
            joints.append(r"\cdot" if sign == r"\odot" else sign)
        return s.run_of(done, joints)

    def _gradient(self, nabla: Syntax, items: list[Syntax], signs: list[str], loops: Loops) -> Syntax:
        """The function and its arguments are taken off the front of `items`."""
        count = 2 if len(items) > 1 and not signs[1] and isinstance(s.base_of(items[1]), s.Group) else 1
        *first, last = items[:count]
        del items[:count], signs[:count]
        power = s.scripted(last).upper
        name = self._atom(s.run_of([nabla, *first, s.base_of(last) if power else last]), loops)
        is_power = power and power not in TRANSPOSE_MARKS and not is_label(power)
        return replace(s.scripted(name), upper=self.cast(power, loops)) if power and is_power else name

    def _variables(self, fold: s.Script, items: list[Syntax], signs: list[str]) -> frozenset[str]:
        """What a sum or an integral runs over. A differential is taken off the end of `items`."""
        if fold.base != _FOLDS[2]:
            return frozenset(written_letters(*bound_by(fold)) or "ijkx")
        if len(items) < 3 or items[-2] != s.Letter("d"):
            return frozenset("x")
        variable = items[-1]
        del items[-2:], signs[-2:]
        return frozenset(written_letters(variable))

    def _applied(self, head: Syntax, after: Syntax, loops: Loops) -> tuple[Syntax, bool]:
        """A head before a bracket, and whether the bracket is part of it."""
        outer, base = s.scripted(after), s.base_of(head)
        body = s.parts(outer.base)[0]
        if getattr(base, "text", "") == "E" and self._random:
            drawn = written_letters(*bound_by(s.scripted(head)))  # the x of a mean over x ~ p
            inside = (*loops, Loop(s.Letter("ijk"[len(loops)]), frozenset(drawn) or self._random, is_mean=not drawn))
            total = s.run_of([_fold(_FOLDS[0], inside), s.Group("(", ")", self.cast(body, inside))])
            value: Syntax = s.Group("(", ")", s.Command(r"\frac", (total, _SIZE)))
        elif getattr(base, "text", "") in ("B", "Beta") and len(s.listed(body)) == 2:
            a, b = (s.Group("(", ")", self.cast(part, loops)) for part in s.listed(body))
            both = s.Group("(", ")", s.Terms((a, b), ("", "+")))
            top, bottom = s.run_of([_KEPT[2], a, _KEPT[2], b]), s.run_of([_KEPT[2], both])
            value = s.Command(r"\frac", (top, bottom))
        elif name_of(head) and base not in _KEPT and _is_argument(body, base):
            value = self._atom(s.run_of([head, outer.base]), loops)
        elif s.scripted(head).upper == MINUS_ONE and isinstance(base, s.Letter) and _is_argument(body, base):
            value = s.Script(self._atom(s.run_of([base, outer.base]), loops), upper=MINUS_ONE)  # H^{-1}(x)
        else:
            return self.cast(head, loops), False
        return replace(s.scripted(value), upper=self.cast(outer.upper, loops)) if outer.upper else value, True


def _is_argument(body: Syntax, function: Syntax) -> bool:
    """Whether a bracket with this in it makes a call, rather than a product."""
    match body:
        case s.Listing() | s.Related():
            return True
        case s.Run((inner, s.Group("(", _, argument)), ("", "")):
            return bool(name_of(inner)) and not standard_name(inner) and _is_argument(argument, inner)
    return bool(name_of(body, any_upper=isinstance(function, s.Word)))


def _fold(operator: Syntax, loops: Loops) -> s.Script:
    return s.Script(operator, s.Related((loops[-1].new_index, s.Digits("1")), ("", "=")), _SIZE)
