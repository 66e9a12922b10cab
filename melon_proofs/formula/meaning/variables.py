"""What a name stands for: a bound variable, a definition, a constant, an entry of a matrix, or an unknown."""

from dataclasses import replace

from melon_proofs.formula import syntax as s
from melon_proofs.formula import tree as t
from melon_proofs.formula.errors import NoMeaning
from melon_proofs.formula.meaning import arithmetic, definitions, entries, randomness
from melon_proofs.formula.meaning.context import Context
from melon_proofs.formula.names import INDEX_LETTERS, Name, could_index, with_digits_apart
from melon_proofs.formula.problem import conditions_of
from melon_proofs.formula.scope import Declaration
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.syntax import Syntax
from melon_proofs.formula.tree import ONE, SCALAR, Expr, Shape
from melon_proofs.formula.vocabulary import OPERATOR_WORDS
from melon_proofs.formula.walk import walk


def read_name(cx: Context, name: Name) -> Expr:
    if binding := cx.bindings.get(name.spelled):
        if isinstance(binding.value, t.Bound) and isinstance(cx.attempt.spans.get(binding.value), t.Maps):
            return _as_vector(cx, binding.value)
        if binding.element is None:
            return binding.value
        return unknown(cx, binding.element, binding.element.root + "^{[#]}", (binding.value,))
    if twin := _bold_twin(cx, name):
        return read_name(cx, twin)
    if isinstance(name.stem, s.Word) and name.stem.text in OPERATOR_WORDS and not cx.scope.reach(name.stem):
        raise NoMeaning(f"{name.stem.text} is given no value here")
    if (defined := definitions.use(cx, name, None)) is not None:
        return _as_declared(cx, name, defined)
    return _standard(cx, name) or entries.entry_of(cx, name) or _member(cx, name)


def _bold_twin(cx: Context, name: Name) -> Name | None:
    """Authors drop the bold by accident in the middle of a chain."""
    if not cx.scope.informal or name.font or not isinstance(name.stem, s.Letter):
        return None
    twin = replace(name, stem=replace(name.stem, font="bold"))
    if any(other.family == twin.family for other in cx.survey.names) and cx.choose("bold dropped"):
        cx.assume(f"{name.root} = {twin.root}")
        return twin
    return None


def _as_vector(cx: Context, function: t.Bound) -> Expr:
    """A function on 1, ..., n is the vector of its values."""
    maps = cx.attempt.spans[function]
    if not isinstance(maps, t.Maps) or maps.where is not None:
        raise NoMeaning(f"the function {function.name} is used as a value")
    values = arithmetic.table(cx, (maps.keys.high, ONE), lambda row, _: t.Lookup(function, row))
    return t.Notation(function.name, (), values)


def is_index(cx: Context, name: Name, slot: Syntax) -> bool:
    letters = s.stems(slot) | {s.spell(slot)}
    if letters & cx.bindings.keys() and not isinstance(slot, s.Run):
        return True
    if not could_index(slot):
        return False
    if isinstance(slot, s.Digits):
        return name.family in cx.survey.families and _digits_index(cx, name)
    return bool(letters & (INDEX_LETTERS | cx.survey.counters)) or (
        name.family in cx.survey.families and s.spell(slot) not in "bw" and len(s.spell(slot)) == 1
    )


def _digits_index(cx: Context, name: Name) -> bool:
    """Whether x_1 is a member of the family x_i, and not a name that has been given a shape of its own."""
    declared = [d for d in cx.scope.declarations if d.name.family == name.family]
    return len({d.shape for d in declared}) < 2


def split_slots(cx: Context, name: Name) -> tuple[str, tuple[Expr, ...]]:
    """The name's template, and its indices."""
    if with_digits_apart(name).family in cx.survey.families:
        name = with_digits_apart(name)
    are_indices = [is_index(cx, name, slot) for slot in name.slots]
    if not any(are_indices):
        return name.spelled, ()
    if isinstance(name.lower, s.Run):
        are_indices = [index or could_index(slot) for slot, index in zip(name.slots, are_indices, strict=True)]
    slots = list(zip(name.slots, are_indices, strict=True))
    template = name.with_slots(["#" if index else s.spell(slot) for slot, index in slots])
    return template, tuple(cx.index(slot) for slot, index in slots if index)


