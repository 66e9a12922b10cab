"""Putting one side of an equation in the place of the other, as they are written."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, constant, is_offset, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.sides import is_chance, is_constant, is_derivative
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import bound_by, free_letters, head_of, is_binder, names_in

Values = dict[Syntax, Syntax]
_RUNNING = frozenset("ijklt")


@dataclass(frozen=True)
class Equation:
    source: Syntax
    target: Syntax
    is_general: bool  # False if it speaks of one case, and so of no other index or argument

    @cached_property
    def pattern(self) -> Syntax:
        return forms.plain(self.source)

    @cached_property
    def letters(self) -> frozenset[str]:
        """Those that a part must have for the source to stand in it."""
        return forms.leading_letters(self.source)

    @cached_property
    def _arguments(self) -> set[Syntax]:
        """The x of f(x) = ..., if the formula is one in x."""
        name, inside = head_of(self.pattern, any_upper=True) or (None, None)
        if name is None or inside is None or standard_name(name.stem):
            return set()
        used = {_sound(node) for node in s.descend(self.target) if isinstance(node, s.Letter)}
        return {item for item in s.listed(inside) if isinstance(item, s.Letter) and _sound(item) in used}

    @cached_property
    def variables(self) -> frozenset[Syntax]:
        """The letters that stand for anything."""
        if not self.is_general or (is_constant(self.target) and not self._is_constraint):
            return self._dummies
        scripts = (node for node in s.descend(self.source) if isinstance(node, s.Script) and not is_binder(node))
        slots = s.stems(*(x.lower for x in scripts if x.lower), *(x for y in names_in(self.source) for x in y.slots))
        indices = slots & _RUNNING & free_letters(self.source)
        indices &= slots if self._is_constraint else free_letters(self.target)
        return frozenset([*map(s.Letter, indices), *self._arguments, *self._dummies])

    @cached_property
    def _dummies(self) -> frozenset[Syntax]:
        """The index of a source that is one sum, which may go by another letter."""
        first = s.scripted(s.factors(self.source)[0])
        own = s.stems(*bound_by(first)) & _RUNNING if first.base == s.Sign(r"\sum") and first.upper else set()
        return frozenset(map(s.Letter, own - free_letters(self.target)))

    @cached_property
    def _is_constraint(self) -> bool:
        """Whether it gives a total or a length to each member of a family. One value, as in y_i = 1, is a case."""
        first = s.base_of(s.factors(self.source)[0])
        is_total = first == s.Sign(r"\sum") or (isinstance(self.source, s.Run) and len(forms.names(self.source)) == 1)
        is_of_one = len(set(names_in(self.source)) - set(names_in(*s.parts(s.factors(self.source)[0])[1:]))) == 1
        return is_constant(self.target) and is_total and is_of_one and head_of(self.source, any_upper=True) is None

    def is_function_of(self, heads: set[Syntax]) -> bool:
        """Whether it gives one of these functions a formula for all arguments, which is free of that function."""
        head = s.factors(self.pattern)[0]
        return head in heads and bool(self._arguments) and head not in s.descend(self.target)

    def holds_under(self, bound: frozenset[str]) -> bool:
        """Whether it still holds where a sum, an integral or a derivative moves these letters."""
        moved = bound & (free_letters(self.source) | free_letters(self.target)) - s.stems(*self.variables)
        name = name_of(self.source, any_upper=True) or (head_of(self.pattern, any_upper=True) or (None,))[0]
        is_defined = self.is_general and name is not None and not is_constant(self.target)
        is_defined &= not (
            isinstance(self.target, s.Letter) and s.spell(self.target) in bound
        )  # f(x) = y names a value
        return not moved or (is_defined and name is not None and name.root not in bound)

    def matches(self, pattern: Syntax, node: Syntax, values: Values) -> bool:
        if pattern in self.variables:
            return self._may_stand_for(pattern, node) and values.setdefault(pattern, node) == node
        if not self.variables or not s.parts(pattern):
            return pattern == node
        pairs = zip(s.parts(pattern), s.parts(node), strict=True)
        return forms.outline(pattern) == forms.outline(node) and all(self.matches(*pair, values) for pair in pairs)

    def _may_stand_for(self, variable: Syntax, node: Syntax) -> bool:
        if variable not in self._arguments:
            return is_offset(node)
        head = head_of(self.pattern, any_upper=True)
        if head and is_chance(head[0]):  # p(x) says nothing of p(y)
            return s.base_of(node) == variable
        return not isinstance(node, s.Related | s.Listing)

    def _merges_indices(self, values: Values) -> bool:
        """Whether the sum would run over a letter that the source has in another place."""
        fixed = s.stems(self.source) - s.stems(*self.variables)
        return any(
            not isinstance(values[dummy], s.Letter)
            or s.stems(values[dummy]) & (fixed | s.stems(*(value for x, value in values.items() if x != dummy)))
            for dummy in self._dummies & values.keys()
        )

    def instance(self, values: Values) -> Syntax | None:
        """The target for these values. None if one of its own operators would capture them."""
        if self._merges_indices(values):
            return None
        changed = {x: value for x, value in values.items() if x != value and x not in self._dummies}
        if not changed or is_constant(self.target):
            return self.target
        for variable, value in list(changed.items()):
            if isinstance(variable, s.Letter) and variable.text.isupper() and variable in self._arguments:
                changed |= _twins(variable, value, self.target)
        bound = {letter for node in s.descend(self.target) for letter in forms.bound_in(node)}
        renamed = {s.spell(x) for x, value in changed.items() if isinstance(value, s.Letter)}
        if bound & (s.stems(*changed.values()) | s.stems(*changed) - renamed):
            return None
        used = set(s.descend(self.target))
        return _with_values(self.target, changed) if used.issuperset(values.keys() & changed.keys()) else None


def _sound(letter: s.Letter) -> str:
    return letter.text.lower()


def _twins(variable: s.Letter, value: Syntax, target: Syntax) -> Values:
    r"""With Y for X, the values x and the range \mathcal{X} of that variable become y and \mathcal{Y}."""
    if not isinstance(value, s.Letter) or not value.text.isupper():
        return {}
    letters = (x for x in s.descend(target) if isinstance(x, s.Letter) and _sound(x) == _sound(variable))
    return {
        x: replace(x, text=value.text if x.text.isupper() else value.text.lower()) for x in letters if x != variable
    }


def _with_values(node: Syntax, values: Values) -> Syntax:
    if node in values:
        return values[node]
    parts = [_with_values(part, values) for part in s.parts(node)]
    operands = len(parts) if isinstance(node, s.Run | s.Terms) else isinstance(node, s.Script)
    for at, old in enumerate(s.parts(node)[:operands]):
        is_whole = not s.parts(parts[at]) or (name_of(parts[at]) is not None and not isinstance(node, s.Script))
        parts[at] = forms.bracketed(parts[at]) if old in values and not is_whole else parts[at]
    return forms.with_parts(node, parts)


@dataclass
class Substitution:
    """One equation, put in wherever its source stands as a whole."""

    equation: Equation
    is_literal: bool = field(default=True, init=False)  # no index or argument had to be another

    def into(self, node: Syntax, bound: frozenset[str] = frozenset()) -> Syntax:
        if not self.equation.letters <= s.stems(node):
            return node
        if found := self._instead_of(node, bound):
            return found
        bound |= forms.bound_in(node)
        match node:
            case s.Run():
                return self._in_run(node, bound)
            case s.Terms() if s.DOTS in node.items or forms.reaches_past_a_term(node):
                return node
            case s.Terms(items, signs):
                terms = (self.into(item, bound) for item in items)
                return s.Terms(tuple(forms.bracketed(x) if isinstance(x, s.Terms) else x for x in terms), signs)
            case s.Listing(items, signs) if r"\mid" in signs and s.DOTS not in items:  # X = x after a bar is an event
                given = signs.index(r"\mid")
                kept = (at >= given and isinstance(item, s.Related) for at, item in enumerate(items))
                pairs = zip(items, kept, strict=True)
                return s.Listing(tuple(item if is_kept else self.into(item, bound) for item, is_kept in pairs), signs)
            case s.Script():
                return self._in_script(node, bound)
            case s.Command(arguments=(top, bottom)) if is_derivative(node):
                return replace(node, arguments=(self.into(top, bound), bottom))
        if s.DOTS in s.parts(node):
            return node
        return forms.with_parts(node, [self.into(part, bound) for part in s.parts(node)])

    def _instead_of(self, node: Syntax, bound: frozenset[str]) -> Syntax | None:
        equation, values = self.equation, Values()
        if not equation.letters <= s.stems(node):
            return None
        if not equation.matches(equation.pattern, forms.plain(node), values) or not equation.holds_under(bound):
            return None
        self.is_literal &= all(variable == value for variable, value in values.items())
        return equation.instance(values)

    def _under_a_power(self, items: tuple[Syntax, ...], bound: frozenset[str]) -> Syntax | None:
        """In the place of the name or the call that ends in a power or a transpose, as x_i^2 and f(x)^T do."""
        last = items[-1]
        if not isinstance(last, s.Script) or not (last.upper in TRANSPOSE_MARKS or constant(last.upper or s.NOTHING)):
            return None
        base = replace(last, upper=None) if last.lower or last.primes else last.base
        is_one_factor = len(items) == 1 or (len(items) == 2 and forms.is_applied(*items))
        found = self._instead_of(s.run_of([*items[:-1], base]), bound) if is_one_factor else None
        return found and s.Script(forms.bracketed(found), upper=last.upper)

    def _in_script(self, script: s.Script, bound: frozenset[str]) -> Syntax:
        if is_binder(script):
            return script
        if found := self._under_a_power((script,), bound):
            return found
        is_power = script.base == s.Letter("e") and script.upper is not None
        base = self.into(script.base, bound) if isinstance(script.base, s.Group) else script.base
        return replace(
            script, base=base, upper=self.into(script.upper, bound) if is_power and script.upper else script.upper
        )

    def _in_run(self, run: s.Run, bound: frozenset[str]) -> Syntax:
        if s.DOTS in run.items:
            return run
        length = len(s.factors(self.equation.pattern))
        items: list[Syntax] = []
        signs: list[str] = []
        at = 0
        while at < len(run.items):
            part = run.items[at : at + length]
            found = None
            if len(part) == length and self._stands_apart(run, at, at + length):
                found = self._instead_of(s.run_of(part, run.signs[at : at + length]), bound)
                found = found or self._under_a_power(part, bound)
            if found is None:
                items.append(self._inside(run.items[at], bound))
                signs.append(run.signs[at])
                at += 1
                continue
            is_spliced = not isinstance(found, s.Terms) and not forms.has_open_operator(found) and run.signs[at] != "/"
            is_spliced &= not (isinstance(found, s.Run) and at > 0 and _acts_on_one(run.items, at - 1))
            new = found if is_spliced else forms.bracketed(found)
            may_be_call = bool(items) and forms.is_applied(items[-1], s.factors(new)[0])
            is_factor = may_be_call and not _acts_on_one(run.items, at - 1) and not is_binder(items[-1])
            signs += [run.signs[at] or r"\cdot" * is_factor, *(new.signs[1:] if isinstance(new, s.Run) else ())]
            items += s.factors(new)
            at += length
        return s.run_of(items, signs)

    def _inside(self, item: Syntax, bound: frozenset[str]) -> Syntax:
        """Within a factor that is not itself replaced."""
        match item:
            case s.Script(s.Letter("e"), None, upper) if upper:
                return replace(item, upper=self.into(upper, bound))
            case s.Script(s.Group() as group):
                return replace(item, base=self._inside(group, bound))
            case s.Group(body=body):
                return replace(item, body=self.into(body, bound))
            case s.Command(arguments=arguments) if self._instead_of(item, bound) is None and arguments:
                return self.into(item, bound)
        return item

    def _stands_apart(self, run: s.Run, start: int, end: int) -> bool:
        """Whether these factors make one value, whatever stands before and after them."""
        items, signs = run.items, (*run.signs, "end")
        is_last = end == len(items) or items[end] == s.Letter("d")
        if start and (items[start - 1] == s.Letter("d") and any(map(is_binder, items))):
            return False
        if start and not signs[start] and forms.is_applied(items[start - 1], items[start]):
            return False
        if not signs[end] and forms.is_applied(items[end - 1], items[end]):
            group = s.base_of(items[end])
            if not (isinstance(group, s.Group) and isinstance(group.body, s.Terms)):
                return False
        is_one = end - start == 1 or (end - start == 2 and forms.is_applied(*items[start:end]))
        if "/" in signs[: start + 1] and not is_one:
            return False
        if start and _acts_on_one(items, start - 1) and not is_last and not signs[end]:
            return False
        return end == len(items) or not forms.has_open_operator(self.equation.source)


def _acts_on_one(items: tuple[Syntax, ...], at: int) -> bool:
    r"""Whether the factor is a function or a differential with no bracket, as in \ln x and \partial x."""
    return (forms.takes_operand(items, at) and not is_binder(items[at])) or (at == 0 and items[0] == s.Letter("d"))
