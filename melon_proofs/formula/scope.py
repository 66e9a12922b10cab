"""What is known when a step is read: definitions, declarations and conditions, all still as syntax."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from melon_proofs.formula import syntax as s
from melon_proofs.formula import vocabulary as v
from melon_proofs.formula.errors import NoMeaning
from melon_proofs.formula.names import INDEX_LETTERS, TRANSPOSE_MARKS, Name, constant, keyword_of, name_of, script_items
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.syntax import Syntax

FIXED_OPERATORS = v.OPERATOR_WORDS | {"Var", "var", "Cov", "cov", "sigmoid", "Sigmoid", "erf"}


@dataclass(frozen=True)
class Definition:
    name: Name
    arguments: Syntax | None  # what stands in the brackets of f(x, y)
    body: Syntax

    @property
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
        return isinstance(slot, s.Letter) and not slot.font and slot.text in _placeholders(self.body)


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
    conditions: tuple[s.Related, ...] = ()
    subsets: tuple[tuple[Syntax, Syntax], ...] = ()
    distributed: frozenset[str] = frozenset()  # letters with a named distribution
    independent: tuple[tuple[str, ...], ...] = ()
    informal: bool = False  # in notes, a bare statement may lean on what only the prose says
    trust_functions: bool = False  # whether an undefined function stands for any function

    def defining(self, definition: Definition) -> "Scope":
        return replace(self, definitions=(*self.definitions, definition))

    def declaring(self, declaration: Declaration) -> "Scope":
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
        is_member = "#" in template or all(isinstance(slot, s.Digits) for slot in name.slots)
        return next((d for d in own if d.name == name), own[0] if own and is_member else None)

    def reach(self, *roots: Syntax) -> list[Definition]:
        """The definitions that these may use, directly or through each other."""
        found: list[Definition] = []
        seen: set[str] = set()
        new = s.stems(*roots)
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
            groups = tuple(name.root for name in map(name_of, statement.items) if name)
            if len(groups) != len(statement.items):
                raise NoMeaning("only single random variables can be declared independent")
            return replace(self, independent=(*self.independent, groups))
        scope = self
        for left, relation, right in zip(statement.items, statement.signs[1:], statement.items[1:], strict=False):
            scope = scope._assuming_link(left, relation, right)
        return scope

    def _assuming_link(self, left: Syntax, relation: str, right: Syntax) -> "Scope":
        scope = self
        if relation == r"\to" and isinstance(left, s.Listing) and left.signs[1:] == (":",):
            name, target = name_of(left.items[0]), _declaration(Name(s.Letter("f")), right)
            if name and target:
                return self.declaring(replace(target, name=name, is_function=True))
        if isinstance(left, s.Listing) and set(left.signs) == {"", ","}:
            for item in left.items:
                scope = scope if item == s.DOTS else scope._assuming_link(item, relation, right)
            return scope
        if relation == "=" and isinstance(right, s.Listing):
            return self._member(left, s.Group(r"\{", r"\}", right))
        if relation == r"\in":
            return self._member(left, right)
        if relation in (r"\subseteq", r"\supseteq"):
            return replace(self, subsets=(*self.subsets, (left, right) if relation == r"\subseteq" else (right, left)))
        if relation == r"\sim" and (name := name_of(left)):
            return replace(self, distributed=self.distributed | {name.root})
        if relation in ("=", ":=", r"\equiv"):
            return self._equated(left, right)
        if relation not in v.COMPARISONS - {r"\approx", r"\propto"} | {r"\notin"}:
            raise NoMeaning(f"{relation} states no condition")
        if isinstance(right, s.Listing) and set(right.signs) == {"", ","}:
            for item in right.items:
                scope = scope.requiring(left, relation, item)
            return scope
        return self.requiring(left, relation, right)

    def _equated(self, left: Syntax, right: Syntax) -> "Scope":
        if isinstance(right, s.Terms) and right.signs == (r"\pm",):
            return self._member(left, s.Group(r"\{", r"\}", right))
        definition = definition_of(left, right, self.informal)
        if definition is None or self.is_circular(definition) or any(d.head == left for d in self.definitions):
            return self.requiring(left, "=", right)
        return self.defining(definition)

    def _member(self, element: Syntax, collection: Syntax) -> "Scope":
        head = head_of(element, self.informal)
        if isinstance(collection, s.Group) and collection.opener in "([" and len(s.listed(collection.body)) == 2:
            low, high = s.listed(collection.body)
            scope = (
                self if _is_infinite(low) else self.requiring(element, ">" if collection.opener == "(" else r"\ge", low)
            )
            return (
                scope
                if _is_infinite(high)
                else scope.requiring(element, "<" if collection.closer == ")" else r"\le", high)
            )
        if head is None:
            return self.requiring(element, r"\in", collection)
        declaration = _declaration(head[0], collection) or Declaration(head[0], Domain(), within=collection)
        return self.declaring(replace(declaration, is_function=head[1] is not None))


def head_of(node: Syntax, any_upper: bool = False) -> tuple[Name, Syntax | None] | None:
    """The name and arguments of `x_i` or `f(x, y)`: of whatever a definition could define."""
    match s.factors(node):
        case (single,) if name := name_of(single, any_upper):
            return name, None
        case (first, s.Group("(", ")", body)) if (name := name_of(first, any_upper)) and isinstance(node, s.Run):
            is_product = node.signs[1] or isinstance(body, s.Terms) and len(body.items) > 1
            return None if is_product else (name, body)
    return None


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
    for root in roots:
        yield from _names(root)


@s.remembered
def _names(node: Syntax) -> tuple[Name, ...]:
    script = s.scripted(node)
    if not isinstance(script.base, s.Letter | s.Word):
        return tuple(
            names_in(
                *(
                    part
                    for part in s.parts(node)
                    if part is not script.upper or part not in TRANSPOSE_MARKS or is_binder(node)
                )
            )
        )
    name = name_of(node) or Name(script.base, script.lower, None, script.primes)
    return name, *names_in(*(part for part in (script.lower, script.upper) if part and part not in TRANSPOSE_MARKS))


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
    operators = (
        r"\sum",
        r"\prod",
        r"\int",
        r"\bigcup",
        r"\bigcap",
        "max",
        "min",
        "sup",
        "inf",
        "lim",
        "argmax",
        "argmin",
    )
    return isinstance(base, s.Sign | s.Word) and base.text in operators


@s.remembered
def free_letters(node: Syntax) -> frozenset[str]:
    """The stems that no operator inside the node binds."""
    if isinstance(node, s.Letter | s.Word):
        return frozenset({s.spell(node)})
    if not isinstance(node, s.Run):
        return frozenset().union(*map(free_letters, s.parts(node)))
    free: frozenset[str] = frozenset()
    for item in reversed(node.items):
        free |= free_letters(item)
        if is_binder(item) and isinstance(item, s.Script) and s.base_of(item) != s.Sign(r"\int"):
            free -= {s.spell(name) for name in bound_by(item)}
    return free


def _same_thing(defined: Name, used: Name) -> bool:
    numbered = any(isinstance(slot, s.Digits) for slot in defined.slots)
    same_family = defined.family == used.family and bool(
        s.stems(*defined.slots) & (s.stems(*used.slots) | INDEX_LETTERS)
    )
    in_upper = defined.upper is not None and replace(defined, upper=None) == used
    return defined == used or (same_family and not numbered) or in_upper


def _is_infinite(node: Syntax) -> bool:
    return s.Sign(r"\infty") in s.descend(node)


def _declaration(name: Name, collection: Syntax) -> Declaration | None:
    r"""Membership of \mathbb{R}^{m \times d}, \mathbb{N}^+, \{0,1\}^n, [0,1]^d and the like."""
    script = s.scripted(collection)
    domain = _domain(script.base)
    if domain is None:
        return None
    sizes: tuple[Syntax, ...] = ()
    for mark in filter(None, (script.lower, script.upper)):
        spelled = s.spell(mark)
        if spelled in (">0", "++", "*", "+"):
            domain = replace(domain, low=Fraction(0), low_open=True)
        elif spelled in (r"\ge0", "0"):
            domain = replace(domain, low=Fraction(0))
        elif mark is script.lower:
            return None
        elif isinstance(mark, s.Run) and mark.signs.count(r"\times") + mark.signs.count("*") == 1:
            cut = next(at for at, sign in enumerate(mark.signs) if sign in (r"\times", "*"))
            sizes = (s.run_of(mark.items[:cut], mark.signs[:cut]), s.run_of(mark.items[cut:], mark.signs[cut:]))
        elif domain.values and _looks_like_set(mark):
            return Declaration(name, domain, within=collection)
        elif isinstance(mark, s.Run) and r"\times" in mark.signs:
            return None
        else:
            sizes = (mark,)
    return Declaration(name, domain, sizes)


def _looks_like_set(node: Syntax) -> bool:
    first = node.items[0] if isinstance(node, s.Terms) else node
    return isinstance(first, s.Letter) and (first.font == "cal" or first.text in ("X", "S", "A", "B", "D"))


def _domain(node: Syntax) -> Domain | None:
    match node:
        case s.Letter("R"):
            return Domain()
        case s.Letter("Z", "bb"):
            return Domain(whole=True)
        case s.Letter("N", "bb"):
            return Domain(whole=True, low=Fraction(0))
        case s.Group(r"\{", _, s.Terms((item,), (r"\pm",))) if (value := constant(item)) is not None:
            return Domain(whole=value.denominator == 1, values=(-value, value))
        case s.Group(opener, closer, body):
            values = [value for value in map(constant, s.listed(body)) if value is not None]
            if len(values) < len(s.listed(body)):
                return None
            if opener == r"\{":
                return Domain(whole=all(value.denominator == 1 for value in values), values=tuple(sorted(set(values))))
            return Domain(False, values[0], values[1], opener == "(", closer == ")") if len(values) == 2 else None
    return None


@s.remembered
def _placeholders(body: Syntax) -> frozenset[str]:
    in_scripts = s.stems(*(slot for name in names_in(body) for slot in name.slots))
    return free_letters(body) & (in_scripts | INDEX_LETTERS)
