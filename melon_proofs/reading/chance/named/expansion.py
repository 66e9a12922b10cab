"""An expression as a sum of products, each of a constant and of functions of single members of one source."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.terms import Term, exp, indicator, ln, product, term, total
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.reading.chance.named.draws import NoClosedForm, exact, free_indices
from melon_proofs.reading.context import Context
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons.chance import Chance


@dataclass(frozen=True)
class Kernel:
    """A function of one number x: x^power e^{rate x}, times the indicators of the cuts, times the others."""

    power: int = 0
    rate: Term = term(0)
    cuts: tuple[tuple[t.Relation, Term], ...] = ()  # x stands in each relation to its number
    others: tuple[t.Expr, ...] = ()  # in terms of POINT

    def __mul__(self, other: "Kernel") -> "Kernel":
        cuts = tuple(dict.fromkeys(self.cuts + other.cuts))
        return Kernel(self.power + other.power, self.rate + other.rate, cuts, self.others + other.others)

    def at(self, x: Term) -> Term:
        cuts = (indicator(t.Compare(x.tree, relation, limit.tree)) for relation, limit in self.cuts)
        others = (substitute(other, {POINT: x.tree}) for other in self.others)
        return product([*cuts, x**self.power, 1 if self.rate.value == 0 else exp(self.rate * x), *others])


POINT = t.Bound("x", -2)


@dataclass(frozen=True)
class Product:
    weight: Term
    kernels: Mapping[t.Expr, Kernel] = field(default_factory=dict)  # by the member that each is a function of
    loops: tuple[tuple[t.Bound, t.Span], ...] = ()  # the sums around it
    across: tuple[t.Fold, ...] = ()  # products over the members of a family

    def __mul__(self, other: "Product") -> "Product":
        kernels = dict(self.kernels)
        for member, kernel in other.kernels.items():
            kernels[member] = kernels.get(member, Kernel()) * kernel
        return Product(self.weight * other.weight, kernels, self.loops + other.loops, self.across + other.across)

    @property
    def is_constant(self) -> bool:
        return not self.kernels and not self.across

    def summed(self, value: Term) -> Term:
        for index, span in reversed(self.loops) if value.value != 0 else ():
            value = Term(t.Fold("sum", index, span, value.tree))
        return value


Sum = list[Product]


def _constant(value: Term | int | Fraction) -> Sum:
    return [Product(term(value))]


def _times(first: Sum, second: Sum) -> Sum:
    if len(first) * len(second) > limits.RANDOM_TERMS:
        raise NoClosedForm(Chance.EXPANSION_TOO_LONG())
    return _collected([mine * theirs for mine in first for theirs in second])


def _collected(products: Sum) -> Sum:
    found: dict[object, Product] = {}
    for new in products:
        key = frozenset(new.kernels.items()), new.loops, new.across
        found[key] = replace(new, weight=found[key].weight + new.weight) if key in found else new
    return [kept for kept in found.values() if kept.weight.value != 0]


def _minus(first: Sum, second: Sum) -> Sum:
    return _collected(first + _times(_constant(-1), second))


@dataclass(frozen=True)
class Expansion:
    cx: Context
    source: str  # the template of its variable

    def is_random(self, node: t.Node) -> bool:
        return self.source in unknown_names(node)

    def of(self, expr: t.Expr) -> Sum:
        """Of a number."""
        if not self.is_random(expr):
            return _constant(Term(expr))
        match expr:
            case t.Variable() | t.Entry(t.Variable()) if self._members(expr) == {expr}:
                return [Product(term(1), {expr: Kernel(power=1)})]
            case t.Notation(meaning=inner) | t.Transpose(inner):
                return self.of(inner)
            case t.Add(terms):
                return _collected([found for part in terms for found in self.of(part)])
            case t.Negate(operand):
                return _minus([], self.of(operand))
            case t.Multiply(left, right) if is_scalar(left):
                return _times(self.of(left), self.of(right))
            case t.Multiply():
                return self.of(self.entry(expr, t.ONE, t.ONE))
            case t.Entry(matrix, row, column) if not isinstance(matrix, t.Variable):
                return self.of(self.entry(matrix, row, column))
            case t.Divide(top, bottom) if not self.is_random(bottom):
                return [replace(found, weight=found.weight / bottom) for found in self.of(top)]
            case t.Power():
                return self._power(expr)
            case t.Fold("sum" | "product") if not self.is_random(expr.over):
                return self._fold(expr)
            case t.Indicator(condition):
                return self._event(condition)
            case t.Function():
                return self._function(expr)
        return self._whole(expr)

    def entry(self, matrix: t.Expr, row: t.Expr, column: t.Expr) -> t.Expr:
        """An entry, in terms of entries of variables."""

        def of(part: t.Expr) -> t.Expr:
            return part if is_scalar(part) else self.entry(part, row, column)

        match matrix:
            case _ if isinstance(matrix, t.Variable | t.Table) or not self.is_random(matrix):
                return Term(matrix).entry(row, column).tree
            case t.Notation(meaning=inner):
                return of(inner)
            case t.Transpose(inner):
                return self.entry(inner, column, row)
            case t.Add(terms):
                return t.Add(tuple(map(of, terms)))
            case t.Negate(inner):
                return t.Negate(of(inner))
            case t.Divide(top, bottom):
                return t.Divide(of(top), bottom)
            case t.Fold("sum", body=body):
                return replace(matrix, body=of(body))
            case t.Multiply(left, right) if is_scalar(left) or is_scalar(right):
                return t.Multiply(of(left), of(right))
            case t.Multiply(left, right):
                span = t.Range(t.ONE, shape_of(left)[1])
                k = t.ONE if span.high == t.ONE else self.cx.bound("k", span)
                pair = t.Multiply(self.entry(left, row, k), self.entry(right, k, column))
                return t.Fold("sum", k, span, pair) if isinstance(k, t.Bound) else pair
        raise NoClosedForm(Chance.MEAN_NOT_WORKED_OUT(text=to_latex(matrix)))

    def _members(self, root: t.Node) -> set[t.Expr]:
        nodes = list(walk(root))
        own = [node for node in nodes if isinstance(node, t.Variable) and node.name == self.source]
        entries = [node for node in nodes if isinstance(node, t.Entry) and node.matrix in own]
        return {*entries} if entries and sum(node in own for node in nodes) <= len(entries) else {*own}

    def _whole(self, expr: t.Expr) -> Sum:
        """What cannot be taken apart must be a function of one member."""
        member, *others = self._members(expr)
        kept = substitute(expr, {member: POINT})
        if others or not is_scalar(member) or free_indices(member) - free_indices(expr) or self.is_random(kept):
            raise NoClosedForm(Chance.MEAN_NOT_WORKED_OUT(text=to_latex(expr)))
        return [Product(term(1), {member: Kernel(others=(kept,))})]

    def _power(self, power: t.Power) -> Sum:
        times = Term(power.exponent).value
        if times is not None and times in range(limits.RANDOM_POWER + 1):
            base = power.base
            if isinstance(base, t.Function) and base.name == "abs" and times % 2 == 0:
                base = base.arguments[0]
            return reduce(_times, (self.of(base) for _ in range(int(times))), _constant(1))
        if power.base == t.Constant("e"):
            return self._exponential(power, Term(power.exponent))
        if self.is_random(power.base):
            return self._whole(power)
        return self._exponential(power, ln(Term(power.base)) * power.exponent)

    def _exponential(self, whole: t.Expr, exponent: Term) -> Sum:
        result = Product(term(1))
        for part in self.of(exponent.tree):
            if part.is_constant:
                result *= Product(exp(part.summed(part.weight)))
            elif list(part.kernels.values()) != [Kernel(power=1)] or part.across or len(part.loops) > 1:
                return self._whole(whole)
            elif part.loops:
                factor = exp(part.weight * next(iter(part.kernels)))
                result *= Product(term(1), across=(t.Fold("product", *part.loops[0], factor.tree),))
            else:
                result *= Product(term(1), dict.fromkeys(part.kernels, Kernel(rate=part.weight)))
        return [result]

    def _fold(self, fold: t.Fold) -> Sum:
        if fold.operation == "product":
            return [Product(term(1), across=(fold,))]
        index = self.cx.bound(fold.index.name, fold.over)  # a square has the same sum twice
        body = t.Multiply(t.Indicator(fold.where), fold.body) if fold.where else fold.body
        parts = self.of(substitute(body, {fold.index: index}))
        return [replace(part, loops=((index, fold.over), *part.loops)) for part in parts]

    def _function(self, function: t.Function) -> Sum:
        first = function.arguments[0]
        match function.name, function.arguments:
            case "exp", _:
                return self._exponential(function, Term(first))
            case "ln", _:
                return self.of(self._logarithm(first).tree) if self._is_composite(first) else self._whole(function)
            case "log", (_, base) if not self.is_random(base):
                return self.of((ln(Term(first)) / ln(Term(base))).tree)
            case "trace", _:
                span = t.Range(t.ONE, shape_of(first)[0])
                k = self.cx.bound("k", span)
                return self.of(t.Fold("sum", k, span, self.entry(first, k, k)))
            case "abs", _ if self._line(first):
                return self.of((Term(first) * (indicator(Term(first) > 0) - indicator(Term(first) < 0))).tree)
            case "max" | "min" as name, (_, second) if self._line(t.subtract(first, second)):
                is_first = indicator(Term(first) > second if name == "max" else Term(first) < second)
                is_second = indicator(Term(first) <= second if name == "max" else Term(first) >= second)
                return self.of((first * is_first + second * is_second).tree)
        return self._whole(function)

    def _is_composite(self, argument: t.Expr) -> bool:
        """Whether it is a product whose random factors are positive wherever the logarithms of each have a value."""
        is_exponential = isinstance(argument, t.Function) and argument.name == "exp"
        is_product = isinstance(argument, t.Fold) and argument.operation == "product"
        if isinstance(argument, t.Power):  # ln x^2 is not 2 ln x
            return not isinstance(argument.exponent, t.Number) or argument.exponent.value % 2 != 0
        if isinstance(argument, t.Multiply):
            return is_scalar(argument.left)
        return is_exponential or is_product or isinstance(argument, t.Notation | t.Divide)

    def _logarithm(self, argument: t.Expr) -> Term:
        if not self.is_random(argument) or not self._is_composite(argument):
            return ln(Term(argument))
        match argument:
            case t.Function(_, (exponent,)) | t.Power(t.Constant("e"), exponent):
                return Term(exponent)
            case t.Power(base, exponent):
                return exponent * self._logarithm(base)
            case t.Multiply(left, right):
                return self._logarithm(left) + self._logarithm(right)
            case t.Divide(top, bottom):
                return self._logarithm(top) - self._logarithm(bottom)
            case t.Fold(body=body):
                return Term(replace(argument, operation="sum", body=self._logarithm(body).tree))
            case t.Notation(meaning=meaning):
                return self._logarithm(meaning)
        return ln(Term(argument))

    def _line(self, expr: t.Expr) -> tuple[t.Expr, Term, Term] | None:
        """The member x, a and b, if this is a x + b."""
        parts = self.of(exact(expr))
        random = [part for part in parts if not part.is_constant]
        if len(random) != 1 or random[0].loops or list(random[0].kernels.values()) != [Kernel(power=1)]:
            return None
        offset = total(part.summed(part.weight) for part in parts if part.is_constant)
        return next(iter(random[0].kernels)), random[0].weight, offset

    def _event(self, condition: t.Condition) -> Sum:
        if not self.is_random(condition):
            return _constant(indicator(condition))
        match condition:
            case t.And(parts):
                return reduce(_times, map(self._event, parts))
            case t.Or(parts):
                return self._event(t.Not(t.And(tuple(map(t.Not, parts)))))
            case t.Not(inner):
                return _minus(_constant(1), self._event(inner))
            case t.Compare(left, r"\ne", right):
                return self._event(t.Not(t.Compare(left, "=", right)))
            case t.Compare(left, relation, right) if is_scalar(left) and relation in ("=", *t.MIRRORED):
                return self._comparison(left, relation, right)
        return self._whole(t.Indicator(condition))

    def _comparison(self, left: t.Expr, relation: t.Relation, right: t.Expr) -> Sum:
        while isinstance(left, t.Notation):
            left = left.meaning
        if not self.is_random(left):
            return self._comparison(right, t.MIRRORED.get(relation, "="), left)
        if isinstance(left, t.Function) and left.name == "abs" and relation != "=":
            inner = left.arguments[0]
            if relation in (">", r"\ge"):
                return self._event(t.Not(t.Compare(left, t.OPPOSITE[relation], right)))
            return self._event(t.And((t.Compare(inner, relation, right), t.Compare(t.Negate(inner), relation, right))))
        if isinstance(left, t.Function) and left.name in ("max", "min") and relation != "=":
            parts = tuple(t.Compare(argument, relation, right) for argument in left.arguments)
            return self._event(t.And(parts) if (left.name == "max") == (relation in ("<", r"\le")) else t.Or(parts))
        if isinstance(left, t.Fold) and left.operation in ("max", "min") and relation != "=":
            if (left.operation == "max") != (relation in ("<", r"\le")):
                return self._event(t.Not(t.Compare(left, t.OPPOSITE[relation], right)))
            return self.of(replace(left, operation="product", body=t.Indicator(t.Compare(left.body, relation, right))))
        line = self._line(t.subtract(left, right))
        if line is None:
            return self._whole(t.Indicator(t.Compare(left, relation, right)))
        member, slope, offset = line
        if linear(slope.tree) == {}:
            return _constant(indicator(t.Compare(offset.tree, relation, t.ZERO)))
        directions = ((indicator(slope > 0), relation), (indicator(slope < 0), t.MIRRORED.get(relation, "=")))
        return _collected([Product(way, {member: Kernel(cuts=((sign, -offset / slope),))}) for way, sign in directions])
