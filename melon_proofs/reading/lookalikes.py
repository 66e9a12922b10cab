"""Notation that is read as plain arithmetic, but that some authors mean otherwise. Each kind is one function."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import INDEX_LETTERS, TRANSPOSE_MARKS, Name, constant, is_label, name_of, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits, percentages, units
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.context import Context
from melon_proofs.reading.loose_numbers import TRIGONOMETRIC, mixed_number
from melon_proofs.reading.runs import bracket_at
from melon_proofs.reading.scope import bound_by, free_letters, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.reading import Reading

_MOST_SWITCHES = 5
_DELTA = s.Letter(r"\delta")
_ABOUT_POWERS = frozenset([s.Word("ln"), s.Word("log"), s.Sign(r"\infty"), s.Sign(r"\prod"), s.DOTS])
_COUNTS = ("!", r"\binom")


def lookalikes(cx: Context) -> Iterator[Reason]:
    nodes = list(s.descend(*cx.survey.formulas))
    for kind in (_numbers, _angles, _units, _unknown_functions, _whole_parts, _pairs, _derivatives, _identities):
        yield from kind(cx, nodes)
    yield from _coefficients(nodes)
    yield from _transposed_entries(nodes)
    yield from _dotted_products(cx, nodes)
    yield from _bare_operators(cx, nodes)
    if not cx.dialect.gathered_facts:  # in notes these are likelier to be slips
        yield from _repeated_indices(cx)
        yield from _determinants(cx, nodes)
        yield from _operator_d(cx, nodes)
        yield from _boolean_laws(cx)
    else:
        yield from _small_transposes(cx, nodes)
        yield from _members_above(cx, nodes)


def _neighbours(nodes: list[Syntax]) -> Iterator[tuple[Syntax, Syntax]]:
    """Factors that stand side by side with no sign between them."""
    for run in (node for node in nodes if isinstance(node, s.Run)):
        yield from (pair for pair, sign in zip(pairwise(run.items), run.signs[1:], strict=True) if not sign)


def _numbers(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    for node in nodes:
        match node:
            case s.Run((_, _)) if mixed_number(node):
                yield Reading.MIXED_NUMBER(text=s.spell(node))
            case s.Run((s.Digits(), s.Letter("e" | "E"), s.Digits(), *_), ("", "", "", *_)):
                yield Reading.E_NOTATION()
            case s.Run((s.Digits(), s.Letter(), s.Digits(), *_), ("", "", "", *_)):
                yield Reading.LETTER_BETWEEN_NUMBERS(text=s.spell(node))
            case s.Terms(items) if any(_is_e_notation(*pair) for pair in pairwise(items)):
                yield Reading.E_NOTATION()
            case s.Command(r"\sqrt", (s.Terms((s.Digits(),), ("-",)),)):
                yield Reading.MAY_BE_COMPLEX(text=s.spell(node))
    yield from percentages.doubts(nodes)


def _is_e_notation(term: Syntax, after: Syntax) -> bool:
    """The two halves of 2e-3."""
    last = s.factors(term)[-2:]
    ends_in_e = isinstance(last[0], s.Digits) and last[-1] in (s.Letter("e"), s.Letter("E"))
    return ends_in_e and isinstance(s.factors(after)[0], s.Digits)


def _angles(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    for function, angle in _neighbours(nodes):
        value = constant(angle.body if isinstance(angle, s.Group) else angle)
        if s.base_of(function) in TRIGONOMETRIC and value and value > 0 and value % 15 == 0:
            yield Reading.DEGREES_OR_RADIANS()
    uppers = [node.upper for node in nodes if isinstance(node, s.Script)]
    if s.Sign(r"\circ") in uppers and TRIGONOMETRIC.isdisjoint(nodes):
        yield Reading.DEGREES_OR_RADIANS()


def _units(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    if unit := units.doubtful_unit(cx.survey.sides, cx.survey.formulas):
        yield Reading.MAY_BE_UNIT(name=unit)


def _unknown_functions(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """A word that only ever stands before a letter, as in tg x, and letters that only spell one, as in pdf(x)."""
    heads = Counter(s.base_of(first) for first, second in _neighbours(nodes) if name_of(second))
    for head, count in heads.items():
        is_unknown = isinstance(head, s.Word) and not (standard_name(head) or is_binder(head) or head.text in v.METRICS)
        if is_unknown and nodes.count(head) == count and not cx.scope.reach(head):
            yield Reading.PRODUCT_OR_FUNCTION(text=s.spell(head))
    words = [
        run.items[at - 3 : at]
        for run in nodes
        if isinstance(run, s.Run)
        for at in range(3, len(run.items))
        if bracket_at(run, at) and not any(run.signs[at - 2 : at])
    ]
    for word in words:
        is_plain = all(isinstance(x, s.Letter) and x.text.isalpha() and x.text.islower() and not x.font for x in word)
        if is_plain and sum(nodes.count(letter) == words.count(word) * word.count(letter) for letter in word) > 1:
            yield Reading.PRODUCT_OR_FUNCTION(text="".join(map(s.spell, word)))


def _whole_parts(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """Brackets that group nothing, as in [2.5] and x - [x]."""
    operands = [*cx.survey.sides, *(item for node in nodes if isinstance(node, s.Terms) for item in node.items)]
    for node in nodes:
        match node:
            case s.Group("[" | r"\{", _, s.Digits(text)) if "." in text:
                yield Reading.WHOLE_PART(text=s.spell(node))
            case s.Group("[" | r"\{", _, s.Letter()) if node in operands:
                yield Reading.WHOLE_PART(text=s.spell(node))


def _pairs(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """(x, y) of two vectors may be an inner product, and [A, B] a commutator."""
    arrays = {d.name.root for d in cx.scope.declarations if d.shape} | cx.survey.transposed
    terms = (item for side in cx.survey.sides for item in (side.items if isinstance(side, s.Terms) else (side,)))
    for term in terms:
        if isinstance(term, s.Group) and term.opener in "([" and s.separators(term.body) == ("", ","):
            is_commutator = term.opener == "[" and all(name.is_capital for name in names_in(term))
            if s.stems(term) and (is_commutator or s.stems(term) <= arrays):
                yield Reading.PAIR_OR_PRODUCT(text=s.spell(term))


def _coefficients(nodes: list[Syntax]) -> Iterator[Reason]:
    """An n over a k in brackets, where every matrix is such a pair."""
    grids = [node for node in nodes if isinstance(node, s.Grid)]
    if all([len(row) for row in grid.rows] == [1, 1] for grid in grids):
        for grid in grids:
            top, bottom = (s.stems(*row) for row in grid.rows)
            if top & (habits.CHOSEN_FROM | {"m"}) and top | bottom <= habits.CHOSEN_FROM | habits.CHOSEN | {"m"}:
                yield Reading.MAY_BE_COEFFICIENT(text=s.spell(grid))


def _transposed_entries(nodes: list[Syntax]) -> Iterator[Reason]:
    """Beside X_{nk}, X_{kn}^T is an entry of the transpose."""
    members = {(x.base, script_items(x.lower)): x for x in nodes if isinstance(x, s.Script) and x.lower}
    for (base, slots), node in members.items():
        if len(set(slots)) == 2 and node.upper in TRANSPOSE_MARKS and (base, slots[::-1]) in members:
            yield Reading.ENTRY_OF_TRANSPOSE(text=s.spell(node))


def _derivatives(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    r"""f_x where f is defined by x, D_x f, \frac{\delta f}{\delta x}, and (e^x)^{(n)}."""
    for name in sorted((name for name in cx.survey.names if name.lower), key=lambda name: name.spelled):
        letters = s.stems(*name.slots) - INDEX_LETTERS - cx.survey.counters
        whole = [d for d in cx.scope.definitions if d.name == Name(name.stem)]
        is_own = any(d.name == name for d in cx.scope.definitions)
        if letters and not is_own and any(letters <= free_letters(definition.body) for definition in whole):
            yield Reading.MAY_BE_DERIVATIVE(name=name.spelled)
    for first, second in _neighbours(nodes):
        script = s.scripted(first)
        if script.base == s.Letter("D") and script.lower and s.stems(script.lower) & s.stems(second) - INDEX_LETTERS:
            yield Reading.MAY_BE_DERIVATIVE(name=s.spell(first))
    for node in nodes:
        if isinstance(node, s.Command) and all(s.factors(part)[:-1][:1] == (_DELTA,) for part in node.arguments):
            yield Reading.MAY_BE_DERIVATIVE(name=s.spell(node))
        has_order = isinstance(node, s.Script) and isinstance(node.upper, s.Group) and is_label(node.upper)
        if has_order and (isinstance(base := s.base_of(node), s.Group) or standard_name(base)):
            yield Reading.MAY_BE_DERIVATIVE(name=s.spell(node))


def _operator_d(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """A D that nothing introduces, and that only ever stands before a function of small letters, as in D x^2."""
    letter = s.Letter("D")
    if "D" not in cx.attempt.guessable or cx.survey.has_matrices:
        return
    operands = [second for first, second in _neighbours(nodes) if s.base_of(first) == letter]
    if len(operands) == nodes.count(letter) and not any(name.is_capital for name in names_in(*operands)):
        yield Reading.MAY_BE_DERIVATIVE(name="D")


def _boolean_laws(cx: Context) -> Iterator[Reason]:
    """A sum of products of capitals that is right if + is `or`, as A + AB = A is."""
    sides = cx.survey.sides
    letters = sorted(s.stems(*sides))
    are_switches = 0 < len(letters) <= _MOST_SWITCHES and all(len(x) == 1 and x.isupper() for x in letters)
    are_plain = cx.survey.names <= cx.survey.bare and not cx.attempt.declared
    if not (are_switches and are_plain and any(isinstance(x, s.Terms) for x in s.descend(*sides))):
        return
    settings = (dict(zip(letters, bits, strict=True)) for bits in product((False, True), repeat=len(letters)))
    if all({_truth(side, setting) for side in sides} in ({True}, {False}) for setting in settings):
        yield Reading.MAY_BE_BOOLEAN()


def _truth(node: Syntax, setting: dict[str, bool]) -> bool | None:
    """None for what is not Boolean algebra."""
    match node:
        case s.Letter():
            return setting[s.spell(node)]
        case s.Digits("0" | "1" as bit):
            return bit == "1"
        case s.Group("(", ")", body):
            return _truth(body, setting)
        case s.Terms(items, signs) | s.Run(items, signs) if set(signs) <= {"", "+", r"\cdot"}:
            values = [_truth(item, setting) for item in items]
            return None if None in values else any(values) if isinstance(node, s.Terms) else all(values)
    return None


def _identities(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """An I that was read as a number, or an E as an unknown, beside a usual matrix or on one side only."""
    is_applied = any(first == s.Letter("E") and name_of(second) for first, second in _neighbours(nodes))
    is_one_sided = len({"I" in s.stems(side) for side in cx.survey.sides}) == 2 and cx.dialect.gathered_facts
    if not is_applied and not is_one_sided and not s.stems(*nodes) & habits.BESIDE_IDENTITY:
        return
    numbers = cx.attempt.guessable.values()
    if any(
        x.root == "I" and len(x.slots) < 2 and s.stems(*x.slots) <= habits.DIMENSIONS | habits.SIZES for x in numbers
    ):
        yield Reading.I_MAY_BE_IDENTITY()
    if {"E", r"\boldsymbol{E}"} & {*cx.attempt.guessable, *cx.attempt.guessed_shapes}:
        yield Reading.E_MAY_BE_IDENTITY()


def _bare_operators(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    r"""\mathbb{V} y is a variance, also without brackets. So E_x y may be a mean, if no E_x stands by itself."""
    heads = Counter(first for first, _ in _neighbours(nodes))
    for name in cx.attempt.guessable.values():
        is_mean = name.root == "E" and not name.is_numbered and heads[name.syntax] == nodes.count(name.syntax) > 0
        if is_mean or (name.font == "bb" and name.is_capital):
            yield Reading.MAY_BE_OPERATOR(name=name.spelled)


def _small_transposes(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """A t that was read as a number, stands only above, and has a factor after it that shares a letter."""
    t = s.Letter("t")
    marked = [node for node in nodes if isinstance(node, s.Script) and node.upper == t and not is_binder(node)]
    if "t" in cx.attempt.guessable and len(marked) == nodes.count(t):
        pairs = (pair for node in nodes if isinstance(node, s.Run) for pair in combinations(node.items, 2))
        if any(set(s.descend(one)) & set(marked) and s.stems(one) & s.stems(other) - {"t"} for one, other in pairs):
            yield Reading.MAY_BE_TRANSPOSE()


def _members_above(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    r"""A letter's only power, which as a member of a family is just given a value: \eta^t = ..., \sum_i e^i = 3."""
    if not _ABOUT_POWERS.isdisjoint(nodes) or any(isinstance(x, s.Command) and x.name in _COUNTS for x in nodes):
        return
    raised = [node for node in nodes if isinstance(node, s.Script) and node.upper and not is_binder(node)]
    summed = {index for node in nodes if is_binder(node) for index in bound_by(s.scripted(node))}
    for power in raised:
        letter, index = power.base, power.upper or s.NOTHING
        if not isinstance(letter, s.Letter) or s.spell(index) not in habits.MEMBERS_ABOVE or cx.scope.reach(index):
            continue
        if power in cx.survey.sides:
            is_raised_again = any(other != power and letter in s.descend(other.base) for other in raised)
            is_free = letter.text != "e" and not summed and not is_raised_again
        else:
            is_free = index in summed and nodes.count(letter) == 1 and not cx.scope.reach(letter)
        if is_free:
            yield Reading.MAY_BE_MEMBER(text=s.spell(power))


