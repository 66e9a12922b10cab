"""What a scope says of chance: which letters have a law, and which are independent."""

from dataclasses import dataclass, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.scope import Scope

IID = s.Word("iid")
_OPERATOR_NAMES = frozenset(
    [*"EPpqfFMHhIVD", "Pr", "Prob", "Var", "var", "Cov", "cov", "Corr", "corr", "SD", "sd", "std", "KL", r"\rho"]
)


@dataclass(frozen=True)
class Stated:
    r"""X \sim ..., taken apart."""

    names: tuple[Name, ...]  # x_1, ..., x_n is the one name x_i
    given: tuple[Syntax, ...]
    law: Syntax  # NOTHING if it is only said to be the same for all
    independent: bool  # whether it says so
    first: Syntax | None = None  # the 1 of x_1, ..., x_n
    last: Syntax | None = None  # and its n


@dataclass(frozen=True)
class Independence:
    """Blocks of variables that are independent of each other, once those in `given` are known."""

    blocks: tuple[tuple[Name, ...], ...]
    given: tuple[Name, ...] = ()

    @property
    def is_within_family(self) -> bool:
        r"""As X_i \perp X_j is."""
        names = [name for block in self.blocks for name in block]
        return all(map(is_family, names)) and len({name.family for name in names}) == 1


def is_family(name: Name) -> bool:
    return any(isinstance(slot, s.Letter) and slot.text in INDEX_LETTERS for slot in name.slots)


def covers(stated: Name, name: Name) -> bool:
    """Whether what is said of the first name is said of the second."""
    return stated == name or (is_family(stated) and stated.family == name.family)


def stated(scope: Scope) -> list[Stated]:
    """In a statement, p(x) = N(x | m, v) gives x its law too."""
    densities = () if scope.dialect.gathered_facts else (d for d in scope.definitions if d.name.spelled == "p")
    defined = [s.Related((d.head, d.body), ("", r"\sim")) for d in densities if d.arguments and spelled_law(d.body)]
    return [found for found in map(as_stated, (*scope.laws, *defined)) if found]


def independences(scope: Scope) -> list[Independence]:
    together = [x.names for x in stated(scope) if x.independent and len(x.names) > 1]
    written = [found for found in map(as_independence, scope.independences) if found]
    return written + [Independence(tuple((name,) for name in names)) for names in together]


@s.remembered
def as_stated(statement: Syntax) -> Stated | None:
    left, right = s.parts(statement)[0], s.parts(statement)[-1]
    if len(s.parts(statement)) == 3:  # Y | X = x \sim ...
        *others, last = s.listed(left)
        left = s.Listing((*others, s.Related((last, s.parts(statement)[1]), ("", "="))), s.separators(left))
    match left:
        case s.Run((s.Letter("p" | "P"), s.Group("(", _, body))):
            left = body
    subjects, given = split_at_bar(left)
    names = _names(subjects)
    law, independent = _without_words(right)
    ends = map(name_of, (subjects[0], subjects[-1])) if names and s.DOTS in subjects else (None, None)
    first, final = (end.slots[0] if end else None for end in ends)
    return Stated(names, given, law, independent, first, final) if names else None


@s.remembered
def as_independence(statement: Syntax) -> Independence | None:
    *firsts, last = s.parts(statement)
    members, given = split_at_bar(last)
    blocks = [
        _names(s.listed(items[0].body) if isinstance(items[0], s.Group) else items)
        for items in (*map(s.listed, firsts), members)
    ]
    known = _names(given)
    return Independence(tuple(blocks), known) if all(blocks) and len(known) == len(given) else None


def split_at_bar(node: Syntax, bars: tuple[str, ...] = (r"\mid",)) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    items = s.listed(node)
    cut = next((at for at, sign in enumerate(s.separators(node)) if sign in bars), len(items))
    return items[:cut], items[cut:]


