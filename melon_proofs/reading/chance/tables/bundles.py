r"""Variables that only ever come together, as x_1, \dots, x_d do in p(x_1, \dots, x_d, c), taken as one."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance.tables.mentions import LETTERS
from melon_proofs.reading.scope import Scope

Stretch = tuple[Syntax, ...]


def bundled(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax]:
    """The sides with one name for each such stretch, if a probability has other variables beside it."""
    calls = [group.body for head, group in applications(left, right) if s.spell(head.base) in LETTERS]
    found = {stretch for call in calls for stretch in _stretches(call) if _has_company(call, stretch)}
    stated: list[Syntax] = [*scope.laws, *scope.independences, *scope.conditions]
    stated += [part for d in scope.reach(left, right) for part in (d.head, d.body)] if found else []
    for stretch in sorted(found, key=lambda own: [s.spell(item) for item in own]):
        new = [s.rewrite(side, _Bundle(stretch)) for side in (left, right)]
        if s.base_of(stretch[0]) not in s.descend(*new, *stated):
            left, right = new
    return left, right


def _stretches(call: Syntax) -> list[Stretch]:
    """Each whole run of members of one letter that has dots in it."""
    runs: list[list[Syntax]] = []
    for sign, item in zip(s.separators(call), s.listed(call), strict=True):
        goes_on = sign == "," and (item == s.DOTS or s.base_of(item) == s.base_of(runs[-1][0]))
        runs += [] if goes_on else [[]]
        runs[-1].append(item)
    return [tuple(run) for run in runs if s.DOTS in run[1:-1] and all(name_of(x) for x in run if x != s.DOTS)]


def _has_company(call: Syntax, stretch: Stretch) -> bool:
    """Whether another letter stands left of the bar. A stretch that is alone there is read as a sequence."""
    signs = s.separators(call)
    targets = s.listed(call)[: next((at for at, sign in enumerate(signs) if sign in (r"\mid", ";")), None)]
    return any(item != s.DOTS and s.base_of(item) != s.base_of(stretch[0]) for item in targets)


class _Bundle:
    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        stem = s.base_of(stretch[0])
        self.name = replace(stem, accents=(r"\underline",)) if isinstance(stem, s.Letter) else stem

    def __call__(self, node: Syntax) -> Syntax:
        if not isinstance(node, s.Listing) or self.stretch not in _stretches(node):
            return node
        start = node.items.index(self.stretch[0])
        end = start + len(self.stretch)
        items, signs = (*node.items[:start], self.name, *node.items[end:]), node.signs[: start + 1] + node.signs[end:]
        return s.Listing(items, signs) if len(items) > 1 else self.name
