r"""The distribution that an operator names: the q(z) of E_{q(z)}, of E_{z \sim q} and of KL(q \| p)."""

from dataclasses import dataclass, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.spelling import Spelled
from melon_proofs.reading.chance.named.stated import law_in
from melon_proofs.reading.chance.operators import AVERAGES, Operator, Use, uses
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.chance import Chance

_LETTERS = (*"pqPQ", r"\pi")
COMPARED = (*_LETTERS, *"fgu")  # in an entropy or a divergence
_PLACE = s.Sign(r"\cdot")


@dataclass(frozen=True)
class Weight:
    """`name(argument)` at the values of `letters`, unless it is a named law."""

    letters: tuple[Name, ...]
    name: Name
    argument: Syntax
    law: Spelled | None = None
    times: tuple["Weight", ...] = ()  # the other factors of p(x) p(y)


def listing(targets: tuple[Syntax, ...], given: tuple[Syntax, ...] = ()) -> Syntax:
    signs = ("", *[","] * (len(targets) - 1), *[r"\mid", *[","] * len(given)][: len(given)])
    return s.Listing(targets + given, signs) if len(signs) > 1 else targets[0]


def weight_of(cx: Context, use: Use) -> Weight | None:
    """What the subscript of an expectation says, if it says more than which letters are random."""
    found = _weight_below(cx, use)
    if found and found.times:
        raise NoMeaning(Chance.VARYING_DISTRIBUTION())
    return found


def _weight_below(cx: Context, use: Use) -> Weight | None:
    subscript = use.head.lower
    if subscript is None or use.operator not in AVERAGES:
        return None
    *firsts, last = s.listed(subscript)
    if isinstance(last, s.Related) and last.signs[1:] == (r"\sim",) and r"\mid" not in s.separators(subscript):
        drawn = last.items[0].body if isinstance(last.items[0], s.Group) else last.items[0]
        letters, law = _names((*firsts, *s.listed(drawn))), last.items[1]
        return distribution(cx, law, letters) if letters and _is_named_apart(cx, law) else None
    targets, given = facts.split_at_bar(subscript)
    letters = _names(targets)
    if given and letters and not letters[0].is_capital:
        return Weight(letters, Name(s.Letter("p")), subscript)
    found = distribution(cx, subscript) if _is_named_apart(cx, subscript) else None
    # A bare p that no probability spells out does not say what it is the distribution of.
    is_vague = found and len(s.factors(subscript)) == 1 and not found.law and not _calls_of(cx, found.name)
    return None if found and is_vague and found.letters[0].root not in s.stems(use.argument) else found


def is_drawn_from(cx: Context, name: Name) -> bool:
    r"""Whether it is the D of E_{x \sim D}, in a problem that has its values D(x)."""
    if name.stem.text != "D" or name not in cx.survey.calls:
        return False
    below = (s.listed(use.head.lower)[-1] for use in uses(cx) if use.head.lower)
    return any(isinstance(x, s.Related) and x.signs[1:] == (r"\sim",) and x.items[1] == name.syntax for x in below)


def _is_named_apart(cx: Context, law: Syntax) -> bool:
    r"""The p of E_{x \sim p} matters only if the problem has its values, or another distribution."""
    if len(s.factors(law)) > 1 or law_in(cx, law):
        return True
    name = name_of(law, any_upper=True)
    if name is None:
        return False
    others = {use.head.lower for use in uses(cx) if use.head.lower and s.stems(use.head.lower) & set(_LETTERS)}
    has_divergence = any(use.operator not in AVERAGES for use in uses(cx))
    return bool(_calls_of(cx, name)) or (name.stem.text in "pqPQ" and (len(others) > 1 or has_divergence))


def distribution(cx: Context, node: Syntax, letters: tuple[Name, ...] = ()) -> Weight | None:
    """A distribution as it is written. If it does not name its variable, `letters` or the problem's habits do."""
    first, *rest = s.factors(node)
    if law := law_in(cx, node, after_sim=False):
        own = _names((law.point,)) if law.point else ()
        return Weight(letters or own or (_usual_letter(cx),), Name(s.Letter("p")), s.NOTHING, law)
    if len(rest) > 1 and len(rest) % 2:
        factors = [distribution(cx, s.run_of(s.factors(node)[at : at + 2])) for at in range(0, len(rest), 2)]
        head, *others = factors
        return replace(head, times=tuple(filter(None, others))) if head and all(others) else None
    name = name_of(first, any_upper=True)
    if name is None or not (name.stem.text in COMPARED or is_drawn_from(cx, name)) or len(rest) > 1:
        return None
    if rest and not isinstance(rest[0], s.Group):
        return None
    written = [group.body for group in rest if isinstance(group, s.Group)]
    known = [body for body in _calls_of(cx, name) if _targets(body) and (not letters or _targets(body) == letters)]
    if written and _PLACE in s.listed(written[0]) and isinstance(written[0], s.Listing):
        letters = letters or (_targets(known[0]) if known else (_usual_letter(cx),))
        return Weight(letters, name, replace(written[0], items=(letters[0].syntax, *written[0].items[1:])))
    if not (written or known):
        letters = letters or (_usual_letter(cx),)
        return Weight(letters, name, listing(tuple(letter.syntax for letter in letters)))
    argument = (written or known)[0]
    own = _targets(argument)
    if letters and own != letters and len(letters) == 1 == len(own):  # x \sim p(X)
        items = (letters[0].syntax, *s.listed(argument)[1:])
        argument, own = s.Listing(items, s.separators(argument)) if len(items) > 1 else items[0], letters
    return Weight(own, name, argument) if own else None


def compared(cx: Context, use: Use) -> list[Weight] | None:
    """The distributions of an entropy or a divergence, over the same letters. None if its arguments are variables."""
    items = [item for item in s.listed(use.argument) if item != s.NOTHING]
    if use.operator is Operator.INFORMATION or len(items) > 2:
        return None
    alone = [distribution(cx, item) for item in items]
    if None in alone:
        return None
    ranked = sorted(zip(items, filter(None, alone), strict=True), key=lambda pair: not _names_letters(cx, *pair))
    found = [distribution(cx, item, ranked[0][1].letters) for item in items]
    return None if None in found else list(filter(None, found))


def _names_letters(cx: Context, node: Syntax, weight: Weight) -> bool:
    return bool(weight.law.point) if weight.law else len(s.factors(node)) > 1 or bool(_calls_of(cx, weight.name))


def _calls_of(cx: Context, name: Name) -> list[Syntax]:
    """The arguments that the distribution has elsewhere. P and p are one, and so are q and q_phi."""

    def is_same(other: Name) -> bool:
        return other.stem.text.lower() == name.stem.text.lower() and (other.lower == name.lower or not name.lower)

    if is_drawn_from(cx, name):
        return [group.body for group in cx.survey.calls[name]]
    names = sorted(filter(is_same, cx.survey.calls), key=lambda other: (other != name, other.spelled))
    return [group.body for other in names for group in cx.survey.calls[other] if name.stem.text in COMPARED]


def _usual_letter(cx: Context) -> Name:
    return Name(s.Letter("z" if Name(s.Letter("z")) in cx.survey.names else "x"))


def _targets(argument: Syntax) -> tuple[Name, ...]:
    items = facts.split_at_bar(argument, (r"\mid", ";"))[0]
    return _names(tuple(item.items[0] if isinstance(item, s.Related) else item for item in items))


def _names(items: tuple[Syntax, ...]) -> tuple[Name, ...]:
    names = tuple(name for name in map(name_of, items) if name)
    return names if len(names) == len(items) else ()
