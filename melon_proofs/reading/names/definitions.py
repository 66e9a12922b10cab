"""Using a definition. Its body is read where it is used, so a limit or a sum around it reaches its letters."""

from dataclasses import replace

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, applications, could_index, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits, quantifying
from melon_proofs.reading.context import Binding, Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reading.scope import Definition, bound_by, free_letters, is_binder, names_in
from melon_proofs.reasons.reading import Reading

Pairs = list[tuple[Name, Syntax]]  # each parameter with what stands in its place


def find(cx: Context, name: Name, arguments: Syntax | None) -> tuple[Definition, Pairs, Pairs] | None:
    """The definition that fits most closely, with its parameters in the scripts and in the brackets."""
    fitting = []
    for definition in reversed(cx.scope.definitions):
        if definition.name.root == name.root and not _is_set(definition.body):
            definition = _with_entries(_with_functions(_shifted(definition, name), arguments), arguments)
            in_scripts, in_brackets = _script_pairs(cx, definition, name), _argument_pairs(cx, definition, arguments)
            if in_scripts is not None and in_brackets is not None and _is_consistent(in_scripts + in_brackets):
                fitting.append((definition, in_scripts, in_brackets))
    return min(fitting, key=lambda fit: (fit[0].arguments != arguments, fit[0].name != name), default=None)


def _is_closed_form(definition: Definition) -> bool:
    """A sum or a product whose limits, or whose terms' places, move with the name's own subscript."""
    nodes, own = list(s.descend(definition.body)), s.stems(definition.name.lower or s.NOTHING)
    limits = [node.upper for node in nodes if isinstance(node, s.Script) and is_binder(node) and node.upper]
    places = [name.lower for name in names_in(definition.body) if isinstance(name.lower, s.Terms)]
    return (bool(limits) or s.DOTS in nodes) and bool(own & s.stems(*limits, *places))


def _shifted(definition: Definition, name: Name) -> Definition:
    """The closed form of Q_{n+1}, as that of Q_n."""
    match definition.name.lower:
        case s.Terms((s.Letter() as index, s.Digits() as shift), ("", "+" | "-" as sign)) if name.lower == index:
            moved = s.Group("(", ")", s.Terms((index, shift), ("", "-" if sign == "+" else "+")))
            body = s.rewrite(definition.body, lambda node: moved if node == index else node)
            return (
                Definition(replace(definition.name, lower=index), None, body)
                if _is_closed_form(definition)
                else definition
            )
    return definition


def _with_functions(definition: Definition, arguments: Syntax | None) -> Definition:
    """A parameter that is itself applied, as p is in the formula of KL(q || p), takes no value but another name."""
    if definition.arguments is None or arguments is None:
        return definition
    applied = {head.base for head, group in applications(definition.body) if not isinstance(group.body, s.Terms)}
    pairs = zip(s.listed(definition.arguments), s.listed(arguments), strict=False)
    names = {own: given for own, given in pairs if own in applied and own != given and isinstance(given, s.Letter)}
    if not names:
        return definition
    head, body = (
        s.rewrite(part, lambda node: names.get(node, node)) for part in (definition.arguments, definition.body)
    )
    return Definition(definition.name, head, body)


def _with_entries(definition: Definition, arguments: Syntax | None) -> Definition:
    """f(x) = x_1 + x_2 has its parameter only by its entries, so f(a) is a_1 + a_2."""
    patterns = s.listed(definition.arguments) if definition.arguments else ()
    if definition.arguments is None or arguments is None or len(patterns) != len(s.listed(arguments)):
        return definition
    names = set(names_in(definition.body))
    binders = (node for node in s.descend(definition.body) if isinstance(node, s.Script) and is_binder(node))
    indices = s.stems(*(index for binder in binders for index in bound_by(binder)))
    vectors: dict[Syntax, Syntax] = {
        own: given
        for own, given in zip(patterns, s.listed(arguments), strict=True)
        if isinstance(own, s.Letter) and own != given and not indices & s.stems(given) and name_of(given) not in names
        if (members := [name for name in names if name.stem == own]) and all(name.lower for name in members)
    }

    def entry(node: Syntax) -> Syntax:
        if not isinstance(node, s.Script) or (vector := vectors.get(node.base)) is None:
            return node
        if isinstance(vector, s.Letter):
            return replace(node, base=vector)
        is_labelled = not s.scripted(vector).lower and name_of(vector)
        whole = replace(s.scripted(vector if is_labelled else s.Group("(", ")", vector)), lower=node.lower)
        return s.Script(s.Group("(", ")", whole), upper=node.upper) if node.upper else whole

    if not vectors:
        return definition
    head = s.rewrite(definition.arguments, lambda node: vectors.get(node, node))
    return Definition(definition.name, head, s.rewrite(definition.body, entry))


