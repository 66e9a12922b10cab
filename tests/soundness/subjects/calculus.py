"""Optima, orders, constants, ties, differentials and chain rules, with small whole coefficients."""

from fractions import Fraction
from math import factorial
from random import Random

from tests.soundness.written import Statement

WEIGHT = 3
_LETTERS = ["x", "w", r"\theta", "z"]
_SERIES = {
    "e^{#}": lambda k: Fraction(1, factorial(k)),
    r"\sin(#)": lambda k: Fraction(k % 2 * (-1) ** (k // 2), factorial(k)),
    r"\cos(#)": lambda k: Fraction((1 - k % 2) * (-1) ** (k // 2), factorial(k)),
    r"\ln(1 + #)": lambda k: Fraction((-1) ** (k + 1), k) if k else Fraction(0),
    r"\frac{1}{1 - #}": lambda k: Fraction(1),
}
_MAPS = {"e^{#}": 1, r"\ln(1 + (#)^2)": 1, r"\sqrt{#}": 1, r"\ln(#)": 1, r"\frac{1}{#}": -1, "e^{-(#)}": -1, "(#)^3": 1}


def statement(rng: Random) -> Statement | None:
    return rng.choice([_optimum, _constrained, _same_points, _taylor, _growth, _constant, _tie, _differential, _chain])(
        rng
    )


def _number(value) -> str:
    size = abs(Fraction(value))
    return "-" * (value < 0) + (
        str(size) if size.denominator == 1 else rf"\frac{{{size.numerator}}}{{{size.denominator}}}"
    )


def _power(letter: str, exponent: int) -> str:
    return "" if exponent == 0 else letter if exponent == 1 else f"{letter}^{{{exponent}}}"


def _sum(terms) -> str:
    """Each term is a coefficient and what it multiplies."""
    written = [
        f"{_number(c).removesuffix('1') if abs(c) == 1 and rest else _number(c)} {rest}" for c, rest in terms if c
    ]
    return " + ".join(written).replace("+ -", "- ") or "0"


def _polynomial(coefficients, letter: str) -> str:
    return _sum((c, _power(letter, k)) for k, c in enumerate(coefficients))


def _nonzero(rng: Random) -> int:
    return rng.choice([-1, 1]) * rng.randint(1, 6)


def _operator(rng: Random, name: str, below: str) -> str:
    if not name.startswith("arg"):
        return rf"\{name}_{{{below}}}"
    forms = [r"\arg\{0}_{{{1}}}", r"\operatorname*{{arg{0}}}_{{{1}}}", r"\underset{{{1}}}{{\arg\{0}}}"]
    return rng.choice(forms).format(name[3:], below)


def _optimum(rng: Random) -> Statement:
    """A polynomial whose stationary points are whole, so that most claims are at one of them."""
    x, roots, slope = rng.choice(_LETTERS), rng.sample(range(-4, 5), rng.randint(1, 3)), [Fraction(_nonzero(rng))]
    for root in roots:
        slope = [a - root * b for a, b in zip([0, *slope], [*slope, 0], strict=True)]
    coefficients = [rng.randint(-5, 5), *(c / (k + 1) for k, c in enumerate(slope))]
    ends = sorted(rng.sample(range(-5, 6), 2)) if rng.random() < 0.4 else None
    points = [*ends, *(root for root in roots if ends[0] < root < ends[1])] if ends else [*roots, -1000, 1000]
    claimed, sense = rng.choice([*roots, *(ends or ())]), rng.choice([min, max])
    values = {at: sum(c * at**k for k, c in enumerate(coefficients)) for at in (*points, claimed)}
    is_best = values[claimed] == sense(values[at] for at in points)
    below = rng.choice([rf"{x} \in [{ends[0]}, {ends[1]}]", rf"{ends[0]} \le {x} \le {ends[1]}"]) if ends else x
    objective = f"({_polynomial(coefficients, x)})"
    if rng.random() < 0.5:
        return Statement(f"{_operator(rng, sense.__name__, below)} {objective} = {_number(values[claimed])}", is_best)
    return Statement(
        f"{_operator(rng, 'arg' + sense.__name__, below)} {objective} = {claimed}", is_best and claimed in points
    )


def _constrained(rng: Random) -> Statement:
    a, b, c, slip = rng.randint(1, 6), rng.randint(1, 6), _nonzero(rng), rng.choice([0, 0, 1, -1])
    objective, constraint = _sum([(a, "x^2"), (b, "y^2")]), f"x + y = {c}"
    below, given = rng.choice([(constraint, ()), (f"x, y : {constraint}", ()), ("x, y", (constraint,))])
    if rng.random() < 0.5:
        value = Fraction(a * b * c * c + slip, a + b)
        return Statement(f"{_operator(rng, 'min', below)} {objective} = {_number(value)}", not slip, given)
    x, y = Fraction(b * c + slip, a + b), Fraction(a * c - slip * rng.randint(0, 1), a + b)
    return Statement(f"{_operator(rng, 'argmin', below)} {objective} = ({_number(x)}, {_number(y)})", not slip, given)


def _same_points(rng: Random) -> Statement:
    x, centre, shift, scale = rng.choice(_LETTERS), rng.randint(-3, 3), rng.choice([0, 0, 0, 1]), _nonzero(rng)
    first, second = (_polynomial([at * at + rng.randint(1, 3), -2 * at, 1], x) for at in (centre, centre + shift))
    (outer, direction), sense = rng.choice(list(_MAPS.items())), rng.choice([1, -1])
    mapped = _sum([(scale, r"\cdot " * (abs(scale) > 1) + outer.replace("#", second)), (rng.randint(-3, 3), "")])
    latex = f"{_operator(rng, 'argmin', x)} {first} = {_operator(rng, 'argmin' if sense > 0 else 'argmax', x)} {mapped}"
    return Statement(latex, not shift and direction * scale * sense > 0)


def _taylor(rng: Random) -> Statement:
    x, (function, series), scale = (
        rng.choice(["x", "h", r"\epsilon"]),
        rng.choice(list(_SERIES.items())),
        rng.randint(1, 4),
    )
    exact = [series(k) * scale**k for k in range(6)]
    written = exact[: rng.randint(2, 4)]
    if rng.random() < 0.3:
        written[rng.randrange(len(written))] *= rng.choice([-1, 2])
    order, sign = len(written) + rng.randint(0, 1), rng.choice(["O", r"\mathcal{O}", "o"])
    right = f"{_polynomial(written, x)} + {sign}({_power(x, order - (sign == 'o'))})"
    is_true = [*written, 0][:order] == exact[:order]
    return Statement(f"{function.replace('#', _sum([(scale, x)]))} = {right}", is_true, (rf"{x} \to 0",))


def _growth(rng: Random) -> Statement:
    def rate():
        return rng.choice([1, 1, 1, 2]), rng.randint(1, 3), rng.randint(0, 1)

    def written(base, degree, logarithms):
        return " ".join(["2^n" * (base > 1), _power("n", degree), r"\ln n" * logarithms])

    terms, bound = [rate() for _ in range(rng.randint(1, 2))], rate()
    top = max(terms)
    sign, is_true = rng.choice(
        [("O", top <= bound), ("o", top < bound), (r"\Theta", top == bound), (r"\Omega", top >= bound)]
    )
    left = " + ".join(rf"{rng.randint(2, 9)} \cdot {written(*term)}" for term in terms)
    return Statement(f"{left} = {sign}({written(*bound)})", is_true)


def _constant(rng: Random) -> Statement:
    x, centre, scale = rng.choice(_LETTERS), rng.randint(1, 6), rng.randint(1, 5)
    exact = [0, 2 * centre * scale, -scale]
    written = [0, exact[1] * rng.choice([1, 1, -1, 2]), exact[2] * rng.choice([1, 1, 1, 2])]
    whole, reduced = _sum([(-scale, f"({x} - {centre})^2")]), _polynomial(written, x)
    forms = [rf"{whole} = {reduced} + \text{{const}}", rf"{rng.randint(2, 9)} \exp({whole}) \propto \exp({reduced})"]
    return Statement(rng.choice(forms), written == exact)


def _tie(rng: Random) -> Statement:
    (p, q), a, b, i, j = rng.choice(["pq", "xy", "uv"]), *(rng.randint(1, 4) for _ in range(4))
    rate = rng.choice([Fraction(-a, b), Fraction(-a, b), 0, Fraction(a, b)])
    slope = _sum([(i, f"{_power(p, i - 1)} {_power(q, j)}"), (j * rate, f"{_power(p, i)} {_power(q, j - 1)}")])
    tie = f"{_sum([(a, p), (b, q)])} = {_nonzero(rng)}"
    return Statement(rf"\frac{{d}}{{d{p}}}({_power(p, i)} {_power(q, j)}) = {slope}", rate == Fraction(-a, b), (tie,))


def _differential(rng: Random) -> Statement:
    (u, v), d, c, i, j = (
        rng.choice(["xy", "uv"]),
        rng.choice(["d", r"\mathrm{d}"]),
        *(rng.randint(1, 5) for _ in range(3)),
    )
    first, second = c * i + rng.choice([0, 0, 0, 1]), c * j * rng.choice([1, 1, 1, 0, -1])
    terms = [
        (first, rf"{_power(u, i - 1)} {_power(v, j)} \, {d}{u}"),
        (second, rf"{_power(u, i)} {_power(v, j - 1)} \, {d}{v}"),
    ]
    left = _sum([(c, f"{_power(u, i)} {_power(v, j)}")])
    return Statement(f"{d}({left}) = {_sum(terms)}", (first, second) == (c * i, c * j))


def _chain(rng: Random) -> Statement:
    names, sign = [rng.choice("LJE"), *rng.sample("ahzuvw", rng.randint(2, 4))], rng.choice(["d", r"\partial "])
    links, is_true = list(zip(names, names[1:], strict=False)), rng.random() < 0.5
    if not is_true:
        at = rng.randrange(len(links))
        links[at : at + 1] = rng.choice([[links[at]] * 2, *([[]] if len(links) > 2 else [])])
    whole, *factors = (rf"\frac{{{sign}{top}}}{{{sign}{bottom}}}" for top, bottom in [(names[0], names[-1]), *links])
    return Statement(f"{whole} = {' '.join(rng.sample(factors, len(factors)))}", is_true)
