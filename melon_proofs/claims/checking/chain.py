"""Reading a formula's chain, deriving the lines that are left to the engine, and judging each step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from melon_proofs.claims.authoring.statements import Link
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.outcomes import Line, StatementResult
from melon_proofs.judge import Options, judge, not_judged
from melon_proofs.judge.conventions import in_one_convention
from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import tokenize
from melon_proofs.latex.vocabulary import COMPARISONS
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side, Step, scope_of, side_of, steps_of
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import StepResult, Verdict

_ORDERS = ((r"\le", "<"), (r"\ge", ">"), (r"\succeq", r"\succ"), (r"\preceq", r"\prec"))  # weak, strict
_TRANSITIVE = (r"\propto", r"\equiv", r"\approx")


@dataclass(frozen=True)
class Chain:
    """A chain that has been read. A relation before its first line relates it to the quantity in words."""

    scope: Scope
    sides: tuple[Side, ...]
    relations: tuple[str, ...]  # one before each side

    @property
    def result(self) -> int:
        """The place of the last line, leaving out those that only approximate."""
        exact = [place for place in range(1, len(self.sides)) if self.relations[place] != r"\approx"]
        return exact[-1] if exact else 0

    def relation_to_result(self, start: int | None) -> str | None:
        """What the steps imply between a line (None for the quantity in words) and the result, if anything."""
        first, last = sorted((-1 if start is None else start, self.result))
        relation = implied_by(self.relations[first + 1 : last + 1])
        return relation if relation == "=" or (last == self.result and relation != r"\approx") else None

    def place_of(self, latex: str) -> int | None:
        return next((place for place, side in enumerate(self.sides) if same_text(side.text, latex)), None)


def implied_by(relations: Iterable[str]) -> str | None:
    """The relation between the ends of a chain of these, if there is one."""
    steps = [relation for relation in relations if relation != "="]
    if len(steps) <= 1 or (len(set(steps)) == 1 and steps[0] in _TRANSITIVE):
        return steps[0] if steps else "="
    return next((strict if strict in steps else weak for weak, strict in _ORDERS if set(steps) <= {weak, strict}), None)


def same_text(one: str, other: str) -> bool:
    return [(token.text, token.style) for token in tokenize(one)] == [(t.text, t.style) for t in tokenize(other)]


def chain_of(statement: StatementResult) -> Chain:
    """Raises Unread or NoMeaning."""
    sides = tuple(side_of(line.latex) for line in statement.lines)
    relations = tuple(line.relation or "=" for line in statement.lines)
    return Chain(scope_of([*statement.given, *statement.where]), sides, relations)


def leading_relation(latex: str) -> tuple[str | None, str]:
    """The relation that the text starts with, if any, and the rest."""
    tokens = [token for token in tokenize(latex) if token.text != "&"]
    return (tokens[0].text, latex[tokens[0].end :]) if tokens and tokens[0].text in COMPARISONS else (None, latex)


def is_relation(latex: str) -> bool:
    return any(chain.relations for chain in chains_of(latex))


def judged_lines(links: Sequence[Link], facts: Sequence[str], options: Options) -> tuple[tuple[Line, ...], bool]:
    """The lines, and whether all were read. If not, the last one says why."""
    lines: list[Line] = []
    for link in links:
        try:
            scope = scope_of(facts)
            if link.latex is not None:
                lines += _written(link.latex, link.reason, lines, scope, options)
            elif lines:
                lines.append(_derived(link, lines[-1], scope, options))
            else:
                raise NoMeaning(Claims.DERIVED_FIRST())
            lines[-1] = replace(lines[-1], tags=link.tags)
        except (Unread, NoMeaning) as error:
            return (*lines, _failed(link, lines, not_judged(error))), False
    return _in_one_convention(lines, facts, options), True


def _in_one_convention(lines: list[Line], facts: Sequence[str], options: Options) -> tuple[Line, ...]:
    def again(at: int, conventions: tuple[tuple[str, int], ...]) -> StepResult:
        step = Step(side_of(lines[at].latex), lines[at + 1].relation or "=", side_of(lines[at + 1].latex))
        return judge(step, replace(scope_of(facts), conventions=conventions), options)

    results = in_one_convention([line.result for line in lines if line.result], again)
    return *lines[:1], *(replace(line, result=result) for line, result in zip(lines[1:], results, strict=True))


def _failed(link: Link, before: list[Line], result: StepResult) -> Line:
    if link.latex is None and before:
        return Line(
            "=", "?", link.reason, replace(result, left=before[-1].latex, relation="=", right="?"), derived=True
        )
    return Line(None, link.latex or "?", link.reason, result)


def _written(latex: str, reason: Words, before: list[Line], scope: Scope, options: Options) -> list[Line]:
    relation, rest = leading_relation(latex)
    if before and not relation:
        raise Unread(Claims.STEP_WITHOUT_RELATION(), latex, 0)
    if before:
        lines, steps = [], steps_of(f"{before[-1].latex} {latex}")
    elif is_relation(rest):
        steps = steps_of(rest)
        lines = [Line(relation, steps[0].left.text)]
    else:
        return [Line(relation, side_of(rest).text, reason)]
    if any(one.right.text != other.left.text for one, other in zip(steps, steps[1:], strict=False)):
        raise Unread(Claims.SEVERAL_CHAINS(), latex, 0)
    lines += [Line(step.relation, step.right.text, Words(), judge(step, scope, options)) for step in steps]
    return [*lines[:-1], replace(lines[-1], reason=reason)]


def _derived(link: Link, before: Line, scope: Scope, options: Options) -> Line:
    from melon_proofs.derivation import derive_side

    left = side_of(before.latex)
    derivation = derive_side(left, scope, link.in_terms_of, options)
    if derivation.result is None:
        raise NoMeaning(Claims.NOTHING_DERIVED().because(derivation.why))
    # Judged afresh from the text that will be printed, like any other step.
    result: StepResult = judge(Step(left, "=", side_of(derivation.result)), scope, options)
    if result.verdict is Verdict.UNREAD:
        raise NoMeaning(Claims.DERIVED_UNREAD(line=derivation.result))
    return Line("=", derivation.result, link.reason, result, derived=True)
