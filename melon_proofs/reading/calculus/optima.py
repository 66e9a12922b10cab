"""A step about optima, as a statement: a best point, the same best points, or a relation between best values."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.copies import SecondPoint
from melon_proofs.formula.moving import mentions, moved
from melon_proofs.formula.problem import Domain, Kind, Problem, Setting
from melon_proofs.formula.statements import BestPoint, BestValues, Optimum, SameBestPoints
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus.extrema import Operator, operator_of
from melon_proofs.reading.calculus.letters import written_in
from melon_proofs.reading.calculus.state import Conclude, ReadOptimum
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import variables
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.parts import Part


def statement(cx: Context, left: Syntax, relation: str, right: Syntax, conclude: Conclude) -> Problem | None:
    operators = [node for node in s.descend(left, right) if isinstance(node, Operator)]
    if not operators:
        return None
    roots = {name.root for operator in operators for name in operator.variables}
    cx.survey.varied |= roots
    sets = [d.within for d in cx.scope.declarations if d.name.root in roots and d.within]
    if any(s.stems(fact) & roots for fact in cx.scope.unused) or not all(isinstance(x, s.Group) for x in sets):
        cx.doubt(Calculus.SET_MAY_DECIDE())
    try:
        return _stated(cx, left, relation, right, operators, conclude)
    except NoMeaning as error:
        is_hidden = error.reason.code in (Calculus.OBJECTIVE_WITHOUT_VARIABLE, Calculus.OPTIMUM_OVER_MEMBER)
        if not (is_hidden and relation == "=" and operator_of(left) and operator_of(left) == operator_of(right)):
            raise
        # Equal objectives have the same optimum, however they depend on the variable.
        cx.doubt(error.reason)
        compared = cx.comparison(cx.read(s.parts(left)[1]), "=", cx.read(s.parts(right)[1]))
        (first, second), setting = conclude([compared.left, compared.right])
        return Problem(first, "=", second, setting)


def _stated(
    cx: Context, left: Syntax, relation: str, right: Syntax, operators: list[Operator], conclude: Conclude
) -> Problem:
    if not any(operator.operator.startswith("arg") for operator in operators):
        return _values(cx, left, relation, right, conclude)
    read = [_read(cx, operator, s.parts(side)[1]) for side in (left, right) if (operator := operator_of(side))]
    if relation not in ("=", r"\in") or len(read) < len(operators) or len({x.is_argument for x in read}) > 1:
        raise NoMeaning(Calculus.ARGUMENT_INSIDE_FORMULA())
    if len(read) == 2:
        return _same_points(read, conclude)
    return _best_point(cx, read[0], right if operator_of(left) else left, conclude)


def value(cx: Context, command: s.Command) -> Expr | None:
    """An unknown that stands for the best value, until the judge has found it."""
    operator = operator_of(command)
    if operator is None:
        return None
    if cx.bindings or cx.outcome:
        raise NoMeaning(Calculus.OPTIMUM_UNDER_OPERATOR())
    stand_in = t.Variable(rf"{operator.text} \left({s.spell(command.arguments[1])}\right)")
    cx.mark(stand_in.name, Kind.NUMBER, written=False)
    cx.attempt.calculus.optima[stand_in] = _read(cx, operator, command.arguments[1])
    return stand_in


def _read(cx: Context, operator: Operator, body: Syntax) -> ReadOptimum:
    for name in (name for name in operator.variables if name.upper == s.Digits("2")):
        variance = t.Variable(name.spelled)
        cx.restrict(variance.name, Domain(low=Fraction(0), low_open=True))
        cx = cx.binding(name.spelled, variance)
        cx = cx.binding(replace(name, upper=None).spelled, t.Function("root", (variance, t.TWO)))
    objective = arithmetic.scalar(cx, cx.read(body), Part.TERM(operation=operator.operator.removeprefix("arg")))
    found = [unknown for name in operator.variables for unknown in _unknowns(cx, name, objective)]
    if not any(mentions(objective, [unknown.name]) for unknown in found):
        raise NoMeaning(Calculus.OBJECTIVE_WITHOUT_VARIABLE(name=", ".join(x.spelled for x in operator.variables)))
    cx.attempt.calculus.moving.update(unknown.name for unknown in found)
    return ReadOptimum(operator.operator, tuple(found), objective)


def _unknowns(cx: Context, name: Name, objective: Expr) -> list[t.Variable | t.Call]:
    """What a letter under the operator stands for: itself, the members of its family, or a function."""
    if own := [x for x in walk(objective) if isinstance(x, t.Variable) and x.name == name.spelled and not x.indices]:
        return [own[0]]
    if name in cx.survey.calls and name not in cx.survey.bare:
        cx.doubt(Calculus.SET_MAY_DECIDE())
        calls = [cx.read(s.run_of([name.syntax, group])) for group in cx.survey.calls[name]]
        return list({call.name: call for call in calls if isinstance(call, t.Call)}.values())
    members = [
        variable
        for used, variable in written_in(cx, objective).items()
        if used.stem.text == name.stem.text and not name.is_scripted and not used.stem.accents
        if used.lower and not used.upper and not used.primes and (variable.indices or used.is_numbered)
    ]
    if members and name not in cx.survey.names:
        return [*members]
    unused = variables.read_name(cx, name)
    if isinstance(unused, t.Notation):  # a constraint such as y = 1 - x was given as a definition
        return []
    if not isinstance(unused, t.Variable) or unused.indices:
        raise NoMeaning(Calculus.OPTIMUM_OVER_MEMBER(name=name.spelled))
    return [unused]


def _concluded(
    optima: list[ReadOptimum], values: list[Expr], conclude: Conclude
) -> tuple[list[Optimum], list[Expr], Setting]:
    parts, setting = conclude([*(part for read in optima for part in (read.objective, *read.variables)), *values])
    settled = iter(parts)
    found = []
    for read in optima:
        objective, *unknowns = (next(settled) for _ in range(1 + len(read.variables)))
        names = tuple(dict.fromkeys(unknown_names(unknown)[0] for unknown in unknowns))
        is_greatest = read.operator.endswith(("max", "sup"))
        found.append(Optimum("max" if is_greatest else "min", names, objective, read.operator not in ("sup", "inf")))
    return found, list(settled), setting


def _values(cx: Context, left: Syntax, relation: str, right: Syntax, conclude: Conclude) -> Problem:
    compared = cx.comparison(cx.read(left), relation, cx.read(right))
    read = cx.attempt.calculus.optima
    names = [stand_in.name for stand_in in read]
    if any(isinstance(node, t.Derivative) and mentions(node, names) for node in walk(compared)):
        raise NoMeaning(Calculus.OPTIMUM_UNDER_OPERATOR())
    if cx.dialect.gathered_facts and len(read) > 1:
        cx.doubt(Calculus.MAY_BE_SAME_PROBLEM())
    optima, (first, second), setting = _concluded(list(read.values()), [compared.left, compared.right], conclude)
    return Problem(first, compared.relation, second, setting, BestValues(tuple(zip(read, optima, strict=True))))


def _same_points(read: list[ReadOptimum], conclude: Conclude) -> Problem:
    """The problem itself says that both objectives rank any two points alike, which is enough."""
    (first, second), _, setting = _concluded(read, [], conclude)
    if set(first.variables) != set(second.variables):
        raise NoMeaning(Calculus.OPTIMA_OVER_DIFFERENT_SETS())
    other = SecondPoint(setting, first.variables, first.objective, second.objective)
    left, right = (t.Function("sign", (other.change(optimum.loss),)) for optimum in (first, second))
    return Problem(left, "=", right, other.setting, SameBestPoints(first, second, setting))


def _best_point(cx: Context, read: ReadOptimum, written: Syntax, conclude: Conclude) -> Problem:
    """The problem itself compares the point with any other, which is needed but leaves out the constraints."""
    items = _coordinates(written) if len(read.variables) > 1 else [written]
    unknowns = [x for x in read.variables if isinstance(x, t.Variable) and not x.indices]
    if not len(items) == len(unknowns) == len(read.variables):
        raise NoMeaning(Calculus.POINT_UNCLEAR())
    point = [arithmetic.aligned(cx, [x, cx.read(item)])[1] for x, item in zip(unknowns, items, strict=True)]
    if any(mentions(part, [x.name for x in unknowns]) for part in point):
        raise NoMeaning(Calculus.POINT_UNCLEAR())
    is_new = any(isinstance(part, t.Variable) and not mentions(read.objective, [part.name]) for part in point)
    if is_new and (cx.dialect.gathered_facts or any(x.is_scripted or x.stem.accents for x in written_in(cx, *point))):
        raise NoMeaning(Calculus.NAMES_THE_OPTIMUM())
    (optimum,), settled, setting = _concluded([read], [*unknowns, *point], conclude)
    pairs = tuple((x, at) for x, at in zip(settled, settled[len(point) :], strict=False) if isinstance(x, t.Variable))
    values = {x.name: at for x, at in pairs}
    best = moved(optimum.objective, values, lambda x: values[x.name])
    problem = Problem(best, r"\le" if optimum.sense == "min" else r"\ge", optimum.objective, setting)
    return replace(problem, statement=BestPoint(optimum, pairs))


def _coordinates(point: Syntax) -> list[Syntax]:
    inside = s.unbracketed(s.base_of(point))
    return [cell for row in inside.rows for cell in row] if isinstance(inside, s.Grid) else list(s.listed(inside))
