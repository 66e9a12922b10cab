"""Terms as people write them: in careful LaTeX, in loose LaTeX, as typed in a program, or in Unicode."""

from enum import IntEnum
from random import Random

from tests.soundness.terms import Term

_UNICODE = {r"\alpha": "α", r"\beta": "β", r"\lambda": "λ", r"\theta": "θ", r"\mu": "μ"}
_RAISED = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
_WORDS = {"trace": "tr"}


class Hold(IntEnum):
    """How tightly a piece of text holds together."""

    SUM = 0
    OPEN = 1  # ends in something that would swallow a further factor, as a/b and \ln x do
    PRODUCT = 2
    FACTOR = 3
    ATOM = 4


Text = tuple[str, Hold]


class Hand:
    """One writer's habits, which stay the same through a statement."""

    def __init__(self, rng: Random, fonts: dict[str, str] | None = None, transpose: str = "^T") -> None:
        self.rng, self.fonts, self.transpose = rng, fonts or {}, transpose
        self.style = rng.choice(["careful", "loose", "loose", "typed", "unicode"])
        self.is_latex = self.style in ("careful", "loose")
        self.is_loose = self.style != "careful"
        self.has_limits = rng.random() < 0.8

    def maybe(self, chance: float = 0.5) -> bool:
        return self.rng.random() < chance

    def write(self, term: Term, at_least: Hold = Hold.SUM) -> str:
        text, hold = self._text(term)
        return text if hold >= at_least else self.fenced(text)

    def fenced(self, text: str) -> str:
        if not self.is_latex:
            return f"({text})"
        return self.rng.choice(["({})", "({})", r"\left({}\right)", r"\big({}\big)"]).format(text)

    def word(self, name: str) -> str:
        if not self.is_latex or (self.is_loose and self.maybe(0.2)):
            return name
        return self.rng.choice([rf"\operatorname{{{name}}}", rf"\mathrm{{{name}}}"]) if name == "tr" else "\\" + name

    def _text(self, term: Term) -> Text:
        first, *rest = term.parts or (term,)
        match term.kind:
            case "number":
                return term.text, Hold.ATOM
            case "letter" | "member":
                return self._name(term), Hold.ATOM
            case "call":
                return term.text + self.fenced(self.write(first)), Hold.FACTOR
            case "+" | "-":
                later = f"{term.kind} {self.write(rest[0], Hold.OPEN)}"
                if self.is_latex and self.maybe(0.1):
                    later = self.rng.choice([r"\textcolor{{red}}{{{}}}", r"{{\color{{red}} {}}}"]).format(later)
                return f"{self.write(first)} {later}", Hold.SUM
            case "negate":
                return "-" + self.write(first, Hold.OPEN), Hold.SUM
            case "*":
                return self._product(first, rest[0])
            case "/":
                return self._quotient(first, rest[0])
            case "^":
                return self._power(first, rest[0]), Hold.FACTOR
            case "transpose" | "inverse":
                return self.write(first, Hold.ATOM) + (
                    self.transpose if term.kind == "transpose" else "^{-1}"
                ), Hold.FACTOR
            case "sum" | "product":
                return self._fold(term)
        return self._function(term.kind, first)

    def _name(self, term: Term) -> str:
        text = self.fonts.get(term.text, "{}").format(term.text)
        if text in _UNICODE and not self.is_latex:
            text = _UNICODE[text] if self.style == "unicode" else text[1:]
        return text if term.kind == "letter" else text + ("ᵢ" if self.style == "unicode" else "_i")

    def _product(self, left: Term, right: Term) -> Text:
        second, hold = self._text(right)
        second, hold = (second, hold) if hold > Hold.SUM else (self.fenced(second), Hold.ATOM)
        first = self.write(left, Hold.PRODUCT)
        is_among_arrays = bool(self.fonts)
        needs_sign = second[0].isdigit() or (first[-1].isdigit() and second.startswith((r"\frac", r"\dfrac")))
        if needs_sign or (not is_among_arrays and self.maybe(0.3)):
            signs = {"typed": ["*"], "unicode": ["·", "×"]}.get(self.style, [r"\cdot", r"\times"])
            return f"{first} {self.rng.choice(signs)} {second}", min(
                hold, Hold.OPEN if hold == Hold.OPEN else Hold.PRODUCT
            )
        is_tight = left.kind == "number" or second[0] in "(\\"
        return first + ("" if is_tight else " ") + second, min(hold, Hold.PRODUCT)

    def _quotient(self, top: Term, bottom: Term) -> Text:
        if self.is_latex and not (self.is_loose and self.maybe()):
            form = self.rng.choice([r"\frac{{{}}}{{{}}}", r"\dfrac{{{}}}{{{}}}", r"{{{} \over {}}}"])
            return form.format(self.write(top), self.write(bottom)), Hold.FACTOR
        below = self._monomial(bottom) if top.kind != "number" else None
        return f"{self.write(top, Hold.PRODUCT)}/{below or self.write(bottom, Hold.FACTOR)}", Hold.OPEN

    def _monomial(self, term: Term) -> str | None:
        r"""2a or ab, which need no brackets after a slash or a \ln."""
        is_plain = term.kind == "*" and term.parts[0].kind in ("number", "letter") and term.parts[1].kind == "letter"
        return " ".join(map(self.write, term.parts)) if is_plain and self.is_loose else None

    def _power(self, base: Term, exponent: Term) -> str:
        below = self.write(base, Hold.ATOM)
        if self.is_latex and base.kind == "^" and self.maybe():
            below = f"{{{self.write(base)}}}"
        if self.style == "unicode" and exponent.text in _RAISED:
            return below + _RAISED[exponent.text]
        if self.style == "typed":
            above = self.write(exponent, Hold.ATOM)
            return f"{below}**{above}" if len(above) == 1 or above[0] == "(" else f"{below}**({above})"
        above = self.write(exponent)
        return f"{below}^{above}" if len(above) == 1 and self.maybe() else f"{below}^{{{above}}}"

    def _fold(self, term: Term) -> Text:
        sign = "sum" if term.kind == "sum" else "prod"
        sign = {"typed": sign, "unicode": "∑" if sign == "sum" else "∏"}.get(self.style, "\\" + sign)
        limits = self.rng.choice(["_{i=1}^n", "_{i=1}^{n}", r"_{1 \le i \le n}"]) if self.has_limits else "_i"
        (body,) = term.parts
        if term.kind == "sum" and self.has_limits and self.is_latex and body.kind == "member" and self.maybe(0.3):
            return rf"{body.text}_1 + {body.text}_2 + \cdots + {body.text}_n", Hold.SUM
        runs_on = body.kind in "+-" and all(any(x.kind == "member" for x in part.inside()) for part in body.parts)
        if term.kind == "sum" and runs_on and self.is_loose and "sum" not in {x.kind for x in body.inside()}:
            return self.fenced(f"{sign}{limits} {self.write(body)}"), Hold.ATOM
        return f"{sign}{limits} {self.write(body, Hold.OPEN if term.kind == 'sum' else Hold.FACTOR)}", Hold.OPEN

    def _function(self, name: str, argument: Term) -> Text:
        if name == "sqrt" and self.style != "typed":
            inside = self.write(argument)
            return (rf"\sqrt{{{inside}}}" if self.is_latex else f"√({inside})"), Hold.FACTOR
        if name == "abs" and self.style != "typed":
            return rf"\left|{self.write(argument)}\right|", Hold.ATOM
        if name == "norm":
            return self.rng.choice([r"\|{}\|", "||{}||", r"\lVert {} \rVert"]).format(self.write(argument)), Hold.ATOM
        if name == "exp" and self.maybe():
            inside = self.write(argument)
            return (f"e^({inside})" if self.style == "typed" else f"e^{{{inside}}}"), Hold.FACTOR
        word = self.word(_WORDS.get(name, name))
        bare = self.write(argument) if argument.kind in ("letter", "member") else self._monomial(argument)
        if bare and name in ("ln", "sin", "cos", "tanh") and self.maybe(0.7):
            return f"{word} {bare}", Hold.OPEN
        return word + self.fenced(self.write(argument)), Hold.FACTOR
