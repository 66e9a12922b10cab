"""The part of a lesson that states each result and derives it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from melon_proofs.claims.authoring.sources import EQUATION
from melon_proofs.claims.authoring.statements import Conclusion, Passage
from melon_proofs.claims.checking.chain import implied_by
from melon_proofs.claims.outcomes import ClaimResult, Line, StatementResult
from melon_proofs.report.documents import words
from melon_proofs.report.documents.evidence import counterexample, what_was_tested
from melon_proofs.report.documents.page import Badge, Block, Formula, Heading, Item, Math, Paragraph, Tag, Text
from melon_proofs.report.documents.setting import Settings
from melon_proofs.report.documents.voice import Voice
from melon_proofs.results import Verdict

RESULT = "result"  # the anchor of the part that says what the title says
_LONG_CHAIN = 5  # steps, from which on the reader is first told where they lead


def equation_anchor(number: str) -> str:
    return f"eq-{number}"


def statements(result: ClaimResult, voice: Voice) -> Iterator[Block]:
    return _Route(voice, result.conclusion).through(result.statements)


def stated(statement: StatementResult) -> str | None:
    """All that a formula says, in one line."""
    lines = _from_the_left(statement)
    is_short = sum(line.relation != r"\approx" for line in lines) < 3
    return _joined(lines) if is_short else conclusion(lines)


def conclusion(lines: Sequence[Line]) -> str | None:
    """The first line against the last exact one, if the relations between them add up to one."""
    exact = list(lines)
    while exact and exact[-1].relation == r"\approx":
        exact.pop()
    relation = implied_by(line.relation or "=" for line in exact)
    return f"{exact[0].latex} {relation} {exact[-1].latex}" if relation and len(exact) >= 3 else None


def _from_the_left(statement: StatementResult) -> Sequence[Line]:
    """The lines, after the quantity that the first of them equals or bounds, if there is one."""
    lines = statement.lines
    if not lines or not (statement.quantity or lines[0].relation):
        return lines
    first = replace(lines[0], relation=lines[0].relation or "=")
    return [Line(None, statement.quantity or words.QUANTITY), first, *lines[1:]]


def _joined(lines: Sequence[Line]) -> str:
    return " ".join(part for line in lines for part in (line.relation, line.latex) if part)


class _Route:
    """It remembers what the page has shown, so that a setting is not repeated and a number has one anchor."""

    def __init__(self, voice: Voice, concluded: Conclusion | None) -> None:
        self.voice, self.concluded = voice, concluded
        self._anchored: set[str] = set()
        self._settings = Settings(voice, self._display)

    def through(self, results: Sequence[StatementResult]) -> Iterator[Block]:
        voice = self.voice
        for place, statement in enumerate(results):
            ending = self.concluded if self.concluded and self.concluded.statement == place else None
            passage = ending.passage if ending else None
            if len(results) > 1:
                title = voice.say(words.STATEMENT_NUMBER, number=str(place + 1))
                anchor = RESULT if ending and not passage else None
                yield Heading(3, (*title, " ", voice.badge(statement.verdict)), anchor)
            yield from (self._passage(each, each == passage) for each in statement.opening)
            yield from voice.paragraphs(statement.text)
            yield from self._settings.of(statement)
            yield from self._chain(statement)
            if statement.expected:
                yield Paragraph(voice.labelled(words.VALUE, Math(statement.expected)))
            if statement.verdict is Verdict.TESTED:
                yield what_was_tested(statement, voice)
            elif not any(step.verdict is statement.verdict for step in statement.steps):
                yield from voice.engine_says(statement.why)
            is_still_to_come = passage not in statement.opening
            yield from (self._passage(each, each == passage and is_still_to_come) for each in statement.closing)

    def _display(self, latex: str, tags: Sequence[str]) -> Formula:
        first_time = set(tags) - self._anchored
        self._anchored |= first_time
        anchors = {tag: equation_anchor(tag) for tag in first_time if EQUATION.fullmatch(tag)}
        return Formula(latex, tags=tuple(Tag(tag, anchors.get(tag)) for tag in dict.fromkeys(tags)))

    def _passage(self, passage: Passage, is_result: bool) -> Item:
        mark = Badge(Verdict.GIVEN, self.voice.plain(words.PASSAGES[passage.kind]))
        body = (self._display(passage.latex, passage.tags),)
        return Item("", self.voice.prose(passage.text), mark, body, RESULT if is_result else None)

    def _chain(self, statement: StatementResult) -> Iterator[Block]:
        voice, lines = self.voice, _from_the_left(statement)
        has_quantity = len(lines) > len(statement.lines)
        start, steps = list(lines[: 1 + has_quantity]), [[line] for line in statement.lines[1:]]
        if len(steps) >= _LONG_CHAIN and (goal := stated(statement)):
            yield from (Paragraph(voice.labelled(words.TO_SHOW)), Formula(goal))
        if has_quantity:
            is_measured = any(found.kind != "symbolic" and not found.recomputes for found in statement.evidence)
            yield self._row("", start, voice.say(words.ONLY_WITNESSES if is_measured else words.ONLY_WORDS))
        elif steps and not (start[0].reason or start[0].tags):
            steps[0] = start + steps[0]
        elif start:
            item = self._row("", start, voice.say(words.START) if steps and not start[0].reason else ())
            yield from [item] if item.text or item.badge else item.body
        for number, row in enumerate(steps, 1):
            yield self._row(f"{number}." if len(steps) > 1 else "", row)

    def _row(self, label: str, row: Sequence[Line], aside: Text = ()) -> Item:
        voice, result = self.voice, row[-1].result
        derived = voice.say(words.DERIVED) if row[-1].derived and result and result.verdict.holds else ()
        reason = voice.sentences(*(voice.prose(line.reason) for line in row), derived, aside)
        body: list[Block] = [self._display(_joined(row), [tag for line in row for tag in line.tags])]
        if result is None:
            return Item(label, reason, None, tuple(body))
        if narrowing := result.provided if result.verdict.holds else result.assuming:
            body.append(Paragraph(voice.say(words.ASSUMING, conditions=voice.formulas(narrowing))))
        if not result.verdict.holds:
            body += voice.engine_says(result.why)
            body += counterexample(result.counterexample, words.LEFT_SIDE, words.RIGHT_SIDE, voice)
        return Item(label, reason, voice.badge(result.verdict), tuple(body))
