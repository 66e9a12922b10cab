"""The operators of calculus as they stand in a run of factors, and how far each reaches."""

from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, head_of_function, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.calculus import activations, derivatives, differentials, integrals, leibniz, limits, orders
from melon_proofs.reading.calculus.leibniz import By, Variables
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls, scripts
from melon_proofs.reading.runs import bracket_at, part
from melon_proofs.reading.scope import free_letters
from melon_proofs.reasons.calculus import Calculus

_OPERATORS = frozenset([s.Sign(r"\nabla"), s.Sign(r"\partial"), s.Sign(r"\int"), s.Word("lim")])


def reaches_on(item: Syntax) -> bool:
    """Whether the item is an operator of calculus that acts on all that follows it."""
    base = s.base_of(item)
    if isinstance(base, s.Command) and base.name == r"\frac":
        top, bottom = base.arguments
        return s.base_of(top) == leibniz.PARTIAL or (s.base_of(top) == leibniz.D and len(s.factors(bottom)) > 1)
    return base in _OPERATORS


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    """The derivative, integral or limit that starts here, and where the next factor starts."""
    if reaches_on(run.items[at]):
        return _operator(cx, run, at)
    if found := differentials.operand(cx, run, at) or orders.operand(cx, run, at) or activations.operand(cx, run, at):
        return found
    group = bracket_at(run, at + 1)
    is_point = group and group.opener == "(" and s.scripted(run.items[at + 1]).upper not in TRANSPOSE_MARKS
    if group and is_point and (value := derivatives.written_at(cx, run.items[at], group.body)):
        return scripts.applied(cx, value, run.items[at + 1]), at + 2
    return None


def _operator(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    operator = s.scripted(run.items[at])
    if operator.base == s.Word("lim"):
        return limits.limit(cx, operator, part(run, at + 1)), len(run.items)
    if operator.base == s.Sign(r"\int"):
        return _integral(cx, run, at)
    if operator.base == s.Sign(r"\nabla") and operator.lower is None:
        return _gradient(cx, run, at)
    if not isinstance(operator.base, s.Command):
        return _differentiated(cx, run, at, leibniz.by_subscript(operator))
    if derivative := leibniz.as_derivative(operator.base):
        return _differentiated(cx, run, at, derivative[0])
    return scripts.applied(cx, cx.read(operator.base), run.items[at]), at + 1


def _integral(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    operator, place = s.scripted(run.items[at]), integrals.differential(run.items[at + 1 :])
    if place is None:
        raise NoMeaning(Calculus.INTEGRAL_WITHOUT_DX())
    variable, after = run.items[at + 2 + place], at + 3 + place
    if place:
        return integrals.integral(cx, operator, part(run, at + 1, at + 1 + place), variable), after
    # The dx comes first, and may be a numerator.
    items, signs = (s.Digits("1"), *run.items[after:]), ("", *run.signs[after:])
    body = part(run, after) if signs[1:2] == ("",) else s.run_of(items, signs)
    return integrals.integral(cx, operator, body, variable), len(run.items)


def _differentiated(cx: Context, run: s.Run, at: int, by: Variables) -> tuple[Expr, int]:
    """A derivative acts on all that follows, or only on the bracket or the function right after it."""
    end = len(run.items)
    if _is_weighted_score(cx, run, at, by) and not cx.choose(("derivative", run, at)):
        return derivatives.derivative(cx, by, part(run, at + 1, at + 4)), at + 4
    first = run.items[at + 1] if at + 1 < end else s.NOTHING
    name, group = head_of_function(s.scripted(first))[0], bracket_at(run, at + 2)
    is_call = bool(name and group and calls.is_call(cx, name, group))
    short = at + 3 if is_call else at + 2
    if is_call or bracket_at(run, at + 1) or (short < end and run.signs[short]):
        last = s.scripted(run.items[short - 1])
        is_gradient = is_call and s.base_of(run.items[at]) == s.Sign(r"\nabla") and not isinstance(last.upper, s.Digits)
        is_marked = is_call and last.upper and not isinstance(last.upper, s.Digits)
        if (short < end or is_marked) and is_gradient != bool(cx.choose(("derivative", run, at))):
            if not is_call:
                return derivatives.derivative(cx, by, part(run, at + 1, short)), short
            return scripts.applied(cx, derivatives.derivative(cx, by, s.run_of([first, last.base])), last), short
    return derivatives.derivative(cx, by, part(run, at + 1)), end


def _is_weighted_score(cx: Context, run: s.Run, at: int, by: Variables) -> bool:
    r"""In \nabla_\theta \log \pi_\theta(a) Q(a), the Q weights the gradient. A second density is inside the log."""
    if len(run.items) <= at + 4 or run.items[at + 1] not in (s.Word("log"), s.Word("ln")):
        return False
    name, group, weight = name_of(run.items[at + 2]), bracket_at(run, at + 3), run.items[at + 4 :]
    if not (name and group and calls.is_call(cx, name, group)) or isinstance(run.items[at + 3], s.Script):
        return False
    is_density = s.stems(s.base_of(weight[0])) & habits.PRIMED_DISTRIBUTIONS and bracket_at(run, at + 5)
    is_moved = s.stems(*(x.quantity for x in by)) & s.stems(*(x for x in weight if not isinstance(x, s.Script)))
    return not is_density and (not is_moved or name.root == r"\pi")


def _gradient(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    upper = s.scripted(run.items[at]).upper
    order = 1 if upper is None else 2 if upper == s.Digits("2") else None
    name, power = head_of_function(s.scripted(part(run, at + 1, at + 2)))
    if order == 1 and (formula := bracket_at(run, at + 1)) and formula == run.items[at + 1]:
        return _by_coordinates(cx, formula), at + 2
    if name is None or order is None:
        raise NoMeaning(Calculus.GRADIENT_WITHOUT_VARIABLE())
    group = bracket_at(run, at + 2)
    if group is None or not calls.is_call(cx, name, group):
        return scripts.raised(cx, derivatives.at_point(cx, name, None, order, r"\nabla"), power), at + 2
    value = scripts.raised(cx, derivatives.at_point(cx, name, group.body, order, r"\nabla"), power)
    return scripts.applied(cx, value, run.items[at + 2]), at + 3


def _by_coordinates(cx: Context, formula: s.Group) -> Expr:
    r"""\nabla(x^2 + y^2) is taken by x, y and z, as far as they occur."""
    letters = [s.Letter(letter) for letter in "xyz" if letter in free_letters(formula)]
    if len(letters) < 2 or cx.survey.has_matrices:
        raise NoMeaning(Calculus.GRADIENT_WITHOUT_VARIABLE())
    return derivatives.as_gradient(cx, [[derivatives.derivative(cx, [By(letter)], formula)] for letter in letters])


def fraction(cx: Context, command: s.Command) -> Expr | None:
    """The value of a fraction that is a derivative."""
    found = leibniz.as_derivative(command)
    if found is None:
        return None
    if found[1] is None:
        raise NoMeaning(Calculus.DERIVATIVE_OF_NOTHING())
    return derivatives.derivative(cx, found[0], found[1])
