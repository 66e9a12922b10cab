"""What words say was done to an earlier formula, as a row that the note could have written.

After "setting the derivative to zero", that is the equation to solve. After "taking logs", it is the value of the name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.environment import RECENT, Environment
from melon_proofs.notes.evidence.premises import solved_names
from melon_proofs.notes.facts import Extent, Fact, Origin, Sort, is_recursive, span_of
from melon_proofs.notes.language import Mood, Operation
from melon_proofs.notes.outline import Formula
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import is_derivative, letters_of, size_of
from melon_proofs.reading.habits import LOSSES
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition, bound_by, head_of, is_binder, names_in

_MOST_VARIABLES = 3
_SMALLEST_OBJECTIVE = 10  # in parts, in a line of prose
_ZERO, _TWO = s.Digits("0"), s.Digits("2")
_PARTIAL, _NABLA = s.Sign(r"\partial"), s.Sign(r"\nabla")
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))
_POINT = s.Letter(r"\xi")
_LOGS = (s.Word("log"), s.Word("ln"))
_OPTIMISERS = ("min", "max", "argmin", "argmax")
_STEP_SIZES = (r"\eta", r"\alpha", r"\gamma", r"\epsilon", r"\rho")
_DIRECTIONS = {
    Operation.MAXIMUM: ("argmax",),
    Operation.MINIMUM: ("argmin",),
    Operation.OPTIMUM: ("argmin", "argmax"),
}


@dataclass(frozen=True)
class _Operand:
    head: Syntax
    value: Syntax  # the last side of its chain
    links: tuple[Link, ...]

    @property
    def bracketed(self) -> Syntax:
        return s.Group("(", ")", self.value)


@dataclass(frozen=True)
class Implied:
    """Rows that rest on the steps of the formula that was operated on."""

    values: tuple[Fact, ...] = ()  # of the step's left side; any one of them will do
    equations: tuple[Fact, ...] = ()  # from which the step follows
    optima: tuple[Fact, ...] = ()  # values too. Where there are any, the equations alone prove nothing
    definitions: tuple[Fact, ...] = ()  # that the values need


def implied_at(link: Link, environment: Environment) -> Implied:
    if inverse := _inverting(link, environment):
        return inverse
    operation = link.clause.operation
    is_row = not link.place and link.relation == "=" and link.role.act in (Act.NAMES, Act.EQUATES)
    if operation is None or not is_row or link.mood in (Mood.LAID_DOWN, Mood.EXPLAINING):
        return Implied()
    operands = list(_operands(link, environment))
    is_worked_out = not any(is_derivative(x) or getattr(x, "text", "") in _OPTIMISERS for x in s.descend(link.sides[1]))
    if not operands or not is_worked_out or _goes_on(link, environment):
        return Implied()
    if operation is Operation.STATIONARY or operation in _DIRECTIONS:
        found = _solving(link, operands[0])
        if found.equations or found.values:
            return found
    rows = (
        _row(link, operand, link.sides[0], value)
        for operand in operands
        for value in _values(link, operand, environment)
        if len(link.letters[1] - letters_of(value) - INDEX_LETTERS) <= 1 and not _is_called(operand, link)
    )
    first = next(rows, None)
    return Implied((first, *(row for row in rows if row.links == first.links))) if first else Implied()


def _inverting(link: Link, environment: Environment) -> Implied | None:
    """The inverse of g at y is the point u at which y = g(u)."""
    ours = link.definition
    argument = name_of(ours.arguments) if ours and ours.arguments and ours.name.upper == _MINUS_ONE else None
    if ours is None or argument is None or ours.body != link.sides[1]:
        return None
    near = ((x, x.content) for x in reversed(environment.facts) if x not in environment.distant)
    own = (
        (x, known)
        for x, known in near
        if isinstance(known, Definition) and known.name == replace(ours.name, upper=None)
    )
    fact, function = next(own, (None, None))
    if not (fact and function and function.arguments) or function.arguments not in s.descend(function.body):
        return None
    point = _POINT if function.arguments == ours.arguments else function.arguments
    value = s.rewrite(function.body, lambda node: point if node == function.arguments else node)
    row = _row(link, _Operand(function.head, function.body, fact.links), link.sides[0], point)
    return Implied((row,), definitions=(replace(fact, content=Definition(argument, None, value)),))


def _is_called(operand: _Operand, link: Link) -> bool:
    """g_k = g(w_k) only names a value of it."""
    return any(head.base == s.base_of(s.factors(operand.head)[0]) for head, _ in applications(link.sides[1]))


def _goes_on(link: Link, environment: Environment) -> bool:
    """Whether the same words have already brought an equation, from which this row is to follow."""
    earlier = (x.links[0] for x in environment.facts if x.links and x.span.sentence == link.sentence.number)
    equations = (x for x in earlier if x.role.act is not Act.NAMES and _unsquared(x.sides[0]) is None)
    return any(
        x.clause.operation is link.clause.operation and x.relation == "=" and x.role.act is not Act.DECLARES
        for x in equations
    )


def _row(link: Link, operand: _Operand, left: Syntax, right: Syntax) -> Fact:
    step = Step(Side(s.spell(left), left), "=", Side(s.spell(right), right))
    span = span_of(link.sentence, link.formula)
    return Fact(s.Related((left, right), ("", "=")), Sort.ROW, span, Origin.PROSE, Extent.SENTENCE, operand.links, step)


def _operands(link: Link, environment: Environment) -> Iterator[_Operand]:
    """The formulas of the last few sentences, latest first. An objective need not have a relation."""
    earlier = (x for x in environment.passage if x.number < link.formula.number)
    displays = [x for x in earlier if x.region.display or (x in link.sentence.formulas and _is_long(x))]
    stated = [
        fact
        for fact in environment.facts
        if fact.origin is Origin.FORMULA and fact.sort in (Sort.DEFINITION, Sort.ROW)
        if 0 <= link.sentence.number - fact.span.sentence <= RECENT and fact not in environment.distant
        if not _is_fellow(fact.links[0], link)
        if fact.links[0].mood is not Mood.EXPLAINING and fact.links[0].relation in ("=", ":=", r"\equiv")
    ]
    if displays and link.formula.number - displays[-1].number <= RECENT:
        chains, is_last = displays[-1].chains, all(fact.span.formula < displays[-1].number for fact in stated)
        if is_last and len(chains) == 1 and not chains[0].relations and not chains[0].sides[0].error:
            yield _Operand(s.NOTHING, chains[0].syntax, ())
    for fact in reversed(stated):
        if not any(chain.lead in ("s.t.", "st") for chain in fact.links[0].formula.chains):
            value = fact.content.body if isinstance(fact.content, Definition) else fact.content.items[-1]
            yield _Operand(fact.first_side, value, fact.links)


def _is_long(formula: Formula) -> bool:
    return size_of(*(chain.syntax for chain in formula.chains if not chain.relations)) >= _SMALLEST_OBJECTIVE


def _is_fellow(earlier: Link, link: Link) -> bool:
    """Whether it is another result of the same words, as the estimate of a mean is beside that of the variance."""
    is_same = earlier.sentence is link.sentence and earlier.clause.operation is link.clause.operation
    return is_same and (earlier.formula is link.formula or link.clause.is_listed)


def _solving(link: Link, operand: _Operand) -> Implied:
    objective = replace(operand, value=_without_optimiser(operand.value))
    variables = _variables(link, objective) or (_optimised(operand.value) if not link.definition else [])
    is_row_itself = is_derivative(link.sides[0]) or any(x.role.act is Act.EQUATES for x in operand.links[:1])
    if not variables or is_derivative(operand.head) or (is_row_itself and not _is_function(operand.head)):
        return Implied()
    if _unsquared(link.sides[0]) != name_of(link.sides[0]):  # a point with such a root is seldom found
        return Implied(_optima(link, objective, s.Script(variables[-1], upper=_TWO), ("argmin", "argmax")))
    derivatives = (_derivative(objective.bracketed, variable) for variable in variables)
    equations = tuple(_row(link, operand, derivative, _ZERO) for derivative in derivatives)
    directions = _DIRECTIONS.get(link.clause.operation or Operation.STATIONARY, ())
    return Implied((), equations, _optima(link, objective, variables[-1], directions))


def _optima(link: Link, objective: _Operand, variable: Syntax, directions: tuple[str, ...]) -> tuple[Fact, ...]:
    """The other variables stand at the solutions that the step has for them."""
    present = set(names_in(objective.value))
    used = (name for name in names_in(link.sides[1]) if name not in present)
    solutions = {plain.syntax: name.syntax for name in used for plain in present.intersection(solved_names(name))}
    value = s.rewrite(objective.bracketed, lambda node: solutions.get(node, node))
    optima = (s.run_of([s.Script(s.Word(direction), variable), value]) for direction in directions)
    return tuple(_row(link, objective, link.sides[0], optimum) for optimum in optima)


def _optimised(side: Syntax) -> list[Syntax]:
    operator = s.factors(s.signed_terms(side)[0][1])[0]
    return list(bound_by(s.scripted(operator))) if _without_optimiser(side) != side else []


def _is_function(head: Syntax) -> bool:
    return any(head_of(s.run_of(s.factors(head)[at:]), any_upper=True) for at in range(len(s.factors(head)) - 1))


def _without_optimiser(side: Syntax) -> Syntax:
    first, *others = side.items if isinstance(side, s.Terms) else (side,)
    operator, *factors = s.factors(first)
    if getattr(s.base_of(operator), "text", "") not in _OPTIMISERS or not is_binder(operator) or not factors:
        return side
    first = s.run_of(factors, getattr(first, "signs", ())[1:])
    return replace(side, items=(first, *others)) if isinstance(side, s.Terms) else first


def _variables(link: Link, objective: _Operand) -> list[Syntax]:
    """The one that is solved for comes last. The objective's other arguments count if the solution lacks them."""
    present = set(names_in(objective.value))
    head = head_of(objective.head, any_upper=True)
    arguments = [x for x in s.listed(head[1]) if _unsquared(x) in present] if head and head[1] else []
    name = _unsquared(link.sides[0])
    solved = next((own for own in (name, *solved_names(name)) if own in present), None) if name else None
    if solved is None or solved.syntax == objective.head:
        spoken = [x for formula in link.sentence.formulas if not formula.region.has_relation for x in formula.subjects]
        is_equation = link.definition is None and link.clause.operation is Operation.STATIONARY
        return ([x for x in spoken if name_of(x) in present] or arguments)[:_MOST_VARIABLES] if is_equation else []
    if link.definition and is_recursive(link.definition):
        return []
    others = [x for x in arguments if _unsquared(x) != solved and not letters_of(x) & link.letters[1]]
    return [*others[: _MOST_VARIABLES - 1], solved.syntax]