def _member(cx: Context, name: Name) -> Expr:
    template, indices = split_slots(cx, name)
    if not all(is_discrete(cx, index) for index in indices):
        return unknown(cx, name, template, indices, is_call=True)
    _require_defined_members(cx, name, template, indices)
    for axis, index in enumerate(indices):
        note_index(cx, (template, axis), index)
    if outcome := randomness.outcome_of(cx, name):
        return unknown(cx, name, f"{template}({','.join('#' * len(outcome))})", indices + outcome)
    return unknown(cx, name, template, indices)


def _require_defined_members(cx: Context, name: Name, template: str, indices: tuple[Expr, ...]) -> None:
    """A definition such as n_1 = 2 is a condition on the family, once a running index may meet that member."""
    if not indices or cx.attempt.memo.get(("members", template)):
        return
    cx.attempt.memo["members", template] = True
    outside = replace(cx, bindings={}, outcome=None)
    for definition in cx.scope.definitions:
        if definition.name.family == name.family and definition.arguments is None and definition not in cx.expanding:
            if s.stems(*definition.name.slots) & (INDEX_LETTERS if cx.scope.informal else set("ij")):
                cx.doubt(f"the definition of {definition.name.spelled} may be meant for other members too")
                continue
            places = (cx.counting(outside.read(slot), least=None) for slot in definition.name.slots[: len(indices)])
            member = unknown(cx, name, template, tuple(places))
            sides = arithmetic.aligned(cx, [member, definitions.body_of(outside, definition, {})])
            cx.require(t.Compare(sides[0], "=", sides[1]))


def is_discrete(cx: Context, expr: Expr) -> bool:
    """Whether the expression can be an index: no limit, integral or derivative moves it."""
    return is_scalar(expr) and all(node in cx.attempt.spans for node in walk(expr) if isinstance(node, t.Bound))


def note_index(cx: Context, axis: tuple[str, int], index: Expr) -> None:
    """Learn the range of a family's index from the sums that run over it."""
    cx.counting(index, least=None)
    span = cx.attempt.spans.get(index) if isinstance(index, t.Bound) else None
    if isinstance(span, t.Range):
        known = cx.attempt.axes.setdefault(axis, [])
        if known and known[0].low == span.low:
            cx.sizes.unify(known[0].high, span.high)
        known.append(span)


def unknown(cx: Context, name: Name, template: str, parts: tuple[Expr, ...], is_call: bool = False) -> Expr:
    declaration = cx.scope.declaration_of(name, template)
    if declaration and declaration.is_function and not is_call:
        declaration = None
    if declaration:
        cx.attempt.declared.add(template)
        cx.restrict(template, declaration.domain)
    if declaration and (declaration.shape or not name.is_bold or not (declaration.within or declaration.domain.values)):
        shape = declared_shape(cx, declaration)
    else:
        shape = _guessed_shape(cx, name, template)
    value: Expr = t.Call(template, parts, shape) if is_call else t.Variable(template, parts, shape)
    if declaration and declaration.within and is_scalar(value) and not s.scripted(declaration.within).upper:
        cx.attempt.members[template] = declaration
    return value


def declared_shape(cx: Context, declaration: Declaration) -> Shape:
    outside = replace(cx, bindings={}, outcome=None)
    sizes = [cx.counting(arithmetic.scalar(cx, outside.read(size), "a size")) for size in declaration.shape]
    rows, columns = (*(size.meaning if isinstance(size, t.Notation) else size for size in sizes), ONE, ONE)[:2]
    return rows, columns


