"""What a name stands for: a bound variable, a definition, a constant, an entry of a matrix, or an unknown."""

from dataclasses import replace
from itertools import pairwise

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind, conditions_of
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, SCALAR, Expr, Shape
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, TRANSPOSE_MARKS, Name, in_bold
from melon_proofs.latex.vocabulary import OPERATOR_WORDS
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions, entries, relatives
from melon_proofs.reading.names.constants import is_plain_array, standard_constant
from melon_proofs.reading.names.indices import is_discrete, note_index, regrouped, split_slots
from melon_proofs.reading.scope import Declaration, Definition, names_in
from melon_proofs.reading.spaces import Noun
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading


def read_name(cx: Context, name: Name) -> Expr:
    if binding := cx.bindings.get(name.spelled):
        if isinstance(binding.value, t.Bound) and isinstance(cx.attempt.spans.get(binding.value), t.Maps):
            return _as_vector(cx, binding.value)
        if binding.element is None:
            return binding.value
        return unknown(cx, binding.element, binding.element.root + "^{[#]}", (binding.value,))
    name = regrouped(cx, name)
    if twin := _bold_twin(cx, name):
        return read_name(cx, twin)
    if isinstance(name.stem, s.Word) and name.stem.text in OPERATOR_WORDS and not cx.scope.reach(name.stem):
        raise NoMeaning(Reading.OPERATOR_WITHOUT_VALUE(name=name.stem.text))
    if (defined := definitions.use(cx, name, None)) is not None:
        return _as_declared(cx, name, defined)
    tied = standard_constant(cx, name) or relatives.mean(cx, name) or relatives.line_of_matrix(cx, name)
    tied = tied or relatives.entry_above(cx, name)
    return tied or entries.entry_of(cx, name) or calculus.dependent(cx, name) or _member(cx, name)


def _bold_twin(cx: Context, name: Name) -> Name | None:
    """Authors drop the bold by accident in the middle of a chain."""
    if not cx.dialect.loose_shapes or name.font or not isinstance(name.stem, s.Letter):
        return None
    if not cx.survey.has_matrices:
        return None
    twin = in_bold(name)
    is_in_use = any(other.family == twin.family for other in cx.survey.names)
    if is_in_use and cx.convention("bold dropped", ("", f"{name.root} = {twin.root}")):
        return twin
    return None


def _as_vector(cx: Context, function: t.Bound) -> Expr:
    """A function on 1, ..., n is the vector of its values."""
    maps = cx.attempt.spans[function]
    if not isinstance(maps, t.Maps) or maps.where is not None:
        raise NoMeaning(Reading.FUNCTION_AS_VALUE(name=function.name))
    values = arithmetic.table(cx, (maps.keys.high, ONE), lambda row, _: t.Lookup(function, row))
    return t.Notation(function.name, (), values)


def _member(cx: Context, name: Name) -> Expr:
    template, indices = split_slots(cx, name)
    if not all(is_discrete(cx, index) for index in indices):
        return unknown(cx, name, template, indices, is_call=True)
    _require_defined_members(cx, name, template, indices)
    if not cx.dialect.gathered_facts and any(_may_define(cx, definition, name) for definition in cx.scope.definitions):
        cx.doubt(Reading.DEFINITION_MAY_COVER(name=name.spelled))
    for axis, index in enumerate(indices):
        note_index(cx, (template, axis), index)
    return chance.random_member(cx, name, template, indices) or relatives.as_square(
        cx, name, unknown(cx, name, template, indices)
    )


def _may_define(cx: Context, definition: Definition, name: Name) -> bool:
    """Whether a definition that does not fit is a rule for the name's whole family, like y_{t+1} = 2 x_t."""
    if definition.name.family != name.family or definition.arguments or definition in cx.expanding:
        return False
    if calculus.is_differentiated_by(cx, name):  # a layer's input varies freely, however it came about
        return False
    in_body = s.stems(*(slot for used in names_in(definition.body) for slot in used.slots))
    return bool(s.stems(*definition.name.slots) & in_body)


def _require_defined_members(cx: Context, name: Name, template: str, indices: tuple[Expr, ...]) -> None:
    """A definition such as n_1 = 2 is a condition on the family, once a running index may meet that member."""
    if not indices or template in cx.attempt.pinned_families:
        return
    cx.attempt.pinned_families.add(template)
    outside = replace(cx, bindings={}, outcome=None)
    for definition in cx.scope.definitions:
        if definition.name.family == name.family and definition.arguments is None and definition not in cx.expanding:
            if s.stems(*definition.name.slots) & (
                INDEX_LETTERS if cx.dialect.loose_letters else habits.RUNNING_INDICES
            ):
                cx.doubt(Reading.DEFINITION_MAY_BE_GENERAL(name=definition.name.spelled))
                continue
            places = (cx.counting(outside.read(slot), least=None) for slot in definition.name.slots[: len(indices)])
            member = unknown(cx, name, template, tuple(places))
            sides = arithmetic.aligned(cx, [member, definitions.body_of(outside, definition, {})])
            cx.require(t.Compare(sides[0], "=", sides[1]))