def _unsquared(node: Syntax) -> Name | None:
    return name_of(replace(node, upper=None) if isinstance(node, s.Script) and node.upper == _TWO else node)


def _derivative(body: Syntax, variable: Syntax) -> Syntax:
    return s.run_of([s.Command(r"\frac", (_PARTIAL, s.run_of([_PARTIAL, variable]))), body])


def _values(link: Link, operand: _Operand, environment: Environment) -> Iterator[Syntax]:
    ours, theirs = link.definition, head_of(operand.head, any_upper=True)
    if ours is None or ours.body != link.sides[1] or ours.head == operand.head:
        return
    arguments = s.listed(theirs[1]) if theirs and theirs[1] else ()
    match link.clause.operation:
        case Operation.LOGARITHM | Operation.NEGATIVE_LOGARITHM if _is_likelihood(operand, ours):
            logarithm = s.run_of([next((x for x in _LOGS if x in s.descend(ours.body)), _LOGS[0]), operand.bracketed])
            is_negative = link.clause.operation is Operation.NEGATIVE_LOGARITHM
            yield s.Terms((logarithm,), ("-",)) if is_negative else logarithm
        case Operation.DENSITY if theirs and len(arguments) == 1 and ours.arguments == arguments[0]:
            if theirs[0].stem.text == ours.name.stem.text.upper() == "F" and theirs[0].lower == ours.name.lower:
                yield _derivative(operand.bracketed, arguments[0])
        case Operation.GRADIENT if len(arguments) == 1 and ours.name.stem.text == "g":
            yield _derivative(operand.bracketed, arguments[0])
        case Operation.HESSIAN if arguments and ours.name.stem.text == "H" and all(map(name_of, arguments)):
            rows = (
                tuple(_derivative(s.Group("(", ")", _derivative(operand.bracketed, x)), y) for y in arguments)
                for x in arguments
            )
            yield (
                s.Grid("pmatrix", tuple(rows))
                if arguments[1:]
                else s.run_of([s.Script(_NABLA, arguments[0], _TWO), operand.bracketed])
            )
        case Operation.SUBSTITUTION | Operation.MAXIMUM | Operation.MINIMUM | Operation.OPTIMUM if theirs:
            if ours.name != theirs[0] and theirs[0] in solved_names(ours.name) and ours.arguments is None:
                yield from _at_solutions(link, operand, environment)


