r"""Quantities that a step differentiates without defining them, as the chain rule does.

Each is some function of the variables by which it is differentiated, less those that act through another of them:
in \frac{\partial L}{\partial w} = \frac{\partial L}{\partial z} \frac{\partial z}{\partial w}, L is L(z) and z is z(w).
"""

from collections import Counter
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus import ties
from melon_proofs.reading.calculus.leibniz import PARTIAL, By, D, derivatives_in
from melon_proofs.reading.calculus.letters import peers_of
from melon_proofs.reading.calculus.state import Argument, Dependent
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import LOSSES
from melon_proofs.reading.names import definitions, variables
from melon_proofs.reading.names.indices import note_index, split_slots
from melon_proofs.reading.scope import free_letters, names_in
from melon_proofs.reasons.calculus import Calculus


def value_of(cx: Context, name: Name) -> Expr | None:
    dependent = find(cx, name)
    if dependent is None:
        return None
    if dependent.is_doubtful:
        cx.doubt(Calculus.DEPENDENCE_NOT_WRITTEN(name=name.spelled))
    label, indices = split_slots(cx, name)
    for axis, index in enumerate(indices):
        note_index(cx, (label, axis), index)
    arguments = tuple(_argument(cx, name, argument) for argument in dependent.arguments)
    own, listed = dependent.name.spelled, ", ".join(_shown(cx, argument) for argument in dependent.arguments)
    cx.assume(f"{own} = {own}({listed})")
    template = f"{label}({','.join('#' * len(arguments))})"
    if name.stem.text in LOSSES and not name.is_bold and not cx.scope.declaration_of(name, template):
        return t.Notation(label, indices, t.Call(template, indices + arguments))
    return t.Notation(label, indices, variables.unknown(cx, name, template, indices + arguments, is_call=True))


def explicit_derivative(cx: Context, by: By, body: Syntax) -> Expr | None:
    r"""Beside df/dt, \partial f / \partial t holds the other arguments of f fixed, though they move with t."""
    name = name_of(s.unbracketed(body), any_upper=True)
    dependent = find(cx, name) if name and by.sign == PARTIAL else None
    for place, argument in enumerate(dependent.arguments if dependent else ()):
        value = cx.read(body) if argument.is_explicit and argument.name == by.name else None
        if isinstance(value, t.Notation) and isinstance(call := value.meaning, t.Call):
            place += len(value.arguments)
            point = call.arguments[place]
            variable = cx.bound(argument.name.spelled, shape=cx.shape(point))
            arguments = (*call.arguments[:place], variable, *call.arguments[place + 1 :])
            return t.Derivative(replace(call, arguments=arguments), variable, point)
    return None


def find(cx: Context, name: Name) -> Dependent | None:
    if not cx.survey.varied:
        return None
    state = cx.attempt.calculus
    if state.dependents is None:
        state.dependents = _Graph(replace(cx, bindings={})).dependents()
    return next((dependent for dependent in state.dependents if _covers(cx, dependent.name, name)), None)


def _runs(cx: Context, name: Name, slot: Syntax) -> bool:
    """Whether a slot stands for any index. The t of h_t does not, beside h_{t+1}."""
    if not isinstance(slot, s.Letter) or s.spell(slot) not in INDEX_LETTERS | cx.survey.counters:
        return False
    others = (other for used in cx.survey.names if used.stem == name.stem for other in used.slots)
    return not any(isinstance(other, s.Terms) and slot in other.items for other in others)


def _covers(cx: Context, pattern: Name, name: Name) -> bool:
    if pattern.stem != name.stem or pattern.family != name.family:
        return False
    return all(own == slot or _runs(cx, pattern, own) for own, slot in zip(pattern.slots, name.slots, strict=True))


def _free_slots(cx: Context, argument: Argument) -> list[Syntax]:
    slots = zip(argument.name.slots, argument.shared, strict=True)
    return [slot for slot, shared in slots if shared is None and _runs(cx, argument.name, slot)]


def _shown(cx: Context, argument: Argument) -> str:
    free = _free_slots(cx, argument)
    return argument.name.with_slots([r"\cdot" if slot in free else s.spell(slot) for slot in argument.name.slots])


def _argument(cx: Context, name: Name, argument: Argument) -> Expr:
    """An index that the dependent lacks runs over its whole family: L is a function of every z_j."""
    inner, free = cx, _free_slots(cx, argument)
    for slot, shared in zip(argument.name.slots, argument.shared, strict=True):
        if shared is not None:
            inner = inner.binding(s.spell(slot), cx.index(name.slots[shared]))
    axes: list[tuple[t.Bound, Expr]] = []
    for slot in free:
        letter = s.spell(slot)
        size = cx.sizes.named(f"n_{{{argument.name.root},{letter}}}")
        axes.append((cx.bound(letter, t.Range(ONE, size)), size))
        inner = inner.binding(letter, axes[-1][0])
        cx.attempt.namesakes.setdefault(letter, []).append(size)
        if any(letter in free_letters(side) for side in cx.survey.sides) and not cx.scope.reach(slot):
            index = cx.counting(replace(cx, bindings={}).index(slot))
            cx.require(t.Compare(index, r"\le", size))
    value = variables.read_name(inner, argument.name)
    if not axes:
        return value
    if not is_scalar(value) and cx.shape(value)[1] == ONE:
        axes.append((cx.bound("r", t.Range(ONE, cx.shape(value)[0])), cx.shape(value)[0]))
        value = t.Entry(value, axes[-1][0], ONE)
    if len(axes) > 2 or not is_scalar(value):
        raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=name.spelled))
    (row, rows), (column, columns) = (*axes, (cx.bound("j"), ONE))[:2]
    return t.Table(row, column, (rows, columns), value)


