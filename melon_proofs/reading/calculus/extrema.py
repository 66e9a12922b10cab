r"""\max, \min, \arg\max and \arg\min over real numbers, as they are written: what varies, within what, and how far."""

from dataclasses import dataclass, replace
from itertools import combinations

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, applications, constant, name_of, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus.letters import likeliest_variable
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import VARIABLES
from melon_proofs.reading.scope import Scope, free_letters, is_binder, names_in
from melon_proofs.reading.spaces import space_of
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.records import record

_OPERATORS: dict[Syntax, str] = {s.Word(text): text for text in ("max", "min", "sup", "inf", "argmax", "argmin")}
_OFTEN_FINITE = INDEX_LETTERS | set("clas")  # indices, classes, labels, actions and states


@dataclass(frozen=True)
class Written:
    operator: str
    variables: tuple[Name, ...]
    constraints: tuple[s.Related, ...]
    objective: Syntax

    @property
    def is_argument(self) -> bool:
        return self.operator.startswith("arg")

    @property
    def command(self) -> s.Command:
        """One node for the whole optimum, once its constraints are in the scope."""
        text = rf"\operatorname{{{self.operator}}}_{{{', '.join(name.spelled for name in self.variables)}}}"
        return s.Command("", (Operator(text, operator=self.operator, variables=self.variables), self.objective))


@record
class Operator(s.Sign):
    """Its variables are no parts of it, so that they count as used only where the objective has them."""

    operator: str
    variables: tuple[Name, ...]


def operator_of(node: Syntax) -> Operator | None:
    return node.arguments[0] if isinstance(node, s.Command) and isinstance(node.arguments[0], Operator) else None


def parsed(side: Syntax) -> Written | None:
    """The optimum that is this whole side."""
    terms, signs = (side.items, side.signs) if isinstance(side, s.Terms) else ((side,), ("",))
    return None if signs[0] else _written(terms[0], 0, terms[1:], signs[1:])


def with_constraints_assumed(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax, Scope]:
    """Each optimum over real numbers becomes one node, and what stands under its operator joins the scope."""
    left, right, scope = _with_names_opened(left, right, scope)
    if not any(isinstance(node, s.Word) and node in _OPERATORS for node in s.descend(left, right)):
        return left, right, scope
    found: list[Written] = []
    left, right = (_taken_out(side, scope, found, is_whole=True) for side in (left, right))
    if any(
        set(a.variables) & set(b.variables) and set(a.constraints) != set(b.constraints)
        for a, b in combinations(found, 2)
    ):
        raise NoMeaning(Calculus.OPTIMA_OVER_DIFFERENT_SETS())
    names = {name for optimum in found for name in optimum.variables}
    if scope.dialect.gathered_facts:
        # An earlier value of the letter is no constraint. An equation may be one, or may only have been solved.
        unclear = [x for x in scope.conditions if names & set(names_in(x)) and not _is_constraint(x)]
        kept = tuple(condition for condition in scope.conditions if condition not in unclear)
        scope = replace(scope, conditions=kept, unused=(*scope.unused, *unclear))
        scope = scope.without_definitions({name.spelled for name in names})
    for constraint in dict.fromkeys(constraint for optimum in found for constraint in optimum.constraints):
        if constraint.signs == ("", "="):
            scope = scope.requiring(constraint.items[0], "=", constraint.items[1])
        elif not _is_in_unknown_set(constraint):
            scope = scope.assuming(constraint)
        elif len(found) != 2 or len({optimum.variables for optimum in found}) > 1:
            raise NoMeaning(Calculus.OPTIMUM_OVER_UNKNOWN_SET(text=s.spell(constraint.items[1])))
        else:
            scope = replace(scope, unused=(*scope.unused, constraint))
    return left, right, scope


def _is_constraint(condition: s.Related) -> bool:
    right = condition.items[1]
    is_identity = s.base_of(right) in (s.Letter("I"), s.Letter("I", "bold"))
    return condition.signs[1] != "=" or bool(constant(right)) or is_identity


def _is_in_unknown_set(constraint: s.Related) -> bool:
    within = constraint.items[1]
    return constraint.signs[1] == r"\in" and space_of(within) is None and not isinstance(within, s.Group)


