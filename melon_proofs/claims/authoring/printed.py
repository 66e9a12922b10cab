"""A number as a book prints it, which stands for all that round to it."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import overload


@dataclass(frozen=True)
class Printed:
    text: str
    value: Fraction
    unit: Fraction  # of the last digit


@overload
def printed(text: str, /) -> Printed: ...


@overload
def printed(text: str, second: str, /, *more: str) -> tuple[Printed, ...]: ...


def printed(*texts: str) -> Printed | tuple[Printed, ...]:
    """A decimal such as "0.998", "42.9%" or "6.80e-5", to be compared at its digits. Several make a tuple."""
    return _read(texts[0]) if len(texts) == 1 else tuple(map(_read, texts))


def _read(text: str) -> Printed:
    try:
        decimal = Decimal(text.removesuffix("%"))
    except (InvalidOperation, AttributeError):
        raise ValueError(f'printed takes a decimal in quotes, such as "0.998", not {text!r}') from None
    exponent = decimal.as_tuple().exponent
    if not isinstance(exponent, int) or abs(exponent) > 10_000:
        raise ValueError(f"{text} is out of range for a printed decimal")
    scale = Fraction(1, 100) if text.endswith("%") else Fraction(1)
    return Printed(text, Fraction(decimal) * scale, Fraction(10) ** exponent * scale)