class _Graph:
    """Which undefined names a step differentiates by which."""

    def __init__(self, cx: Context) -> None:
        self.cx = cx
        self.edges: dict[Name, list[Argument]] = {}
        self.signs: dict[tuple[Name, Name], set[Syntax]] = {}
        pairs = [(by, by.name, s.unbracketed(body)) for by, body in derivatives_in(*cx.survey.formulas) if by.name]
        for by, variable, body in pairs:
            if name := name_of(body, any_upper=True):
                self._link(name, variable, by.sign)
        for by, variable, body in pairs:
            peers = {peer for name in self.edges for peer in peers_of(name.stem)}
            for name in names_in(body):
                is_peer = name.stem in peers and not name.is_scripted and not any(name == pair[1] for pair in pairs)
                is_dependent = is_peer or self._known(name) or (name, variable.syntax) in cx.scope.dependences
                if name in cx.survey.bare and is_dependent and not name_of(body, any_upper=True):
                    self._link(name, variable, by.sign)

    def dependents(self) -> list[Dependent]:
        """None, if no such name occurs twice: the step then only says what its derivative is."""
        uses = Counter((name.stem, name.family) for name in names_in(*self.cx.survey.formulas))
        uses.update((name.stem, replace(name, primes=0).family) for name in self.cx.survey.calls if name.primes)
        if not any(uses[name.stem, name.family] > 1 for name in self.edges):
            return []
        return [self._with_arguments(name) for name in self.edges]

    def _known(self, name: Name) -> Name | None:
        return next((pattern for pattern in self.edges if _covers(self.cx, pattern, name)), None)

    def _link(self, name: Name, variable: Name, sign: Syntax) -> None:
        cx = self.cx
        is_constant = name.root in ("e", r"\pi") or (
            name.upper is not None and name not in cx.survey.names | {variable}
        )
        if is_constant and not any(by.name == name for by, _ in derivatives_in(*cx.survey.formulas)):
            return
        if definitions.find(cx, name, None) or ties.are_tied(cx, name, variable) or self._moves(name, variable):
            return
        pattern = self._known(name) or name
        shared = tuple(
            name.slots.index(slot) if slot in name.slots and _runs(cx, variable, slot) else None
            for slot in variable.slots
        )
        arguments = self.edges.setdefault(pattern, [])
        at = next((at for at, known in enumerate(arguments) if _covers(cx, known.name, variable)), len(arguments))
        if at == len(arguments):
            arguments.append(Argument(variable, shared))
        agreed = tuple(old if old == new else None for old, new in zip(arguments[at].shared, shared, strict=True))
        arguments[at] = replace(arguments[at], shared=agreed)
        self.signs.setdefault((pattern, arguments[at].name), set()).add(sign)

    def _moves(self, cause: Name, effect: Name) -> bool:
        """Whether `effect` is `cause`, or depends on it, or on the matrix of which it is an entry."""
        reached, pending = {effect}, [effect]
        while pending:
            name = pending.pop()
            is_whole = bool(cause.slots) and not name.slots and cause.stem.text.lower() == name.stem.text.lower()
            if _covers(self.cx, cause, name) or (is_whole and name != effect):
                return True
            pending += (inputs := self._inputs(name) - reached)
            reached |= inputs
        return False

    def _inputs(self, name: Name) -> set[Name]:
        found = definitions.find(self.cx, name, None) or definitions.find(self.cx, Name(name.stem), None)
        known = self._known(name)
        return {*(names_in(found[0].body) if found else ()), *(x.name for x in (self.edges[known] if known else ()))}

    def _direct(self, name: Name) -> tuple[Argument, ...]:
        direct: list[Argument] = []
        for argument in self.edges[name]:
            others = [other.name for other in self.edges[name] if other != argument]
            if argument.name.slots and Name(argument.name.stem) in others:
                continue
            if not any(self._moves(argument.name, other) for other in others):
                direct.append(argument)
            elif {D, PARTIAL} <= self.signs[name, argument.name]:
                direct.append(replace(argument, is_explicit=True))
        return tuple(direct)

    def _with_arguments(self, name: Name) -> Dependent:
        """Where the step also writes f(x, y) or f'(x), those are the arguments of f."""
        calls = self.cx.survey.calls
        groups = [group for used in calls if replace(used, primes=0) == name for group in calls[used]]
        groups = [group for group in groups if group.opener == "("]
        lists = [[name_of(item) for item in s.listed(x.body)] for x in groups if set(s.separators(x.body)) <= {"", ","}]
        plain = {tuple(filter(None, names)) for names in lists if all(x and not self._moves(name, x) for x in names)}
        own = tuple(argument.name for argument in self._direct(name))
        if len(plain) == 1 and own not in plain:
            return Dependent(name, tuple(Argument(argument, (None,) * len(argument.slots)) for argument in plain.pop()))
        return Dependent(name, self._direct(name), is_doubtful=bool(groups) and own not in plain)
