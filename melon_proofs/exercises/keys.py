"""An exercise's key: its questions as JSON, compressed, in base 64. It is data, and reading it runs nothing.

Students keep these. The names of the questions' classes and fields are the format: add fields with defaults, and
rename none.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from numbers import Rational
from typing import Any

from melon_proofs.claims import Words, printed
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.checking.values import is_precise
from melon_proofs.exercises.questions import LineQuestion, NoQuestions, Question, TruthQuestion, ValueQuestion, Working

_RECORDS = {kind.__name__: kind for kind in (Working, LineQuestion, ValueQuestion, TruthQuestion)}
_DAMAGED = Words(
    "The key at the end of this file is damaged, or from a later version. Copy it again from the file that you got.",
    "文件末尾用于批改的内容已损坏，或来自更新的版本。请从原文件重新复制。",
)


@dataclass(frozen=True, eq=False)
class _Foreign:
    """A value of a type that only the claim's author knows. An answer equals it if Python prints both alike."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return repr(other) == self.text

    def __hash__(self) -> int:
        return hash(self.text)


def key_of(asked: Sequence[Question]) -> str:
    text = json.dumps(to_data(tuple(asked)), ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(errors="surrogatepass"), 9)).decode()


def questions_in(key: str) -> list[Question]:
    """Raises NoQuestions."""
    try:
        return list(from_data(json.loads(zlib.decompress(base64.b64decode(key)))))
    except (ValueError, TypeError, KeyError, zlib.error):
        raise NoQuestions(_DAMAGED) from None


def to_data(value: Any) -> Any:
    """A tuple is an array. What JSON lacks is an object whose one key names its kind."""
    match value:
        case None | bool() | str() | float():
            return value
        case int() if abs(value) < 2**53:
            return value
        case Rational():  # in hexadecimal, which Python converts at any length
            return {"fraction": [hex(int(value.numerator)), hex(int(value.denominator))]}
        case complex():
            return {"complex": [value.real, value.imag]}
        case tuple():
            return [to_data(item) for item in value]
        case frozenset():
            return {"set": sorted(map(to_data, value), key=json.dumps)}
        case dict():
            return {"mapping": to_data(tuple(value.items()))}
        case Printed(text):
            return {"printed": text}
        case Words(en, zh):
            return {"words": [en, zh]}
        case Working() | LineQuestion() | ValueQuestion() | TruthQuestion():
            return {type(value).__name__: {field.name: to_data(getattr(value, field.name)) for field in fields(value)}}
    return float(value) if is_precise(value) else {"foreign": repr(value)}


def from_data(data: Any) -> Any:
    match data:
        case list():
            return tuple(map(from_data, data))
        case {"fraction": [top, bottom]}:
            return Fraction(int(top, 16), int(bottom, 16))
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
        case {"set": items}:
            return frozenset(from_data(items))
        case {"mapping": pairs}:
            return dict(from_data(pairs))
        case {"printed": text}:
            return printed(text)
        case {"words": [en, zh]}:
            return Words(en, zh)
        case {"foreign": text}:
            return _Foreign(text)
        case dict():
            ((kind, parts),) = data.items()
            return _RECORDS[kind](**{name: from_data(part) for name, part in parts.items()})
    return data
