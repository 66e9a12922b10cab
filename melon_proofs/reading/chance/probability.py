"""P(x | y) and its kin, as sums over one joint table. The sum, product and Bayes rules then follow by algebra."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.state import JointTables
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import bound_by, is_binder, names_in
from melon_proofs.reasons.chance import Chance

MOST_VARIABLES = 5
_SEPARATORS = {"", ",", r"\mid", ";", r"\wedge"}
LETTERS = ("p", "P", "q", r"\mathbb{P}", r"\mathrm{Pr}")


def is_probability(name: Name, argument: Syntax) -> bool:
    return name.root in LETTERS and not name.primes and not isinstance(argument, s.Terms | s.Command | s.Digits)


def span_of(cx: Context, letter: str) -> t.Span | None:
    """What a sum over this letter runs over, if the letter stands for the value of a random variable."""
    tables = _tables(cx)
    return tables.spans.get(tables.variable_of.get(letter, ""))


def from_table(cx: Context, name: Name, argument: Syntax) -> Expr | None:
    tables = _tables(cx)
    if name not in tables.variables:
        return None
    if s.stems(*(slot for used in names_in(argument) for slot in used.slots)) & cx.bindings.keys():
        cx.doubt(Chance.VARIABLE_CHANGES_WITH_INDEX())
        return None
    items = [item for item in (_assignment(cx, part) for part in s.listed(argument)) if item]
    if not {variable for variable, _ in items} <= set(tables.variables[name]):
        raise NoMeaning(Chance.TABLE_AND_FUNCTION(name=name.spelled))
    values = {variable: _value(cx, node, tables.spans[variable]) for variable, node in items}
    signs = s.separators(argument)
    cut = next((at for at, sign in enumerate(signs) if sign in (r"\mid", ";")), len(signs))
    meaning = _marginal(cx, name, values)
    if given := {variable: values[variable] for variable, _ in items[cut:]}:
        meaning = t.Divide(meaning, _marginal(cx, name, given))
    if name not in cx.attempt.chance.distributions:
        cx.attempt.chance.distributions.append(name)
        for group in _factors(cx, name):
            total = _summed(cx, name, group, {}, [group])
            cx.require(t.Compare(total, "=", ONE))
        cx.assume(name.spelled + r" \text{ is a distribution on finitely many values}")
    slots = [
        s.join([sign, "#" if variable == s.spell(node) else f"{variable}=#"])
        for sign, (variable, node) in zip(signs, items, strict=True)
    ]
    return t.Notation(f"{name.spelled}({''.join(slots)})", tuple(values.values()), meaning)


def _value(cx: Context, node: Syntax, span: t.Span) -> Expr:
    if s.spell(node) in cx.bindings or constant(node) is not None:
        value = cx.index(node)
        over = cx.attempt.spans.get(value) if isinstance(value, t.Bound) else None
        if isinstance(over, t.Range) and isinstance(span, t.Range) and over.low == ONE:
            cx.sizes.unify(span.high, over.high)
        elif over and over != span and not isinstance(over, t.Values):
            cx.doubt(Chance.VALUES_UNKNOWN())
        return value
    value = t.Variable(s.spell(node))
    if isinstance(span, t.Range):
        cx.restrict(value.name, Domain(whole=True, low=Fraction(1)))
        cx.require(t.Compare(value, r"\le", span.high))
    elif isinstance(span, t.Values):
        cx.restrict(value.name, Domain(True, values=tuple(x.value for x in span.items if isinstance(x, t.Number))))
    return value


def _factors(cx: Context, name: Name) -> list[list[str]]:
    """The variables of each factor of the table: one factor, unless all the variables are independent."""
    variables = _tables(cx).variables[name]
    plain = {variable.lower() for variable in variables}
    for group in facts.independent(cx.scope):
        if plain <= {root.lower() for root in group}:
            cx.attempt.chance.used_independence.add(group)
            return [[variable] for variable in variables]
        if plain & {root.lower() for root in group}:
            cx.doubt(Chance.PARTIAL_INDEPENDENCE())
    return [variables]


def _marginal(cx: Context, name: Name, values: dict[str, Expr]) -> Expr:
    factors = [group for group in _factors(cx, name) if set(group) & values.keys()]
    return _summed(cx, name, [variable for group in factors for variable in group], values, factors)


def _summed(cx: Context, name: Name, variables: list[str], values: dict[str, Expr], factors: list[list[str]]) -> Expr:
    spans = _tables(cx).spans
    summed = {variable: cx.bound(variable, spans[variable]) for variable in variables if variable not in values}
    weights: list[Expr] = []
    for group in factors:
        is_whole = len(_tables(cx).variables[name]) == 1
        template = f"{name.spelled}({','.join('#' if is_whole else f'{variable}=#' for variable in group)})"
        cx.mark(template, Kind.DENSITY)
        cx.restrict(template, Domain(low=Fraction(0), low_open=not is_whole))
        weights.append(t.Variable(template, tuple({**values, **summed}[variable] for variable in group)))
    result = reduce(t.Multiply, weights)
    for variable, index in reversed(summed.items()):
        result = t.Fold("sum", index, spans[variable], result)
    return result


def _assignment(cx: Context, item: Syntax) -> tuple[str, Syntax] | None:
    """The variable and its value in `X = x`. A lone x or x' is a value of x, or of X if that is in use."""
    if isinstance(item, s.Related) and item.signs[1:] == ("=",):
        variable, value = name_of(item.items[0]), item.items[1]
        number = constant(value)
        is_simple = name_of(value) if number is None else number.denominator == 1
        return (variable.spelled, value) if variable and is_simple else None
    name = name_of(item)
    if name is None or any(isinstance(node, s.Listing | s.Related) for slot in name.slots for node in s.descend(slot)):
        return None
    capital = replace(name, stem=replace(name.stem, text=name.stem.text.upper()), primes=0)
    is_value_of_capital = any(
        isinstance(part, s.Related) and part.items[0] == capital.syntax
        for groups in cx.survey.calls.values()
        for group in groups
        for part in s.listed(group.body)
    )
    return (capital if is_value_of_capital else replace(name, primes=0)).spelled, item