def _is_consistent(pairs: Pairs) -> bool:
    """A definition of A_n^n says nothing of A_n^r."""
    return len(set(pairs)) == len(dict(pairs))


def use(cx: Context, name: Name, arguments: Syntax | None) -> Expr | None:
    found = find(cx, name, arguments)
    if found is None or found[0] in cx.attempt.unusable:
        return None
    definition, in_scripts, in_brackets = found
    indices = {
        parameter.spelled: _binding(cx, given, as_index=True)
        for parameter, given in in_scripts
        if parameter.syntax != given or is_index(cx, name, given)
    }
    values = {
        parameter.spelled: _binding(cx, given, as_index=False)
        for parameter, given in in_brackets
        if parameter.syntax != given
    }
    try:
        _refuse_idle_values(cx, definition, in_brackets, values)
        if (definition.name.slots or arguments) and (cx.scope.provisos or not cx.dialect.gathered_facts):
            quantifying.keep_to_range(replace(cx, bindings={**cx.bindings, **indices, **values}), definition)
        meaning = _shared_body(_uncaptured(cx, definition, in_brackets), definition, {**indices, **values})
    except NoMeaning:
        if not cx.dialect.gathered_facts or s.stems(definition.body) & cx.survey.varied:
            raise
        cx.attempt.unusable.add(definition)
        cx.doubt(Reading.DEFINITION_UNUSABLE(name=definition.name.spelled))
        return None
    if any(_is_misnamed(parameter, definition) for parameter, given in in_brackets if parameter.syntax != given):
        cx.doubt(Reading.DEFINITION_MISFITS(name=definition.name.spelled))
    if cx.dialect.gathered_facts:
        cx.assume(definition.spelled)
    elif _may_hold_for_each_index(cx, definition):
        cx.doubt(Reading.DEFINITION_MAY_BE_GENERAL(name=definition.name.spelled))
    return _printed(cx, definition, indices, None if arguments is None else values, meaning)


def _is_misnamed(parameter: Name, definition: Definition) -> bool:
    """f(x_0) = 2x has its parameter under another name."""
    names = set(names_in(definition.body))
    return parameter.is_numbered and parameter not in names and Name(parameter.stem) in names


def _refuse_idle_values(cx: Context, definition: Definition, in_brackets: Pairs, values: dict[str, Binding]) -> None:
    """A number reaches no entry of a parameter, nor its twin in another font. The function would seem constant."""
    names = set(names_in(definition.body, *(other.body for other in cx.scope.reach(definition.body))))
    for parameter, given in in_brackets:
        binding = values.get(parameter.spelled) or cx.bindings.get(parameter.spelled)
        akin = [name for name in names if name.stem.text == parameter.stem.text]
        if not binding or parameter.slots or parameter in akin or akin == [name_of(given)]:
            continue
        if any(is_scalar(binding.value) or not name.lower for name in akin):
            raise NoMeaning(Reading.DEFINITION_MISFITS(name=definition.name.spelled))


def _may_hold_for_each_index(cx: Context, definition: Definition) -> bool:
    """C = a_i + b_i, beside sums over i, says that of every i."""
    loose = free_letters(definition.body) & cx.survey.counters & habits.RUNNING_INDICES - cx.bindings.keys()
    return bool(loose - s.stems(definition.head))


def _printed(
    cx: Context, definition: Definition, indices: dict[str, Binding], values: dict[str, Binding] | None, meaning: Expr
) -> Expr:
    """The defined name, with a slot wherever a parameter was replaced. With no `values`, it has no brackets."""
    slots = [s.spell(slot) for slot in definition.name.slots]
    template = definition.name.with_slots(["#" if slot in indices else slot for slot in slots])
    printed = [indices[slot].value for slot in slots if slot in indices]
    if values is not None and definition.arguments is not None:
        pieces: list[str] = []
        for sign, item in zip(s.separators(definition.arguments), s.listed(definition.arguments), strict=True):
            binding = values.get(s.spell(item)) or cx.bindings.get(s.spell(item))
            pieces += [sign, "#" if binding else s.spell(item)]
            printed += [binding.value] if binding else []
        template += f"({s.join(pieces)})"
    return t.Notation(template, tuple(printed), meaning, is_users=True)


