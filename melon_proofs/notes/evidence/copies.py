"""A formula that copies another under a renaming, and does not go through with it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import renamed, written_letters
from melon_proofs.notes.evidence.members import Leaf, member_of
from melon_proofs.reading.scope import bound_by, head_of, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_SMALLEST_COPY = 5  # in letters and numbers


def _laid_over(one: Syntax, other: Syntax) -> list[tuple[Leaf, Leaf]]:
    first, second = member_of(one), member_of(other)
    return list(zip(first.leaves, second.leaves, strict=True)) if first.outline == second.outline else []


def unlike_normalisers(side: Syntax) -> Iterator[Reason]:
    """A denominator sums the numerator over a new index, but for one thing."""
    for node in s.descend(side):
        match node:
            case s.Command(r"\frac", (top, s.Run((s.Script(s.Sign(r"\sum")) as total, *term)))):
                match bound_by(total):
                    case [index] if top == s.run_of(term) and not written_letters(index) & written_letters(top):
                        for other in [name.slots[0] for name in names_in(top) if name.lower][:1]:
                            shown = s.spell(total)
                            yield Suspects.INDEX_NOT_IN_TERM(operator=shown, index=s.spell(index), other=s.spell(other))
                    case [index] if s.stems(total.lower or index) & s.stems(*term) <= s.stems(index, top):  # no pairs
                        yield from _keeps_the_index(s.run_of(s.factors(top)), s.run_of(term), s.spell(index))
                        yield from _unlike_exponentials(top, s.run_of(term), index)
            case s.Command(r"\frac", (top, s.Terms() as total)) if top not in total.items:
                yield from _miscopied_share(top, total.items)


def _miscopied_share(top: Syntax, terms: tuple[Syntax, ...]) -> Iterator[Reason]:
    """The numerator is a term of its denominator, but for one of several indices."""
    copies = [(term, pairs) for term in terms if len(pairs := _laid_over(top, term)) >= _SMALLEST_COPY]
    for term, pairs in copies if len(copies) == 1 else ():
        changed = [old for old, new in pairs if old != new]
        if len(changed) == 1 and changed[0].owner and not changed[0].is_number:
            yield Suspects.NORMALISER_DIFFERS(numerator=s.spell(top), term=s.spell(term))


def _keeps_the_index(top: Syntax, term: Syntax, index: str) -> Iterator[Reason]:
    pairs = _laid_over(top, term)
    changes = {(old.text, new.text) for old, new in pairs if old.text != new.text}
    for old, new in changes if len(changes) == 1 else ():
        kept = next((leaf for leaf, same in pairs if leaf.text == same.text == old), None)
        changed = {leaf.owner for leaf, other in pairs if leaf.text != other.text}  # p_ii beside p_ij
        if kept and kept.owner not in changed and new == index:
            yield Suspects.HALF_RENAMED(old=old, new=new, place=kept.owner or kept.text)


def _unlike_exponentials(top: Syntax, term: Syntax, index: Syntax) -> Iterator[Reason]:
    """Any other numerator may have a weight that its denominator lacks."""
    ours, theirs = _exponent(top), _exponent(term)
    if ours is None or index in s.descend(top):
        return
    members = [name.syntax for name in names_in(term) if index in name.slots]
    slots = dict.fromkeys(slot for name in names_in(top) for slot in name.slots)
    renamings = [partial(renamed, old=index, new=slot) for slot in slots]
    in_top = {name.syntax for name in names_in(top)}
    fitting = [rule for rule in renamings if members and all(s.rewrite(x, rule) in in_top for x in members)]
    tokens = [_tokens(s.rewrite(theirs or term, rule)) for rule in fitting]
    gap = min((max((own - _tokens(ours)).total(), (_tokens(ours) - own).total()) for own in tokens), default=None)
    if gap in ((1, 2) if theirs else (0,)) and (theirs or s.Word("exp") not in s.descend(term)):
        yield Suspects.NORMALISER_DIFFERS(numerator=s.spell(top), term=s.spell(term))


def _exponent(node: Syntax) -> Syntax | None:
    match s.factors(s.unbracketed(node)):
        case (s.Word("exp"), s.Group(body=body)) | (s.Script(s.Letter("e"), None, body),):
            return body
    return None


def _tokens(node: Syntax) -> Counter[str]:
    """Its letters, numbers and minus signs, whatever the order, fonts, brackets and transposes."""
    nodes = list(s.descend(node))
    found = Counter(x.text for x in nodes if isinstance(x, s.Letter | s.Digits))
    found -= Counter("T" for x in nodes if isinstance(x, s.Script) and x.upper == s.Letter("T"))
    return found + Counter(sign for x in nodes if isinstance(x, s.Terms) for sign in x.signs if sign == "-")


def half_renamed(earlier: Syntax, copy: Syntax) -> Iterator[Reason]:
    """A statement copies the one before it with other letters or indices, but keeps one of them in one place."""
    pairs = _laid_over(earlier, copy)
    if not pairs and _defines_another(earlier, copy):
        pairs = _laid_over(s.rewrite(earlier, _unraised), s.rewrite(copy, _unraised))
    is_listed = any(s.DOTS in node.items for node in s.descend(copy) if isinstance(node, s.Listing))  # x_1, ..., x_n
    if len(pairs) < _SMALLEST_COPY or is_listed:
        return
    changes = dict.fromkeys((old.text, new.text) for old, new in pairs if old.text != new.text)
    for old, new in changes:
        changed = [leaf for leaf, other in pairs if (leaf.text, other.text) == (old, new)]
        is_index = bool(changed[0].owner)
        kept = [leaf for leaf, same in pairs if leaf.text == same.text == old and (leaf.owner or not is_index)]
        if len(kept) != 1 or new in (f"{old}+1", f"{old}-1"):  # n_{i+1} may well go with W_i
            continue
        if kept[0].owner == "H" and ":" in s.separators(s.parts(copy)[0]):
            continue  # H_0: b_1 = 0
        is_used = any(leaf.text == new and (leaf.owner or not is_index) for leaf, _ in pairs)
        is_one_renaming = len({(one.lower(), other.lower()) for one, other in changes}) == 1  # R_t goes with W_r
        is_thorough = is_one_renaming and len(changed) > 1 and not old.isdigit()
        is_split = is_index and kept[0] in changed and len(changes) > 1 and _is_once_a_term(kept[0], earlier)
        is_only_change = is_index and len(changes) == 1 and kept[0] not in changed
        if is_only_change or ((is_thorough or is_split) and not is_used and _defines_another(earlier, copy)):
            yield Suspects.HALF_RENAMED(old=old, new=new, place=kept[0].owner or old)


def _defines_another(earlier: Syntax, copy: Syntax) -> bool:
    """Two values of one function are no renaming."""
    one, other = (head_of(s.parts(statement)[0]) for statement in (earlier, copy))
    return one is not None and other is not None and one[0] != other[0]


def _is_once_a_term(leaf: Leaf, statement: Syntax) -> bool:
    """u_1 u_1 is rightly followed by u_1 u_2."""
    return all(member_of(term).leaves.count(leaf) <= 1 for _, term in s.signed_terms(s.parts(statement)[-1]))


def _unraised(node: Syntax) -> Syntax:
    """A copy may be of the squares."""
    if isinstance(node, s.Script) and isinstance(node.upper, s.Digits):
        return replace(node, upper=None) if node.lower or node.primes else node.base
    return node
