"""Formulas as people type them, in plain text or in Unicode, and the LaTeX that each piece stands for."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from melon_proofs.latex import vocabulary as v


class Respelled(NamedTuple):
    latex: str
    end: int


_GREEK_NAMES = "|".join(sorted({name[1:] for name in v.GREEK if len(name) > 3} - {"ell"}))
_BEFORE_BRACKET = {
    "sqrt": r"\sqrt",
    "cbrt": r"\sqrt[3]",
    "asin": r"\arcsin",
    "acos": r"\arccos",
    "atan": r"\arctan",
    "log2": r"\log_{2}",
    "log10": r"\log_{10}",
    **{name: rf"\operatorname{{{name}}}" for name in ("ceil", "floor", "norm", "inv", "pow", "binom")},
}
_MYRIADS = {"万": 4, "亿": 8}
_NUMBER = r"\d+(?:\.\d+)?"
_INFINITY = r"infinity|infty|oo|[iI]nf(?!\s*[_({a-zA-Z]|\s*\\(?!right|quad|\\))"

# Each is tried at the start of a run of letters, outside subscripts.
_WORDS: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (rf"({'|'.join(_BEFORE_BRACKET)})(?=\s*(?:\\left)?[({{])", lambda found: _BEFORE_BRACKET[found[1]]),
    (r"(sum|prod|int|nabla|partial)(?=_)", lambda found: "\\" + found[1]),
    (r"(sum|prod|int|sqrt|nabla|partial)(?= +[a-zA-Z\d(]|\()", lambda found: "\\" + found[1]),
    (
        r"lim(?:\s+|\s*\()([a-z])\s*(?:->|→)\s*(-?[\w∞.]+[+-]?)\)?(?=\s)",
        lambda found: rf"\lim_{{{found[1]} \to {found[2]}}}",
    ),
    (r"frac(?=\{)", lambda found: r"\frac"),
    (rf"(?:{_GREEK_NAMES}|pi|mu)(?![a-zA-Z])", lambda found: "\\" + found[0]),
    (r"(?:(?:sin|cos|tan)h?[xy])+(?![a-zA-Z])", lambda found: re.sub(r"(\w{3}h?)([xy])", r"\\\1 \2", found[0])),
)
# Each is tried wherever it starts.
_SIGNS: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (rf"(?<![a-zA-Z])(?:{_INFINITY})(?![a-zA-Z])", lambda found: r"\infty"),
    (r"(?:(?<=[\^>])|(?<=\^\{)|(?<=\\to )|(?<=arrow ))\\?inf(?![a-zA-Z_])", lambda found: r"\infty"),
    (rf"(?<![\^{{*])\*\*\s*(-?(?:{_NUMBER}|[a-zA-Z](?![a-zA-Z(_])))", lambda found: f"^{{{found[1]}}}"),
    (rf"\^(-{_NUMBER}|\d\.\d+)", lambda found: f"^{{{found[1]}}}"),
    (r"(?<=[e\d])\^(-[a-zA-Z])(?![a-zA-Z(_^])", lambda found: f"^{{{found[1]}}}"),
    (r"(?<=[a-zA-Z)])\.T(?![a-zA-Z.])", lambda found: r"^{\top}"),
    (r"(?<![\^_])->", lambda found: r"\to"),
    (r"<=>|==?>", lambda found: r"\Rightarrow"),
    (r"\+/-", lambda found: r"\pm"),
    (
        r"(?<![\d.^_])(1|\d+\.\d+|\d+(?=[eE]\d))[eE]([-+]?\d+)(?![\d.a-zA-Z])",
        lambda found: rf"({found[1]} \times 10^{{{found[2]}}})",
    ),
    (r"(\d+)\.(\d*)\\overline\s*\{(\d+)\}", lambda found: _repeating(*found.groups())),
    (r"(\d+)\.(\d*)\\(?:dot|bar)\s*\{(\d)\}(?!\d|\\dot)", lambda found: _repeating(*found.groups())),
    (rf"(?<![\d.^_])({_NUMBER}) ?([万亿])", lambda found: rf"({found[1]} \times 10^{_MYRIADS[found[2]]})"),
    (rf"(?<=[)}}\d])\.(?=\\frac|(?:\\left)?\((?!{_NUMBER}\)))|(?<=[)}}] )\. (?=\\frac)", lambda found: r"\cdot"),
    (r"(?<![a-zA-Z.]{2})(?<=[a-zA-Z)])\.(?=\(|[a-zA-Z](?![a-zA-Z.]))(?<!s\.)", lambda found: r"\cdot"),
    (r"@", lambda found: r"\cdot"),
    (r"°", lambda found: r"^{\circ}"),
    (r"∛", lambda found: r"\sqrt[3]"),
    (rf"√\s*({_NUMBER})", lambda found: rf"\sqrt{{{found[1]}}}"),
)
_BARE_DELTA = re.compile(r"\\delta(?![a-z]|\s*[_^])")
_OPENING = rf"\s*\{{\s*({_BARE_DELTA.pattern})"
_REST_OF_BRACES = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_DELTA_QUOTIENT = re.compile(rf"\\d?frac{_OPENING}{_REST_OF_BRACES}{_OPENING}(?=\s*[a-zA-Z\\{{])")
_FONTS = {"BOLD": r"\mathbf", "DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "FRAKTUR": r"\mathfrak"}
_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar", "\u0307": r"\dot"}
_WORD_RULES, _SIGN_RULES = ([(re.compile(rule), latex) for rule, latex in rules] for rules in (_WORDS, _SIGNS))
_ANY_WORD, _ANY_SIGN = (re.compile("|".join(rule for rule, _ in rules)) for rules in (_WORDS, _SIGNS))


def respelled(text: str, at: int, may_be_word: bool) -> Respelled | None:
    """The LaTeX for what is typed at this place, unless it is LaTeX already."""
    if may_be_word and _ANY_WORD.match(text, at):
        return _by_rule(_WORD_RULES, text, at)
    if _ANY_SIGN.match(text, at):
        return _by_rule(_SIGN_RULES, text, at)
    return None if text[at : at + 2].isascii() else _from_unicode(text, at)


def _repeating(whole: str, fixed: str, period: str) -> str:
    return rf"\frac{{{whole}{fixed}{period} - {whole}{fixed}}}{{{'9' * len(period)}{'0' * len(fixed)}}}"


def partials_in(text: str) -> set[int]:
    r"""The places of \delta, if it stands nowhere but for the \partial of a derivative."""
    places = {found.start(half) for found in _DELTA_QUOTIENT.finditer(text) for half in (1, 2)}
    return places if len(places) == len(_BARE_DELTA.findall(text)) else set()


def _by_rule(rules: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]], text: str, at: int) -> Respelled:
    return next(Respelled(latex(found), found.end()) for rule, latex in rules if (found := rule.match(text, at)))


def _from_unicode(text: str, at: int) -> Respelled | None:
    """Superscripts, subscripts, fractions, accents and the mathematical alphabets, by Unicode's own decompositions."""
    character = text[at]
    if character in v.SYNONYMS:
        return None
    kind, plain = _kind(character), unicodedata.normalize("NFKC", character)
    if kind in ("<super>", "<sub>"):
        end = next((place for place in range(at, len(text)) if _kind(text[place]) != kind), len(text))
        return Respelled(f"{'^' if kind == '<super>' else '_'}{{{unicodedata.normalize('NFKC', text[at:end])}}}", end)
    if kind == "<fraction>":
        return Respelled(r"\frac{{{}}}{{{}}}".format(*plain.split("\u2044")), at + 1)
    if kind == "<font>":
        font = next((font for name, font in _FONTS.items() if name in unicodedata.name(character)), "")
        return Respelled(f"{font} {plain}", at + 1)
    end = at + 2 if text[at + 1 : at + 2] in _ACCENTS else at + 1
    parts = unicodedata.normalize("NFD", text[at:end])
    if parts[0].isalpha() and parts[1:] in _ACCENTS:
        return Respelled(f"{_ACCENTS[parts[1:]]}{{{parts[0]}}}", end)
    return None


def _kind(character: str) -> str:
    return unicodedata.decomposition(character).split(" ")[0]
