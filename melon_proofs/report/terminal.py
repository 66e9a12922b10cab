"""Judged steps, for people. Each function gives Rich text, which is never markup; `str` of it is plain."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text

from melon_proofs.reasons import Reason
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.report.math_text import inert, math_text, prose_text
from melon_proofs.results import ChainResult, Counterexample, Derivation, StepResult, Verdict
from melon_proofs.symbolic.lemmas import LEMMAS

STYLES = {
    Verdict.PROVED: "bold green",
    Verdict.TESTED: "green",
    Verdict.REFUTED: "bold red",
    Verdict.UNREAD: "bold yellow",
    Verdict.UNDECIDED: "yellow",
    Verdict.GIVEN: "dim",
}
LABEL_WIDTH = len("undecided ")
_AROUND_CARET = 50


def step_text(step: StepResult) -> Text:
    """The verdict and the statement, with the details beneath."""
    if step.verdict is Verdict.UNREAD:
        return lines([headline(step.verdict, prose_text(step.reason or "")), *indented(_caret(step))])
    narrowed = f"   for {', '.join(map(math_text, step.provided))}" if step.provided else ""
    return lines([headline(step.verdict, statement_text(step) + narrowed), *indented(details(step))])


def chain_text(chain: ChainResult) -> Text:
    parts = [step_text(step) for step in chain.steps]
    if len(parts) > 1:
        parts.append(Text.assemble("\nThe chain is ", (chain.verdict, STYLES[chain.verdict]), "."))
    return lines(parts)


def derivation_text(derivation: Derivation) -> Text:
    """The question as it was read, each line with its rule beneath, and then all that the lines rest on."""
    language = derivation.language
    if any(step.verdict is Verdict.UNREAD for step in derivation.steps):
        return lines(map(step_text, derivation.steps))

    def under(label: Reason, text: Text | str) -> Text:
        return labelled(label.text(language), text)

    found = [under(Deriving.READ_AS(), math_text(derivation.question))] if derivation.question else []
    for step, latex in derivation.calculation():
        narrowed = Deriving.PROVIDED_THAT(facts=", ".join(f"${fact}$" for fact in step.provided))
        proviso = f"   {prose_text(narrowed.text(language))}" if step.provided else ""
        word = _padded(step.verdict.word.text(language))
        found.append(Text.assemble((word, STYLES[step.verdict]), math_text(latex) + proviso))
        beneath = [Text(prose_text(step.rule.text(language)), "cyan")] if step.rule else []
        beneath += [] if step.verdict.holds else details(replace(step, assuming=(), lemmas=()))
        found += indented(beneath, LABEL_WIDTH + len("= "))
    if derivation.result is None:
        ending = Text(prose_text(Deriving.NOTHING_WAS_DERIVED(why=derivation.why or "").text(language)))
        return lines([*found, ending])
    result = math_text(derivation.answer) + (f" ≈ {math_text(derivation.decimal)}" if derivation.decimal else "")
    found += [Text(), *(under(Deriving.ASSUMING_THAT(), math_text(fact)) for fact in derivation.assuming)]
    return lines([*found, under(Deriving.THE_RESULT(), Text(result, "bold")), labelled("LaTeX", derivation.result)])


def statement_text(step: StepResult) -> str:
    return math_text(f"{step.left or ''} {step.relation or ''} {step.right or ''}")


def details(step: StepResult) -> list[Text]:
    """What stands behind the verdict, a line each."""
    found = []
    if step.counterexample:
        found += counterexample_lines(step.counterexample, step.left, step.right)
    if step.verdict is Verdict.TESTED and step.cases is not None:
        found.append(labelled("held on", counted(step.cases, "case")))
    if step.reason:
        found.append(labelled("but" if step.verdict is Verdict.TESTED else "because", prose_text(step.reason)))
    found += [labelled("assuming", math_text(fact)) for fact in step.assuming if fact not in step.provided]
    found += [labelled("lemma", _cited(lemma)) for lemma in step.lemmas]
    if step.edit:
        found.append(labelled("holds as", math_text(step.edit)))
    if step.remark and not step.suspect:  # beside a suspect, a remark says the same
        found.append(labelled("remark", prose_text(step.remark)))
    if step.suspect:
        found.append(labelled("suspect", prose_text(step.suspect.message)))
    return found


def counterexample_lines(example: Counterexample, left: str | None = None, right: str | None = None) -> list[Text]:
    """Each side as its formula, then with the numbers put in, then as its value."""
    found = [labelled("at", values_text(example.at))] if example.at else []
    sides = {"left": (left, example.left_worked, example.left), "right": (right, example.right_worked, example.right)}
    for label, forms in sides.items():
        if forms[-1]:
            found.append(labelled(label, _equal_forms(form for form in forms if form)))
    return found


def values_text(values: Mapping[str, str]) -> str:
    return ", ".join(_equal_forms([name, value]) for name, value in values.items())


def headline(verdict: Verdict, text: str) -> Text:
    return Text.assemble((verdict.ljust(LABEL_WIDTH), STYLES[verdict]), inert(text))


def labelled(label: str, text: Text | str) -> Text:
    return Text.assemble((_padded(label), "dim"), inert(text) if isinstance(text, str) else text)


def indented(texts: Iterable[Text], width: int = LABEL_WIDTH) -> list[Text]:
    return [Text(" " * width) + line for text in texts for line in text.split("\n")]


def lines(texts: Iterable[Text]) -> Text:
    return Text("\n").join(texts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _padded(label: str) -> str:
    return label + " " * max(1, LABEL_WIDTH - cell_len(label))


def _cited(name: str) -> str:
    return prose_text(LEMMAS[name].title_en) if name in LEMMAS else name


def _equal_forms(forms: Iterable[str]) -> str:
    return " = ".join(dict.fromkeys(map(math_text, forms))).replace("= ≈", "≈")


def _caret(step: StepResult) -> list[Text]:
    if step.formula is None or step.column is None:
        return []
    place = step.column - 1
    start, end = max(0, place - _AROUND_CARET), place + _AROUND_CARET
    before = "…" * (start > 0) + inert(step.formula[start:place])
    after = inert(step.formula[place:end]) + "…" * (end < len(step.formula))
    caret = Text.assemble(" " * cell_len(before), ("^", "bold red"), (f" column {step.column}", "dim"))
    return [Text(before + after), caret]
