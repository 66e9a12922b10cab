"""Whole numbers, percentages and chains of logarithms, in the notations of different countries."""

import math
from random import Random

from tests.soundness.written import Statement

WEIGHT = 1


def _selections(rng: Random, slip: int) -> tuple[str, bool]:
    n = rng.randint(4, 40)
    k = rng.randint(2, n - 1)
    choices = [
        r"\binom{{{n}}}{{{k}}}",
        r"{{{n} \choose {k}}}",
        "C_{{{n}}}^{{{k}}}",
        "C^{{{n}}}_{{{k}}}",
        "binom({n}, {k})",
    ]
    form = rng.choice([*choices, "A_{{{n}}}^{{{k}}}", "P_{{{n}}}^{{{k}}}"])
    count = math.comb(n, k) if form in choices else math.perm(n, k)
    return f"{form.format(n=n, k=k)} = {count + slip}", not slip


def _remainders(rng: Random, slip: int) -> tuple[str, bool]:
    base, exponent, modulus = rng.randint(2, 30), rng.randint(2, 12), rng.randint(3, 40)
    forms = [
        r"{} \bmod {m} = {}",
        r"{} \equiv {} \pmod{{{m}}}",
        r"{} \equiv {} \ (\mathrm{{mod}}\ {m})",
        "{} mod {m} = {}",
    ]
    power = rng.choice(["{}^{{{}}}", "{}**{}"]).format(base, exponent)
    return rng.choice(forms).format(power, pow(base, exponent, modulus) + slip, m=modulus), not slip


def _percentages(rng: Random, slip: int) -> tuple[str, bool]:
    percent, hundreds = rng.randint(3, 95), rng.randint(1, 90)
    part, whole = percent * hundreds, rng.choice(["{}", "{:,}"]).format(100 * hundreds).replace(",", "{,}")
    forms = [r"\frac{{{part}}}{{{whole}}} = {0}\%", r"{0}\% \times {whole} = {part}", "{part}/{whole} = {0}%"]
    return rng.choice(forms).format(percent + 2 * slip, part=part, whole=whole), not slip


def _logarithms(rng: Random, slip: int) -> tuple[str, bool]:
    """A chain is true only if one base serves all of it."""
    first, second = rng.sample(["2", "e", "10"], 2)
    a, b = rng.randint(1, 30), rng.randint(1, 30)
    last = second if slip else first
    return rf"\log {first}^{{{a + b}}} = {a + b} = \log {last}^{{{a}}} + {b}", not slip


def statement(rng: Random) -> Statement:
    kind = rng.choice([_selections, _remainders, _percentages, _logarithms])
    return Statement(*kind(rng, rng.choice([0, 1])))
