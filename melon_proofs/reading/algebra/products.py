"""A run of factors: how far each operator and function reaches, and what is left to multiply."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import applications, constant, head_of_function, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic, dots, folds, functions, matrices, numerals, remainders
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls, definitions, scripts
from melon_proofs.reading.names.applications import call, composed, inverse_call, softmax_entry
from melon_proofs.reading.runs import bracket_at, part
from melon_proofs.reading.scope import bound_by, free_letters
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.reading import Reading


def read_run(cx: Context, run: s.Run) -> Expr:
    if len(run.items) > limits.FACTORS:
        raise NoMeaning(Reading.TOO_MANY_FACTORS(limit=limits.FACTORS))
    if (numeral := numerals.joined(run)) is not run:
        return cx.read(numeral)
    if run.items[1:] == (s.DOTS,) and not run.signs[1] and "." in getattr(run.items[0], "text", ""):  # 3.14...
        cx.doubt(Reading.DOTS_UNCLEAR())
        return cx.read(run.items[0])
    if composition := composed(run):
        return cx.read(composition)
    if r"\circ" in run.signs and not s.stems(run) & habits.FUNCTIONS:  # between arrays, the entrywise product
        run = replace(run, signs=tuple(r"\odot" if sign == r"\circ" else sign for sign in run.signs))
    if r"\odot" in run.signs and not any(_reaches_on(item) for item in run.items[: run.signs.index(r"\odot")]):
        cuts = [0, *(at for at, sign in enumerate(run.signs) if sign == r"\odot"), len(run.items)]
        return matrices.hadamard(cx, [cx.read(part(run, a, b)) for a, b in zip(cuts, cuts[1:], strict=False)])
    if r"\otimes" in run.signs and not any(map(_reaches_on, run.items)):
        at = len(run.signs) - 1 - run.signs[::-1].index(r"\otimes")
        return matrices.kronecker(cx, cx.read(part(run, 0, at)), cx.read(part(run, at)))
    if r"\bmod" in run.signs:
        at = len(run.signs) - 1 - run.signs[::-1].index(r"\bmod")
        if any(map(_reaches_on, run.items)) or any(run.signs[at + 1 :]):
            cx.doubt(Reading.MODULUS_CONDITIONS())
        return remainders.remainder(cx, part(run, 0, at), part(run, at))
    if scientific := _scientific(run):
        return scientific
    factors: list[Expr] = []
    dotted: list[bool] = []
    gaps: list[int] = []
    at = 0
    while at < len(run.items):
        sign = run.signs[at]
        if sign in (r"\circ", r"\otimes", r"\circledast"):
            raise NoMeaning(Reading.NOT_UNDERSTOOD(text=sign))
        if run.items[at] == s.DOTS:
            gaps, at = [*gaps, len(factors)], at + 1
            continue
        value, at = _denominator(cx, run, at) if sign == "/" else _operand(cx, run, at)
        if sign == "/":
            factors, dotted = [arithmetic.divide(cx, arithmetic.product(cx, factors, dotted), value)], [False]
            continue
        if factors:
            _check_sign(cx, factors[-1], sign, value)
        factors.append(value)
        dotted.append(sign == r"\cdot")
    if gaps:
        return arithmetic.product(cx, dots.folded(cx, "product", factors, gaps))
    return arithmetic.product(cx, factors, dotted)


def _check_sign(cx: Context, left: Expr, sign: str, right: Expr) -> None:
    """Between vectors or matrices, a product sign may stand for another product."""
    if is_scalar(left) or is_scalar(right):
        return
    if sign == "*":
        cx.doubt(Reading.STAR_BETWEEN_MATRICES())
    if sign == r"\times" and cx.shape(left) == cx.shape(right) and t.ONE in cx.shape(left):
        cx.doubt(Reading.CROSS_BETWEEN_VECTORS())


def _scientific(run: s.Run) -> Expr | None:
    r"""2.986 \times 10^{262} is one rounded number."""
    match run.items:
        case (s.Digits(text), s.Script(s.Digits("10"), None, upper, 0)) if upper and "." in text:
            if run.signs[1] == "/":
                return None
            exponent, mantissa = constant(upper), constant(run.items[0])
            if mantissa is not None and exponent is not None and exponent.denominator == 1 and abs(exponent) < 1000:
                return t.Number(mantissa * Fraction(10) ** int(exponent), len(text.split(".")[1]) - int(exponent))
    return None


def _reaches_on(item: Syntax) -> bool:
    """Whether the item is an operator that acts on all that follows it."""
    base = s.base_of(item)
    is_fold = base in folds.OPERATIONS and (isinstance(base, s.Sign) or s.scripted(item).lower is not None)
    return is_fold or calculus.reaches_on(item)


def _denominator(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    """In a/bc the c may be below the line or beside it."""
    value, end = _operand(cx, run, at)
    last = _juxtaposed(run, end)
    if _may_divide_by_the_rest(run, at) and cx.choose(("slash between products", run, at)):
        return cx.read(part(run, at, len(run.items))), len(run.items)
    if last > end and _is_coefficient(run, at, last) == bool(cx.choose(("slash", run, at))):
        return cx.read(part(run, at, last)), last
    return value, end


def _may_divide_by_the_rest(run: s.Run, at: int) -> bool:
    r"""As in a \cdot b / c \cdot d, ab / cd \cdot e and d^2 / 2 \cdot 3, where all after the slash may divide.

    A plain fraction, as in 3/4 \cdot 2, is none.
    """
    before, after = set(run.signs[:at]) - {""}, set(run.signs[at + 1 :]) - {""}
    is_fraction = isinstance(run.items[at - 1], s.Digits) and isinstance(run.items[at], s.Digits)
    if after in ({r"\cdot"}, {r"\times"}) and not is_fraction and not s.stems(*run.items[at:]):
        return True
    are_products = not before and at > 1 and _juxtaposed(run, at + 1) > at + 1
    return after == {r"\cdot"} and (are_products or (before == after and not isinstance(run.items[at], s.Digits)))


def _is_coefficient(run: s.Run, at: int, last: int) -> bool:
    r"""Whether the denominator is likely to end after its number: it does in 1/2 m v^2, but not in 1/2\sigma^2."""
    rest = run.items[at + 1 : last]
    if not isinstance(run.items[at], s.Digits):
        return s.spell(run.items[at]) in habits.SIZES and isinstance(s.base_of(rest[0]), s.Word) and len(rest) > 1
    if isinstance(s.base_of(rest[0]), s.Group) or (isinstance(s.base_of(rest[0]), s.Word) and len(rest) > 1):
        return True
    has_power = any(s.scripted(item).upper for item in rest) and not s.stems(*rest) & v.GREEK
    return has_power and at == 1 and isinstance(run.items[0], s.Digits)


def _juxtaposed(run: s.Run, at: int) -> int:
    while at < len(run.items) and not run.signs[at] and not _reaches_on(run.items[at]) and run.items[at] != s.DOTS:
        at += 1
    return at


def _operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    """The factor that starts here, and where the next one starts."""
    item = run.items[at]
    head, group = s.scripted(item), bracket_at(run, at + 1)
    if found := chance.operand(cx, run, at) or calculus.operand(cx, run, at):
        return found
    if _reaches_on(item):
        if isinstance(head.base, s.Script):
            raise NoMeaning(Reading.SUM_RANGE_UNCLEAR())
        end = _fold_end(cx, run, at)
        return folds.fold(cx, head, part(run, at + 1, end)), end
    if group and (share := softmax_entry(cx, head, s.scripted(run.items[at + 1]), group.body)):
        return share, at + 2
    if functions.standard_name(head.base) and not head.primes and not _is_redefined(cx, head, group):
        return _function(cx, run, at)
    if group and isinstance(head.base, s.Digits) and head.base.text == "1" and isinstance(group.body, s.Related):
        return scripts.applied(cx, t.Indicator(cx.condition(group.body)), run.items[at + 1]), at + 2
    name, power = head_of_function(head)
    if name and group and power is not None and constant(power) == -1:
        inverse = inverse_call(cx, name, power, group)
        return (scripts.applied(cx, inverse, run.items[at + 1]), at + 2) if inverse else (cx.read(item), at + 1)
    if name and group and not _scales_a_sum(cx, head, group) and (called := call(cx, name, group)):
        if power is not None and (constant(power) or 0) < 0:
            raise NoMeaning(Reading.INVERSE_FUNCTION())
        if (
            power is not None
            and not cx.dialect.gathered_facts
            and name.root in habits.ITERATED
            and cx.scope.reach(name.stem)
        ):
            cx.doubt(Reading.POWER_OR_ITERATE(name=name.spelled))
        return scripts.applied(cx, scripts.raised(cx, called, power), run.items[at + 1]), at + 2
    if item == s.Letter("d") and at + 1 < len(run.items) and not run.signs[at + 1] and cx.dialect.loose_letters:
        cx.doubt(Calculus.D_MAY_BE_DIFFERENTIAL())
    return cx.read(item), at + 1


def _scales_a_sum(cx: Context, head: s.Script, group: s.Group) -> bool:
    r"""\sigma^2 (1 + 1/n) is a product, unless sigma is a function elsewhere."""
    is_variance = getattr(head.base, "text", "") == r"\sigma" and head.upper == s.Digits("2")
    if not is_variance or len(s.signed_terms(group.body)) < 2:
        return False
    heads = (other for other, _ in applications(*cx.survey.formulas) if other.base == head.base)
    is_defined = any(definition.arguments for definition in cx.scope.definitions if definition.name.stem == head.base)
    return not is_defined and all(other.upper == head.upper for other in heads)


def _is_redefined(cx: Context, head: s.Script, group: s.Group | None) -> bool:
    name = name_of(head)
    return name is not None and definitions.find(cx, name, group.body if group else None) is not None


def _function(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    head = functions.inverse_of(s.scripted(run.items[at])) or s.scripted(run.items[at])
    name, group = functions.standard_name(head.base), bracket_at(run, at + 1)
    if head.upper and constant(head.upper) == -1 and name not in ("det", "diag", "trace"):
        raise NoMeaning(Reading.INVERSE_FUNCTION())
    if name in ("max", "min") and group and name_of(group.body) and not is_scalar(vector := cx.read(group.body)):
        extreme = scripts.applied(cx, arithmetic.over_entries(cx, vector, name, lambda x: x), run.items[at + 1])
        return scripts.raised(cx, extreme, head.upper), at + 2
    ends = _argument_ends(cx, run, at + 1, name in (*functions.LOGARITHMS, "det"))
    end = ends[cx.choose(("argument", run, at, len(ends)), len(ends))] if len(ends) > 1 else ends[0]
    if group is None or end > at + 2:
        value = functions.apply(cx, head, part(run, at + 1, end))
    elif (name == "det" and s.is_comma_list(group.body)) or _power_is_inside(cx, run, at, name):
        value = functions.apply(cx, head, run.items[at + 1])
    else:
        value = scripts.applied(cx, functions.apply(cx, head, group.body), run.items[at + 1])
    return scripts.raised(cx, value, head.upper), end


def _power_is_inside(cx: Context, run: s.Run, at: int, name: str | None) -> bool:
    r"""\ln(1-p)^n is mostly the logarithm of a power, and \sin(x)^2 the power of a sine."""
    if s.scripted(run.items[at + 1]).upper is None or name in ("exp", "max", "min"):
        return False
    return (name in functions.LOGARITHMS) != bool(cx.choose(("power inside", run, at)))


def _argument_ends(cx: Context, run: s.Run, start: int, is_greedy: bool) -> list[int]:
    """Where the argument of a function may end, the likeliest place first."""
    if start == len(run.items):
        raise NoMeaning(Reading.FUNCTION_WITHOUT_ARGUMENT())
    first = run.items[start]
    if _reaches_on(first) or functions.standard_name(s.base_of(first)):
        return [len(run.items) if _reaches_on(first) else _operand(cx, run, start)[1]]
    name, group = head_of_function(s.scripted(first))[0], bracket_at(run, start + 1)
    one = chance.operand_end(cx, run, start) or start + (2 if group and name and calls.is_call(cx, name, group) else 1)
    if bracket_at(run, start) and not is_greedy:
        return [one]
    stops = [
        at
        for at in range(one, len(run.items))
        if functions.standard_name(s.base_of(run.items[at])) not in (None, "exp") or run.items[at] == s.DOTS
    ]
    rest = min(stops, default=len(run.items))
    side_by_side = min(_juxtaposed(run, one), rest)
    is_closed = bracket_at(run, start) or (
        isinstance(first, s.Command) and run.items[one:][:1] == (bracket_at(run, one),)
    )
    likeliest = [one, side_by_side] if is_closed else [side_by_side, one]
    if isinstance(first, s.Digits) and not is_greedy:  # nobody writes \sin 2x for x \sin 2
        likeliest = [side_by_side]
    is_divided = run.signs[side_by_side : side_by_side + 1] == ("/",)  # as in \sin x/2
    if is_divided and not is_greedy and isinstance(run.items[side_by_side], s.Digits) and rest == side_by_side + 1:
        likeliest = [rest, *likeliest]
    return list(dict.fromkeys([*likeliest, *([rest] if is_greedy or is_divided else [])]))


def _fold_end(cx: Context, run: s.Run, at: int) -> int:
    """A sum may take in all that follows. A product, or a sum before a division, may stop where its index does."""
    operator, end = s.scripted(run.items[at]), len(run.items)
    letters = {s.spell(name) for name in bound_by(operator)}
    if not letters or (folds.OPERATIONS[operator.base] == "sum" and not set(run.signs[at:]) & {"/", r"\odot"}):
        return end
    for cut in range(at + 2, end):
        tail = part(run, cut)
        bodies = [tail, *(definition.body for definition in cx.scope.reach(tail))]
        starts_anew = bool(run.signs[cut]) or _reaches_on(run.items[cut])
        is_sum = folds.OPERATIONS[operator.base] == "sum"
        is_after_name = name_of(run.items[cut - 1]) and bracket_at(run, cut)
        is_operand = _reaches_on(run.items[cut - 1]) or functions.standard_name(s.base_of(run.items[cut - 1]))
        if is_operand or any(letters & free_letters(body) for body in bodies):
            continue
        if starts_anew:
            return end if not is_sum and cx.choose(("fold", run, at)) else cut
        if not is_sum and not is_after_name and name_of(run.items[cut - 1]):
            return cut if cx.choose(("fold", run, at)) else end
    return end
