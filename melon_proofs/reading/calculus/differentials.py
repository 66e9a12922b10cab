r"""Differentials: d(uv) = u\,dv + v\,du. Each dx is one more unknown, and d of a formula is linear in those."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.moving import derivative_along, filled
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, head_of_function, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import functions
from melon_proofs.reading.calculus import ties
from melon_proofs.reading.calculus.leibniz import D, derivatives_in
from melon_proofs.reading.calculus.letters import peers_of, written_in
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls, variables
from melon_proofs.reading.runs import bracket_at, part
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.calculus import Calculus

_CONSTANTS = frozenset("abceijkmn")  # after these alone, d is likelier to be a factor


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    if run.items[at] != D or at + 1 == len(run.items) or run.signs[at + 1] or not _written(cx):
        return None
    end = _end(cx, run, at + 1)
    value, moving = cx.read(part(run, at + 1, end)), _moving(cx)
    if moving.isdisjoint(unknown_names(value)):
        raise NoMeaning(Calculus.D_MAY_BE_DIFFERENTIAL())
    for name, variable in written_in(cx, value).items():
        if variable.name not in moving and variable.name not in cx.attempt.counts:
            cx.assume(rf"\mathrm{{d}}{name.spelled} = 0")
    return _differential(value, moving), end


def _differential(value: Expr, moving: set[str]) -> Expr:
    def change(variable: t.Variable) -> Expr:
        return replace(variable, name=r"\mathrm{d}" + variable.name)

    if isinstance(value, t.Variable) and value.name in moving:
        return change(value)
    return t.Notation(r"\mathrm{d}#", (value,), derivative_along(value, moving, change))


def _end(cx: Context, run: s.Run, start: int) -> int:
    """d acts on a name, a bracket or a call, or on a function up to the next d."""
    first, group = run.items[start], bracket_at(run, start + 1)
    name = head_of_function(s.scripted(first))[0]
    if functions.standard_name(s.base_of(first)) and not group:
        return next((at for at in range(start + 2, len(run.items)) if run.items[at] == D), len(run.items))
    return start + (2 if name and group and calls.is_call(cx, name, group) else 1)


def _written(cx: Context) -> list[Name]:
    """The names after a d, if every term of the step has a differential. Otherwise d is a number."""
    state = cx.attempt.calculus
    if state.differentials is None:
        sides = cx.survey.sides
        is_number = cx.scope.reach(D) or cx.scope.declaration_of(Name(D)) or "d" in cx.survey.counters
        is_about = not is_number and all(map(_has_differential, sides)) and s.Sign(r"\int") not in s.descend(*sides)
        after = list(_after_d(*sides)) if is_about else []
        names = [name for item in after if (name := _name(item)) and not functions.standard_name(name.stem)]
        is_sure = s.NOTHING not in after and any(name.root not in _CONSTANTS for name in names)
        state.differentials = names if is_sure else []
    return state.differentials


def _name(item: Syntax) -> Name | None:
    script = s.scripted(item)
    return name_of(replace(script, upper=None) if script.upper in TRANSPOSE_MARKS else item)


def _after_d(*roots: Syntax) -> Iterator[Syntax]:
    """What follows each d that is not part of a derivative. A d that nothing follows is a number."""
    for node in roots:
        if node == D:
            yield s.NOTHING
        elif isinstance(node, s.Run):
            for item, sign, after in zip(node.items, (*node.signs[1:], ""), (*node.items[1:], s.NOTHING), strict=True):
                yield from [s.NOTHING if sign else after] if item == D else _after_d(item)
        elif not (isinstance(node, s.Command) and any(derivatives_in(node))):
            yield from _after_d(*s.parts(node))


def _has_differential(side: Syntax) -> bool:
    return side == s.Digits("0") or all(any(_after_d(x)) for x in (side.items if isinstance(side, s.Terms) else [side]))


def _moving(cx: Context) -> set[str]:
    """A letter moves if its differential is written, or that of a peer: with du, so does v. The others are fixed."""
    state = cx.attempt.calculus
    if state.moving:
        return state.moving
    outside, written = replace(cx, bindings={}), _written(cx)
    basic = [name for name in written if not cx.scope.reach(name.stem)]
    peers = {peer for name in basic for peer in peers_of(name.stem)}
    names = basic + [name for name in cx.survey.bare if name.stem in peers and not name.is_scripted]
    tied = list(dict.fromkeys(tie for name in names for tie in ties.ties_on(cx, name)))
    names += [name for name in names_in(*tied) if name.stem in peers or len(set(names_in(*tied))) == 2]
    values = [variables.read_name(outside, name) for name in (names or written) if name in cx.survey.bare]
    for value in values:
        moved = [value.matrix if isinstance(value, t.Entry) else value] if names else walk(value)
        state.moving |= {node.name for node in moved if isinstance(node, t.Variable)} - cx.attempt.counts.keys()
    for gap in (ties.gap_of(cx, tie) for tie in tied):
        cx.require(t.Compare(_differential(gap, state.moving), "=", filled(shape_of(gap), t.ZERO)))
    if any(isinstance(item, s.Script) and isinstance(item.upper, s.Digits) for item in _after_d(*cx.survey.sides)):
        cx.doubt(Calculus.DIFFERENTIAL_OF_POWER())
    if _may_be_a_gradient(cx, basic):
        cx.doubt(Calculus.D_MAY_NAME_GRADIENT())
    return state.moving


def _may_be_a_gradient(cx: Context, basic: list[Name]) -> bool:
    """Courses on backpropagation write dz for the derivative of the loss by z, and work from outputs to inputs."""
    left = s.factors(cx.survey.sides[0])
    name = name_of(left[1]) if len(left) == 2 and left[0] == D else None
    if name is None:
        return False
    others = [other for other in _written(cx) if other != name]
    is_input = any(name in names_in(d.body) for other in others for d in cx.scope.reach(other.stem))
    return cx.dialect.gathered_facts or is_input or (name in basic and not ties.ties_on(cx, name))
