"""Letters in the place of the parts that are not understood. What holds for all their values holds for those parts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.sides import has_chance, is_derivative
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import bound_by, free_letters, is_binder

_SPARE = (r"\zeta", r"\xi", r"\upsilon", r"\omega", r"\nu", r"\kappa", r"\tau", r"\rho", "u", "v", "c", "s", "z")
_FOLDS = (s.Sign(r"\sum"), s.Sign(r"\prod"))
_PROBABILITIES = ("P", "p", "Pr", "Prob")


class _Unnamed(Exception):
    """A part may be no number, or may reach further than it seems."""


@dataclass(frozen=True)
class Named:
    sides: tuple[Syntax, ...]
    meanings: tuple[str, ...]  # of the new letters, in LaTeX


def named(sides: Sequence[Syntax], taken: set[str], arrays: set[str]) -> Named | None:
    """None unless all is about numbers, and each named part is written twice. `arrays` are letters with a shape."""
    for keeps_sums in (False, True):
        namer = _Namer([letter for letter in _SPARE if letter not in taken], arrays, keeps_sums)
        try:
            found = tuple(namer.within(side, frozenset()) for side in sides)
        except _Unnamed:
            continue
        if namer.uses and min(namer.uses.values()) > 1:
            return Named(found, tuple(f"{s.spell(name)} = {s.spell(part)}" for (part, _), name in namer.names.items()))
    return None


@dataclass
class _Namer:
    spare: list[str]
    arrays: set[str]
    keeps_sums: bool  # and names parts of their terms
    names: dict[tuple[Syntax, frozenset[str]], Syntax] = field(default_factory=dict)
    uses: Counter[Syntax] = field(default_factory=Counter)

    def within(self, node: Syntax, bound: frozenset[str]) -> Syntax:
        if isinstance(node, s.Terms) and forms.reaches_past_a_term(node):
            raise _Unnamed
        if is_derivative(node) and isinstance(node, s.Command) and not forms.has_open_operator(node):
            return self._name(node, bound)
        if getattr(s.base_of(node), "opener", "") == r"\langle":
            return self._name(node, bound)
        if isinstance(node, s.Run):
            return self._in_run(node, bound)
        if self._is_array(node) or node == s.DOTS or isinstance(node, s.Related | s.Listing):
            raise _Unnamed
        if isinstance(node, s.Script):
            is_power = node.base == s.Letter("e") and node.upper is not None
            upper = self.within(node.upper, bound) if is_power and node.upper else node.upper
            if node.primes and not name_of(node):
                raise _Unnamed
            return replace(node, base=self.within(node.base, bound), upper=upper)
        return forms.with_parts(node, [self.within(part, bound) for part in s.parts(node)])

    def _in_run(self, run: s.Run, bound: frozenset[str]) -> Syntax:
        items: list[Syntax] = []
        signs: list[str] = []
        at, is_after_name = 0, False
        while at < len(run.items):
            item, rest = run.items[at], s.run_of(run.items[at:], run.signs[at:])
            signs.append(run.signs[at] or r"\cdot" * is_after_name)
            if indices := self._indices(item):
                new, bound, length = item, bound | indices, 1
            elif s.base_of(item) in (*_FOLDS, s.Sign(r"\int")):
                new, length = self._name(rest, bound), len(run.items) - at
            elif at + 1 < len(run.items) and _is_call(rest):
                new, length = self._call(item, run.items[at + 1], bound), 2
                if at + 2 < len(run.items) and at and standard_name(s.base_of(run.items[at - 1])):
                    raise _Unnamed  # a function reaches further over letters than over calls
            elif is_binder(item) or (forms.takes_operand(run.items, at) and not standard_name(s.base_of(item))):
                raise _Unnamed
            else:
                new, length = self.within(item, bound), 1
            items.append(new)
            at, is_after_name = at + length, length > 1
        return s.run_of(items, signs)

    def _indices(self, item: Syntax) -> set[str]:
        """Those of a sum or a product that is kept."""
        script = s.scripted(item)
        own = {s.spell(index) for index in bound_by(script)} if script.base in _FOLDS and script.upper else set()
        return own if self.keeps_sums and own <= forms.INDICES else set()

    def _call(self, head: Syntax, bracket: Syntax, bound: frozenset[str]) -> Syntax:
        power = s.scripted(bracket)
        if power.lower or power.primes or (power.upper and constant(power.upper) is None):
            raise _Unnamed
        call = s.run_of([head, power.base])
        name = self._name(call, bound)
        return s.Script(forms.bracketed(name), upper=power.upper) if power.upper else name

    def _name(self, part: Syntax, bound: frozenset[str]) -> Syntax:
        if self._may_be_array(part):
            raise _Unnamed
        key = forms.plain(part), bound & free_letters(part)
        if key not in self.names:
            if not self.spare:
                raise _Unnamed
            letter, indices = s.Letter(self.spare.pop(0)), [*map(s.Letter, sorted(key[1]))]
            self.names[key] = s.Script(letter, s.run_of(indices)) if indices else letter
        self.uses[self.names[key]] += 1
        return self.names[key]

    def _is_array(self, node: Syntax) -> bool:
        return forms.is_array(node) or (isinstance(node, s.Letter) and node.text in self.arrays)

    def _may_be_array(self, node: Syntax) -> bool:
        """A function of vectors is a number, as it is read elsewhere. A mean or a sum of them is none."""
        if self._is_array(node):
            return True
        if isinstance(node, s.Script):
            return self._may_be_array(node.base)
        parts = list(s.parts(node))
        for at in range(len(parts) - 1)[::-1] if isinstance(node, s.Run) else ():
            call = s.run_of(parts[at : at + 2])
            is_mean = has_chance(call) and getattr(s.base_of(parts[at]), "text", "") not in _PROBABILITIES
            if _is_call(call) and not is_mean and not s.scripted(parts[at + 1]).upper:
                del parts[at + 1]
        return any(map(self._may_be_array, parts))


def _is_call(run: Syntax) -> bool:
    """Whether it starts with a function that has no value here, and a bracket that is hardly a factor."""
    head, *after = s.factors(run)
    if not isinstance(run, s.Run) or run.signs[1] or not forms.is_applied(head, after[0]):
        return False
    is_word = isinstance(s.base_of(head), s.Word) or has_chance(s.run_of([head, after[0]]))
    is_sum = isinstance(s.parts(s.base_of(after[0]))[0], s.Terms)
    is_known = standard_name(s.base_of(head)) or is_binder(head) or s.base_of(head) == s.Letter("e")
    return not is_known and (is_word or not is_sum)
