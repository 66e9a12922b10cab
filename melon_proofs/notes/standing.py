"""Where a relation stands in its note, as far as that shows before anything is judged."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from melon_proofs.latex import syntax as s
from melon_proofs.notes.docket import Docket
from melon_proofs.notes.environment import Environment
from melon_proofs.notes.evidence.differences import Change, edit_between
from melon_proofs.notes.facts import Fact, Origin, Sort, is_recursive
from melon_proofs.notes.language import Mood
from melon_proofs.notes.obligations import Obligations
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import has_chance, is_constant
from melon_proofs.reading.readings import Side
from melon_proofs.reading.scope import Definition
from melon_proofs.reading.spaces import Noun

EXACT = ("=", "<", ">", r"\le", r"\ge")
_NO_NUMBERS = [noun.value for noun in (Noun.VECTOR, Noun.MATRIX, Noun.COMPLEX, Noun.NO_NUMBER)]
_OPTIMA = (s.Word("argmin"), s.Word("argmax"))


@dataclass(eq=False)
class Standing:
    link: Link
    environment: Environment
    docket: Docket

    @cached_property
    def obligations(self) -> Obligations:
        return Obligations(self.link, self.link.step, self.environment, self.docket.identities)

    @cached_property
    def is_open(self) -> bool:
        """Whether there is anything to judge."""
        act = self.link.role.act
        if not self.link.is_read or act in (Act.DECLARES, Act.DEFINES):
            return False
        return act is not Act.NAMES or self.obligations.is_determined or self.obligations.argument is not None

    @cached_property
    def is_claim_by_its_words(self) -> bool:
        """Whether the note says that this follows, so that it cannot be filed as given."""
        link, act = self.link, self.link.role.act
        if link.relation == r"\approx" and act is Act.NAMES and self.is_open:
            is_applied = link.definition is not None and link.definition.arguments is not None
            return (
                is_applied and not any(self.obligations.needed.letters) and not s.stems(*s.factors(link.sides[0])[1:])
            )
        if act is Act.CLAIMS or not self.is_open or link.relation not in EXACT:
            return act is Act.CLAIMS
        if self.is_parallel:
            return False
        if (self.is_implied and link.clause.sets_to_zero) or (link.mood.is_concluded and self.is_about_a_law):
            return True
        if act is Act.NAMES:
            is_update = link.definition is not None and is_recursive(link.definition)
            if is_update and not self.obligations.same_head(Sort.ROW):
                return False
            if self._names_anew:
                return False
            is_own_case = link.clause.is_conditional and not link.formula.region.display
            if is_own_case and not self.obligations.argument or self.miscopy and link.clause.is_conditional:
                return False
            if self._is_derivative_of_known and not link.mood.is_imposed:
                return True
            return link.mood.is_concluded or self._is_plugged_in or (bool(link.place) and not link.mood.is_imposed)
        is_reordered = Counter(s.factors(link.sides[0])) == Counter(s.factors(link.sides[1]))  # so AB = BA
        is_general = is_reordered or self._is_law_of_algebra
        return link.mood.is_concluded and (self.obligations.argument is not None or self.is_balanced or is_general)

    @property
    def _is_law_of_algebra(self) -> bool:
        """Whether words have just brought in its letters as matrices or the like, and both sides have them all."""
        nouns = (fact for fact in self.obligations.needed.facts if fact.collection in _NO_NUMBERS)
        fresh = (fact.subjects for fact in nouns if self.link.sentence.number - fact.span.sentence in (0, 1))
        return bool(self.link.letters[0]) and self.link.letters[0] == self.link.letters[1] <= set().union(*fresh)

    def is_fresh(self, fact: Fact) -> bool:
        """Whether it is a value or a condition that leads up to this very step, and is no other case beside it."""
        age, link = self.link.sentence.number - fact.span.sentence, self.link
        if fact.sort not in (Sort.CONDITION, Sort.VALUE, Sort.DEFINITION) or fact.provisos:
            return False
        if not fact.links:
            return fact.origin is Origin.COMMENT or age in (0, 1)
        mood, is_earlier = fact.links[0].mood, fact.span.formula < link.formula.number
        if age == 1:
            return mood is Mood.LAID_DOWN and link.mood.is_concluded
        return not age and mood.is_imposed and (is_earlier or fact.sort is Sort.CONDITION)

    @property
    def is_implied(self) -> bool:
        """Whether words say how it comes of an earlier formula."""
        implied = self.obligations.implied
        return bool(implied.values or (implied.equations and self.obligations.argument))

    @property
    def is_about_a_law(self) -> bool:
        """Whether it gives a moment or a probability in the parameters that the note has given its variables."""
        plans = self.obligations.plans if has_chance(self.link.sides[0]) else []
        is_number = not self.link.letters[1] and self.link.role.act is Act.EQUATES
        return any(
            (plan.parameters & plan.letters[1] and not plan.imbalance) or (is_number and plan.is_measured)
            for plan in plans
        )

    @property
    def _is_derivative_of_known(self) -> bool:
        """As f'(x) is, where the section has a formula for f."""
        own = self.link.definition
        if own is None or not own.name.primes or own.arguments is None:
            return False
        near = (x.content for x in self.obligations.needed.facts if x not in self.environment.distant)
        return any(isinstance(x, Definition) and x.name == replace(own.name, primes=0) for x in near)

    @property
    def _is_plugged_in(self) -> bool:
        """Whether a name gets a number, in a sentence that has just given all the letters of its formula theirs."""
        link, needed = self.link, self.obligations.needed
        values = [fact for fact in needed.facts if fact.sort is Sort.VALUE]
        is_here = all(
            fact.span.sentence == link.sentence.number and fact.first_side != link.sides[0] for fact in values
        )
        return (
            bool(values)
            and is_here
            and not any(needed.letters)
            and not link.mood.is_imposed
            and not link.clause.is_listed
        )

    @property
    def _names_anew(self) -> bool:
        """Whether a name is given to an optimum, or was last defined in another section."""
        definition, distant = self.link.definition, self.environment.distant
        if definition is None or s.base_of(s.factors(definition.body)[0]) in _OPTIMA:
            return definition is not None
        own = [
            f
            for f in self.obligations.needed.facts
            if isinstance(f.content, Definition) and f.content.name == definition.name
        ]
        return bool(own) and distant.issuperset(own) and not self.obligations.argument

    @cached_property
    def is_parallel(self) -> bool:
        """Whether it starts as an earlier formula does, but is another case of it, as wx + b = -1 is of wx + b = 1."""
        link, earlier = self.link, self.obligations.same_head(Sort.ROW)
        if link.role.act is Act.CLAIMS or not (earlier and earlier.row or link.definition):
            return False
        values = (earlier.row.right.syntax, link.sides[1]) if earlier and earlier.row else ()
        are_numbers = bool(values) and all(is_constant(value) or not s.stems(value) for value in values)
        is_other_item = earlier is not None and earlier.span.place.item != link.formula.region.place.item
        return (are_numbers and is_other_item) or (link.is_lone and (are_numbers or link.clause.is_contrasted))

    @cached_property
    def is_balanced(self) -> bool:
        """Whether definitions bring the letters of one side to the other."""
        needed = self.obligations.needed
        left, right = needed.letters
        is_near = not self.environment.distant.intersection(needed.facts)
        return (
            bool(needed.definitions)
            and is_near
            and (left == right or bool(left and right) and (left < right or right < left))
        )

    @cached_property
    def miscopy(self) -> Change | None:
        """The one edit that makes this value of a name the one that it was given before."""
        definition, step = self.link.definition, self.link.step
        earlier = (d for d in self.obligations.needed.definitions if definition and d.head == definition.head)
        changes = (edit_between(step.right, Side("", known.body)) for known in earlier)
        return next(filter(None, changes), None) if self.link.role.act is Act.NAMES else None

    @cached_property
    def said_before(self) -> Fact | None:
        """The fact that this relation only repeats."""
        link = self.link
        turned = s.Related(link.sides[::-1], link.statement.signs) if link.relation == "=" else None
        for fact in reversed(self.environment.facts):
            if isinstance(fact.content, Definition):
                if fact.content == link.definition and link.relation == "=":
                    return fact
            elif fact.sort is not Sort.GOAL and fact.content in (link.statement, turned):
                return fact
        return None
