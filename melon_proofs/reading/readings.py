"""The way in: LaTeX to steps, conditions to a scope, and a step in a scope to its readings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from melon_proofs import limits
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.chains import Chain, Side, chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.rows import CONDITION_WORDS
from melon_proofs.reading.algebra.remainders import as_remainders, modulus_of
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.doubts import note_doubts
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.exploring import Explorer
from melon_proofs.reading.expressions import Reader
from melon_proofs.reading.finishing import finish
from melon_proofs.reading.nouns import require_real
from melon_proofs.reading.premises import read_conditions
from melon_proofs.reading.scope import Scope
from melon_proofs.reasons.parsing import Parsing
from melon_proofs.reasons.reading import Reading

__all__ = [
    "Scope",
    "Side",
    "Step",
    "meanings",
    "problem_of",
    "question_of",
    "reading_like",
    "readings",
    "scope_of",
    "side_of",
    "statements_of",
    "steps_in",
    "steps_of",
]

_CONDITION_LEADS = CONDITION_WORDS | {r"\forall"}
_INEQUALITIES = ("<", r"\le", ">", r"\ge", r"\ne")


@dataclass(frozen=True)
class Step:
    left: Side
    relation: str
    right: Side

    @property
    def spans(self) -> tuple[s.Span | None, ...]:
        """Where each side is written, or else its first part that is."""
        sides = self.left.syntax, self.right.syntax
        return tuple(next((node.span for node in s.descend(side) if node.span), None) for side in sides)


def steps_of(latex: str) -> list[Step]:
    return steps_in(_only_chain(latex), latex)


def steps_in(chain: Chain, latex: str) -> list[Step]:
    """The links of a chain. A modulus at its end is that of each congruence in it."""
    if not chain.relations:
        raise Unread(Parsing.RELATION_MISSING(), latex, len(latex.rstrip()))
    steps = list(map(Step, chain.sides, chain.relations, chain.sides[1:]))
    if found := modulus_of(chain.sides[-1].syntax, chain.relations[-1] == r"\equiv"):
        for at, step in enumerate(steps[:-1]):
            if modulus_of(step.right.syntax, True) is None:
                marked = s.run_of([s.Group("(", ")", step.right.syntax), s.Command(r"\pmod", (found[1],))])
                steps[at] = replace(step, right=replace(step.right, syntax=marked))
    return steps


def question_of(latex: str, given: Sequence[str] = ()) -> tuple[Chain, Scope]:
    r"""A chain or an expression, and the scope of its conditions: those given, and those that trail it after s.t."""
    first, *tails = _whole_chains(latex)
    scope, is_introduced = scope_of(given), False
    for tail in tails:
        is_introduced |= tail.lead in _CONDITION_LEADS
        is_range = s.DOTS in s.descend(tail.syntax)
        if not is_introduced and (tail.lead not in (",", r"\quad") or ("=" in tail.relations and not is_range)):
            raise Unread(Parsing.SECOND_STATEMENT(), latex, tail.start)
        scope = _assuming(scope, _statements([tail], latex), latex)
    return first, scope


def side_of(latex: str) -> Side:
    chain = _only_chain(latex)
    if chain.relations:
        raise Unread(Parsing.EXPRESSION_EXPECTED(), latex, chain.offsets[0])
    return chain.sides[0]


def scope_of(given: Sequence[str], base: Scope | None = None) -> Scope:
    scope = base or Scope()
    for latex in given:
        scope = _assuming(scope, statements_of(latex), latex)
    return scope


def _assuming(scope: Scope, statements: Iterator[s.Related], latex: str) -> Scope:
    for statement in statements:
        try:
            scope = scope.assuming(statement)
        except NoMeaning as error:
            raise Unread(error.reason, latex, 0) from None
    return scope


def statements_of(latex: str) -> Iterator[s.Related]:
    """The relations in a piece of text that holds nothing else."""
    return _statements(_whole_chains(latex), latex)


def _statements(chains: list[Chain], latex: str) -> Iterator[s.Related]:
    for chain in chains:
        if isinstance(chain.syntax, s.Related):
            yield chain.syntax
        elif worded := facts.in_words(chain.syntax):
            yield worded
        elif chain.lead != r"\forall":
            raise Unread(Parsing.CONDITION_WITHOUT_RELATION(), latex, chain.start)


def _whole_chains(latex: str) -> list[Chain]:
    chains = chains_of(latex, strict=True)
    if not chains:
        raise Unread(Parsing.NO_FORMULA(), latex, 0)
    for chain in chains:
        for side, offset in zip(chain.sides, (*chain.offsets, len(latex.rstrip())), strict=True):
            if side.error or side.is_empty:
                raise side.error or Unread(Parsing.MISSING_HERE(), latex, offset)
    return chains


def _only_chain(latex: str) -> Chain:
    first, *others = _whole_chains(latex)
    if others:
        raise Unread(Parsing.SECOND_STATEMENT(), latex, others[0].start)
    return first


def readings(step: Step, scope: Scope, most: int = limits.READINGS) -> list[Problem]:
    """Every plausible reading, the likeliest first. Raises NoMeaning if there is none."""
    found = _explorer(step, scope, step.spans).explore(most)
    return [
        replace(problem, setting=replace(problem.setting, doubt=problem.setting.doubt or found.doubt, less_likely=less))
        for less, problems in ((False, found.likeliest), (True, found.less_likely))
        for problem in problems
    ]


def reading_like(variant: Step, model: Step, scope: Scope) -> Problem | None:
    """The variant, read as the model was and with its vectors. That spares most of the attempts at a reading."""
    explorer = _explorer(model, scope, model.spans)
    explorer.explore(1)
    return _explorer.__wrapped__(variant, scope, None).like(explorer)


@lru_cache(maxsize=64)  # the checker of notes asks for the same readings in several of its passes
def _explorer(step: Step, scope: Scope, spans: object) -> Explorer[Problem]:
    """The `spans` tell equal steps apart, since an error says where it is."""
    left, right = as_remainders(step.left.syntax, step.relation, step.right.syntax)
    left, right, scope = calculus.rephrased(left, step.relation, right, scope)
    left, right, scope = chance.rephrased(left, right, scope)

    def read(reader: Reader) -> Problem:
        relation = "=" if step.relation in (":=", r"\equiv") else step.relation
        first, second = reader.survey.sides
        conclude = partial(_concluded, reader, is_inequality=relation in _INEQUALITIES)
        if statement := calculus.statement(reader, first, relation, second, conclude):
            return statement
        if relation not in v.COMPARISONS and relation != r"\sim":
            raise NoMeaning(Reading.RELATION_NOT_CHECKED(relation=relation))
        if (
            step.relation == r"\equiv"
            and left is step.left.syntax
            and (scope.dialect.gathered_facts or not s.stems(left, right))
        ):
            reader.doubt(Reading.MAY_BE_CONGRUENCE())
        compared = chance.comparison(reader, first, relation, second)
        sides, setting = conclude([compared.left, compared.right])
        return Problem(sides[0], compared.relation, sides[1], setting)

    return Explorer(read, (left, right), scope)


def _concluded(reader: Reader, values: Sequence[Expr], is_inequality: bool) -> tuple[list[Expr], Setting]:
    calculus.settle(reader, values)
    read_conditions(reader, values)
    require_real(reader, is_inequality)
    note_doubts(reader)
    return finish(reader, values, is_inequality)


def problem_of(latex: str, given: Sequence[str] = ()) -> Problem:
    return readings(steps_of(latex)[0], scope_of(given))[0]


def meanings(sides: Sequence[Side], scope: Scope) -> tuple[list[Expr], Setting]:
    """Expressions read together, in their likeliest reading."""

    def read(reader: Reader) -> tuple[list[Expr], Setting]:
        values = [reader.read(side) for side in reader.survey.sides]
        read_conditions(reader, values)
        return finish(reader, values)

    return Explorer(read, tuple(side.syntax for side in sides), scope).explore(1).all[0]
