"""Identities of algebra and of the usual functions, and the same with a slip or a tempting misreading."""

from functools import partial
from random import Random

from tests.soundness.hands import Hand
from tests.soundness.terms import Term, letter, mistyped, number, of, truth
from tests.soundness.written import Statement

WEIGHT = 10
_LETTERS = ["a", "b", "c", "x", "y", "z", "p", "t", "u", r"\alpha", r"\beta", r"\lambda", r"\theta"]
ln, exp, sin, cos, tanh, sqrt, absolute = (
    partial(of, name) for name in ["ln", "exp", "sin", "cos", "tanh", "sqrt", "abs"]
)

# Each holds wherever both its sides have values.
_IDENTITIES = [
    lambda a, b, c: (a * (b + c), a * b + a * c),
    lambda a, b, c: ((a + b) ** 2, a**2 + 2 * a * b + b**2),
    lambda a, b, c: ((a + b) * (a - b), a**2 - b**2),
    lambda a, b, c: (a - (b - c), a + c - b),
    lambda a, b, c: (a / (b * c), (a / b) / c),
    lambda a, b, c: (-b / (2 * a), -(b / a) / 2),
    lambda a, b, c: (a / b + c, (a + b * c) / b),
    lambda a, b, c: (1 / (1 / a + 1 / b), a * b / (a + b)),
    lambda a, b, c: (a**-1 * b, b / a),
    lambda a, b, c: (ln(a * b), ln(a) + ln(b)),
    lambda a, b, c: (ln(a / b), ln(a) - ln(b)),
    lambda a, b, c: (ln(a**3), 3 * ln(a)),
    lambda a, b, c: (exp(a + b), exp(a) * exp(b)),
    lambda a, b, c: (exp(-a), 1 / exp(a)),
    lambda a, b, c: (exp(2 * a), exp(a) ** 2),
    lambda a, b, c: (1 - 1 / (1 + exp(-a)), 1 / (1 + exp(a))),
    lambda a, b, c: (sin(2 * a), 2 * sin(a) * cos(a)),
    lambda a, b, c: (cos(a - b), cos(a) * cos(b) + sin(a) * sin(b)),
    lambda a, b, c: (tanh(a), (exp(2 * a) - 1) / (exp(2 * a) + 1)),
    lambda a, b, c: (sqrt(a**2), absolute(a)),
    lambda a, b, c: (sqrt(a) * sqrt(b), sqrt(a * b)),
    lambda a, b, c: (absolute(a * b), absolute(a) * absolute(b)),
]
# Each is an identity if its left side, written loosely, is misread.
_MISREADINGS = [
    lambda a, b, c: (ln(a * b), b * ln(a)),
    lambda a, b, c: (sin(2 * a), a * sin(2)),
    lambda a, b, c: (cos(a * b), b * cos(a)),
    lambda a, b, c: (a / (b * c), a * c / b),
    lambda a, b, c: (-b / (2 * a), -(a * b) / 2),
    lambda a, b, c: (sqrt(a**2), a),
    lambda a, b, c: (a - b, a * -b),
]


def _piece(rng: Random, letters: list[str], depth: int) -> Term:
    one = letter(rng.choice(letters))
    if depth == 0 or rng.random() < 0.55:
        return one
    other = _piece(rng, letters, depth - 1)
    whole = rng.randint(2, 9)
    return rng.choice([whole * one, one + other, one - whole, one * other, other / whole, one**2, exp(one), ln(one)])


def _with_a_name(term: Term, hand: Hand) -> tuple[Term, tuple[str, ...]]:
    """The term with a part of it defined apart, as a quantity or as a function of one of its letters."""
    part = hand.rng.choice([part for part in term.inside() if part.parts] or [term])
    argument = next((inner for inner in part.inside() if inner.kind == "letter"), None)
    if argument is None or hand.maybe():
        name = hand.rng.choice(["v", "L", r"\hat y", "S_w", r"\mathrm{loss}"])
        return term.with_part(part, letter(name)), (f"{name} = {hand.write(part)}",)
    function = hand.rng.choice(["f", "g", r"\phi", "J"])
    body = hand.write(part.with_part(argument, letter("s")))
    return term.with_part(part, Term("call", (argument,), function)), (f"{function}(s) = {body}",)


def statement(rng: Random) -> Statement | None:
    letters = rng.sample(_LETTERS, 3)
    is_identity = rng.random() < 0.9
    left, right = rng.choice(_IDENTITIES if is_identity else _MISREADINGS)(*(_piece(rng, letters, 1) for _ in "abc"))
    if is_identity and rng.random() < 0.55:
        right, is_identity = mistyped(right, rng), False
    if rng.random() < 0.4:
        kind, other = rng.choice("+-*/"), rng.choice([number(rng.randint(2, 9)), letter(rng.choice(letters))])
        left, right = of(kind, left, other), of(kind, right, other)
    points = [{name: rng.uniform(low, 3) for name in letters} for low in (0.2, 0.2, -3, -3)]
    # Agreement at a few points makes nothing true, so a slip counts only if it shows.
    if truth(left, right, points) != is_identity:
        return None
    hand, given = Hand(rng), ()
    if rng.random() < 0.3:
        left, given = _with_a_name(left, hand)
    return Statement(" = ".join(map(hand.write, rng.sample([left, right], 2))), is_identity, given)
