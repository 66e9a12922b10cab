"""What is known when a step is read: definitions, declarations and conditions, all still as syntax."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from melon_proofs.formula.problem import Conventions, Domain, intersection
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import (
    INDEX_LETTERS,
    TRANSPOSE_MARKS,
    Name,
    applications,
    constant,
    is_transposed,
    keyword_of,
    name_of,
    script_items,
)
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.chance.measured import gives_value
from melon_proofs.reading.dialect import STATEMENT, Dialect
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.spaces import FUNCTIONS, NOUNS, Noun, space_of
from melon_proofs.reasons.reading import Reading

FIXED_OPERATORS = v.OPERATOR_WORDS | {"Var", "var", "Cov", "cov", "sigmoid", "Sigmoid", "erf"}
_CONDITIONS = v.COMPARISONS - {r"\approx", r"\propto"} | {r"\notin"}
_BRACKETED_OPERATORS = frozenset("EPVDHI")  # as in E[x] and H[p]
_LIST_INDEX = s.Letter(r"\iota")  # stands for the dots of x_1, ..., x_n > 0


@dataclass(frozen=True)
class Definition:
    name: Name
    arguments: Syntax | None  # what stands in the brackets of f(x, y)
    body: Syntax

    @cached_property
    def head(self) -> Syntax:
        if self.arguments is None:
            return self.name.syntax
        return s.run_of([self.name.syntax, s.Group("(", ")", self.arguments)])

    @property
    def spelled(self) -> str:
        return f"{s.spell(self.head)} = {s.spell(self.body)}"

    @property
    def keyword(self) -> str:
        return keyword_of(self.name.with_slots(["#" if self.is_parameter(x) else s.spell(x) for x in self.name.slots]))

    def is_parameter(self, slot: Syntax) -> bool:
        """Whether a script is a placeholder, like the j of g_j, and not part of the name, like the w of S_w."""
        if not isinstance(slot, s.Letter) or slot.font or slot.text not in _placeholders(self.body):
            return False
        kin = (name.lower for name in names_in(self.body) if name.stem == self.name.stem and name.lower != slot)
        return not (slot.text.isupper() and any(getattr(other, "text", "").isupper() for other in kin))  # P_A, P_B


@dataclass(frozen=True)
class Declaration:
    name: Name
    domain: Domain = Domain()
    shape: tuple[Syntax, ...] = ()  # no sizes for a number, one for a vector, two for a matrix
    within: Syntax | None = None  # the set or range that it runs over
    is_function: bool = False


@dataclass(frozen=True)
class Scope:
    definitions: tuple[Definition, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    called: tuple[tuple[Name, Noun], ...] = ()
    dependences: tuple[tuple[Name, Syntax], ...] = ()  # each "y is a function of x"
    is_among_matrices: bool = False  # words nearby speak of matrices
    conditions: tuple[s.Related, ...] = ()
    subsets: tuple[tuple[Syntax, Syntax], ...] = ()
    laws: tuple[s.Related, ...] = ()  # each X \sim ..., as written
    independences: tuple[s.Related, ...] = ()  # each X \perp Y ..., as written
    tending: tuple[tuple[Syntax, Syntax], ...] = ()  # each x \to 0
    provisos: tuple[tuple[Syntax, s.Related], ...] = ()  # in notes: a fact's first side, and where the fact holds
    unused: tuple[Syntax, ...] = ()  # facts that no reading can use, so that nothing they bear on is refuted
    dialect: Dialect = STATEMENT
    trust_functions: bool = False  # whether an undefined function stands for any function
    conventions: Conventions = ()  # those that the rest of the chain has settled

    def defining(self, definition: Definition) -> "Scope":
        return replace(self, definitions=(*self.definitions, definition))

    def declaring(self, declaration: Declaration) -> "Scope":
        """In notes a new declaration replaces the old one. Elsewhere both hold."""
        earlier = [d for d in self.declarations if d.name == declaration.name]
        if earlier and not self.dialect.gathered_facts:
            declaration = replace(
                declaration,
                domain=intersection(earlier[-1].domain, declaration.domain),
                shape=declaration.shape or earlier[-1].shape,
                within=declaration.within or earlier[-1].within,
            )
        return replace(self, declarations=(*self.declarations, declaration))

    def requiring(self, left: Syntax, relation: str, right: Syntax) -> "Scope":
        return replace(self, conditions=(*self.conditions, s.Related((left, right), ("", relation))))

    def without_definitions(self, names: Collection[str]) -> "Scope":
        """The scope in which these names, given as LaTeX or as keywords, are unknowns again."""
        kept = [d for d in self.definitions if d.name.spelled not in names and d.keyword not in names]
        return replace(self, definitions=tuple(kept))

    def declaration_of(self, name: Name, template: str = "") -> Declaration | None:
        """The latest declaration of this very name, else of its family: x_j and x_1 share that of x_i."""
        own = [d for d in reversed(self.declarations) if d.name.family == name.family]
        if not own:
            return None
        own.sort(key=lambda d: d.name.is_numbered)
        is_member = "#" in template or all(isinstance(slot, s.Digits) for slot in name.slots)
        return next((d for d in own if d.name == name), own[0] if is_member else None)

    def noun_of(self, name: Name) -> Noun | None:
        """The last that words gave it, or its family."""
        own = (noun for other, noun in reversed(self.called) if name.stem == other.stem and name.family == other.family)
        return next(own, None)

    def reach(self, *roots: Syntax) -> list[Definition]:
        """The definitions that these may use, directly or through each other."""
        found: list[Definition] = []
        seen: set[str] = set()
        new = s.stems(*roots) if self.definitions else None
        while new:
            seen |= new
            reached = [definition for definition in self.definitions if definition.name.root in new]
            found += reached
            new = s.stems(*(definition.body for definition in reached)) - seen
        return found

    def is_circular(self, definition: Definition) -> bool:
        bodies = [definition.body, *(other.body for other in self.reach(definition.body))]
        return any(_same_thing(definition.name, used) for used in names_in(*bodies))

    def assuming(self, statement: s.Related) -> "Scope":
        """Take each link as a definition where it can be one, else as a declaration or a condition."""
        if set(statement.signs[1:]) == {r"\perp"}:
            return replace(self, independences=(*self.independences, statement))
        if statement.signs[1:] == ("=", r"\sim") and r"\mid" in s.separators(statement.items[0]):  # Y | X = x \sim ...
            return replace(self, laws=(*self.laws, statement))
        scope = self
        for left, relation, right in zip(statement.items, statement.signs[1:], statement.items[1:], strict=False):
            scope = scope._assuming_link(left, relation, right)
        return scope

    def _assuming_link(self, left: Syntax, relation: str, right: Syntax) -> "Scope":
        if relation == r"\to" and s.separators(left) == ("", ":"):
            name, space = name_of(s.listed(left)[0]), space_of(right)
            if name and space:
                within = right if space.holds_functions else None
                return self.declaring(Declaration(name, space.domain, space.shape, within, is_function=True))
        if relation == r"\to" and name_of(left) and space_of(right) is None:
            return replace(self, tending=(*self.tending, (left, right)))
        if relation == r"\sim":
            return replace(self, laws=(*self.laws, s.Related((left, right), ("", relation))))
        if s.is_comma_list(left):
            return self._assuming_of_each(s.listed(left), relation, right)
        if relation == "=" and isinstance(right, s.Listing):
            return self._member(left, s.Group(r"\{", r"\}", right))
        if relation == r"\in":
            return self._member(left, right)
        if relation in (r"\subseteq", r"\supseteq"):
            return replace(self, subsets=(*self.subsets, (left, right) if relation == r"\subseteq" else (right, left)))
        if relation in ("=", ":=", r"\equiv"):
            return self._equated(left, right)
        if relation not in _CONDITIONS:
            raise NoMeaning(Reading.STATES_NO_CONDITION(relation=relation))
        scope = self
        for item in s.listed(right) if s.is_comma_list(right) else (right,):
            if item is not right and isinstance(item, s.Run) and isinstance(item.items[-1], s.Word):  # x_i > 0, i even
                raise NoMeaning(Reading.NOT_A_CONDITION(text=s.spell(item)))
            scope = scope.requiring(left, relation, item)
        return scope

    def _assuming_of_each(self, items: tuple[Syntax, ...], relation: str, right: Syntax) -> "Scope":
        scope = self
        for item in items:
            scope = scope if item == s.DOTS else scope._assuming_link(item, relation, right)
        # A declaration of x_n covers its family, but a condition on x_n says nothing of the members under the dots.
        if (
            s.DOTS not in items
            or self.dialect.gathered_facts
            or (items[-1] != s.DOTS and scope.declarations != self.declarations)
        ):
            return scope
        members = _under_dots(items)
        earlier = self.declaration_of(Name(_LIST_INDEX))
        if members is None or relation == "=" or (earlier and earlier.within != members[1]):
            whole = s.Listing(items, ("", *[","] * (len(items) - 1)))
            return replace(scope, unused=(*scope.unused, s.Related((whole, right), ("", relation))))
        return scope._member(_LIST_INDEX, members[1])._assuming_link(members[0], relation, right)

    def _equated(self, left: Syntax, right: Syntax) -> "Scope":
        if isinstance(right, s.Terms) and right.signs == (r"\pm",):
            return self._member(left, s.Group(r"\{", r"\}", right))
        definition = None if gives_value(left, right) else definition_of(left, right, self.dialect.loose_letters)
        if definition is None or self.is_circular(definition) or any(d.head == left for d in self.definitions):
            return self.requiring(left, "=", right)
        return self.defining(definition)

    def _member(self, element: Syntax, collection: Syntax) -> "Scope":
        if isinstance(collection, s.Group) and collection.opener in "([" and len(s.listed(collection.body)) == 2:
            return self._in_interval(element, collection)
        head = head_of(element, self.dialect.loose_letters)
        if head is None:
            return self.requiring(element, r"\in", collection)
        name, arguments = head
        if NOUNS.get(collection) is Noun.LIKELY_MATRIX:
            return replace(self, is_among_matrices=True)
        if self.dialect.gathered_facts and (noun := NOUNS.get(collection)):
            return replace(self, called=(*self.called, (name, noun)))
        if isinstance(collection, s.Script) and collection.base == FUNCTIONS and collection.lower:
            return replace(self, dependences=(*self.dependences, (name, collection.lower)))
        space = space_of(collection)
        if space is None:
            return self.declaring(Declaration(name, within=collection, is_function=arguments is not None))
        within = collection if space.holds_functions else None
        return self.declaring(Declaration(name, space.domain, space.shape, within, arguments is not None))

    def _in_interval(self, element: Syntax, interval: s.Group) -> "Scope":
        relations = (">" if interval.opener == "(" else r"\ge", "<" if interval.closer == ")" else r"\le")
        scope = self
        for relation, end in zip(relations, s.listed(interval.body), strict=True):
            if s.Sign(r"\infty") not in s.descend(end):
                scope = scope.requiring(element, relation, end)
        return scope


def head_of(node: Syntax, any_upper: bool = False) -> tuple[Name, Syntax | None] | None:
    """The name and arguments of `x_i` or `f(x, y)`: of whatever a definition could define."""
    match s.factors(node):
        case (single,) if name := name_of(single, any_upper):
            return name, None
        case (first, s.Group("(", ")", body)) if (name := name_of(first, any_upper)) and isinstance(node, s.Run):
            is_product = node.signs[1] or (isinstance(body, s.Terms) and len(body.items) > 1)
            return None if is_product else (name, body)
        case (first, s.Group() as group) if is_place(group) and (name := name_of(first, any_upper)):
            is_signal = isinstance(name.stem, s.Letter) and name.stem.text not in _BRACKETED_OPERATORS
            return (name, group.body) if is_signal and isinstance(node, s.Run) and not node.signs[1] else None
        case (s.Script(s.Letter(text) as stem, lower, upper, 0), s.Group("(", ")", s.Letter() as body)) if upper:
            if constant(upper) == -1 and text in habits.FUNCTIONS:
                return Name(stem, lower, upper), body
    return None


def is_place(group: s.Group) -> bool:
    """The [k], [0] or [i, j] of an entry."""
    items = s.listed(group.body)
    are_small = all(isinstance(x, s.Digits) or ((name := name_of(x)) and not name.is_capital) for x in items)
    return (group.opener, group.closer) == ("[", "]") and are_small and set(s.separators(group.body)) <= {"", ","}


def definition_of(left: Syntax, right: Syntax, any_upper: bool = False) -> Definition | None:
    head = head_of(left, any_upper)
    if head is None or is_fixed(*head):
        return None
    return Definition(*head, right)


def is_fixed(name: Name, arguments: Syntax | None) -> bool:
    """Whether this is an operator with one meaning, which no note can define anew."""
    if arguments is None:
        return False
    is_expectation = name.root in ("E", r"\mathbb{E}") and (name.font == "bb" or bool(s.stems(arguments) & set("XYZ")))
    is_expectation = is_expectation and not isinstance(arguments, s.Listing)
    is_standard = isinstance(name.stem, s.Word) and name.stem.text in FIXED_OPERATORS
    return is_standard or is_expectation or name.root == r"\Gamma"


def names_in(*roots: Syntax) -> Iterator[Name]:
    """Every name that is used, with its subscripts and labels but without its powers."""
    return chain.from_iterable(map(_names, roots))


@s.remembered
def _names(node: Syntax) -> tuple[Name, ...]:
    script = s.scripted(node)
    if not isinstance(script.base, s.Letter | s.Word):
        is_transpose = is_transposed(script) and not is_binder(node)
        return tuple(names_in(*(part for part in s.parts(node) if not (is_transpose and part is script.upper))))
    name = name_of(node) or Name(script.base, script.lower, None, script.primes)
    scripts = (script.lower, None if is_transposed(script) else script.upper)
    return name, *names_in(*(part for part in scripts if part and part not in TRANSPOSE_MARKS))


def bound_by(script: s.Script) -> list[Syntax]:
    """The names that an operator's subscript introduces: i for i=1, and i and j for 1 \\le i < j \\le n."""
    found: list[Syntax] = []
    for item in s.listed(script.lower) if script.lower else ():
        if isinstance(item, s.Related):
            inner = item.items[1:-1] if len(item.items) > 2 and item.signs[1] != "=" else item.items[:1]
            found += [part for side in inner for part in (s.listed(side.body) if isinstance(side, s.Group) else [side])]
        else:
            found += script_items(item)
    return found