def _with_names_opened(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax, Scope]:
    r"""The optimum in the place of a name such as w^*, which is defined as it."""
    sides = [left, right]
    equations = [x for x in scope.conditions if x.signs == ("", "=") and _starts_with_argument(x.items[1])]
    named = {x.items[0]: x.items[1] for x in equations} | {d.head: d.body for d in scope.definitions}
    for at, side in enumerate(sides):
        if side in named and named[side] not in sides and _starts_with_argument(named[side]):
            sides[at] = named[side]
    kept = tuple(x for x in scope.conditions if x not in equations or x.items[1] not in sides)
    return sides[0], sides[1], replace(scope, conditions=kept) if equations else scope


def _starts_with_argument(side: Syntax) -> bool:
    first = s.factors(side.items[0] if isinstance(side, s.Terms) else side)[0]
    return s.base_of(first) in (s.Word("argmax"), s.Word("argmin"))


def _taken_out(node: Syntax, scope: Scope, found: list[Written], is_whole: bool = False) -> Syntax:
    if isinstance(node, s.Group):
        return replace(node, body=_taken_out(node.body, scope, found))
    if isinstance(node, s.Command):
        return replace(node, arguments=tuple(_taken_out(part, scope, found) for part in node.arguments))
    terms: list[Syntax] = list(node.items) if isinstance(node, s.Terms) else [node]
    signs = list(node.signs) if isinstance(node, s.Terms) else [""]
    at = 0
    while at < len(terms):
        items = s.factors(terms[at])
        place = next((place for place, item in enumerate(items) if is_binder(item)), len(items))
        inner = [_taken_out(x, scope, found) if isinstance(x, s.Group | s.Command) else x for x in items[:place]]
        written, end = _reaching(terms, signs, at, place) if place < len(items) else (None, at + 1)
        if written and _is_real(written, scope):
            if written.is_argument and not (is_whole and at == place == 0 and end == len(terms) and not signs[0]):
                raise NoMeaning(Calculus.ARGUMENT_INSIDE_FORMULA())
            found.append(written)
            inner.append(written.command)
            del terms[at + 1 : end], signs[at + 1 : end]
        else:
            inner += items[place:]
        run = terms[at]
        terms[at] = s.run_of(inner, run.signs[: len(inner)] if isinstance(run, s.Run) else ())
        at += 1
    return terms[0] if signs == [""] else s.Terms(tuple(terms), tuple(signs))


def _reaching(terms: list[Syntax], signs: list[str], at: int, place: int) -> tuple[Written | None, int]:
    """An optimum takes in the later terms up to the next optimum, as far as they hold its variables."""
    later = range(at + 1, len(terms))
    has_own_term = place + 1 < len(s.factors(terms[at]))
    starts = (
        end for end in later if any(s.scripted(x).lower and s.base_of(x) in _OPERATORS for x in s.factors(terms[end]))
    )
    end = next((end for end in starts if end > at + 1 or has_own_term), len(terms))
    written = _written(terms[at], place, tuple(terms[at + 1 : end]), tuple(signs[at + 1 : end]))
    if written and not written.is_argument and (place or signs[at]):
        roots = {name.root for name in written.variables}
        end = 1 + max((last for last in range(at + 1, end) if roots & free_letters(terms[last])), default=at)
        written = _written(terms[at], place, tuple(terms[at + 1 : end]), tuple(signs[at + 1 : end]))
    return written, end


def _written(term: Syntax, place: int, later: tuple[Syntax, ...], signs: tuple[str, ...]) -> Written | None:
    items = s.factors(term)
    operator = s.scripted(items[place])
    if operator.base not in _OPERATORS or operator.upper:
        return None
    if isinstance(term, s.Run) and place + 1 < len(items):
        later, signs = (s.run_of(items[place + 1 :], term.signs[place + 1 :]), *later), ("", *signs)
    if not later:
        return None
    objective = later[0] if signs == ("",) else s.Terms(later, signs)
    if operator.lower is None:
        body = s.unbracketed(s.base_of(items[place + 1])) if place + 1 < len(items) else objective
        letters = {name for name in names_in(objective) if name.root in free_letters(objective)}
        is_plain = not isinstance(body, s.Listing) and not name_of(s.unbracketed(objective))
        variable = likeliest_variable(objective) if is_plain and not any(name.slots for name in letters) else None
        is_only = len({name for name in letters if isinstance(name.stem, s.Letter) and name.root != "e"}) == 1
        return Written(_OPERATORS[operator.base], (Name(variable),), (), objective) if variable and is_only else None
    variables, constraints = _subscript(operator.lower, objective)
    return Written(_OPERATORS[operator.base], variables, constraints, objective) if variables else None


