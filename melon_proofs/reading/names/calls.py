"""A letter before a bracket: a function with its arguments, or a factor."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import Name, is_offset, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import functions, sets
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Binding, Context
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.names import definitions, variables
from melon_proofs.reading.names.indices import note_index, split_slots
from melon_proofs.reading.scope import head_of, is_place
from melon_proofs.reasons.reading import Reading


def is_call(cx: Context, name: Name, group: s.Group) -> bool:
    argument = group.body
    binding = _binding(cx, name, argument)
    if binding and binding.element and name_of(argument):
        return True
    if binding:
        return isinstance(binding.value, t.Bound) and isinstance(cx.attempt.spans.get(binding.value), t.Maps)
    if isinstance(name.stem, s.Word) and name.stem.text not in v.METRICS:
        return group.opener == "(" or not cx.scope.reach(name.stem)
    if _is_indicator(name, argument) or name.root in (r"\mathbb{P}", r"\mathbb{E}"):
        return True
    if group.opener != "(":
        is_chance = name.root == "P" and isinstance(argument, s.Related | s.Listing)
        is_operator = group.opener == r"\{" and name.font in ("cal", "frak") and name not in cx.survey.bare
        if is_chance or is_operator or _is_signal(cx, name, group):
            return True
        if cx.dialect.loose_letters and name not in cx.survey.bare and (is_offset(argument) or not _is_sum(argument)):
            cx.doubt(Reading.PRODUCT_OR_FUNCTION(text=name.spelled))
        return False
    defined = [definition for definition in cx.scope.definitions if definition.name.family == name.family]
    if any(definition.arguments for definition in defined) and definitions.find(cx, name, argument):
        return not (name in cx.survey.bare and _is_sum(argument) and not cx.choose(("call", name, argument)))
    if isinstance(argument, s.Listing | s.Related):
        return not (name.is_bold and isinstance(argument, s.Listing) and ";" in argument.signs)
    if declaration := cx.scope.declaration_of(name, name.family):
        return declaration.is_function or bool(declaration.within and s.scripted(declaration.within).upper)
    if argument == s.Digits("0") and name.is_capital:
        return True  # after Q = e^P, Q(0) is no product
    is_raised = name.upper is not None and name.root in s.stems(argument)  # as in p^y (1 - p)^{1 - y}
    is_value = name in cx.survey.bare or is_raised or any(not d.arguments for d in defined)
    return _guess(cx, name, argument, is_value)


def _is_signal(cx: Context, name: Name, group: s.Group) -> bool:
    """x[k] and f[i, j] are entries: nobody brackets a factor of one letter. So is a y[k - 1] beside them."""
    if not is_place(group):
        is_indexing = any(is_place(other) for groups in cx.survey.calls.values() for other in groups)
        return group.opener == "[" and is_indexing and name not in cx.survey.bare
    return name not in cx.survey.bare or not s.is_comma_list(group.body)


def _binding(cx: Context, name: Name, argument: Syntax) -> Binding | None:
    """In a sum or an integral over p, the p of p(x | p) is still a density."""
    return (
        None
        if isinstance(argument, s.Listing) and chance.is_probability_letter(name)
        else cx.bindings.get(name.spelled)
    )


def _is_sum(argument: Syntax) -> bool:
    return isinstance(argument, s.Terms) and len(argument.items) > 1 and not set(argument.signs) & {r"\cup", r"\cap"}


def _has_no_value(cx: Context, argument: Syntax) -> bool:
    """Whether it is a set or a mark, which can be an argument but no factor."""
    if isinstance(argument, s.Group) and argument.opener == r"\{":
        return isinstance(argument.body, s.Listing)
    return (isinstance(argument, s.Sign) and argument.text != r"\infty") or sets.is_set(cx, argument)


def _is_eigenvalue(name: Name, argument: Syntax) -> bool:
    r"""As in \lambda_j(A^T A), where the bracket would be needless round a factor."""
    letters = [s.base_of(factor) for factor in s.factors(argument)]
    are_matrices = all(isinstance(letter, s.Letter) and Name(letter).is_capital for letter in letters)
    return name.root in habits.SPECTRA and bool(name.slots) and are_matrices


def _is_scaled_difference(name: Name, argument: Syntax) -> bool:
    r"""\gamma(a - p) is a step towards a. But \gamma(t - s) may be a covariance, and \eta(k + 1) a rate."""
    has_time = bool(s.stems(argument) & habits.TIMES) or s.Digits("1") in s.parts(argument)[1:]
    return name.root in habits.COEFFICIENTS and _is_sum(argument) and not has_time


def _is_member_times_sum(cx: Context, name: Name, argument: Syntax) -> bool:
    """As in F_k (F_{k+1} + F_{k-1}), and with a bold H in H_k (x_k - x_{k-1}), where no bracket holds less."""
    has_siblings = any(other.family == name.family for other in cx.survey.bare)
    are_sums = all(_is_sum(group.body) for group in cx.survey.calls.get(name, ()))
    return bool(name.slots) and _is_sum(argument) and are_sums and (has_siblings or (name.is_bold and name.is_capital))


def _guess(cx: Context, name: Name, argument: Syntax, is_value: bool) -> bool:
    """Nothing declares the letter. `is_value` says that it also stands without a bracket."""
    if _has_no_value(cx, argument) or _is_eigenvalue(name, argument):
        return True
    is_usual = name.stem.text in habits.FUNCTIONS or name.font in ("cal", "frak")
    if is_usual and _is_member_times_sum(cx, name, argument):
        return bool(cx.choose(("call", name, argument)))
    is_simple = name_of(argument, any_upper=True) is not None
    if is_simple and (not is_value or is_usual or chance.is_probability_letter(name)):
        return True
    if is_usual and not is_value:
        may_be_factor = name.stem.text in habits.FUNCTIONS_OR_FACTORS and _is_sum(argument)
        return not (may_be_factor and cx.choose(("factor", name, argument)))
    elsewhere = any(name_of(group.body, any_upper=True) for group in cx.survey.calls.get(name, ()))
    if not is_value and (elsewhere or isinstance(argument, s.Digits)):
        return True
    looks_like_function = name.is_capital or name.root in v.GREEK or not _is_sum(argument)
    looks_like_function &= not _is_scaled_difference(name, argument)
    is_unfamiliar = not is_value and not name.slots and not name.is_bold and looks_like_function
    is_at_start = argument in (s.Digits("0"), s.Digits("1"))  # x(0) beside x is a first value, and y(1) an outcome
    if is_usual or is_simple or is_at_start or (cx.dialect.loose_letters and (is_unfamiliar or elsewhere)):
        is_likely = is_usual and head_of(argument) is not None
        return is_likely != bool(cx.choose(("call", name, argument)))
    brackets = {group.body for group in cx.survey.calls.get(name, ())}
    if len(brackets) > 1 and not (is_value or name.is_bold or name.slots):
        # Nobody brackets the second factor of a product such as u(2h).
        needs_none = any(not isinstance(body, s.Terms | s.Command) for body in brackets)
        if needs_none and not cx.choose(("factor", name)):
            return True
        cx.assume(rf"{name.spelled}(x) = {name.spelled} \cdot x")
    return False


def _is_indicator(name: Name, argument: Syntax) -> bool:
    return name.stem.text in ("I", r"\chi") and any(isinstance(item, s.Related) for item in s.listed(argument))


def call(cx: Context, name: Name, argument: Syntax) -> Expr:
    if binding := _binding(cx, name, argument):
        if not isinstance(binding.value, t.Bound):
            raise NoMeaning(Reading.USED_AS_FUNCTION(name=name.spelled))
        if binding.element:  # it runs over functions that nothing describes
            cx.doubt(Reading.FUNCTIONS_UNKNOWN(name=name.spelled))
            return t.Call(f"{name.spelled}_{{#}}(#)", (binding.value, cx.index(argument)))
        return t.Lookup(binding.value, cx.counting(cx.index(argument)))
    if _is_indicator(name, argument):
        return t.Indicator(cx.condition(argument))
    if value := chance.call(cx, name, argument):
        return value
    if (defined := definitions.use(cx, name, argument)) is not None:
        return defined
    if not name.is_scripted and not isinstance(argument, s.Listing) and not cx.scope.declaration_of(name):
        if name.root == r"\Gamma":
            return functions.of_value(cx, "gamma", cx.read(argument))
        if name.root == r"\sigma" and not any(d.name.stem == name.stem for d in cx.scope.definitions):
            cx.assume(r"\sigma(z) = \frac{1}{1 + e^{-z}}")
            if cx.dialect.loose_letters:
                cx.doubt(Reading.SIGMA_UNDEFINED())
            elif s.stems(argument) & habits.RANDOM_VARIABLES and not cx.survey.has_matrices:
                cx.doubt(Reading.SIGMA_MAY_BE_DEVIATION())
            return functions.of_value(cx, "sigmoid", cx.read(argument), shown=r"\sigma")
    return _unknown_call(cx, name, argument)


def _unknown_call(cx: Context, name: Name, argument: Syntax) -> Expr:
    if name.stem.text in ("argmin", "argmax"):
        raise NoMeaning(Reading.OPERATOR_WITHOUT_VALUE(name=name.stem.text))
    if any(definition.name == name and definition.arguments for definition in cx.scope.definitions):
        cx.doubt(Reading.DEFINITION_MISFITS(name=name.spelled))
    label, arguments = split_slots(cx, name)
    pieces: list[str] = []
    for sign, item in zip(s.separators(argument), s.listed(argument), strict=True):
        piece, values = _argument(cx, item)
        pieces += [sign, piece]
        arguments += values
    template = f"{label}({s.join(pieces)})"
    if cx.outcome and _may_be_process(name) and set(cx.outcome).isdisjoint(walk(*arguments)):
        raise NoMeaning(Reading.MAY_BE_PROCESS(name=name.spelled))
    chance.note_unknown_call(cx, name, argument, template)
    value = variables.unknown(cx, name, template, arguments, is_call=True)
    for axis, index in enumerate(arguments):
        if isinstance(index, t.Bound) and index in cx.attempt.spans:
            note_index(cx, (template, axis), index)
    return value


def _may_be_process(name: Name) -> bool:
    """X(t) and x[k] are random for each argument, and would be taken for constants."""
    letter = name.stem.text
    is_usual = letter in habits.FUNCTIONS or chance.is_probability_letter(name) or isinstance(name.stem, s.Word)
    return not is_usual and (name.is_capital or letter.upper() in habits.RANDOM_VARIABLES)


def _argument(cx: Context, item: Syntax) -> tuple[str, tuple[Expr, ...]]:
    """An argument's part of the template, and its values. What has no value, such as a data set, is only a label."""
    if isinstance(item, s.Related) and item.signs[1:] == ("=",) and name_of(item.items[0]):
        sides = [
            _argument(cx, side) if at or s.stems(side) & cx.bindings.keys() else (s.spell(side), ())
            for at, side in enumerate(item.items)
        ]
        return f"{sides[0][0]}={sides[1][0]}", sides[0][1] + sides[1][1]
    is_fixed = not s.stems(item) & cx.bindings.keys()
    name = name_of(item)
    is_label = name is not None and (name.font in ("frak", "cal") or isinstance(name.stem, s.Word))
    if is_fixed and (is_label or sets.is_set(cx, item)):
        return s.spell(item), ()
    try:
        return "#", (cx.index(item),)
    except IllShaped:
        raise
    except NoMeaning:
        if not is_fixed or cx.scope.reach(item):
            raise
        return s.spell(item), ()