def _is_likelihood(operand: _Operand, logarithm: Definition) -> bool:
    """It has no logarithm yet, and is about as many samples as its logarithm."""
    nodes = [set(map(s.base_of, s.descend(side))) for side in (operand.value, logarithm.body)]
    is_of_samples = [not own.isdisjoint((s.Sign(r"\prod"), s.Sign(r"\sum"))) for own in nodes]
    is_function = _is_function(operand.head) or operand.head == s.Letter("L")
    return is_function and nodes[0].isdisjoint(_LOGS) and is_of_samples[0] >= is_of_samples[1]


def _at_solutions(link: Link, operand: _Operand, environment: Environment) -> Iterator[Syntax]:
    """L^* is L with w^* for w."""
    later = (x.content for x in environment.facts if operand.links and x.span.formula > operand.links[0].formula.number)
    present = set(names_in(operand.value)) - set(names_in(link.sides[1]))
    solutions = {
        plain.syntax: s.Group("(", ")", known.body)
        for known in later
        if isinstance(known, Definition) and known.arguments is None
        for plain in present.intersection((known.name, *solved_names(known.name)))
    }
    if solutions and not any(map(is_binder, s.descend(operand.value))):
        yield s.rewrite(operand.value, lambda node: solutions.get(node, node))


def descent_step(link: Link, environment: Environment) -> Fact | None:
    """The update w - a g, where the link is an update of w with the step size a, and g is the last loss's gradient."""
    name, terms = name_of(link.sides[0], any_upper=True), s.signed_terms(link.sides[1])
    if link.clause.operation is not Operation.DESCENT or name is None or len(terms) != 2 or link.place:
        return None
    (_, start), (_, move) = terms
    rate = next((x for x in s.descend(move) if getattr(x, "text", "") in _STEP_SIZES), None)
    loss = next((x for x in _operands(link, environment) if _is_loss(x.head)), None)
    if rate is None or loss is None or s.base_of(start) != name.stem or rate in s.descend(loss.value):
        return None
    is_iterate = start != link.sides[0]
    value = s.rewrite(loss.bracketed, lambda node: start if is_iterate and node == name.stem else node)
    step = s.run_of([rate, *s.factors(_derivative(value, start))])
    return _row(link, loss, link.sides[0], s.Terms((start, step), ("", "-")))


def _is_loss(head: Syntax) -> bool:
    found = head_of(head, any_upper=True)
    return found is not None and found[0].stem.text in LOSSES