def _uncaptured(cx: Context, definition: Definition, in_brackets: Pairs) -> Context:
    """With f(x) = x + i, a sum of f(i) over i may reach the i of the definition, or only the argument."""
    passed = {s.spell(given) for _, given in in_brackets} - {parameter.spelled for parameter, _ in in_brackets}
    clashing = passed & cx.bindings.keys() & free_letters(definition.body) - s.stems(*definition.name.slots)
    if not clashing or cx.choose(("captured", definition)):
        return cx
    return replace(cx, bindings={name: binding for name, binding in cx.bindings.items() if name not in clashing})


def _shared_body(cx: Context, definition: Definition, bindings: dict[str, Binding]) -> Expr:
    """A definition that is used again with the same values is read once. Otherwise nested ones multiply."""
    if bindings or cx.outcome:
        return body_of(cx, definition, bindings)
    letters = set().union(*(free_letters(d.body) for d in (definition, *cx.scope.reach(definition.body))))
    relevant = tuple(item for item in cx.bindings.items() if item[0] in letters or item[0] not in INDEX_LETTERS)
    key = (definition, relevant)
    if key not in cx.attempt.bodies:
        cx.attempt.bodies[key] = body_of(cx, definition, bindings)
    return cx.attempt.bodies[key]


def body_of(cx: Context, definition: Definition, bindings: dict[str, Binding]) -> Expr:
    if definition in cx.expanding or len(cx.expanding) >= (
        limits.NOTE_DEFINITION_DEPTH if cx.dialect.gathered_facts else limits.NESTING
    ):
        raise NoMeaning(Reading.DEFINITION_CIRCULAR(name=definition.name.spelled))
    inner = replace(cx, bindings={**cx.bindings, **bindings}, expanding=(*cx.expanding, definition))
    return inner.read(definition.body)


def parameters_of(definition: Definition) -> list[Name]:
    items = () if definition.arguments is None else s.listed(definition.arguments)
    return [name for name in map(name_of, items) if name]


def _binding(cx: Context, given: Syntax, as_index: bool) -> Binding:
    known = cx.bindings.get(s.spell(given))
    return known or Binding(cx.counting(cx.index(given), least=None) if as_index else cx.read(given))


def _script_pairs(cx: Context, definition: Definition, name: Name) -> Pairs | None:
    pattern = definition.name
    if _layout(pattern) != _layout(name):
        return None
    pairs: Pairs = []
    for slot, given in zip(pattern.slots, name.slots, strict=True):
        if definition.is_parameter(slot) and could_index(given) and (parameter := name_of(slot)):
            # In notes, x_t = ... says nothing of x_{t-1} or x_0, unless it sums the whole past or future.
            is_other_time = slot == s.Letter("t") and not isinstance(s.base_of(given), s.Letter)
            if cx.dialect.loose_letters and is_other_time and not _is_closed_form(definition):
                return None
            pairs.append((parameter, given))
        elif slot != given:
            return None
    return pairs


def _layout(name: Name) -> tuple[int, int, bool, bool]:
    return name.primes, len(name.slots), isinstance(name.upper, s.Group), name.lower is None


def _argument_pairs(cx: Context, definition: Definition, arguments: Syntax | None) -> Pairs | None:
    if definition.arguments is None or arguments is None:
        # A function may go by its bare name, as in dL/dw.
        is_own_variable = any(d.name == definition.name and not d.is_function for d in cx.scope.declarations)
        return [] if arguments is None and not (definition.arguments and is_own_variable) else None
    patterns, given = s.listed(definition.arguments), s.listed(arguments)
    if len(patterns) != len(given) or _bars(definition.arguments) != _bars(arguments):
        return None
    bodies = [definition.body, *(other.body for other in cx.scope.reach(definition.body))]
    used = s.stems(*bodies) | {x.text for x in s.descend(*bodies) if isinstance(x, s.Letter) and x.font == "bold"}
    pairs: Pairs = []
    for pattern, argument in zip(patterns, given, strict=True):
        parameter = name_of(pattern)
        is_used = parameter is not None and bool({parameter.root, parameter.stem.text} & used)
        if parameter and is_used and not isinstance(argument, s.Related):
            pairs.append((parameter, argument))
        elif pattern != argument:
            return None
    return pairs


def _bars(arguments: Syntax) -> list[bool]:
    return [sign == r"\mid" for sign in s.separators(arguments)]


def _is_set(body: Syntax) -> bool:
    base = s.base_of(body)
    return isinstance(base, s.Group) and base.opener == r"\{" and (isinstance(base.body, s.Listing) or base is not body)
