"""Going through one note from top to bottom."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.judge import Options, not_judged
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import name_of
from melon_proofs.notes.intent import Ruling, ruling_on
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Memory, is_bound
from melon_proofs.notes.passages import Passage, Passages, passages_of
from melon_proofs.notes.regions import Note
from melon_proofs.notes.remarks import remark_on
from melon_proofs.reading.readings import statements_of
from melon_proofs.reading.scope import Definition, definition_of
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult, Verdict


def review(note: Note, options: Options) -> list[StepResult]:
    passages, memory = passages_of(note), Memory()
    results: list[StepResult] = []
    for passage in passages.all:
        memory.arrive_at(passage)
        results += _assumptions(passage, memory)
        if passage.region.skip:
            results += [_placed(StepResult(Verdict.GIVEN, why=Notes.SKIPPED()), passage, 0)]
        elif passage.error and passage.has_relation:
            results.append(_placed(not_judged(passage.error), passage, passage.error.offset))
        else:
            results += _review_passage(passage, passages, memory, options)
    return results


def _assumptions(passage: Passage, memory: Memory) -> Iterator[StepResult]:
    for latex in passage.region.assume:
        try:
            for statement in statements_of(latex):
                memory.lay_down(statement, passage, pinned=True)
        except Unread as error:
            yield _placed(not_judged(error), passage, 0)


def _review_passage(passage: Passage, passages: Passages, memory: Memory, options: Options) -> Iterator[StepResult]:
    constrained = False
    for number, chain in enumerate(passage.chains):
        constrained |= chain.lead in ("s.t.", "st") or chain.lead.lower().startswith("subject")
        chain = _continued(chain, passage, passages) if number == 0 else chain
        later = [*passage.chains[number + 1 :], *(c for other in passages.explaining(passage) for c in other.chains)]
        explained = _explained(memory, later, passage) if chain.relations else memory
        rulings: list[tuple[Link, Ruling]] = []
        for place in range(len(chain.relations)):
            link = Link(passage, chain, place, constrained, memory, explained, passages, options)
            if error := link.right.error or (link.left.error if place == 0 else None):
                yield _placed(replace(not_judged(error), relation=link.relation), passage, chain.offsets[place])
            elif link.left.error:
                result = StepResult(
                    Verdict.UNDECIDED, link.left.text, link.relation, link.right.text, Notes.LEFT_UNREAD()
                )
                yield _placed(result, passage, chain.offsets[place])
            else:
                ruling = _guarded_ruling(link)
                remark = ruling.defines and remark_on(ruling.defines, options)
                yield _placed(
                    replace(ruling.result, remark=remark) if remark else ruling.result, passage, chain.offsets[place]
                )
                rulings.append((link, ruling))
        _remember(rulings, memory)


def _guarded_ruling(link: Link) -> Ruling:
    try:
        return ruling_on(link)
    except Exception as error:  # one step's trouble must not end a run over a whole book
        reason = Notes.CHECKER_FAILED(kind=type(error).__name__, error=str(error))
        return Ruling(StepResult(Verdict.UNDECIDED, link.left.text, link.relation, link.right.text, reason))


def _continued(chain: Chain, passage: Passage, passages: Passages) -> Chain:
    """A display that starts with a relation, right after another, goes on with that one's chain."""
    before = passages.all[passage.number - 1] if passage.number else None
    if (
        before
        and before.chains
        and chain.sides[0].is_empty
        and passage.region.display
        and not passage.region.before.strip()
    ):
        return replace(chain, sides=(before.chains[-1].sides[-1], *chain.sides[1:]))
    return chain


def _explained(memory: Memory, later: list[Chain], passage: Passage) -> Memory:
    """The memory with the bounds, shapes and names that follow a step, as in `..., x > 0` or "where z = ..."."""
    if not later:
        return memory
    explained = memory.copy()
    for chain in later:
        statement = chain.syntax
        if not isinstance(statement, s.Related) or any(side.error or side.is_empty for side in chain.sides):
            continue
        is_own = chain in passage.chains
        is_definition = (
            statement.signs[1] == "=" and name_of(statement.items[0]) and not (is_own and chain.lead == "\\\\")
        )
        if is_definition or statement.signs[1] == r"\in" or is_bound(statement):
            explained.lay_down(
                s.Related(statement.items[:2], statement.signs[:2]) if is_definition else statement, passage
            )
    return explained


def _remember(rulings: list[tuple[Link, Ruling]], memory: Memory) -> None:
    """Only when a chain is over does it change what is known, so that no link is proved from another."""
    for link, ruling in rulings:
        if ruling.defines:
            memory.define(_explicit(ruling.defines, link, rulings), link.passage)
        elif ruling.lays_down and not (
            link.relation == "="
            and definition_of(*link.sides, any_upper=True)
            and not isinstance(link.sides[1], s.Listing)
        ):
            memory.lay_down(link.statement, link.passage)


def _explicit(definition: Definition, link: Link, rulings: list[tuple[Link, Ruling]]) -> Definition:
    """In `F(x) = P(X < x) = 1 - e^{-x}` both names stand for the first side that is no name."""
    for later, ruling in rulings:
        if (
            later.place > link.place
            and ruling.defines
            and ruling.defines.body != later.sides[0]
            and later.sides[0] == definition.body
        ):
            definition = replace(definition, body=later.sides[1])
    return definition


def _placed(result: StepResult, passage: Passage, offset: int) -> StepResult:
    region = passage.region
    row = region.latex.count("\n", 0, offset)
    source = region.source[row] if row < len(region.source) else None
    return replace(result, file=region.file, line=region.line + row, cell=region.cell, source_line=source)