def _guessed_shape(cx: Context, name: Name, template: str) -> Shape:
    is_array = template in cx.attempt.guesses.promoted or (name.is_bold and not _is_bold_number(cx, name, template))
    if not is_array:
        if isinstance(name.stem, s.Letter):
            cx.attempt.guessable[template] = name
        return SCALAR
    label = template.replace("#", r"\cdot")
    if name.is_capital or isinstance(name.stem, s.Word):
        sizes: list[Expr] = [cx.sizes.named(f"m_{{{label}}}"), cx.sizes.named(f"n_{{{label}}}")]
    else:
        sizes = [cx.sizes.named(f"n_{{{label}}}"), ONE]
    rows, columns = (ONE if size in cx.attempt.guesses.flattened else size for size in sizes)
    cx.attempt.guessed_shapes[template] = name, (rows, columns)
    return rows, columns


def _is_bold_number(cx: Context, name: Name, template: str) -> bool:
    """Authors often leave the bold on an entry, as in v_{i,l}."""
    if "#" not in template or name.root in cx.survey.transposed:
        return False
    has_two = template.count("#") > 1 and name.upper is None
    return has_two != bool(cx.choose(("bold number", template), fallback=True))


def _as_declared(cx: Context, name: Name, value: Expr) -> Expr:
    """A defined name may also have been given a shape or a domain."""
    if declaration := cx.scope.declaration_of(name, name.family):
        if declaration.shape and not declaration.is_function:
            model = t.Variable(name.spelled, (), declared_shape(cx, declaration))
            return arithmetic.aligned(cx, [model, value])[1]
        if not cx.bindings and not cx.outcome and not cx.scope.informal and is_scalar(value):
            for condition in conditions_of(value, declaration.domain):
                cx.require(condition)
    return value


def _standard(cx: Context, name: Name) -> Expr | None:
    if cx.scope.declaration_of(name) or name.primes or name.upper or name.stem.accents:
        return None
    text, slots = name.stem.text, name.slots
    if text == "e" and not slots and not name.font and not _is_weight(cx, name):
        return t.Constant("e")
    if text == r"\pi" and not slots and not name.font and not _is_weight(cx, name):
        return t.Constant("pi")
    if text == "I" and (name.font in ("bold", "arrow", "bb") or cx.survey.has_matrices) and len(slots) < 2:
        if slots and (s.stems(*slots) & (cx.bindings.keys() | set("ijt"))):
            return None
        size = cx.counting(cx.read(s.factors(name.lower)[0])) if name.lower else cx.sizes.fresh("I")
        identity = arithmetic.table(cx, (size, size), lambda row, column: t.Indicator(t.Compare(row, "=", column)))
        return t.Notation(name.spelled, (), identity)
    if text == r"\delta" and len(slots) == 2 and all(is_index(cx, name, slot) for slot in slots):
        cx.assume(r"\delta_{ij} = \mathbb{I}(i = j)")
        if cx.scope.informal:
            cx.doubt(r"δ may not be Kronecker's")
        row, column = (cx.counting(cx.index(slot), least=None) for slot in slots)
        return t.Notation(r"\delta_{#,#}", (row, column), t.Indicator(t.Compare(row, "=", column)))
    return None


def _is_weight(cx: Context, name: Name) -> bool:
    """Whether e or pi is a variable here: it is constrained, differentiated by, or e stands among a, b, c, d."""
    nodes = list(s.descend(*cx.survey.formulas))
    if any(name.stem in condition.items for condition in cx.survey.conditions):
        return not any(
            isinstance(item, s.Letter) and item != name.stem for c in cx.survey.conditions for item in c.items
        )
    if any(isinstance(node, s.Run) and node.items == (s.Sign(r"\partial"), name.stem) for node in nodes):
        return True
    if name.stem.text == "e":
        is_raised = any(isinstance(node, s.Script) and node.base == name.stem and node.upper for node in nodes)
        return (
            name.root in cx.survey.transposed
            and not any(
                isinstance(node, s.Script)
                and node.base == name.stem
                and node.upper not in (None, s.Letter("T"), s.Sign(r"\top"))
                for node in nodes
            )
            and is_raised
        )
    is_complemented = any(isinstance(node, s.Terms) and node.items == (s.Digits("1"), name.stem) for node in nodes)
    return is_complemented and cx.scope.informal