def _tables(cx: Context) -> JointTables:
    cx.attempt.chance.joint_tables = cx.attempt.chance.joint_tables or _find_tables(cx)
    return cx.attempt.chance.joint_tables


def _find_tables(cx: Context) -> JointTables:
    calls = {
        name: [group.body for group in groups]
        for name, groups in cx.survey.calls.items()
        if all(is_probability(name, group.body) for group in groups)
    }
    tables = JointTables({}, {}, {})
    if not calls:
        return tables
    binders = [node for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Script) and is_binder(node)]
    summed = {s.spell(letter) for node in binders if _runs_over_all(node) for letter in bound_by(node)}
    summed |= {s.spell(letter) for letter in _integrated(cx)}
    literals: dict[str, set[Fraction]] = defaultdict(set)
    for name, arguments in calls.items():
        rows = [[_assignment(cx, item) for item in s.listed(argument)] for argument in arguments]
        pairs = [pair for row in rows for pair in row if pair]
        variables = list(dict.fromkeys(variable for variable, _ in pairs))
        is_plain = all(None not in row and len({pair[0] for pair in row if pair}) == len(row) for row in rows)
        is_plain &= all(set(s.separators(argument)) <= _SEPARATORS for argument in arguments)
        if not is_plain or len(variables) > MOST_VARIABLES or s.stems(*name.slots) & cx.survey.counters:
            continue
        if any(definition.name.stem == name.stem for definition in cx.scope.definitions) or _mixes_spellings(pairs):
            continue
        letters = [value for _, value in pairs if constant(value) is None]
        names_variables = any(variable != s.spell(value) for variable, value in pairs)
        needs_table = len(variables) > 1 or names_variables or bool(summed & set(map(s.spell, letters)))
        if needs_table and all(_is_only_a_label(cx, letter, summed, calls) for letter in letters):
            tables.variables[name] = variables
            tables.variable_of.update({s.spell(value): variable for variable, value in pairs})
            for variable, value in pairs:
                literals[variable] |= {number} if (number := constant(value)) is not None else set()
    for variable, numbers in literals.items():
        tables.spans[variable] = _span(cx, variable, numbers)
    return tables


def _mixes_spellings(pairs: list[tuple[str, Syntax]]) -> bool:
    """Whether one letter is a value of two variables, as with P(x) beside P(X = x)."""
    owners: dict[Syntax, set[str]] = defaultdict(set)
    for variable, value in pairs:
        owners[value].add(variable if constant(value) is None else "")
    return any(len(variables) > 1 for variables in owners.values())


def _span(cx: Context, variable: str, numbers: set[Fraction]) -> t.Span:
    if not numbers:
        return t.Range(ONE, cx.sizes.named(f"n_{{{variable}}}"))
    declared = next((d.domain.values for d in cx.scope.declarations if d.name.spelled == variable), None)
    if declared and numbers <= set(declared):
        return t.Values(tuple(map(t.number, declared)))
    if len(numbers) == 1:
        numbers = numbers | {Fraction(0 if numbers == {1} else 1)}
    cx.assume(rf"{variable} \in \{{{', '.join(map(str, sorted(numbers)))}\}}")
    return t.Values(tuple(t.number(number) for number in sorted(numbers)))


def _runs_over_all(binder: s.Script) -> bool:
    lower = binder.lower
    from_one = isinstance(lower, s.Related) and (lower.signs[1] == r"\in" or lower.items[1] == s.Digits("1"))
    is_finite = binder.upper != s.Sign(r"\infty") and binder.base != s.Word("lim")
    return is_finite and (from_one or not isinstance(lower, s.Related))


def _integrated(cx: Context) -> list[Syntax]:
    runs = [node.items for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run)]
    open_ended = [
        items for items in runs if any(s.base_of(x) == s.Sign(r"\int") and not s.scripted(x).upper for x in items)
    ]
    found = [
        after for items in open_ended for item, after in zip(items, items[1:], strict=False) if item == s.Letter("d")
    ]
    weighted = [name.lower for name in cx.survey.names if name.stem.text == "E" and name.lower]
    return found + [
        s.listed(node.body)[0] for lower in weighted for node in s.descend(lower) if isinstance(node, s.Group)
    ]


def _is_only_a_label(cx: Context, value: Syntax, summed: set[str], calls: dict[Name, list[Syntax]]) -> bool:
    """Whether the name can be numbered 1, 2, ...: it is summed over, or it stands nowhere but in probabilities."""
    name = name_of(value)
    if name is None or name in cx.survey.sets:
        return False
    if s.stems(*name.slots) & (cx.survey.counters | summed):
        return False
    if any(d.name == name and d.within and s.scripted(d.within).upper for d in cx.scope.declarations):
        return False
    if any(d.name == name or name.root in s.stems(d.arguments or s.NOTHING) for d in cx.scope.reach(*cx.survey.sides)):
        return False
    in_calls = sum(used == name for arguments in calls.values() for used in names_in(*arguments))
    return name.spelled in summed or in_calls == sum(used == name for used in names_in(*cx.survey.formulas))