def _subscript(lower: Syntax, objective: Syntax) -> tuple[tuple[Name, ...], tuple[s.Related, ...]]:
    """The letters that are listed, or else those of the constraints that the objective has too."""
    listed: list[Syntax] = []
    constraints: list[s.Related] = []
    waiting: list[Syntax] = []  # the x of `x, y > 0`
    for sign, item in zip(s.separators(s.unbracketed(lower)), s.listed(s.unbracketed(lower)), strict=True):
        waiting = waiting if sign in ("", ",") else []
        if not isinstance(item, s.Related):
            listed += script_items(s.unbracketed(item))
            waiting += script_items(s.unbracketed(item))
            continue
        constraints.append(item)
        if waiting and name_of(item.items[0]) and item.items[0] not in waiting and item.signs[1] != "=":
            listed.append(item.items[0])
            constraints += [replace(item, items=(other, *item.items[1:])) for other in waiting]
        waiting = []
    names = [_variable(item) for item in listed]
    if not names:
        sides = [x.items[0] if x.signs[1] in (r"\in", "=") else x for x in constraints]
        alone = [name for x in constraints if len(x.items) == 3 and (name := name_of(x.items[1]))]
        alone += [name for x in constraints if len(x.items) == 2 and (name := _variable(x.items[0]))]
        free = {root for side in sides for root in free_letters(side)}
        shared = [name for name in names_in(*sides) if name.root in free & s.stems(objective)]
        usual = [name for name in shared if name.stem.text in VARIABLES]
        whole = [Name(x.stem) if s.stems(*x.slots) & INDEX_LETTERS else x for x in usual or shared]
        names = [*alone, *(whole if len(alone) < len(constraints) else ())]
    return () if None in names else tuple(dict.fromkeys(filter(None, names))), tuple(constraints)


def _variable(item: Syntax) -> Name | None:
    r"""A name, or a variance such as \sigma^2."""
    match item:
        case s.Script(s.Letter(r"\sigma" | r"\tau" | "s") as letter, lower, s.Digits("2") as upper, 0):
            return Name(letter, lower, upper)
    return name_of(item, any_upper=True)


def _is_real(written: Written, scope: Scope) -> bool:
    """Whether this is not a greatest value over an index or a finite set, which has a node of its own."""
    if written.is_argument:
        return True
    for constraint in written.constraints:
        within = constraint.items[1]
        if constraint.signs[1] == r"\in":
            space = space_of(within)
            is_interval = (
                isinstance(within, s.Group) and within.opener in ("(", "[") and len(s.listed(within.body)) == 2
            )
            if not is_interval and (space is None or space.domain.values):
                return False
        elif constraint.signs[1] in ("=", r"\ne") and name_of(constraint.items[0]):
            return False
    bodies = [written.objective, *(definition.body for definition in scope.reach(written.objective))]
    calls = list(applications(*bodies))
    for name in written.variables:
        declaration = scope.declaration_of(name)
        if declaration and (declaration.within or declaration.domain.values):
            return False
        uses = sum(used == name for used in names_in(*bodies))
        as_index = sum(name.syntax in s.descend(*used.slots) for used in names_in(*bodies))
        heads = [head.base for head, group in calls if name.syntax in s.listed(group.body)]
        called = [Name(head.base, head.lower) for head, _ in calls if isinstance(head.base, s.Letter)]
        is_only_index = as_index >= uses > 0 and not any(name.syntax in function.slots for function in called)
        if is_only_index or (as_index and any(x.items[0] == s.Digits("1") for x in written.constraints)):
            return False
        if name.root in _OFTEN_FINITE and (as_index or len(heads) == uses or _is_counted(written, name)):
            return False
        if name.root in "xyz" and heads and len(heads) == uses and s.stems(*heads) <= {"p", "q", "P"}:
            return False
    return True


def _is_counted(written: Written, name: Name) -> bool:
    return name.root in "ijknm" and any(x.signs[1] != r"\in" for x in written.constraints)
