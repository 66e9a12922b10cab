"""What a note has laid down so far, and for how long each thing is taken to hold."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant
from melon_proofs.notes import prose
from melon_proofs.notes.passages import Passage
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Declaration, Definition, Scope, head_of

Fact: TypeAlias = Definition | Declaration | s.Related

# How many formulas later a thing is forgotten. Examples and conditions also end with their section.
_DEFINITIONS = 150
_DECLARATIONS = 60
_BOUNDS = 30
_EQUATIONS = 15
_EXAMPLES = 8
_FRESH = 8  # a definition this recent, in the same section, is surely still meant


@dataclass(frozen=True)
class _Entry:
    fact: Fact
    passage: Passage
    pinned: bool


@dataclass
class Memory:
    entries: list[_Entry] = field(default_factory=list)
    others: Scope = Scope(dialect=NOTES)  # subsets, distributions and independence, until the section ends
    section: int = 0

    def copy(self) -> "Memory":
        return replace(self, entries=list(self.entries))

    def arrive_at(self, passage: Passage) -> None:
        self.entries = [entry for entry in self.entries if entry.pinned or _lasts(entry, passage)]
        if passage.section != self.section:
            self.others, self.section = Scope(dialect=NOTES), passage.section

    def define(self, definition: Definition, passage: Passage, pinned: bool = False) -> None:
        """Replace what was known of the name. An update such as k = k + 1 leaves it unknown."""
        self.forget(definition)
        if not self.scope().is_circular(definition):
            self.entries.append(_Entry(definition, passage, pinned))

    def forget(self, definition: Definition) -> None:
        def is_replaced(fact: Fact) -> bool:
            if not isinstance(fact, Definition) or fact.name.family != definition.name.family:
                return False
            is_general = fact.name == definition.name or any(map(definition.is_parameter, definition.name.slots))
            has_letters = definition.arguments is None or bool(s.stems(definition.arguments))
            return fact.head == definition.head or (
                is_general and has_letters and _arity(fact) in (0, _arity(definition))
            )

        self.entries = [entry for entry in self.entries if not is_replaced(entry.fact)]

    def lay_down(self, statement: s.Related, passage: Passage, pinned: bool = False) -> None:
        """Remember a declaration or a condition, in the place of any earlier one on the same letters."""
        try:
            stated = self.others.assuming(statement)
        except NoMeaning:
            return
        self.others = replace(stated, definitions=(), declarations=(), conditions=())
        for definition in stated.definitions:
            self.define(definition, passage, pinned)
        facts: list[Fact] = [*stated.declarations, *stated.conditions]
        for fact in facts:
            self.entries = [entry for entry in self.entries if not _is_superseded(entry, fact, passage)]
            self.entries.append(_Entry(fact, passage, pinned))

    def scope(self, only_pinned: bool = False) -> Scope:
        """All that is known, or only what comments have assumed."""
        facts = [entry.fact for entry in self.entries if entry.pinned or not only_pinned]
        return replace(
            self.others,
            definitions=tuple(fact for fact in facts if isinstance(fact, Definition)),
            declarations=tuple(fact for fact in facts if isinstance(fact, Declaration)),
            conditions=tuple(fact for fact in facts if isinstance(fact, s.Related)),
        )

    def is_fresh(self, fact: Fact, passage: Passage, within: int = _FRESH) -> bool:
        return any(
            entry.fact == fact
            and (
                entry.pinned
                or (entry.passage.section == passage.section and passage.number - entry.passage.number <= within)
            )
            for entry in self.entries
        )

    def last_equation(self, passage: Passage) -> s.Related | None:
        """The equation that was laid down just before, which this passage may be rearranging."""
        recent = [entry.fact for entry in self.entries if passage.number - entry.passage.number <= 3]
        return next((fact for fact in recent[::-1] if isinstance(fact, s.Related) and not is_bound(fact)), None)


def is_bound(condition: s.Related) -> bool:
    """Whether a condition only says where some letters lie, as x > 0 and j \\le m do."""
    small = all(len(list(s.descend(side))) <= 5 for side in condition.items)
    is_on_name = any(map(head_of, condition.items)) and any(constant(side) is not None for side in condition.items)
    return condition.signs[1] != "=" and (small or is_on_name)


def _arity(definition: Definition) -> int:
    return 0 if definition.arguments is None else len(s.listed(definition.arguments))


def _lasts(entry: _Entry, passage: Passage) -> bool:
    age, fact = passage.number - entry.passage.number, entry.fact
    if isinstance(fact, Declaration):
        return age <= _DECLARATIONS and passage.section - entry.passage.section <= 2
    if isinstance(fact, Definition) and constant(fact.body) is None and s.stems(fact.body):
        return age <= _DEFINITIONS
    span = _EXAMPLES if isinstance(fact, Definition) else _BOUNDS if is_bound(fact) else _EQUATIONS
    return age <= span and passage.section == entry.passage.section


def _is_superseded(entry: _Entry, fact: Fact, passage: Passage) -> bool:
    age = passage.number - entry.passage.number
    is_same_breath = age == 0 or (age == 1 and prose.is_connective(passage.region.before))
    if isinstance(fact, Declaration):
        return isinstance(entry.fact, Declaration) and entry.fact.name == fact.name
    if not isinstance(fact, s.Related) or not isinstance(entry.fact, s.Related):
        return False
    are_equations = fact.signs[1] == entry.fact.signs[1] == "="
    return s.stems(fact) == s.stems(entry.fact) and (are_equations or not is_same_breath)
