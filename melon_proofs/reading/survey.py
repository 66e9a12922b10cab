"""How each letter is used across a problem: the evidence on which ambiguous notation is read."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import (
    INDEX_LETTERS,
    TRANSPOSE_MARKS,
    Name,
    applications,
    constant,
    is_transposed,
    name_of,
    slice_of,
)
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.chance import facts
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Scope, bound_by, is_binder, names_in
from melon_proofs.reading.spaces import Noun
from melon_proofs.reasons.reading import Reading

SET_SIGNS = (r"\cup", r"\cap", r"\setminus")
_MOVERS = (s.Sign(r"\nabla"), s.Sign(r"\partial"), s.Word("lim"))
_MATRIX_WORDS = ("tr", "trace", "det", "rank")
_CHANCE = tuple(s.Letter(text, font) for text in "PEVD" for font in ("", "bb"))


@dataclass
class Survey:
    sides: tuple[Syntax, ...]
    formulas: tuple[Syntax, ...]  # the sides, and the definitions and conditions that bear on them
    conditions: tuple[s.Related, ...]
    size: int  # of the sides and the conditions, in nodes
    names: set[Name] = field(default_factory=set)
    bare: set[Name] = field(default_factory=set)  # used at least once with no bracket after it
    calls: dict[Name, list[s.Group]] = field(default_factory=lambda: defaultdict(list))
    counters: set[str] = field(default_factory=set)  # letters that an operator binds or counts up to
    families: set[str] = field(default_factory=set)  # templates that occur with a counter or index letter in a slot
    transposed: set[str] = field(default_factory=set)
    numbered_above: set[str] = field(default_factory=set)  # stems with a superscript 0 or 1, which is no power
    varied: set[str] = field(default_factory=set)  # letters that a derivative or a limit moves
    sets: set[Name] = field(default_factory=set)
    has_matrices: bool = False
    plain_arrays: set[Name] = field(default_factory=set)  # called vectors or matrices, or used like matrices

    @property
    def shows_matrices(self) -> bool:
        """Whether there is a declared shape, a transpose, an inverse, an identity, a trace or the like."""
        uppers = (node.upper for node in s.descend(*self.sides) if isinstance(node, s.Script) and node.upper)
        has_word = any(name.stem.text.lower() in _MATRIX_WORDS for name in self.names)
        return self.has_matrices or has_word or Name(s.Letter("I")) in self.bare or -1 in set(map(constant, uppers))


def survey(sides: tuple[Syntax, ...], scope: Scope) -> Survey:
    formulas, conditions = bearing_on(sides, scope)
    size = sum(1 for _ in s.descend(*sides, *conditions))
    if size > limits.WRITTEN_NODES:
        raise NoMeaning(Reading.STEP_TOO_LARGE(limit=limits.WRITTEN_NODES))
    found = Survey(sides, formulas, conditions, size, set(names_in(*formulas)))
    roots = s.stems(*formulas)
    for head, group in applications(*formulas):
        if name := name_of(head) or name_of(s.Script(head.base, head.lower, None, head.primes)):
            found.calls[name].append(group)
    uses: dict[Name, int] = defaultdict(int)
    for name in names_in(*formulas):
        uses[name] += 1
    found.bare = {name for name, count in uses.items() if count > len(found.calls.get(name, ()))}
    for node in s.descend(*formulas):
        _note(found, node)
    for name in [name for name in found.names if slice_of(name.lower) and (name.is_capital or name.is_bold)]:
        if s.Sign(":") in name.slots or replace(name, lower=None) in found.bare:
            found.names.add(replace(name, lower=None))
            found.bare.add(replace(name, lower=None))
    for declaration in scope.declarations:
        if declaration.name.root in roots:
            found.has_matrices |= bool(declaration.shape)
            is_count = declaration.domain.whole and not declaration.domain.values
            if is_count or declaration.within:
                found.counters.add(declaration.name.spelled)
            if declaration.within:
                _note_sets(found, s.scripted(declaration.within).upper or declaration.within)
    for pair in scope.subsets:
        if s.stems(*pair) & (roots | {name.root for name in found.sets}):
            for side in pair:
                _note_sets(found, side)
    found.counters |= _ranged_subscripts(found) | _passed_subscripts(found, scope)
    indices = found.counters | INDEX_LETTERS | _numbered_parameters(found, scope)
    found.families = {name.family for name in found.names if s.stems(*name.slots) & indices}
    found.has_matrices |= bool(found.transposed) or any(name.is_bold for name in found.names)
    called = {name for name in found.bare if scope.noun_of(name) in (Noun.VECTOR, Noun.MATRIX)}
    found.has_matrices |= bool(called)
    may_be_matrices = scope.is_among_matrices or not scope.dialect.gathered_facts
    if _is_matrix_algebra(found) and (found.shows_matrices or may_be_matrices):
        found.plain_arrays = {name for name in found.bare if _may_be_matrix(name, found)}
    found.plain_arrays |= called
    return found


def _may_be_matrix(name: Name, found: Survey) -> bool:
    partner = habits.CAPITAL_PARTNERS.get(name.stem.text)
    is_number = name.spelled in found.counters or (partner is not None and Name(s.Letter(partner)) not in found.bare)
    is_entry = len(name.slots) > 1 or name.family in found.families
    return name.is_capital and not name.font and not is_number and not is_entry


def _is_matrix_algebra(found: Survey) -> bool:
    r"""Whether the sides only add, multiply and invert, and multiply capitals as AB and P^{-1} A P do."""
    nodes = list(s.descend(*found.sides))
    if not all(map(_may_act_on_matrices, nodes)) or any(name.is_bold for name in found.names):
        return False
    capitals = {name for name in found.bare if _may_be_matrix(name, found)}
    runs = (node for node in nodes if isinstance(node, s.Run))
    products = ([capitals.intersection(names_in(item)) for item in run.items] for run in runs)
    has_product = any(sum(map(bool, parts)) > 1 and len(set().union(*parts)) > 1 for parts in products)
    return (
        _subtracts_from_identity(nodes, capitals)
        or has_product
        and (found.shows_matrices or any(name.root in habits.MATRICES_IN_PRODUCTS for name in capitals))
    )


def _subtracts_from_identity(nodes: list[Syntax], capitals: set[Name]) -> bool:
    """Whether a bracket adds I and a usual matrix, as (I - A) does."""
    sums = (node.body for node in nodes if isinstance(node, s.Group) and isinstance(node.body, s.Terms))
    inside = (capitals.intersection(names_in(terms)) for terms in sums)
    return any(Name(s.Letter("I")) in own and {x.root for x in own} & habits.BESIDE_IDENTITY for own in inside)


def _may_act_on_matrices(node: Syntax) -> bool:
    match node:
        case s.Word(text):
            return text.lower() in _MATRIX_WORDS
        case s.Run(items, signs):
            is_call = any(s.base_of(a) in _CHANCE and isinstance(b, s.Group) for a, b in pairwise(items))
            return not is_call and "/" not in signs
        case s.Command(name, arguments):
            return name == r"\frac" and not any(letter.isupper() for letter in s.stems(arguments[1]))
        case s.Terms(_, signs):
            return not set(signs) & set(SET_SIGNS)
        case s.Related((_, s.Digits()), ("", "=")):  # where a sum starts
            return True
    return not isinstance(node, s.Related | s.Listing) and (
        not isinstance(node, s.Grid) or node.environment.endswith("matrix")
    )


def _ranged_subscripts(found: Survey) -> set[str]:
    r"""The b of Q_b, given 1 \le b."""
    from_one = [c.items[1] for c in found.conditions if c.items[0] == s.Digits("1") and c.signs[1] == r"\le"]
    slots = {slot for name in found.names for slot in name.slots}
    return {s.spell(letter) for letter in from_one if letter in slots}


def _passed_subscripts(found: Survey, scope: Scope) -> set[str]:
    """The b of y_b, where y_i is defined."""
    definitions = scope.reach(*found.sides)
    used = found.names - {definition.name for definition in definitions}
    passed: set[str] = set()
    for definition in definitions:
        slots = definition.name.slots
        for name in (name for name in used if name.stem == definition.name.stem):
            given = [part for slot in name.slots for part in s.factors(slot)]
            for slot, letter in zip(slots, given, strict=True) if len(given) == len(slots) else ():
                if isinstance(letter, s.Letter) and not letter.font and definition.is_parameter(slot):
                    passed.add(s.spell(letter))
    return passed


def _numbered_parameters(found: Survey, scope: Scope) -> set[str]:
    """The c of b_c = 2 m_c, where b_1 is used. That makes m_1 a member of m_c."""
    numbered = {name.family for name in found.names if name.is_numbered}
    used = (definition for definition in scope.reach(*found.sides) if definition.name.family in numbered)
    return {s.spell(slot) for definition in used for slot in definition.name.slots if definition.is_parameter(slot)}


def bearing_on(sides: tuple[Syntax, ...], scope: Scope) -> tuple[tuple[Syntax, ...], tuple[s.Related, ...]]:
    conditions: list[s.Related] = []
    while True:
        formulas = (*sides, *conditions, *(definition.body for definition in scope.reach(*sides, *conditions)))
        formulas += tuple(facts.bearing_on(formulas, scope))
        roots = s.stems(*formulas)
        sizes = [part for d in scope.declarations if d.name.root in roots for part in (*d.shape, d.within) if part]
        letters = set().union(*map(_entry_letters, (*formulas, *sizes)))
        more = [
            condition
            for condition in scope.conditions
            if condition not in conditions and _subjects(condition, scope) & letters
        ]
        if not more:
            return formulas, tuple(conditions)
        conditions += more


def _subjects(condition: s.Related, scope: Scope) -> set[str]:
    """What a condition is about: its names, but not the indices on them."""
    roots: list[Syntax] = [
        condition,
        *(() if scope.dialect.gathered_facts else (d.body for d in scope.reach(condition))),
    ]
    subjects: set[str] = set()
    while roots:
        node = roots.pop()
        if isinstance(node, s.Letter | s.Word):
            subjects |= _entry_letters(node)
        elif isinstance(node, s.Script):
            is_label = is_binder(node) or is_transposed(node) or isinstance(node.upper, s.Group)
            roots += [node.base] if is_label or node.upper is None else [node.base, node.upper]
        else:
            roots += s.parts(node)
    return subjects


@s.remembered
def _entry_letters(node: Syntax) -> frozenset[str]:
    """The stems, with one spelling for a bold or capital letter and the plain letter of its entries."""
    if isinstance(node, s.Letter | s.Word):
        plain = replace(node, font="") if isinstance(node, s.Letter) and Name(node).is_bold else node
        return s.shared(frozenset([s.spell(replace(plain, text=node.text.lower()))]))
    return s.shared(frozenset().union(*map(_entry_letters, s.parts(node))))


def _note(found: Survey, node: Syntax) -> None:
    if s.DOTS in s.parts(node):  # the d of w_1, ..., w_d
        found.counters |= s.stems(*(slot for name in names_in(node) for slot in name.slots)) - habits.LABELS
    if isinstance(node, s.Command) and s.factors(node.arguments[-1])[0] in (s.Letter("d"), s.Sign(r"\partial")):
        found.varied |= s.stems(node.arguments[-1])
    if isinstance(node, s.Script) and node.lower and node.base in _MOVERS:
        found.varied |= s.stems(node.lower)
    match node:
        case s.Script(_, lower, upper) if is_binder(node):
            found.counters |= {s.spell(name) for name in bound_by(node)}
            found.counters |= s.stems(upper) if upper and node.base != s.Sign(r"\int") else set()
            if isinstance(lower, s.Related) and lower.signs[1] in (r"\ne", "<"):
                found.counters |= s.stems(lower)
        case s.Script(s.Letter() as base, upper=upper) if upper:
            if s.factors(upper)[-1] in TRANSPOSE_MARKS or is_transposed(node):
                found.transposed.add(s.spell(base))
            elif upper in (s.Digits("0"), s.Digits("1")) and base.text != "e":
                found.numbered_above.add(s.spell(base))
        case s.Script() if is_transposed(node):
            found.has_matrices = True
        case s.Related(items, signs) if signs[1] in (r"\in", r"\notin"):
            _note_sets(found, items[1])
        case s.Terms(_, signs) if set(signs) & set(SET_SIGNS):
            _note_sets(found, node)


def _note_sets(found: Survey, node: Syntax) -> None:
    if name := name_of(node, any_upper=True):
        if name.font != "bb":
            found.sets.add(name)
    elif isinstance(node, s.Terms):
        for item in node.items:
            _note_sets(found, item)
    elif isinstance(node, s.Group) and node.opener == "(":
        _note_sets(found, node.body)
    elif isinstance(node, s.Run) and len(node.items) == 2 and (name := name_of(node.items[0])):
        found.sets.add(name)
