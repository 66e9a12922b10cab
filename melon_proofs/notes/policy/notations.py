"""Signs that a step is written in another notation than that of numbers and matrices."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, constant
from melon_proofs.notes import diagnosis
from melon_proofs.notes.case import Case
from melon_proofs.notes.policy.arithmetic import loose_arithmetic
from melon_proofs.notes.sides import has_chance, is_instance, without_sign
from melon_proofs.reading import units
from melon_proofs.reading.scope import bound_by, free_letters
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.reading import Reading


def other_notation(case: Case) -> Reason | None:
    """Why its signs may not be those of arithmetic."""
    link, sides = case.link, case.link.sides
    if _has_two_products(sides):
        return Notes.TWO_PRODUCTS()
    if _may_be_numbered(sides[0]) and not link.place:
        return Notes.ITEM_NUMBER()
    if _has_blocks(sides):
        return Notes.MAY_BE_BLOCKS()
    if _has_own_prime(case) or _is_indexed_as_in_code(sides):
        return Notes.MAY_BE_NAMES()
    if _multiplies_shapes(sides):
        return Notes.MAY_BE_SHAPES()
    if units.converts(sides):
        return Notes.MAY_BE_UNITS()
    if _may_be_sets(case):
        return Notes.MAY_BE_SETS()
    if _takes_a_limit(case):
        return Notes.LIMIT_UNWRITTEN()
    if _divides_through(case):
        return Notes.DIVIDED_THROUGH()
    if _may_be_spectral(case):
        return Reading.MATRIX_NORM_UNCLEAR()
    if is_instance(*sides) and case.closest.continued and not any(case.closest.letters):
        return Notes.NUMBERS_PUT_IN()  # the same formula had other numbers in an earlier example
    return loose_arithmetic(case)


def are_plain_numbers(sides: tuple[s.Syntax, ...]) -> bool:
    """With nothing to work out on either side, as where rows are being reduced."""
    are_numerals = all(isinstance(s.base_of(side), s.Digits) and not s.scripted(side).upper for side in sides)
    return are_numerals or all(map(_is_plain_table, sides))


def _has_own_prime(case: Case) -> bool:
    """As in "a new matrix A'", where the prime transposes nothing."""
    alone = (x for formula in case.link.sentence.formulas if not formula.region.has_relation for x in formula.subjects)
    return any(s.scripted(name).primes and name in set(s.descend(*case.link.sides)) for name in alone)


def _is_indexed_as_in_code(sides: tuple[s.Syntax, ...]) -> bool:
    """As scores[0, 1] is."""
    calls = ((head.base, group) for head, group in applications(*sides) if group.opener == "[")
    return any(isinstance(head, s.Word) and s.Digits("0") in s.listed(group.body) for head, group in calls)


def _takes_a_limit(case: Case) -> bool:
    """The chain began with a limit whose sign has been left out since, and here its letter goes."""
    link = case.link
    if not link.place or any(node == s.Word("lim") for node in s.descend(*link.sides)):
        return False
    heads = (s.scripted(s.factors(side.syntax)[0]) for side in link.chain.sides[: link.place])
    letters = {s.spell(name) for head in heads if head.base == s.Word("lim") for name in bound_by(head)}
    return bool(letters & free_letters(link.sides[0]) - free_letters(link.sides[1]))


def _divides_through(case: Case) -> bool:
    """In 0 = 2ax - 2b = ax - b, each side is 0. The first link of a chain still says what its head is."""
    link = case.link
    is_zero = {*link.chain.relations} == {"="} and any(constant(side.syntax) == 0 for side in link.chain.sides)
    is_inner = link.place > 0 and all(link.letters)
    return is_zero and is_inner and case.ask(diagnosis.vanish_together, case.closest)


def _may_be_spectral(case: Case) -> bool:
    """Only its square is commonly written for the sum of a matrix's squared entries."""
    norms = (x for x in s.descend(*case.link.sides) if getattr(s.base_of(x), "opener", "") == r"\|")
    is_bare = any(isinstance(x, s.Script) and x.lower == s.Digits("2") and not x.upper for x in norms)
    return is_bare and case.failure.is_because(Reading.MATRIX_NORM_UNCLEAR)


def _multiplies_shapes(sides: tuple[s.Syntax, ...]) -> bool:
    """As (3 × 4)(4 × 2) = 3 × 2 does."""
    shapes = [s.unbracketed(part) for part in (*s.factors(sides[0]), sides[1])]
    return len(shapes) > 2 and all(isinstance(x, s.Run) and x.signs == ("", r"\times") for x in shapes)


def _may_be_numbered(side: s.Syntax) -> bool:
    """As (2)(uv)' is, in a list of rules."""
    first, *rest = s.factors(s.signed_terms(side)[0][1])
    is_number = isinstance(first, s.Group) and isinstance(first.body, s.Digits) and first.body.text.isdigit()
    return is_number and bool(s.stems(*rest))


def _has_blocks(sides: tuple[s.Syntax, ...]) -> bool:
    """O is a block of zeros. Beside blocks I, the other entries have sizes that we do not know."""
    cells = [cell for node in s.descend(*sides) if isinstance(node, s.Grid) for cell in s.parts(node)]
    return s.Letter("O") in cells or (s.Letter("I") in cells and has_chance(*cells))


def _may_be_sets(case: Case) -> bool:
    """As in A - B = A - AB: only sums and products of capitals, of which the passage takes unions or intersections."""
    leaves = [node for node in s.descend(*case.link.sides) if not isinstance(node, s.Terms | s.Run | s.Group)]
    if not all(isinstance(leaf, s.Letter) and leaf.text.isupper() for leaf in leaves) or has_chance(*case.link.sides):
        return False
    sides = (side.syntax for formula in case.environment.passage for chain in formula.chains for side in chain.sides)
    joined = (node for node in s.descend(*sides) if {r"\cup", r"\cap"} & set(getattr(node, "signs", ())))
    return bool(s.stems(*joined) & s.stems(*leaves))


def _is_plain_table(side: s.Syntax) -> bool:
    """A matrix or a tuple of numbers, with nothing to work out."""
    grid = side.body if isinstance(side, s.Group) and side.opener in ("(", "[") else side
    if grid is not side and s.is_comma_list(grid):
        return all(isinstance(without_sign(item), s.Digits) for item in s.listed(grid))
    if not isinstance(grid, s.Grid) or grid.environment == "vmatrix":
        return False
    cells = map(without_sign, s.parts(grid))
    return all(isinstance(cell, s.Digits) or _is_plain_table(cell) for cell in cells)


def _has_two_products(sides: tuple[s.Syntax, ...]) -> bool:
    runs = (node for node in s.descend(*sides) if isinstance(node, s.Run) and s.stems(node))
    return {"*", r"\cdot"} <= {sign for run in runs for sign in run.signs}
