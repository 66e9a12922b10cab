"""What words can say of a formula or of a symbol, and the shape of a language's table."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra.functions import LOG_BASE
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.spaces import Noun

COLUMNS, ROWS = 1, 2  # the options of the convention on the lines of a matrix
NATS, BITS = (LOG_BASE, 0), (LOG_BASE, 1)


class Mood(Enum):
    """What the clause of a formula does with it."""

    PLAIN = auto()
    SUPPOSED = auto()  # if F, when F: one case
    LAID_DOWN = auto()  # let F, define F, assume F
    EXPLAINING = auto()  # where F: it also holds for the formula before it
    REQUIRED = auto()  # such that F, solve F, the update F
    DERIVED = auto()  # so F, this gives F
    WORKED_OUT = auto()  # expanding, F
    GOAL = auto()  # show that F
    EQUALITY_CASE = auto()  # with equality only if F
    MENTIONED = auto()  # the probability that F, unless F

    @property
    def is_imposed(self) -> bool:
        return self not in (Mood.PLAIN, Mood.DERIVED, Mood.WORKED_OUT, Mood.GOAL)

    @property
    def is_concluded(self) -> bool:
        return self in (Mood.DERIVED, Mood.WORKED_OUT)


class Operation(Enum):
    """What a clause says was done to an earlier formula."""

    STATIONARY = auto()  # its derivative was set to zero
    DESCENT = auto()
    MAXIMUM = auto()
    MINIMUM = auto()
    OPTIMUM = auto()  # either of the two
    NEGATIVE_LOGARITHM = auto()
    LOGARITHM = auto()
    DENSITY = auto()  # of a distribution function
    HESSIAN = auto()
    GRADIENT = auto()
    SUBSTITUTION = auto()


class Law(Enum):
    STANDARD_NORMAL = auto()
    NORMAL = auto()
    POISSON = auto()
    BERNOULLI = auto()
    BINOMIAL = auto()
    EXPONENTIAL = auto()
    UNIFORM = auto()


class Property(Enum):
    SYMMETRIC = auto()
    SKEW = auto()
    DIAGONAL = auto()
    ORTHOGONAL = auto()
    UNIT = auto()
    IDEMPOTENT = auto()
    SINGULAR = auto()
    COMMUTING = auto()
    EIGEN = auto()
    INDEPENDENT = auto()
    IID = auto()
    CENTRED = auto()
    NORMALISED = auto()
    LABELS = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    NON_NEGATIVE = auto()
    WHOLE = auto()
    MATRIX = auto()
    EXPANSION = auto()
    NAMED_LAW = auto()


@dataclass(frozen=True)
class Clause:
    """What its sentence says of one formula."""

    mood: Mood = Mood.PLAIN
    denial: str = ""  # the words that call it false
    looseness: str = ""  # the words that call it inexact, or its arithmetic unusual
    operation: Operation | None = None
    is_direct: bool = False  # hardly a word stands between "so" or "this gives" and the formula
    is_listed: bool = False  # only "and" or a comma parts it from the formula before
    is_contrasted: bool = False  # "similarly", "the other one": it is parallel to an earlier formula
    is_conditional: bool = False  # its sentence is about one case, so that what it concludes is too
    is_general: bool = False  # "in general": an example is over
    setting: str = ""  # "at the minimum", "for the sigmoid": a circumstance that is given in words alone
    domain: Syntax | None = None  # the interval of "on [0, 1]"
    is_otherwise: bool = False  # it is for where the case before it is not
    is_always: bool = False  # "it is always true that", "the well-known inequality"
    quantifiers: tuple[int, ...] = ()  # the numbers of the formulas in "for all x > 0", with nothing more asked of x
    restricted: tuple[Syntax, ...] = ()  # "for some i", "for even n": letters for only some of whose values it holds
    is_exception: bool = False  # "by convention", "the initial value": no general formula gives it

    @property
    def sets_to_zero(self) -> bool:
        return self.operation is Operation.STATIONARY


@dataclass(frozen=True)
class Predication:
    """A property that is said of symbols."""

    property: Property
    subjects: tuple[Syntax, ...]
    is_asserted: bool = True  # and not denied, asked about or weakened


@dataclass(frozen=True)
class Distribution:
    """What is said of random variables: their law, their moments, or both."""

    subjects: tuple[Syntax, ...]
    law: Law | None
    parameters: Mapping[str, Syntax]  # mean, variance, deviation, first, second, interval, cumulative


@dataclass(frozen=True)
class Grammar:
    """Regular expressions over a sentence, in which ⟨X⟩ is a name, ⟨S⟩ a size such as n×m, and ⟨F⟩ any formula."""

    openers: Mapping[Mood, str]  # the last one before a formula gives its mood
    closers: Mapping[Mood, str]  # right after a formula
    denial_before: str
    denial_after: str
    wrong: str  # a remark at the end of a formula that calls it so
    reason: str  # a clause that gives a reason in words alone
    looseness: str  # in the formula's sentence
    conventions: str  # looseness that lasts for the section
    agreements: Mapping[tuple[str, int], str]  # words that settle a convention of reading for the rest of the note
    layouts: Mapping[Wording, str]
    adopting: str  # right before a layout: it is that of the rest of the note
    wordings: Mapping[Wording, tuple[str, ...]]  # with the group `names`
    lines: Mapping[
        int, tuple[str, ...]
    ]  # with the group `matrix`: its ROWS or its COLUMNS are the vectors of its letter
    units: Mapping[tuple[str, int], str]  # the same for their sentence
    operations: Mapping[Operation, str]  # of several in one clause, the first of `Operation` counts
    implicitness: str  # an equation may well have its own left side on the right
    generality: str
    setting: str  # before a formula, in its sentence
    connectives: str  # these look like a setting, or join a conclusion to its ground, and say nothing themselves
    domain: str  # with the group `interval`
    otherwise: str  # in a formula's own clause
    exception: str  # in the sentence of a formula
    always: str  # right before a formula
    quantifier: str  # with the group `names`
    restriction: str  # right before a name
    contrast: str
    conditional: str
    properties: Mapping[Property, str]  # words that state the property
    allusions: Mapping[Property, str]  # words that only bring it to mind
    veto_before: str  # up to a property that is thereby not asserted
    veto_after: str
    retractions: tuple[str, ...]  # with the group `names`: what was assumed of these letters is taken back
    reintroductions: str  # with the group `names`: these letters may be new ones
    retraction_of_all: str
    task: str  # words that ask the reader for something
    other_case: str  # a sentence that starts so leaves the case before it
    next_topic: str  # a sentence that starts so explains nothing before it
    subject_before: str  # from the subject, as group 1, up to the property
    subject_after: str  # from the property up to the subject, as group 1
    distributions: tuple[str, ...]  # with the groups `names` and `kind`, and one for each parameter
    laws: Mapping[Law, str]  # within `kind`
    derivatives: tuple[str, ...]  # with the groups `function`, `variable` and `result`
    shapes: tuple[str, ...]  # with the groups `names` and `size`
    nouns: Mapping[Noun, tuple[str, ...]]  # with the group `names`
    dependences: str  # with the groups `names` and `variables`
    qualifiers: tuple[str, ...]  # with the groups `names` and `words`: properties that we cannot state
    dimensions: Mapping[int, str]
