"""One note through the passes: outline, language, roles, environment, obligations, discharge, diagnosis, policy."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from melon_proofs.formula.problem import Conventions
from melon_proofs.judge import Options, not_judged
from melon_proofs.judge.conventions import in_one_convention
from melon_proofs.notes.case import Case
from melon_proofs.notes.docket import Docket, Input, Output, Remember
from melon_proofs.notes.environment import Entry, Environment, entries_of
from melon_proofs.notes.facts import Sort
from melon_proofs.notes.outline import Formula, sentences_of
from melon_proofs.notes.policy import ruling_on
from melon_proofs.notes.policy.conclusions import mismatches
from melon_proofs.notes.policy.expressions import flawed_expressions
from melon_proofs.notes.regions import Note
from melon_proofs.notes.roles import Link
from melon_proofs.notes.spoken import with_equations
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import rare_collections


def _call(function: Callable[[Input], Output], argument: Input) -> Output:
    return function(argument)


@rare_collections()
def review(note: Note, options: Options, remember: Remember = _call) -> list[StepResult]:
    """All costly work goes through `remember(function, argument)`, where the function is pure."""
    docket = Docket(options, remember)
    found: list[StepResult | Link] = []

    def cases() -> Iterator[Case]:
        """One by one, since all that is found out about a long note would fill the memory."""
        for entry in _entries_of(note):
            found.extend(_without_links(entry))
            for links, known in entry.chains:
                found.extend(links)
                yield from _reviewed(links, known, docket)

    for link, suspect in list(mismatches(cases())):
        docket.results[link] = replace(docket.results[link], suspect=suspect)
    return [
        _placed(docket.results[x], x.formula, x.chain.offsets[x.place]) if isinstance(x, Link) else x for x in found
    ]


def rehearse(note: Note, regions: range, options: Options, remember: Remember) -> None:
    """Review some formulas as if no verdict came before. Most of what that asks `remember`, `review` will ask too."""
    docket = Docket(options, remember)
    for entry in (entry for entry in _entries_in(note) if entry.formula.number in regions):
        for links, known in entry.chains:
            _reviewed(links, known, docket)


@lru_cache(maxsize=1)  # one note is rehearsed piece by piece
def _entries_in(note: Note) -> list[Entry]:
    return list(_entries_of(note))


def _entries_of(note: Note) -> Iterator[Entry]:
    return entries_of(list(map(with_equations, sentences_of(note))))


def _without_links(entry: Entry) -> Iterator[StepResult]:
    formula = entry.formula
    region, error = formula.region, formula.error
    yield from (_placed(not_judged(fault), formula, 0) for fault in entry.errors)
    if region.skip:
        yield _placed(StepResult(Verdict.GIVEN, why=Notes.SKIPPED()), formula, 0)
    elif error and (region.has_relation or region.refusal):
        yield _placed(not_judged(error), formula, error.offset)
    yield from (_placed(result, formula, offset) for result, offset in flawed_expressions(formula))


def _reviewed(links: tuple[Link, ...], environment: Environment, docket: Docket) -> list[Case]:
    cases: list[Case] = []
    cases += [Case(link, environment, docket, cases) for link in links]
    for case in cases:
        result = docket.results[case.link] = _as_agreed(case, _guarded_ruling(case))
        support = case.support if result.verdict.holds else None
        if support:
            docket.premises[case.link] = [x for x in support.grounds if x.is_assumption and x in environment.facts]
        if support and all(fact.sort not in (Sort.ROW, Sort.VALUE) for fact in support.grounds):
            docket.identities.add(case.link)

    def again(at: int, conventions: Conventions) -> StepResult:
        return _guarded_ruling(replace(cases[at], conventions=conventions))

    docket.results.update(zip(links, in_one_convention([docket.results[link] for link in links], again), strict=True))
    return cases


def _as_agreed(case: Case, result: StepResult) -> StepResult:
    """Authors forget the base that they named, so a step that needs another is not vouched for, nor refuted."""
    agreed = dict(case.environment.agreed)
    if not result.verdict.holds or all(agreed.get(name, option) == option for name, option in result.conventions):
        return result
    again = _guarded_ruling(replace(case, conventions=case.environment.agreed))
    other = StepResult(Verdict.UNDECIDED, result.left, result.relation, result.right, Notes.OTHER_CONVENTION())
    return again if again.verdict.holds else replace(other, assuming=result.assuming)


def _guarded_ruling(case: Case) -> StepResult:
    try:
        return ruling_on(case)
    except Exception as error:  # one step's trouble must not end a run over a whole book
        step, why = case.link.step, Notes.CHECKER_FAILED(kind=type(error).__name__, error=str(error))
        return StepResult(Verdict.UNDECIDED, step.left.text, step.relation, step.right.text, why)


def _placed(result: StepResult, formula: Formula, offset: int) -> StepResult:
    region = formula.region
    row = region.latex.count("\n", 0, offset)
    source = region.source[row] if row < len(region.source) else None
    return replace(
        result, file=region.file, line=region.line + row, cell=region.cell, source_line=source, region=formula.number
    )