def is_binder(node: Syntax) -> bool:
    base = s.base_of(node)
    return isinstance(base, s.Sign | s.Word) and base.text in v.BINDERS


@s.remembered
def free_letters(node: Syntax) -> frozenset[str]:
    """The stems that no operator inside the node binds."""
    if isinstance(node, s.Letter | s.Word):
        return s.shared(frozenset({s.spell(node)}))
    if not isinstance(node, s.Run):
        return s.shared(frozenset().union(*map(free_letters, s.parts(node))))
    free: frozenset[str] = frozenset()
    for item in reversed(node.items):
        free |= free_letters(item)
        if is_binder(item) and isinstance(item, s.Script) and s.base_of(item) != s.Sign(r"\int"):
            free -= {s.spell(name) for name in bound_by(item)}
    return s.shared(free)


def _same_thing(defined: Name, used: Name) -> bool:
    has_number = any(isinstance(slot, s.Digits) for slot in defined.slots)
    shares_index = bool(s.stems(*defined.slots) & (s.stems(*used.slots) | INDEX_LETTERS))
    is_sibling = defined.family == used.family and shares_index and not has_number
    in_upper = defined.upper is not None and replace(defined, upper=None) == used
    return defined == used or is_sibling or in_upper


def _under_dots(items: tuple[Syntax, ...]) -> tuple[Syntax, Syntax] | None:
    r"""The general member of x_1, ..., x_n, and the set \{1, ..., n\} of its index."""
    scripts = [s.scripted(item) for item in items if item != s.DOTS]
    indices = [item if item == s.DOTS else s.scripted(item).lower for item in items]
    members = {replace(script, lower=_LIST_INDEX) for script in scripts}
    if len(members) != 1 or None in indices:
        return None
    listing = s.Listing(tuple(filter(None, indices)), ("", *[","] * (len(items) - 1)))
    return members.pop(), s.Group(r"\{", r"\}", listing)


@s.remembered
def _placeholders(body: Syntax) -> frozenset[str]:
    in_scripts = s.stems(*(slot for name in names_in(body) for slot in name.slots))
    events = (node for node in s.descend(*(group for _, group in applications(body))) if isinstance(node, s.Related))
    outcomes = s.stems(*(event.items[1] for event in events if event.signs[1:] == ("=",)))  # the s of p(Z = s)
    return free_letters(body) & (in_scripts | outcomes | INDEX_LETTERS)
