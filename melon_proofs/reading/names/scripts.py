"""Superscripts and subscripts: powers, transposes, labels and entries."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import (
    TRANSPOSE_MARKS,
    Name,
    constant,
    is_label,
    is_offset,
    is_transposed,
    name_of,
    script_items,
)
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic, functions, grids, matrices, numerals
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions, entries, variables
from melon_proofs.reasons.reading import Reading

_PLUS = s.Sign("+")
_DEGREES = s.Sign(r"\circ")
_INFINITY, _COUNTS = s.Sign(r"\infty"), ("!", r"\binom")
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))


def read_script(cx: Context, script: s.Script) -> Expr:
    base = script.base
    if isinstance(base, s.Letter | s.Word):
        return _scripted_name(cx, script, name_of(s.Script(base, script.lower, None, script.primes)) or Name(base))
    if isinstance(base, s.Group) and base.opener == r"\|" and not script.primes:
        is_squared = script.upper == s.Digits("2")
        return raised(cx, matrices.norm(cx, base.body, script.lower, is_squared), None if is_squared else script.upper)
    if base == s.Digits("1") and not script.lower and script.upper in TRANSPOSE_MARKS and not _counts_to_t(cx):
        return read_script(cx, replace(script, base=s.Digits("1", "bold")))
    if numeral := numerals.in_base(cx, script):
        return raised(cx, numeral, script.upper)
    if isinstance(base, s.Digits) and script.lower and base.text in ("0", "1"):
        if isinstance(script.lower, s.Related | s.Group) and base.text == "1":
            return raised(cx, t.Indicator(cx.condition(script.lower)), script.upper)
        may_be_array = base.font or cx.survey.has_matrices
        array = matrices.constant_array(cx, base, script.lower) if may_be_array else None
        value = array or variables.read_name(cx, Name(s.Letter(base.text, base.font), script.lower))
        return raised(cx, value, script.upper)
    if difference := calculus.between_ends(cx, script):
        return difference
    if isinstance(base, s.Group) and (marked := _marked_bracket(cx, base, script)):
        return marked
    if base == s.NOTHING:
        raise NoMeaning(Reading.SCRIPT_ON_NOTHING())
    return applied(cx, cx.read(base), replace(script, base=s.NOTHING))


def _marked_bracket(cx: Context, bracket: s.Group, script: s.Script) -> Expr | None:
    r"""(a, b)^T, the positive part [x]_+, and \langle A, B \rangle_F."""
    if bracket.opener == r"\langle" and script.lower == s.Letter("F"):
        return raised(cx, cx.read(bracket), script.upper)
    if bracket.opener not in ("(", "[") or script.primes:
        return None
    if isinstance(bracket.body, s.Listing) and script.upper in TRANSPOSE_MARKS and not script.lower:
        return raised(cx, grids.from_listing(cx, bracket.body, is_transposed=True), script.upper)
    if _PLUS in (script.lower, script.upper) and script.lower in (_PLUS, None):
        value = cx.read(bracket)
        if script.lower or t.ONE in cx.shape(value):  # above a matrix, it marks a pseudoinverse
            positive = arithmetic.elementwise(cx, [value], lambda entry: t.Function("max", (t.ZERO, entry)))
            return raised(cx, positive, script.upper if script.lower else None)
    return None


def applied(cx: Context, value: Expr, node: Syntax) -> Expr:
    """The value under the scripts of `node`, whose base it stands for."""
    if not isinstance(node, s.Script):
        return value
    value = applied(cx, value, node.base)
    if node.primes:
        if is_scalar(value) or node.primes > 1:
            raise NoMeaning(Reading.PRIME_ON_BRACKET())
        cx.doubt(Reading.PRIME_AS_TRANSPOSE())
        value = t.Transpose(value)
    if node.lower is None:
        return raised(cx, value, node.upper)
    if isinstance(node.lower, s.Run) and node.lower.signs == ("", r"\times") and not is_scalar(value):
        return raised(cx, _of_size(cx, value, node.lower.items), node.upper)
    on_matrix = node.upper in (*TRANSPOSE_MARKS, _MINUS_ONE) and len(script_items(node.lower)) > 1
    value = raised(cx, value, node.upper) if on_matrix else value
    value = entries.picked(cx, value, node.lower)
    return value if on_matrix else raised(cx, value, node.upper)


def _of_size(cx: Context, matrix: Expr, sizes: tuple[Syntax, ...]) -> Expr:
    r"""A matrix with its size written under it, as in [...]_{m \times n}."""
    for own, written in zip(cx.shape(matrix), sizes, strict=True):
        if cx.sizes.is_open(own):
            cx.sizes.unify(own, cx.counting(cx.read(written)))
    return matrix


def raised(cx: Context, value: Expr, upper: Syntax | None) -> Expr:
    if upper is None:
        return value
    if upper in TRANSPOSE_MARKS and not (upper == s.Letter("T") and _is_raised_to_t(cx, value)):
        return arithmetic.transpose(cx, value)
    is_minus_t = isinstance(upper, s.Terms) and upper.signs == ("-",) and upper.items[0] in TRANSPOSE_MARKS
    if is_minus_t and is_scalar(value) and not isinstance(value, t.Number) and not _counts_to_t(cx):
        arithmetic.promote(cx, value)
    if is_minus_t and not is_scalar(value):
        return t.Transpose(arithmetic.power(cx, value, t.Negate(ONE)))
    if upper == _DEGREES and isinstance(value, t.Number):
        return t.Notation(r"#^{\circ}", (value,), t.Divide(t.Multiply(value, t.Constant("pi")), t.number(180)))
    if isinstance(upper, s.Sign) and upper.text != r"\infty":
        raise NoMeaning(Reading.MARK_ON_BRACKET(mark=upper.text))
    return arithmetic.power(cx, value, cx.read(upper))


def _is_raised_to_t(cx: Context, value: Expr) -> bool:
    """Whether a superscript T is an exponent: on a number, where T is a number too or there is nothing to transpose."""
    if not is_scalar(value):
        return False
    if isinstance(value, t.Number) or _counts_to_t(cx):
        return True
    arithmetic.promote(cx, value)
    if any(isinstance(part, t.Expr) and not is_scalar(part) for part in walk(value)):
        return False
    return not (cx.dialect.loose_shapes and unknown_names(value))


def _counts_to_t(cx: Context) -> bool:
    """Whether T is a number in this problem."""
    nodes = list(s.descend(*cx.survey.formulas))
    marks = {x.upper for x in nodes if isinstance(x, s.Script) and is_transposed(x)}
    sequences = (x for x in nodes if isinstance(x, s.Run | s.Terms | s.Related | s.Listing) and x not in marks)
    is_operand = any(s.Letter("T") in x.items and not _is_label_and_transpose(x) for x in sequences)
    is_number = is_operand or "T" in cx.survey.counters or bool(cx.scope.reach(s.Letter("T")))
    return is_number and not (cx.survey.transposed and cx.choose("T transposes"))


def _is_label_and_transpose(node: Syntax) -> bool:
    """The superscript of x^{(i)T} or w^{*T}."""
    return isinstance(node, s.Run) and node.items[1:] == (s.Letter("T"),) and is_label(node.items[0])


def _scripted_name(cx: Context, script: s.Script, name: Name) -> Expr:
    upper = script.upper
    if (
        name.root in ("A", "C", "P")
        and script.lower
        and upper
        and (count := _selections(cx, name, script.lower, upper))
    ):
        return count
    if name.root in (r"\mathbb{I}", "I") and isinstance(script.lower, s.Related | s.Group):
        return raised(cx, t.Indicator(cx.condition(script.lower)), upper)
    if upper is None:
        return _name(cx, name)
    if _is_label(cx, name, upper):
        return variables.read_name(cx, replace(name, upper=upper))
    if (
        isinstance(upper, s.Run)
        and not upper.signs[1]
        and is_label(upper.items[0])
        and _is_label(cx, name, upper.items[0])
    ):
        return raised(cx, variables.read_name(cx, replace(name, upper=upper.items[0])), s.run_of(upper.items[1:]))
    value = _name(cx, name)
    if (exponent := constant(upper)) and exponent.denominator == 2 and (root := cx.attempt.roots.get(name)):
        times = t.number(abs(exponent.numerator))
        return root if exponent.numerator == 1 else t.Power(root, t.Negate(times) if exponent < 0 else times)
    may_be_inverse = upper == _MINUS_ONE and is_scalar(value) and name.stem.text in habits.MATRICES
    if may_be_inverse and not cx.choose("inverse of a number", fallback=True):
        arithmetic.promote(cx, value)
    return raised(cx, value, upper)


def _name(cx: Context, name: Name) -> Expr:
    """A name, unless its prime marks a derivative or a transpose that we cannot follow."""
    if (
        name.primes
        and cx.dialect.loose_letters
        and any(d.name == replace(name, primes=0) for d in cx.scope.definitions)
    ):
        cx.doubt(Reading.MAY_BE_DERIVATIVE(name=name.spelled))
    return variables.read_name(cx, name)


def _selections(cx: Context, name: Name, lower: Syntax, upper: Syntax) -> Expr | None:
    """C_n^k counts choices, and A_n^k and P_n^k count arrangements. Some write n above and k below."""
    is_plain = all(is_offset(part) or isinstance(part, s.Terms) for part in (lower, upper))
    own = [other for other in cx.survey.names if other.stem == name.stem]
    is_name = any(other.lower is None or _stands_alone(cx, other) for other in own) or cx.scope.reach(name.stem)
    if not is_plain or upper in (*TRANSPOSE_MARKS, _MINUS_ONE) or is_name or cx.scope.declaration_of(name, name.family):
        return None
    nodes = list(s.descend(*cx.survey.sides))
    has_counts = any(isinstance(node, s.Command) and node.name in _COUNTS for node in nodes)
    is_likely = name.root == "C" or has_counts or s.stems(*nodes) <= set("ACP")
    if not is_likely and (
        cx.dialect.loose_letters or cx.survey.has_matrices or s.stems(lower) & habits.RUNNING_INDICES
    ):
        return None
    if is_likely == bool(cx.choose(("counts", name.root))):
        return None
    is_above = _is_total_above(nodes, name)
    if is_above or (is_above is None and cx.choose(("total above", name.root))):
        lower, upper = upper, lower
    choices = functions.binomial(cx, lower, upper)
    return choices if name.root == "C" else t.Multiply(choices, t.Function("factorial", (cx.read(upper),)))


def _is_total_above(nodes: list[Syntax], name: Name) -> bool | None:
    """None if neither the numbers nor the letters show it."""
    for node in nodes:
        if isinstance(node, s.Script) and node.base == name.stem and node.lower and node.upper:
            below, above = constant(node.lower), constant(node.upper)
            if below is not None and above is not None and below != above:
                return below < above
            if bool(s.stems(node.lower) & habits.CHOSEN_FROM) != bool(s.stems(node.upper) & habits.CHOSEN_FROM):
                return bool(s.stems(node.upper) & habits.CHOSEN_FROM) and s.stems(node.lower) <= habits.CHOSEN
    return None


def _is_label(cx: Context, name: Name, upper: Syntax) -> bool:
    """Whether the superscript is part of the name, as in w^* and x^{(i)}, and sometimes in z^i and x^2."""
    labelled = replace(name, upper=upper)
    if labelled.spelled in cx.bindings or any(d.name == labelled for d in cx.scope.declarations):
        return True
    if upper in TRANSPOSE_MARKS or (name.spelled in cx.bindings and not isinstance(upper, s.Sign)):
        return False
    if name.root == "e" and not isinstance(upper, s.Sign) and not (is_label(upper) and name.lower):
        return isinstance(upper, s.Group) and is_label(upper) and bool(cx.choose(("label", name.family, "(")))
    if isinstance(upper, s.Sign | s.Word | s.Run):
        has_value = isinstance(upper, s.Word) and any(d.head == upper for d in cx.scope.definitions)
        return is_label(upper) and not (has_value and cx.choose(("label", name.family, upper)))
    if not is_label(upper) and not is_offset(upper):
        return False
    if not isinstance(upper, s.Digits) and calculus.is_differentiated_by(cx, labelled):
        return True
    if name_of(labelled.syntax, any_upper=True) and definitions.find(cx, labelled, None):
        return True
    if isinstance(upper, s.Digits):
        is_numbered = name.root in cx.survey.numbered_above and (cx.dialect.loose_letters or name.is_bold)
        return is_numbered and _label_or_power(cx, name, "1", is_label_first=True)
    if isinstance(upper, s.Group):
        return _is_bracketed_label(cx, name, upper)
    if name.is_bold and not name.is_capital:
        return True
    if not cx.dialect.loose_letters or name.root == r"\pi":
        return False
    if _stands_alone(cx, name) and any(
        x == _INFINITY or getattr(x, "name", "") in _COUNTS for x in s.descend(*cx.survey.sides)
    ):
        return False  # a power series, or the binomial theorem
    is_likely = _is_indexed_above(name, upper) and not _stands_alone(cx, name)
    return _label_or_power(cx, name, "i", is_label_first=is_likely)


def _label_or_power(cx: Context, name: Name, sample: str, is_label_first: bool) -> bool:
    """Whether it is a label, where labels and powers are equally usual."""
    other = rf"{name.root}^{{{sample}}} \text{{ is a {'power' if is_label_first else 'name'}}}"
    return is_label_first != bool(cx.convention(f"{other} in {name.family}", ("", other)))


def _is_bracketed_label(cx: Context, name: Name, upper: s.Group) -> bool:
    """Beside a plain x, x^{(n-1)} is likelier a power, and x^{(2)} may be one."""
    question = ("label", name.family, "(")
    if isinstance(upper.body, s.Terms):
        return not _stands_alone(cx, name) or bool(cx.choose(question))
    is_index = bool(s.stems(upper) & (cx.survey.counters | habits.MEMBER_NUMBERS))
    may_be_power = not cx.dialect.loose_letters and not is_index and not name.is_bold and _stands_alone(cx, name)
    return not (may_be_power and cx.choose(question))


def _stands_alone(cx: Context, name: Name) -> bool:
    """Whether the name is also used with no superscript."""
    pending = list(cx.survey.formulas)
    while pending:
        node = pending.pop()
        script = s.scripted(node)
        if script.base == name.stem and script.upper is None and (script.lower is None) == (name.lower is None):
            return True
        pending += (
            [part for part in (script.lower, script.upper) if part] if script.base == name.stem else s.parts(node)
        )
    return False


def _is_indexed_above(name: Name, upper: Syntax) -> bool:
    return name.stem.text in habits.INDEXED_ABOVE and bool(s.stems(upper) & habits.INDICES_ABOVE)