def unknown(cx: Context, name: Name, template: str, parts: tuple[Expr, ...], is_call: bool = False) -> Expr:
    declaration = cx.scope.declaration_of(name, template)
    if declaration and declaration.is_function and not is_call:
        declaration = None
        if not cx.dialect.gathered_facts:
            cx.doubt(Reading.FUNCTION_USED_BARE(name=name.spelled))
    if declaration:
        cx.attempt.declared.add(template)
        _restrict(cx, name, template, declaration)
    if declaration and _gives_shape(declaration, name):
        shape = declared_shape(cx, declaration)
    else:
        shape = _guessed_shape(cx, name, template)
    if is_call or cx.attempt.kinds.get(template) is Kind.RANDOM:
        cx.attempt.applied[template] = name
    value: Expr = t.Call(template, parts, shape) if is_call else t.Variable(template, parts, shape)
    if declaration and declaration.within and is_scalar(value) and not s.scripted(declaration.within).upper:
        cx.attempt.members[template] = declaration
    return value


def _gives_shape(declaration: Declaration, name: Name) -> bool:
    """A bold letter that is only said to lie in a set stays a vector."""
    is_in_set = bool(declaration.within or declaration.domain.values)
    return bool(declaration.shape) or not (name.is_bold and is_in_set)


def _restrict(cx: Context, name: Name, template: str, declaration: Declaration) -> None:
    """Give the unknown its declared domain. That of x_1 alone is not that of the other members."""
    space = s.base_of(declaration.within or s.NOTHING)
    if not cx.dialect.gathered_facts and isinstance(space, s.Letter) and space.font == "bb" and space.text in "CRSZ":
        raise NoMeaning(Reading.DOMAIN_UNCLEAR(name=name.spelled))
    is_itself = declaration.name == name and "#" not in template
    if cx.dialect.gathered_facts or is_itself or not declaration.name.is_numbered:
        cx.restrict(template, declaration.domain)
        return
    for own in cx.scope.declarations if "#" in template else ():
        if own.name.family != name.family or not own.name.is_numbered or own.domain == Domain():
            continue
        if own.shape or template.count("#") != len(own.name.slots):
            cx.doubt(Reading.DOMAIN_UNUSED(name=own.name.spelled))
            continue
        for condition in conditions_of(t.Variable(template, tuple(map(cx.read, own.name.slots))), own.domain):
            cx.require(condition)


def declared_shape(cx: Context, declaration: Declaration) -> Shape:
    outside = replace(cx, bindings={}, outcome=None)
    sizes = [cx.counting(arithmetic.scalar(cx, outside.read(size), Part.SIZE())) for size in declaration.shape]
    rows, columns = (*(size.meaning if isinstance(size, t.Notation) else size for size in sizes), ONE, ONE)[:2]
    return rows, columns


def _guessed_shape(cx: Context, name: Name, template: str) -> Shape:
    is_array = template in cx.attempt.guesses.promoted or (name.is_bold and not _is_bold_number(cx, name, template))
    if not is_array and not is_plain_array(cx, name) and not _starts_outer_product(cx, name):
        if isinstance(name.stem, s.Letter):
            cx.attempt.guessable[template] = name
        return SCALAR
    label = template.replace("#", r"\cdot")
    if name.is_capital or isinstance(name.stem, s.Word) or cx.scope.noun_of(name) is Noun.MATRIX:
        sizes: list[Expr] = [cx.sizes.named(f"m_{{{label}}}"), cx.sizes.named(f"n_{{{label}}}")]
    else:
        sizes = [cx.sizes.named(f"n_{{{label}}}"), ONE]
        if cx.dialect.loose_shapes and any(map(_may_have_rows, cx.survey.sides)) and cx.choose("rows"):
            sizes.reverse()
    rows, columns = (ONE if size in cx.attempt.guesses.flattened else size for size in sizes)
    cx.attempt.guessed_shapes[template] = name, (rows, columns)
    return rows, columns


def _starts_outer_product(cx: Context, name: Name) -> bool:
    """As the u of u v^T does."""
    if name.spelled not in ("u", "v", "x") or not cx.survey.transposed:
        return False
    runs = (node.items for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run))
    after = (s.scripted(second) for items in runs for first, second in pairwise(items) if first == name.stem)
    return any(x.upper in TRANSPOSE_MARKS and getattr(x.base, "text", "") in ("u", "v", "y") for x in after)


@s.remembered
def _may_have_rows(side: s.Syntax) -> bool:
    """Whether a capital stands right before a transposed vector. X w^T fits a matrix X only if w is a row."""
    runs = (node for node in s.descend(side) if isinstance(node, s.Run))
    return any(
        isinstance(first := s.base_of(before), s.Letter)
        and Name(first).is_capital
        and s.scripted(before).upper is None
        and s.scripted(after).upper in TRANSPOSE_MARKS
        and isinstance(second := s.base_of(after), s.Letter)
        and not Name(second).is_capital
        for run in runs
        for before, after in pairwise(run.items)
    )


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
        if not cx.bindings and not cx.outcome and not cx.dialect.gathered_facts and is_scalar(value):
            for condition in conditions_of(value, declaration.domain):
                cx.require(condition)
    return value
