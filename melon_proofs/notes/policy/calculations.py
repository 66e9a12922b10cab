"""The grounds for a suspect that come of a step's place in a calculation."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, TRANSPOSE_MARKS, applications, constant
from melon_proofs.notes import diagnosis
from melon_proofs.notes.case import OF_FUNCTIONS, Case
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.policy import doubts, isolation, typos
from melon_proofs.notes.recurrences import recurrence_with_closed_form
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import has_escaped_index, is_derivative, size_of
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Counterexample

_FUNCTIONS = ("f", "g", "h", r"\Gamma")
_BY_PLACE = [s.Script(s.Sign(r"\partial"), s.Letter(index)) for index in "ijk"]  # by the i-th argument
_JOINED_SIZES = range(8, 150)  # in parts; a1 = a2 = a3 is no sum


def shown(point: Counterexample) -> str:
    return r",\ ".join(f"{name} = {value}" for name, value in point.at.items())


def _is_plain_algebra(*sides: s.Syntax) -> bool:
    """Else a failure mostly comes of what goes unsaid: a sign, a recurrence, a matrix's property, a function."""
    for node in s.descend(*sides):
        script = s.scripted(node)
        is_inverse = constant(script.upper or s.NOTHING) == -1 and getattr(script.base, "text", "").isupper()
        is_array = script.upper in TRANSPOSE_MARKS or isinstance(node, s.Grid) or is_inverse
        is_piecewise = isinstance(node, s.Group) and node.opener in ("|", r"\lfloor", r"\lceil")
        if is_array or is_piecewise or is_derivative(node) or node == s.DOTS or isinstance(script.lower, s.Terms):
            return False
    calls = applications(*sides)
    return not any(getattr(head.base, "text", "") in _FUNCTIONS or r"\mid" in s.separators(x.body) for head, x in calls)


def odd_link_out(case: Case) -> Reason | None:
    """The other links of its chain hold, so the letters were read rightly, and this one brings no new name."""
    link = case.link
    if link.role.act is not Act.CLAIMS or link.relation != "=" or link.is_lone or not _is_plain_algebra(*link.sides):
        return None
    left, right = case.closest.names
    point = case.failure.counterexample if left == right else None
    if not point or case.excuse(case.closest, Property) or doubts.looseness(case) or isolation.may_rest_on_words(case):
        return None
    beside = [other for other in (case.before, case.after) if other and other.is_open]
    is_odd = bool(beside) and all(other.support for other in beside) and not case.other_reading
    return Suspects.ODD_LINK_OUT(at=shown(point)) if is_odd else None


def not_for_any_function(case: Case) -> Reason | None:
    """A calculation fails for arbitrary functions, of which the note says nothing anywhere."""
    link = case.link
    is_worked = not link.is_lone or link.mood is Mood.WORKED_OUT or has_escaped_index(*link.sides)
    if link.role.act is not Act.CLAIMS or link.relation != "=" or not is_worked or link.mood.is_imposed:
        return None
    if any(node in _BY_PLACE for node in s.descend(*link.sides)):
        return None
    left, right = case.closest.letters
    is_closed = right - INDEX_LETTERS <= left and all(isolation.is_new(case, letter) for letter in left - INDEX_LETTERS)
    if (
        not is_closed
        or not isolation.uses_all_facts(case)
        or not case.failure.is_because(*OF_FUNCTIONS)
        or doubts.looseness(case)
        or isolation.may_rest_on_words(case)
        or any(map(typos.kernels_in, link.sides))
    ):
        return None
    point = case.ask(diagnosis.for_any_function, case.closest).counterexample
    return Suspects.NOT_FOR_ANY_FUNCTION(at=shown(point)) if point and not case.other_reading else None


def odd_line_out(case: Case) -> Reason | None:
    """In A = B = C, the ends are equal. B has no name but theirs, and differs from them."""
    link, after = case.link, case.after
    if link.role.act is not Act.CLAIMS or not after or case.proof or not case.skips_well or case.other_reading:
        return None
    left, right = case.closest.names
    if not right <= left | after.closest.names[1] or doubts.looseness(case) or isolation.may_rest_on_words(case):
        return None
    point = case.ask(diagnosis.for_any_function, case.closest).counterexample
    return Suspects.ODD_LINE_OUT(at=shown(point)) if point and not case.excuse(case.closest, Property) else None


def unlike_its_recurrence(case: Case) -> Reason | None:
    found = recurrence_with_closed_form(case.link, case.environment)
    if not found or case.docket.reported(found[1:]) or case.link.clause.looseness or case.link.clause.is_conditional:
        return None
    plan = case.obligations.planner.plan(found[0], [])
    point = case.ask(diagnosis.for_any_function, plan).counterexample
    is_wrong = point and not case.excuse(plan, Property)
    return Suspects.RECURRENCE_UNMET(line=str(found[1].span.line), at=shown(point)) if point and is_wrong else None


def put_in_wrongly(case: Case) -> Reason | None:
    """What we cannot evaluate may still only put in an earlier equation, and get one sign or number wrong."""
    is_calculation = case.link.role.act is Act.CLAIMS and not (case.support or case.other_reading or case.repairs)
    is_calculation &= constant(case.link.sides[1]) is None  # a bare result is worked out, not put in
    found = case.rewriter.miscopy() if is_calculation and case.rewriter else None
    if not found or found[0].kind not in ("sign", "constant", "exponent") or doubts.looseness(case):
        return None
    change, equation = found
    return Suspects.PUT_IN_WRONGLY(old=change.old, new=change.new, line=str(equation.span.line))


def stray_equals(case: Case) -> Reason | None:
    """= shares a key with +. Both links beside it then fail, and one of them holds with the sides joined."""
    own = case.link.step
    is_idle = any(constant(side) in (0, 1) for side in case.link.sides)
    has_events = any(isinstance(x, s.Related) and x.signs[1] != "=" for x in s.descend(*case.link.sides))
    if own.relation != "=" or is_idle or has_events or size_of(*case.link.sides) not in _JOINED_SIZES:
        return None
    before, after = (x.link.step if x and _is_failed_equality(x) else None for x in (case.before, case.after))
    for sign, joined in _joined(own.left, own.right) if before or after else ():
        steps = before and Step(before.left, "=", joined), after and Step(joined, "=", after.right)
        # A - B = C is also A = B + C, which is left to the next link.
        if any(case.would_hold(step) for step in steps[: 1 if sign == "-" else 2] if step):
            return Suspects.STRAY_EQUALS(sign=sign)
    return None


def _is_failed_equality(case: Case) -> bool:
    return case.link.relation == "=" and case.is_open and case.is_claim and not case.support


def _joined(left: Side, right: Side) -> list[tuple[str, Side]]:
    ours, theirs = s.signed_terms(left.syntax), s.signed_terms(right.syntax)
    found: dict[str, s.Syntax] = {}
    for sign in "+-" if theirs[0][0] == "+" else "":
        signs, terms = zip(*ours, (sign, theirs[0][1]), *theirs[1:], strict=True)
        found[sign] = s.Terms(terms, ("" if signs[0] == "+" else signs[0], *signs[1:]))
    if not isinstance(left.syntax, s.Terms) and not isinstance(right.syntax, s.Terms):
        found[r"\cdot"] = s.Run(tuple(s.Group("(", ")", side.syntax) for side in (left, right)), ("", r"\cdot"))
    return [(sign, Side(s.spell(syntax), syntax)) for sign, syntax in found.items()]
