"""Results in Jupyter. Formulas are MathML and all else is escaped, so nothing that a user typed is active."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from melon_proofs.reasons import Reason
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.report.documents.page import Math, one_line, prose
from melon_proofs.report.documents.typesetting import mathml
from melon_proofs.results import ChainResult, Derivation, StepResult, Verdict

_COLOURS = {Verdict.PROVED: "#2e9e4f", Verdict.TESTED: "#2e9e4f", Verdict.REFUTED: "#d9383a", Verdict.GIVEN: "gray"}
_CELL = Markup('<td style="text-align: left; vertical-align: baseline">{}</td>')
# The classes keep MathJax, in its old and its new version, from looking for dollars in the text.
_TABLE = Markup('<table class="tex2jax_ignore mathjax_ignore">{}</table>')
_NOTHING = Markup("")


def html(result: StepResult | ChainResult | Derivation) -> str:
    if isinstance(result, Derivation):
        rows = _derivation(result)
    else:
        rows = (row for step in (result.steps if isinstance(result, ChainResult) else (result,)) for row in _step(step))
    return str(_TABLE.format(_NOTHING.join(rows)))


def _derivation(derivation: Derivation) -> Iterator[Markup]:
    language = derivation.language
    if derivation.question is None:
        yield from (row for step in derivation.steps for row in _step(step))
    else:
        yield _row(_said(Deriving.READ_AS(), language), _math(derivation.question))
        for step, latex in derivation.calculation():
            yield _row(_badge(step.verdict, language), _math(latex), _said(step.rule, language))
    if derivation.result is None:
        yield _row(_NOTHING, _said(Deriving.NOTHING_WAS_DERIVED(why=derivation.why or ""), language))
        return
    if derivation.assuming:
        yield _row(_said(Deriving.ASSUMING_THAT(), language), _formulas(derivation.assuming))
    decimal = rf" \approx {derivation.decimal}" if derivation.decimal else ""
    yield _row(_said(Deriving.THE_RESULT(), language), _math(derivation.answer + decimal))


def _step(step: StepResult) -> Iterator[Markup]:
    is_read = step.left is not None
    statement = _math(f"{step.left} {step.relation} {step.right}") if is_read else _source(step.formula or "")
    yield _row(_badge(step.verdict), statement, _said(step.why))
    if example := step.counterexample:
        if example.at:
            yield _row(Markup("at"), _formulas(f"{name} = {value}" for name, value in example.at.items()))
        yield from (
            _row(Markup(side), _math(value)) for side, value in (("left", example.left), ("right", example.right))
        )
    if step.assuming:
        yield _row(_said(Deriving.ASSUMING_THAT()), _formulas(step.assuming))


def _row(label: Markup, content: Markup, remark: Markup = _NOTHING) -> Markup:
    return Markup("<tr>{}</tr>").format(_NOTHING.join(map(_CELL.format, (label, content, remark))))


def _badge(verdict: Verdict, language: str = "en") -> Markup:
    return Markup('<b style="color: {}">{}</b>').format(_COLOURS.get(verdict, "#b58100"), verdict.word.text(language))


def _said(reason: Reason | None, language: str = "en") -> Markup:
    parts = prose(reason.text(language)) if reason else ()
    return _NOTHING.join(_math(part.latex, False) if isinstance(part, Math) else one_line(str(part)) for part in parts)


def _formulas(formulas: Iterable[str]) -> Markup:
    return Markup(", ").join(_math(latex, False) for latex in formulas)


def _math(latex: str, display: bool = True) -> Markup:
    return Markup(mathml(latex, display) or _source(latex))


def _source(text: str) -> Markup:
    return Markup("<code>{}</code>").format(one_line(text))
