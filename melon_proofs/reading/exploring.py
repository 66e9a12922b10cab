"""Reading a step in every way that its ambiguities allow, and which of those readings decide."""

from collections.abc import Callable, Hashable
from copy import copy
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


class Explorer(Generic[T]):
    """Reads a step in each way at most once, however often it is asked."""

    def __init__(self, read: Callable[[Reader], T], sides: tuple[Syntax, ...], scope: Scope) -> None:
        self._read, self._dialect = read, scope.dialect
        self._spelled = [(survey(own.sides, own.scope), own.scope) for own in spellings(sides, scope)]
        self._outcomes: dict[_Way, tuple[T | NoMeaning, dict[Hashable, Choice]]] = {}
        self._vectors: dict[_Way, set[str]] = {}  # the plain letters that turned out to be no numbers

    def explore(self, most: int) -> Explored[T]:
        """The likeliest reading has the fewest departures whose shapes fit. Raises NoMeaning if none reads."""
        found: Explored[T] = Explored()
        errors: list[NoMeaning] = []
        deciding: Options | None = None
        waiting, seen = [_Way()], {_Way()}
        for _ in range(max(_MOST_READ // max(self._spelled[0][0].size, 1), 1)):
            if not waiting or len(found.all) >= most or len(found.all) + len(errors) >= 2 * limits.READINGS:
                break
            way = waiting.pop(0)
            outcome, choices = self._outcome(way)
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
            guessed = (error for error in errors if not (isinstance(error, IllShaped) and error.declared))
            raise copy(next(guessed, errors[0]))
        # A reading whose shapes do not fit is ruled out, but one that we cannot follow may be the author's.
        if unfollowed := next((error for error in errors if not isinstance(error, IllShaped)), None):
            found.doubt = Reading.ON_ANOTHER_READING(why=unfollowed.reason) if found.likeliest else unfollowed.reason
        elif deciding and self._dialect.loose_shapes:
            found.doubt = Reading.ON_LIKELIEST_READING(why=errors[0].reason)
        elif waiting:
            found.doubt = Reading.TOO_MANY_READINGS()
        return found

    def _outcome(self, way: _Way) -> tuple[T | NoMeaning, dict[Hashable, Choice]]:
        if way not in self._outcomes:
            self._vectors[way] = vectors = set(self._known_vectors(way))
            outcome, choices = self._read_in(way, vectors)
            self._outcomes[way] = outcome, choices | {_SPELLING: Choice(len(self._spelled), Ambiguity.RANKED)}
        return self._outcomes[way]

    def _read_in(self, way: _Way, vectors: set[str]) -> tuple[T | NoMeaning, dict[Hashable, Choice]]:
        """The letters that turn out to be vectors are added to `vectors`."""
        spelled = self._spelled[min(dict(way.departures).get(_SPELLING, 0), len(self._spelled) - 1)]
        return _attempt(self._read, *spelled, Guesses(dict(way.departures | way.conventions), vectors))

    def like(self, model: "Explorer[T]") -> T | None:
        """The reading of a small variant of a step that has been read: in no way that the step did not need."""
        for way, (models, _) in model._outcomes.items():
            has_fitted = not isinstance(models, NoMeaning)
            outcome, _ = self._read_in(way, set(model._vectors[way] if has_fitted else ()))
            if not isinstance(outcome, NoMeaning):
                return outcome
            if has_fitted:
                break
        return None

    def _known_vectors(self, way: _Way) -> set[str]:
        """Finding each takes a reading of its own, and another base for the logarithm finds the same."""
        for answer in way.conventions:
            other = _Way(way.departures, way.conventions - {answer})
            choice = self._outcomes[other][1].get(answer[0]) if other in self._outcomes else None
            if choice and choice.keeps_shapes:
                return self._vectors[other]
        return set()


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
    read: Callable[[Reader], T], surveyed: Survey, scope: Scope, guesses: Guesses
) -> tuple[T | NoMeaning, dict[Hashable, Choice]]:
    choices: dict[Hashable, Choice] = {}
    for _ in range(_MOST_REREADS):
        try:
            return read(Reader(Attempt(scope, surveyed, guesses, choices=choices))), choices
        except Reread:
            continue
        except NoMeaning as error:
            if _is_misfit_on_left(error, surveyed) and _last_side_shows_shapes(Attempt(scope, surveyed, guesses)):
                continue
            return copy(error), choices  # without its traceback, which holds the whole attempt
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
