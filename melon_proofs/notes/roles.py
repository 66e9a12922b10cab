"""Pass 3: what each relation is for, told from its form and its clause, before anything is judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.chains import Chain
from melon_proofs.latex.names import TRANSPOSE_MARKS, constant, name_of
from melon_proofs.notes.language import Clause, Mood, clauses_of
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.notes.regions import BlockKind
from melon_proofs.notes.rules import Rule, first_answer
from melon_proofs.notes.sides import (
    are_two_outcomes,
    as_definition,
    families_of,
    has_chance,
    has_operator,
    is_bound,
    is_constant,
    is_derivative,
    letters_of,
    unknowns_in,
)
from melon_proofs.reading.calculus.constants import CONSTANT_WORDS
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import Definition, is_binder
from melon_proofs.reading.spaces import NOUNS, space_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes

_MOOD_OF_LEAD = {
    r"\Rightarrow": Mood.DERIVED,
    **dict.fromkeys(["if", "when", "for", r"\forall"], Mood.SUPPOSED),
    **dict.fromkeys(["where", "with", "其中"], Mood.EXPLAINING),
}
_DECLARING = {r"\in": Notes.DECLARATION(), r"\sim": Notes.DISTRIBUTION()}
_ROUGH = (r"\approx", r"\propto")


class Act(Enum):
    DECLARES = auto()  # there is nothing to judge
    DEFINES = auto()  # by its sign
    NAMES = auto()  # a name gets a value: a definition, unless the note has already fixed that value
    EQUATES = auto()  # a condition, unless it is an identity or follows from earlier rows
    CLAIMS = auto()


@dataclass(frozen=True)
class Role:
    act: Act
    why: Reason | None = None  # what it is, if it turns out to claim nothing


@dataclass(frozen=True, eq=False)
class Link:
    """One relation sign, with its chain and its clause."""

    sentence: Sentence
    formula: Formula
    chain: Chain
    place: int
    clause: Clause
    is_constraint: bool = False  # it stands after "s.t."
    is_instance: bool = False  # it gives a value that a general formula in force has already fixed

    @property
    def step(self) -> Step:
        return Step(self.chain.sides[self.place], self.relation, self.chain.sides[self.place + 1])

    @property
    def relation(self) -> str:
        return self.chain.relations[self.place]

    @property
    def sides(self) -> tuple[s.Syntax, s.Syntax]:
        return self.chain.sides[self.place].syntax, self.chain.sides[self.place + 1].syntax

    @property
    def statement(self) -> s.Related:
        return s.Related(self.sides, ("", self.relation))

    @property
    def is_read(self) -> bool:
        return not (self.step.left.error or self.step.right.error)

    @property
    def is_lone(self) -> bool:
        return len(self.chain.relations) == 1

    @property
    def mood(self) -> Mood:
        return self.clause.mood

    @property
    def line(self) -> int:
        region = self.formula.region
        return region.line + region.latex.count("\n", 0, self.chain.offsets[self.place])

    @cached_property
    def letters(self) -> tuple[set[str], set[str]]:
        return letters_of(self.sides[0]), letters_of(self.sides[1])

    @cached_property
    def arbitrary(self) -> set[str]:
        """The capitals that its sentence calls arbitrary, as in "for any matrix A". Small ones are mostly indices."""
        formulas = self.sentence.formulas if self.clause.is_general else ()
        names = (name_of(x) for formula in formulas if not formula.region.has_relation for x in formula.subjects)
        return {name.stem.text.lower() for name in names if name and name.is_capital}

    @cached_property
    def is_universal(self) -> bool:
        """Whether its sentence says nothing but that it holds for all values of all its letters."""
        clause, letters = self.clause, self.letters[0] | self.letters[1]
        if not letters or has_chance(*self.sides):
            return False
        if clause.is_always:
            return self.is_lone and self.letters[0] == self.letters[1]
        worded = [x.chains[0] for x in self.sentence.formulas if x.number in clause.quantifiers]
        ranges = [*worded, *(chain for chain in self.formula.chains if chain.lead == r"\forall")]
        if not ranges or self.mood.is_imposed or clause.is_conditional or not all(map(_is_plain_range, ranges)):
            return False
        said = [x for formula in self.sentence.formulas for x in formula.chains if x.relations and x not in ranges]
        free = families_of(self.sides[0]) | families_of(self.sides[1])
        return said == [self.chain] and free <= {name for x in ranges for name in families_of(x.sides[0].syntax)}

    @cached_property
    def definition(self) -> Definition | None:
        """What it would define. A name in the middle of a chain is defined by the link before it."""
        left, right = self.sides
        on_left, on_right = as_definition(left, right), as_definition(right, left)
        if on_right and (on_right.name.stem.text.lower() in self.letters[0] or s.spell(right) in ("e", r"\pi")):
            on_right = None  # a calculation ends in one of its own letters
        is_kronecker = on_right is not None and on_right.name.root == r"\delta" and len(on_right.name.slots) == 2
        return on_left or (None if is_kronecker else on_right)

    @cached_property
    def role(self) -> Role:
        return first_answer(RULES, self) or Role(Act.CLAIMS)


def _is_plain_range(chain: Chain) -> bool:
    """As x, y > 0 is. A set that has only a name may be any."""
    end = chain.sides[-1].syntax
    is_known = not s.stems(end) or space_of(end) is not None or NOUNS.get(end) is not None
    return not chain.relations or (len(chain.relations) == 1 and chain.relations != ("=",) and is_known)


def chains_in(sentences: Sequence[Sentence]) -> Iterator[tuple[Link, ...]]:
    """The links of each chain that has any. What a theorem concludes, or ends in, is a goal."""
    said = [(x, formula, clause) for x in sentences for formula, clause in zip(x.formulas, clauses_of(x), strict=True)]
    asserted = (formula for _, formula, clause in said if formula.region.has_relation and not clause.mood.is_imposed)
    last = {formula.region.place.block: formula for formula in asserted}
    for sentence, formula, clause in said:
        block = formula.region.place.block
        is_theorem = block is not None and block.kind is BlockKind.THEOREM
        is_goal = is_theorem and (clause.mood is Mood.DERIVED or last.get(block) is formula)
        if not formula.region.skip:
            yield from _links_of(sentence, formula, replace(clause, mood=Mood.GOAL) if is_goal else clause)


def _links_of(sentence: Sentence, formula: Formula, clause: Clause) -> Iterator[tuple[Link, ...]]:
    is_constraint = False
    leads = ["", *(chain.lead for chain in formula.chains), ""]
    for place, chain in enumerate(formula.chains):
        if leads[place : place + 3] == [r"\Rightarrow", "\\\\", r"\Rightarrow"]:  # the next of a table of rules
            clause = replace(clause, mood=Mood.LAID_DOWN)
        is_constraint |= chain.lead in ("s.t.", "st") or chain.lead.lower().startswith("subject")
        if mood := Mood.SUPPOSED if "assum" in chain.lead else _MOOD_OF_LEAD.get(chain.lead):
            clause = replace(clause, mood=mood)
        if clause.mood is Mood.GOAL and len(chain.relations) > 2:  # it is shown on the spot
            clause = replace(clause, mood=Mood.DERIVED)
        if chain.relations:
            yield tuple(Link(sentence, formula, chain, at, clause, is_constraint) for at in range(len(chain.relations)))


def _side_in_prose(link: Link) -> Role | None:
    return Role(Act.DECLARES, Notes.SIDE_IN_PROSE()) if link.step.left.is_empty or link.step.right.is_empty else None


def _defining_sign(link: Link) -> Role | None:
    why = {":=": Notes.DEFINITION(), r"\leftarrow": Notes.UPDATE()}.get(link.relation)
    return Role(Act.DEFINES, why) if why else None


def _no_comparison(link: Link) -> Role | None:
    if link.relation in v.COMPARISONS:
        return None
    return Role(Act.DECLARES, _DECLARING.get(link.relation, Notes.NO_COMPARISON()))


def _marked_claim(link: Link) -> Role | None:
    return Role(Act.CLAIMS) if link.formula.region.claim and link.chain.lead in ("", "\\\\", r"\Rightarrow") else None


def _instance(link: Link) -> Role | None:
    return Role(Act.CLAIMS) if link.is_instance else None


def _constraint(link: Link) -> Role | None:
    return Role(Act.DECLARES, Notes.CONSTRAINT()) if link.is_constraint else None


def _range(link: Link) -> Role | None:
    return Role(Act.DECLARES, Notes.RANGE()) if any(map(s.is_comma_list, link.sides)) else None


def _rough_value(link: Link) -> Role | None:
    if link.relation not in _ROUGH:
        return None
    return Role(Act.NAMES, Notes.ROUGH_VALUE()) if not link.place and as_definition(*link.sides) else Role(Act.CLAIMS)


def _for_all(link: Link) -> Role | None:
    return Role(Act.CLAIMS) if link.is_read and link.is_universal else None


def _symmetry(link: Link) -> Role | None:
    """That a matrix is its own transpose is said of it, and neither updates it nor holds of all."""
    scripts = [s.scripted(side) for side in link.sides]
    is_capital = all(letter.isupper() for letter in s.stems(*link.sides))  # y' = y is about a derivative
    turned = ((x.base, x.lower) for x in scripts if x.upper in TRANSPOSE_MARKS or (x.primes == 1 and is_capital))
    plain = [s.Script(base, lower) if lower else getattr(base, "body", base) for base, lower in turned]
    is_symmetry = link.is_lone and link.relation == "=" and len(plain) == 1 and plain[0] in link.sides
    return Role(Act.EQUATES, Notes.CONDITION()) if is_symmetry else None


def _all_alike(link: Link) -> Role | None:
    """A chain through the members of a family can only be a condition."""
    sides = [side.syntax for side in link.chain.sides]
    stems = {s.base_of(side) for side in sides if side != s.DOTS}
    is_member = s.DOTS in sides or (link.relation == "=" and all(s.scripted(side).lower for side in sides))
    is_family = is_member and len(stems) == 1 and all(isinstance(stem, s.Letter) for stem in stems)
    return Role(Act.EQUATES, Notes.CONDITION()) if is_family and not link.definition else None


def _equal_chances(link: Link) -> Role | None:
    return Role(Act.EQUATES, Notes.CONDITION()) if link.is_read and are_two_outcomes(*link.sides) else None


def _named_value(link: Link) -> Role | None:
    if is_derivative(link.sides[0]) and constant(link.sides[1]) == 0:
        return None  # f'(x) = 0 is an equation in x
    return Role(Act.NAMES, Notes.DEFINITION()) if link.relation in ("=", r"\equiv") and link.definition else None


def _arithmetic(link: Link) -> Role | None:
    has_indicator = any(isinstance(x, s.Script) and x.lower and getattr(x.base, "font", "") for x in link.sides)
    return Role(Act.CLAIMS) if not any(link.letters) and not has_indicator else None


def _bound(link: Link) -> Role | None:
    is_calculation = "=" in link.chain.relations
    has_name = any(name_of(side, any_upper=True) for side in link.sides)
    is_simple = is_bound(link.statement) and (has_name or any(map(is_constant, link.sides)))
    return Role(Act.DECLARES, Notes.CONDITION()) if is_simple and not is_calculation else None


def _inequation(link: Link) -> Role | None:
    why = {r"\ne": Notes.CONDITION(), r"\equiv": Notes.DEFINITION()}.get(link.relation)
    return Role(Act.EQUATES, why) if why else None


def _limit_or_series(link: Link) -> Role | None:
    is_analytic = any(node in (s.Word("lim"), s.Sign(r"\infty")) for node in s.descend(*link.sides))
    is_worked_out = link.relation == "=" and not link.mood.is_imposed and s.Digits("1") not in link.sides
    return Role(Act.CLAIMS) if is_analytic and is_worked_out else None


def _imposed_value(link: Link) -> Role | None:
    if is_derivative(link.sides[0]) and constant(link.sides[1]) and link.relation == "=" and not link.mood.is_imposed:
        return None  # a derivative is set to 0, but comes to any other number
    is_imposed = any(map(is_constant, link.sides)) or not (all(link.letters) or _is_antiderivative(link))
    return Role(Act.EQUATES, Notes.VALUE_IMPOSED()) if is_imposed else None


def _lists_of_names(link: Link) -> Role | None:
    """Like x = y, this can only be a condition."""
    lists = [s.listed(side.body) for side in link.sides if isinstance(side, s.Group) and s.is_comma_list(side.body)]
    are_names = len(lists) == 2 and all(name_of(item) for items in lists for item in items)
    is_solved_for = link.is_lone and bool(unknowns_in(link.sides[0])) and len(link.letters[0]) == 1
    return Role(Act.EQUATES, Notes.CONDITION()) if are_names or is_solved_for else None


def _link_of_chain(link: Link) -> Role | None:
    if link.is_lone:
        return None
    ends = link.chain.sides[0].syntax, link.chain.sides[-1].syntax
    is_two_sided = "=" not in link.chain.relations and (link.mood.is_imposed or any(map(is_constant, ends)))
    return Role(Act.EQUATES, Notes.CONDITION()) if is_two_sided else Role(Act.CLAIMS)


def _derivative(link: Link) -> Role | None:
    is_calculus = is_derivative(link.sides[0]) or _is_antiderivative(link)
    return Role(Act.CLAIMS) if is_calculus and link.relation == "=" else None


def _is_antiderivative(link: Link) -> bool:
    sign, last = s.signed_terms(link.sides[1])[-1]
    return s.factors(link.sides[0])[0] == s.Sign(r"\int") and sign == "+" and last in (s.Letter("C"), s.Letter("c"))


def _supposed(link: Link) -> Role | None:
    return Role(Act.EQUATES, Notes.CONDITION()) if link.mood.is_imposed else None


def _different_quantities(link: Link) -> Role | None:
    """One side works out the other only if it brings no letter of its own."""
    left, right = link.letters
    if left and left == right - CONSTANT_WORDS:
        return None
    nodes = list(s.descend(*link.sides))
    sizes = {x for node in nodes if is_binder(node) for x in letters_of(s.scripted(node).upper or s.NOTHING)}
    if has_operator(*link.sides) and (right - sizes <= left or len(left ^ right) <= 1):
        return None
    is_worked_out = len(left ^ right) == 1 and (s.DOTS in nodes or link.mood is Mood.WORKED_OUT)
    return Role(Act.EQUATES, Notes.DIFFERENT_QUANTITIES()) if left != right and not is_worked_out else None


def _to_solve(link: Link) -> Role | None:
    """Plain algebra in one letter, or with no bracket or function to work out."""
    nodes = list(s.descend(*link.sides))
    has_function = any(isinstance(node, s.Word | s.Sign) or node == s.Letter("e") for node in nodes)
    has_function |= any(isinstance(node, s.Command) and node.name != r"\frac" for node in nodes)
    has_function |= any(isinstance(node, s.Group) and node.opener == r"\|" for node in nodes)
    if has_function or link.mood is Mood.WORKED_OUT or has_operator(*link.sides):
        return None
    has_brackets = any(isinstance(node, s.Group | s.Command) for node in nodes)
    if link.relation != "=":
        has_powers = all(any(getattr(node, "upper", None) for node in s.descend(side)) for side in link.sides)
        return None if has_brackets or has_powers else Role(Act.EQUATES, Notes.CONDITION())
    return Role(Act.EQUATES, Notes.TO_SOLVE()) if len(link.letters[0]) == 1 or not has_brackets else None


# The first rule that answers gives the role. What no rule takes is a claim.
RULES: tuple[Rule[Link, Role], ...] = (
    Rule(_side_in_prose, "The size is $= 3$.", "The size is $1 + 2 = 3$."),
    Rule(_defining_sign, r"$w \leftarrow w + g$", "$w = w + g$"),
    Rule(_no_comparison, r"$x \in \mathbb{R}$", "$x > 0$"),
    Rule(_marked_claim, "<!-- melon: claim -->\n$$x^2 = 2x$$", "$$x^2 = 2x$$"),
    Rule(_instance, "Let $f(x) = x^2$. Note that $f(3) = 6$.", "Let $f(x) = x^2$, but $f(3) = 6$."),
    Rule(_constraint, r"$$\min_w w \quad \text{s.t.} \quad e^w \le w^2$$", r"$$e^w \le w^2$$"),
    Rule(_range, r"$i = 1, \dots, n$", "$i = 1$"),
    Rule(_rough_value, r"$g \approx 9.8$", "$g = 9.8$"),
    Rule(_for_all, r"For all $x$, $e^x \ge 1 + x$.", r"For all $x$, $e^x \ge 1 + a$."),
    Rule(_symmetry, "$A^{-1} B = (A^{-1} B)^T$", "$B^T A^T = (AB)^T$"),
    Rule(_all_alike, r"$x^1 = x^2 = \dots = x^n$", r"$x^2 x = x^3 = \dots = x x^2$"),
    Rule(_equal_chances, "$P(X = 1) = P(X = 6)$", "$P(X = 1) = 2 P(X = 6)$"),
    Rule(_named_value, "$y = 2x + 1$", "$3y = 2x + 1$"),
    Rule(_arithmetic, r"$\log_2 8 = 3 + \sqrt{-1}$", "$3 + x = 8$"),
    Rule(_bound, "$x > 0$", "$e^x + x^2 > 2x$"),
    Rule(_inequation, r"$(a+b)^2 \ne a^2 + b^2$", "$(a+b)^2 = a^2 + b^2$"),
    Rule(_limit_or_series, r"$\sum_{k=0}^\infty x^k / k! = 3$", r"$\sum_{k=0}^\infty p_k = 1$"),
    Rule(_imposed_value, "$x^2 - 5x + 6 = 0$", "$(a+b)^2 = a^2 + b^2$"),
    Rule(_lists_of_names, "$[a, b] = [b, a] = [c, a]$", "$[a, b] = [b + 1, a] = [c, 2a]$"),
    Rule(_link_of_chain, "$y = x(x+1) = x^3$", "$x(x+1) = x^3$"),
    Rule(_derivative, r"Let $\frac{d}{dx} x^2 = x^5 + 1$.", r"$\frac{d}{dx} x^2 = 2x$"),
    Rule(_supposed, r"Suppose that $\ln(x+1) = \ln x + x$.", r"In our model, $\ln(x+1) = \ln x + x$."),
    Rule(_different_quantities, "$(a+b)^2 = c^2 + d$", "$(a+b)^2 = a^2 + b^2$"),
    Rule(_to_solve, "$3x + 2 = x + 6$", "Expanding, $(x+1)^2 = x^2 + 1$."),
)
