r"""A Markov decision process, as the Bellman equations write it: E[R_{t+1} + \gamma G_{t+1} | S_t = s].

It is unrolled for one step from the state s. What follows the next state is any table of action values, so a step
that holds here holds in every process.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.terms import Term
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.expansion import Expansion, Kernel
from melon_proofs.reading.chance.operators import uses
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions
from melon_proofs.reasons.chance import Chance

_RETURN = chains_of(r"R_{t+1} + \gamma G_{t+1}")[0].syntax
_LATER = t.Variable("G ")  # the return from the next state on
_ROLES = {"s": "state", "a": "action", "r": "reward"}
_VALUE_LETTERS = ("v", "V", "q", "Q")


def is_process(cx: Context) -> bool:
    """Whether an expectation is given the state at time t, or a policy stands beside the values of its states."""
    state = cx.attempt.chance
    if state.is_decision_process is None:
        given = [item for use in uses(cx) for item in facts.split_at_bar(use.argument)[1]]
        has_state = any(isinstance(item, s.Related) and _time(item.items[0], "s") == 0 for item in given)
        heads = [head for head, _ in applications(*cx.survey.formulas)]
        stems = s.stems(*cx.survey.formulas)
        has_values = any(
            s.spell(head.base) in _VALUE_LETTERS and (_is_of_policy(head) or _is_best(head)) for head in heads
        )
        is_stated = not cx.dialect.gathered_facts and has_values and "s" in stems
        state.is_decision_process = (has_state and bool(stems & {"G", "R", "r"}) or is_stated) and not cx.survey.varied
    return state.is_decision_process


def _is_of_policy(name: Name | s.Script) -> bool:
    return s.Letter(r"\pi") in (name.lower, name.upper)


def _is_best(name: Name | s.Script) -> bool:
    return s.Sign("*") in (name.lower, name.upper)


def _time(node: Syntax, letter: str) -> int | None:
    """How many steps after t the node stands, if it is this letter in either case."""
    name = name_of(node)
    times = {"t": 0, "t+1": 1}
    return times.get(s.spell(name.lower)) if name and name.lower and name.root.lower() == letter else None


def span_of(cx: Context, letter: str) -> t.Range | None:
    role = _ROLES.get(letter.rstrip("'")) if is_process(cx) else None
    return _span(cx, role) if role else None


def _span(cx: Context, role: str) -> t.Range:
    return t.Range(ONE, cx.sizes.named(rf"n_{{\text{{{role}}}}}"))


def _place(cx: Context, node: Syntax, role: str) -> Expr | None:
    """The number of a state, an action or a reward. None is the state that the step starts from."""
    if isinstance(node, s.Related):
        node = node.items[-1]
    if s.spell(node) in cx.bindings:
        value = cx.index(node)
        if value == t.Variable("s"):
            return None
        span = cx.attempt.spans.get(value) if isinstance(value, t.Bound) else _span(cx, role)
        if not isinstance(span, t.Range) or not cx.sizes.unify(span.high, _span(cx, role).high):
            raise NoMeaning(Chance.PROCESS_UNCLEAR())
        return value
    if role == "state" and node == s.Letter("s"):
        return None
    if name_of(node) is None:
        raise NoMeaning(Chance.PROCESS_UNCLEAR())
    if role != "action":  # it may be meant as drawn
        cx.doubt(Chance.PROCESS_UNCLEAR())
    place = t.Variable(s.spell(node))
    cx.restrict(place.name, Domain(whole=True, low=Fraction(1)))
    cx.require(t.Compare(place, r"\le", _span(cx, role).high))
    return place


def _summed(cx: Context, role: str, body: Callable[[t.Bound], Term]) -> Term:
    index = cx.bound(role[0], _span(cx, role))
    return Term(t.Fold("sum", index, _span(cx, role), body(index).tree))


def _cell(cx: Context, template: str, *indices: Expr) -> Term:
    cx.mark(template, Kind.DENSITY)
    cx.restrict(template, Domain(low=Fraction(0), low_open=True))
    return Term(t.Variable(template, indices))


def _policy(cx: Context, action: Expr, state: Expr | None) -> Term:
    template, known = (r"\pi(# \mid s)", ()) if state is None else (r"\pi(# \mid s'=#)", (state,))
    return _cell(cx, template, action, *known) / _summed(cx, "action", lambda a: _cell(cx, template, a, *known))


def _transition(cx: Context, state: Expr, reward: Expr | None, action: Expr) -> Term:
    def cell(to: Expr, paid: Expr | None) -> Term:
        if paid is None:
            return _summed(cx, "reward", lambda r: cell(to, r))
        return _cell(cx, r"p(#,# \mid s,#)", to, paid, action)

    return cell(state, reward) / _summed(cx, "state", lambda to: cell(to, None))


def _later_value(cx: Context, state: Expr, action: Expr | None) -> Term:
    if action is None:
        return _summed(cx, "action", lambda a: _policy(cx, a, state) * _later_value(cx, state, a))
    return Term(t.Variable("q(#,#)", (state, action)))


def mean(cx: Context, body: Callable[[Context], Expr], given: tuple[Syntax, ...]) -> Expr:
    policies = {s.spell(use.head.lower) for use in uses(cx) if use.head.lower} | (s.stems(*cx.survey.sides) & {r"\pi"})
    if len(policies) > 1:
        raise NoMeaning(Chance.EXPECTATIONS_DIFFER())
    known = {
        (letter, time): item
        for item in given
        for letter in "sa"
        if isinstance(item, s.Related) and (time := _time(item.items[0], letter)) is not None
    }
    time = next((time for letter, time in known if letter == "s"), None)
    if time is None or len(known) < len(given) or any(other != time for _, other in known):
        raise NoMeaning(Chance.PROCESS_UNCLEAR())
    state = _place(cx, known["s", time], "state")
    action = _place(cx, known["a", time], "action") if ("a", time) in known else None
    if state is None and time == 0:
        return _one_step(cx, body, action).tree
    later = body(cx.binding("G_{t+1}" if time else "G_{t}", _LATER))
    if state is None or later != _LATER:
        raise NoMeaning(Chance.PROCESS_UNCLEAR())
    return _later_value(cx, state, action).tree


def _one_step(cx: Context, body: Callable[[Context], Expr], action: Expr | None) -> Term:
    cx.assume(r"\text{a Markov decision process that does not change with time}")
    if action is None:
        return _summed(cx, "action", lambda a: _policy(cx, a, None) * _one_step(cx, body, a))

    def outcome(state: t.Bound, reward: t.Bound) -> Term:
        inner = cx.binding("G_{t+1}", _LATER)
        for letter, place in (("S_{t}", t.Variable("s")), ("A_{t}", action), ("S_{t+1}", state)):
            inner = inner.binding(letter, place).binding(letter.lower(), place)
        for letter in ("R_{t+1}", "r_{t+1}"):
            inner = inner.binding(letter, reward, Name(s.Letter("r")))
        value = body(inner.binding("G_{t}", inner.read(_recursion(cx))))
        kernels = [kernel for part in Expansion(cx, _LATER.name).of(value) for kernel in part.kernels.values()]
        is_timed = any(isinstance(x, t.Variable) and t.Variable("t") in walk(*x.indices) for x in walk(value))
        if is_timed or any(kernel != Kernel(power=1) for kernel in kernels):
            raise NoMeaning(Chance.PROCESS_UNCLEAR())
        return _transition(cx, state, reward, action) * substitute(value, {_LATER: _later_value(cx, state, None).tree})

    return _summed(cx, "state", lambda state: _summed(cx, "reward", lambda reward: outcome(state, reward)))


def _recursion(cx: Context) -> Syntax:
    """How the return G_t follows from the next."""
    stated = [x.items[1] for x in cx.scope.conditions if _time(x.items[0], "g") == 0 and x.signs[1:] == ("=",)]
    stated += [d.body for d in cx.scope.definitions if _time(d.name.syntax, "g") == 0]
    recursions = [body for body in stated if "G" in s.stems(body)]
    if not recursions:
        cx.assume(f"G_{{t}} = {s.spell(_RETURN)}")
    return recursions[-1] if recursions else _RETURN


def call(cx: Context, name: Name, argument: Syntax) -> Expr | None:
    """The policy, the transitions, the expected reward, and the values of a policy that nothing defines."""
    if definitions.find(cx, name, argument):
        return None
    targets, given = facts.split_at_bar(argument)
    letter = name.stem.text
    if letter == r"\pi" and len(targets) == 1 == len(given) and not name.is_scripted:
        return _policy(cx, _place(cx, targets[0], "action") or ONE, _place(cx, given[0], "state")).tree
    if letter in "pP" and len(given) == 2 and len(targets) <= 2:
        state, action = _place(cx, targets[0], "state"), _place(cx, given[1], "action")
        if state is None or action is None or _place(cx, given[0], "state") is not None:
            raise NoMeaning(Chance.PROCESS_UNCLEAR())
        return _transition(cx, state, _place(cx, targets[1], "reward") if targets[1:] else None, action).tree
    if given or letter not in (*_VALUE_LETTERS, "r", "R") or len(targets) < (1 if letter in "vV" else 2):
        return None
    state = _place(cx, targets[0], "state")
    action = _place(cx, targets[1], "action") if targets[1:] else None
    if letter in _VALUE_LETTERS and _is_of_policy(name):
        cx.assume(rf"{name.spelled} \text{{ is the expected return}}")
        returned = s.Script(s.Letter("G"), s.Letter("t"))
        found = _later_value(cx, state, action) if state else _one_step(cx, lambda x: x.read(returned), action)
        return found.tree
    if letter in _VALUE_LETTERS and _is_best(name):
        cx.assume(rf"{name.spelled} \text{{ is the greatest expected return}}")
        # A policy may be a best one, the return may have no discount, and the user's own values are not ours.
        defined = {definition.name.root for definition in cx.scope.definitions} & {*_VALUE_LETTERS}
        letters = s.stems(*cx.survey.sides)
        if defined or letters & {"G", r"\pi"} or r"\gamma" not in letters:
            cx.doubt(Chance.PROCESS_UNCLEAR())
        return _best_value(cx, state, action).tree
    if letter in "rR" and state is None and action is not None:
        return _reward(cx, name, targets, action)
    return None


def _best_value(cx: Context, state: Expr | None, action: Expr | None) -> Term:
    """With the best action at every step. From the next state on, those values are any table."""
    if action is None:
        index = cx.bound("a", _span(cx, "action"))
        return Term(t.Fold("max", index, _span(cx, "action"), _best_value(cx, state, index).tree))
    if state is not None:
        return Term(t.Variable("q_{*}(#,#)", (state, action)))

    def returned(inner: Context) -> Expr:
        later = _best_value(cx, inner.bindings["S_{t+1}"].value, None).tree
        return inner.binding("G_{t+1}", later).read(_recursion(cx))

    return _one_step(cx, returned, action)


def _reward(cx: Context, name: Name, targets: tuple[Syntax, ...], action: Expr) -> Expr:
    cx.assume(rf"{name.spelled}({','.join(map(s.spell, targets))}) \text{{ is the expected reward}}")
    paid = s.Script(s.Letter("R"), s.Terms((s.Letter("t"), s.Digits("1")), ("", "+")))
    state = _place(cx, targets[2], "state") if targets[2:] else None
    if state is None:
        return _one_step(cx, lambda inner: inner.read(paid), action).tree

    def share(reward: t.Bound) -> Term:
        return _transition(cx, state, reward, action) * cx.binding("r", reward, Name(s.Letter("r"))).read(s.Letter("r"))

    return (_summed(cx, "reward", share) / _transition(cx, state, None, action)).tree


def plain_subscript(lower: Syntax) -> Syntax:
    r"""The subscript of a sum without its \in \mathcal{S}."""
    items = tuple(x.items[0] if isinstance(x, s.Related) and x.signs[1:] == (r"\in",) else x for x in s.listed(lower))
    if not all(s.spell(item).rstrip("'") in _ROLES for item in items):
        return lower
    return replace(lower, items=items) if isinstance(lower, s.Listing) else items[0]


def free_value(name: Name) -> Expr | None:
    """G_t and its kin have a value only inside an expectation. Outside, as in their recursion, they are plain names."""
    is_timed = any(_time(name.syntax, letter) is not None for letter in "gr")
    return t.Variable(name.spelled) if is_timed else None