def _names(items: tuple[Syntax, ...]) -> tuple[Name, ...]:
    names = [name for name in map(name_of, items) if name]
    if len(names) + items.count(s.DOTS) < len(items) or not names:
        return ()
    if s.DOTS not in items:
        return tuple(names)
    if len({name.family for name in names}) > 1 or len(names[0].slots) != 1:
        return ()
    index = s.Letter("i")
    member = replace(names[0], lower=index) if names[0].lower else replace(names[0], upper=s.Group("(", ")", index))
    return (member,)


def _without_words(node: Syntax) -> tuple[Syntax, bool]:
    """The rest of a run that begins or ends with "i.i.d." or "independent", and whether it does."""
    items = list(s.factors(node))
    if items[:3] == [s.Letter("i"), s.Letter("i"), s.Letter("d")]:
        items[:3] = [IID]
    if items[-3:] == [s.Letter("i"), s.Letter("i"), s.Letter("d")]:
        items[-3:] = [IID]
    kept = [item for item in items if not _word_of(item).startswith(("iid", "ind", "独立"))]
    if len(kept) == len(items):
        return node, False
    return s.run_of(kept) if kept else s.NOTHING, True


def _word_of(node: Syntax) -> str:
    text = node.text.lower() if isinstance(node, s.Word) else ""
    return "".join(filter(str.isalpha, text)).removeprefix("are").removeprefix("mutually").removeprefix("相互")


def in_words(node: Syntax) -> s.Related | None:
    r"""`X, Y \text{ independent}` and `X_i \text{ i.i.d.}` as relations."""
    *firsts, last = s.listed(node)
    subject, says_so = _without_words(last)
    items = (*firsts, subject)
    names = _names(items)
    if not says_so or not names:
        return None
    word = _word_of(s.factors(last)[-1])
    if not word.startswith(("ind", "独立")) or "identical" in word or "同分布" in word:
        return s.Related((s.Listing(items, s.separators(node)) if firsts else subject, IID), ("", r"\sim"))
    sides = tuple(name.syntax for name in (names * 2 if len(names) == 1 else names))
    return s.Related(sides, ("", *[r"\perp"] * (len(sides) - 1)))


def bearing_on(formulas: tuple[Syntax, ...], scope: Scope) -> list[Syntax]:
    """The subjects and the parameters of the laws that a reading of the formulas may use."""
    if not stated(scope) or not uses_laws(formulas, scope):
        return []
    found: list[Syntax] = []
    waiting = stated(scope)
    while more := [law for law in waiting if {name.stem.text for name in law.names} & _texts(*formulas, *found)]:
        waiting = [law for law in waiting if law not in more]
        for law in more:
            arguments = [item.body for item in s.factors(law.law) if isinstance(item, s.Group)]
            arguments += filter(None, [s.scripted(s.factors(law.law)[0]).lower, law.last])
            found += [*(name.syntax for name in law.names), *arguments]
            found += [definition.body for definition in scope.reach(*arguments)]
    return found


def uses_laws(formulas: tuple[Syntax, ...], scope: Scope) -> bool:
    """In notes, a step of plain algebra is not about the laws of its letters."""
    return not scope.dialect.gathered_facts or any(map(_has_operator, formulas))


@s.remembered
def _has_operator(formula: Syntax) -> bool:
    angles = (x for x in s.descend(formula) if isinstance(x, s.Group) and x.opener == r"\langle")
    return any(not isinstance(group.body, s.Listing) for group in angles) or any(
        s.base_of(item) == s.Letter("E", "bb") or (_texts(s.base_of(item)) & _OPERATOR_NAMES and _is_bracket(after))
        for node in s.descend(formula)
        for item, after in zip(s.factors(node), s.factors(node)[1:], strict=False)
    )


def _is_bracket(node: Syntax) -> bool:
    return isinstance(s.base_of(node), s.Group)


def _texts(*roots: Syntax) -> set[str]:
    return {node.text for node in s.descend(*roots) if isinstance(node, s.Letter | s.Word)}