def _dotted_products(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """Among matrices, the factors of A_1 ... A_n are seldom numbers."""
    for run in (node for node in nodes if isinstance(node, s.Run) and s.DOTS in node.items):
        for name in filter(None, map(name_of, run.items)):
            if cx.survey.has_matrices and name.is_capital and name.slots and name.family in cx.attempt.guessable:
                yield Reading.MAY_BE_MATRIX(name=name.spelled)


def _repeated_indices(cx: Context) -> Iterator[Reason]:
    """An index that stands twice in a term, and not on the other side, may be summed over."""
    if any(is_binder(node) or node == s.DOTS for node in s.descend(*cx.survey.formulas)):
        return
    for side, other in zip(cx.survey.sides, reversed(cx.survey.sides), strict=True):
        for term in side.items if isinstance(side, s.Terms) else (side,):
            scripts = [factor for factor in s.factors(term) if isinstance(factor, s.Script) and factor.lower]
            uses = Counter(node for script in scripts for node in s.descend(script.lower or s.NOTHING))
            for index, count in uses.items():
                if count == 2 and s.spell(index) in INDEX_LETTERS - s.stems(other):
                    yield Reading.MAY_BE_SUMMED(index=s.spell(index))


def _determinants(cx: Context, nodes: list[Syntax]) -> Iterator[Reason]:
    """|kA| beside a power n, where nothing says that A is a matrix of that size."""
    in_bars = s.stems(*(node for node in nodes if isinstance(node, s.Group) and node.opener == "|"))
    in_bars -= {name.root for name in cx.survey.sets}
    exponents = s.stems(*(node.upper for node in nodes if isinstance(node, s.Script) and node.upper))
    for letter in sorted(in_bars & habits.MATRICES - cx.attempt.declared) if exponents & habits.ARRAY_SIZES else ():
        yield Reading.MAY_BE_DETERMINANT(name=letter)
