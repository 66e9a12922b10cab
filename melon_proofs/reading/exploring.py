"""Reading a step in every way that its ambiguities allow, and which of those readings decide."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from melon_proofs import limits
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Ambiguity, Attempt, Choice, Guesses, Reread
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.expressions import Reader
from melon_proofs.reading.scope import Scope
from melon_proofs.reading.spellings import spellings
from melon_proofs.reading.survey import Survey, survey
from melon_proofs.reasons import Reason
from melon_proofs.reasons.reading import Reading

T = TypeVar("T")
Options: TypeAlias = frozenset[tuple[Hashable, int]]  # the questions that are not answered with option 0
_SPELLING = "spelling"
_MOST_REREADS = 30
_MOST_READ = 5 * limits.WRITTEN_NODES  # over all attempts, so that a long step gets fewer


@dataclass(frozen=True)
class _Way:
    departures: Options = frozenset()  # from what is likeliest
    conventions: Options = frozenset()


@dataclass
class Explored(Generic[T]):
    likeliest: list[T] = field(default_factory=list)  # one for each choice of conventions
    less_likely: list[T] = field(default_factory=list)
    doubt: Reason | None = None  # why the author's reading may be none of these

    @property
    def all(self) -> list[T]:
        return self.likeliest + self.less_likely


def explore(read: Callable[[Reader], T], sides: tuple[Syntax, ...], scope: Scope, most: int) -> Explored[T]:
    """The likeliest reading is the one with the fewest departures whose shapes fit. Raises NoMeaning if none reads."""
    spelled = [(survey(spelling.sides, spelling.scope), spelling.scope) for spelling in spellings(sides, scope)]
    found: Explored[T] = Explored()
    errors: list[NoMeaning] = []
    deciding: Options | None = None
    waiting, seen = [_Way()], {_Way()}
    for _ in range(max(_MOST_READ // max(spelled[0][0].size, 1), 1)):
        if not waiting or len(found.all) >= most or len(found.all) + len(errors) >= 2 * limits.READINGS:
            break
        way = waiting.pop(0)
        outcome, choices = _attempt(read, *spelled[dict(way.departures).get(_SPELLING, 0)], way)
        choices[_SPELLING] = Choice(len(spelled), Ambiguity.RANKED)
        if deciding is None and not isinstance(outcome, IllShaped):
            deciding = way.departures
        if isinstance(outcome, NoMeaning):
            errors.append(outcome)
        elif outcome not in found.all:
            (found.likeliest if way.departures == deciding else found.less_likely).append(outcome)
        may_fall_back = isinstance(outcome, IllShaped) and not way.departures and deciding is None
        waiting += [other for other in _next_ways(way, choices, may_fall_back) if other not in seen]
        waiting.sort(key=lambda other: (other.departures != deciding, len(other.departures)))
        seen.update(waiting)
    if not found.all:
        raise next((error for error in errors if not (isinstance(error, IllShaped) and error.declared)), errors[0])
    # A reading whose shapes do not fit is ruled out, but one that we cannot follow may be the author's.
    if unfollowed := next((error for error in errors if not isinstance(error, IllShaped)), None):
        found.doubt = Reading.ON_ANOTHER_READING(why=unfollowed.reason) if found.likeliest else unfollowed.reason
    elif deciding and scope.dialect.loose_shapes:
        found.doubt = Reading.ON_LIKELIEST_READING(why=errors[0].reason)
    elif waiting:
        found.doubt = Reading.TOO_MANY_READINGS()
    return found


def _next_ways(way: _Way, choices: dict[Hashable, Choice], may_fall_back: bool) -> list[_Way]:
    """The ways that answer one more question otherwise."""
    answered = {question for question, _ in way.departures | way.conventions}
    return [
        _Way(way.departures, way.conventions | {(question, option)})
        if choice.ambiguity is Ambiguity.CONVENTION
        else _Way(way.departures | {(question, option)}, way.conventions)
        for question, choice in choices.items()
        if question not in answered and (may_fall_back or choice.ambiguity is not Ambiguity.FALLBACK)
        for option in range(1, choice.options)
    ]


def _attempt(
    read: Callable[[Reader], T], surveyed: Survey, scope: Scope, way: _Way
) -> tuple[T | NoMeaning, dict[Hashable, Choice]]:
    guesses = Guesses(dict(way.departures | way.conventions))
    choices: dict[Hashable, Choice] = {}
    for _ in range(_MOST_REREADS):
        try:
            return read(Reader(Attempt(scope, surveyed, guesses, choices=choices))), choices
        except Reread:
            continue
        except NoMeaning as error:
            if _is_misfit_on_left(error, surveyed) and _last_side_shows_shapes(Attempt(scope, surveyed, guesses)):
                continue
            return error, choices
        except RecursionError:
            return NoMeaning(Reading.DEFINITIONS_TOO_DEEP()), choices
    return IllShaped(Reading.NO_SHAPES_FIT()), choices


def _is_misfit_on_left(error: NoMeaning, surveyed: Survey) -> bool:
    left = surveyed.sides[0].span
    return isinstance(error, IllShaped) and bool(error.span and left and left.start <= error.span.start < left.end)


def _last_side_shows_shapes(attempt: Attempt) -> bool:
    """Whether a side that an attempt may not have reached corrects a guess."""
    try:
        Reader(attempt).read(attempt.survey.sides[-1])
    except Reread:
        return True
    except (NoMeaning, RecursionError):
        pass
    return False
