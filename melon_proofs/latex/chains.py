"""One formula to its statements: rows are joined or parted, and each statement is a chain of sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.brackets import Item, Nest, nested
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.parser import parse, split
from melon_proofs.latex.recovery import MATRICES, items_by_rows
from melon_proofs.latex.rows import (
    BREAKS,
    CONDITION_WORDS,
    GOES_ON,
    JOINING,
    ROW,
    SPACING,
    ends_statement,
    joined_rows,
    without_remark,
)
from melon_proofs.latex.tokens import Token, is_chinese
from melon_proofs.reasons.parsing import Parsing

_WEAK_LEADS = (*SPACING, ",", ".")
_HARMLESS = {ROW, *_WEAK_LEADS, *JOINING, ";", "and", r"\forall", *CONDITION_WORDS}
_LISTED_BEFORE_DOTS = 3  # after the first, as in x = r, r + 1, r + 2, ...
_ONE_EQUATION = ("multline", "split")


@dataclass(frozen=True)
class Side:
    text: str
    syntax: s.Syntax = field(repr=False)
    error: Unread | None = field(default=None, compare=False, repr=False)

    @property
    def is_empty(self) -> bool:
        return self.syntax == s.NOTHING and self.error is None


@dataclass(frozen=True)
class Chain:
    sides: tuple[Side, ...]
    relations: tuple[str, ...]
    offsets: tuple[int, ...]  # of the relation signs
    start: int
    lead: str = ""  # what parts it from the statement before: a row break, a comma, an arrow, a word

    @property
    def syntax(self) -> s.Syntax:
        if not self.relations:
            return self.sides[0].syntax
        return s.Related(tuple(side.syntax for side in self.sides), ("", *self.relations))


@dataclass
class _Statement:
    lead: str
    items: list[Item]

    @property
    def relates(self) -> bool:
        return len(split(self.items, v.RELATIONS)) > 1


def chains_of(latex: str, strict: bool = False) -> list[Chain]:
    """A side that does not parse carries its error, so that the other links of its chain can still be judged.

    So does a row that cannot be read at all. Words and remarks between statements are passed over. With `strict`,
    both are errors of the whole formula.
    """
    flaws: dict[int, Unread] = {}
    try:
        items = _flatten(nested(latex))
    except Unread:
        if strict or not (recovered := items_by_rows(latex)):
            raise
        items, flaws = _flatten(recovered[0]), recovered[1]
    statements = _join_lists(list(_statements(joined_rows(items))), latex)
    if strict:
        _refuse_passed_over(items, statements, latex)
    return [_chain(statement, latex, flaws) for statement in statements]


def _refuse_passed_over(items: list[Item], statements: list[_Statement], latex: str) -> None:
    kept = {item.start for statement in statements for item in statement.items}
    for item in items:
        if item.start in kept or item.text in _HARMLESS:
            continue
        if not any(item.start < own.items[0].start and own.items[-1].end < item.end for own in statements):
            raise Unread(Parsing.UNEXPECTED(text=latex[item.start : item.end]), latex, item.start)


def _flatten(items: Sequence[Item]) -> list[Item]:
    """Open the environments and braces that only lay out statements."""
    flat: list[Item] = []
    for at, item in enumerate(items):
        before = items[at - 1].text if at else ROW
        after = items[at + 1].text if at + 1 < len(items) else ROW
        if isinstance(item, Nest) and before == r"\underline" and len(split(item.items, v.RELATIONS)) > 1:
            flat[-1:] = _flatten(item.items)
        elif isinstance(item, Nest) and _is_layout(item, before, after):
            is_one = item.environment in _ONE_EQUATION
            flat += _flatten([_going_on(inner) for inner in item.items] if is_one else item.items)
            flat += [Token("symbol", ROW, item.end, item.end)] if item.environment else []
        elif isinstance(item, Nest) and (relation := _annotated_relation(items, at)):
            flat[-2:] = [relation, *_words_on_law(relation, items[at - 1])]
        else:
            flat.append(item)
    return flat


def _going_on(item: Item) -> Item:
    return replace(item, style=GOES_ON) if isinstance(item, Token) and item.text == ROW else item


def _is_layout(nest: Nest, before: str, after: str) -> bool:
    stands_alone = before in (ROW, *SPACING, *BREAKS, "s.t.") and after in (ROW, *SPACING, *BREAKS)
    if nest.opener == "{":
        is_argument = before in ("^", "_", "{ }") or (before.startswith("\\") and before not in JOINING | {ROW})
        return not is_argument and (stands_alone or any(item.text in v.RELATIONS for item in nest.items))
    if nest.environment in ("array", "cases") or nest.closer == ".":
        rows = [split(row, ("&",)) for _, row in split(nest.items, (ROW,)) if row]
        lists_values = nest.environment == "cases" and not all(
            any(item.text in v.RELATIONS for item in row[0][1] + (row[1][1][:1] if len(row) > 1 else []))
            for row in rows
        )
        return stands_alone and not lists_values
    return nest.environment is not None and nest.environment not in MATRICES


def _annotated_relation(items: Sequence[Item], at: int) -> Token | None:
    r"""The sign of \overset{note}{=}, when `at` is its second argument."""
    nest = items[at]
    if at < 2 or items[at - 2].text not in (r"\overset", r"\stackrel", r"\underset") or not isinstance(nest, Nest):
        return None
    if len(nest.items) != 1 or nest.items[0].text not in v.RELATIONS | {r"\Rightarrow", "+", "-"}:
        return None
    above = items[at - 1]
    note = "".join(item.text for item in above.items) if isinstance(above, Nest) else ""
    defines = "def" in note or note == r"\Delta"
    return Token("command", ":=" if defines else nest.items[0].text, items[at - 2].start, nest.end)


def _words_on_law(relation: Token, note: Item) -> list[Token]:
    r"""X \overset{iid}{\sim} N is X \sim iid N."""
    letters = "".join(filter(str.isalpha, "".join(item.text for item in note.items))) if isinstance(note, Nest) else ""
    is_kept = relation.text == r"\sim" and letters.lower().startswith(("iid", "ind"))
    return [Token("word", letters, relation.end, relation.end)] if is_kept else []


def _statements(items: list[Item]) -> Iterator[_Statement]:
    current = _Statement("", [])
    last_equals = max((at for at, item in enumerate(items) if item.text == "="), default=-1)
    for at, item in enumerate(items):
        if isinstance(item, Nest) and at + 1 == len(items) and _is_tail(item, items[-3:-1], current):
            yield from [current] if current.items else []
            yield from (replace(inner, lead=",") for inner in _statements(list(item.items)))
            return
        if item.text == r"\to" and at < last_equals and current.relates:
            yield current
            current = _Statement(r"\Rightarrow", [])
        elif item.text == ":" and _is_case_label(current, items[at + 1 :]):
            yield current
            current = _Statement(ROW, [])
        elif ends_statement(items, at):
            if current.items:
                yield current
                current = _Statement(item.text, [])
            elif item.text not in (*_WEAK_LEADS, ROW) or (item.text == ROW and current.lead in _WEAK_LEADS):
                current.lead = item.text
        elif item.text not in SPACING:
            current.items.append(item)
    if current.items:
        yield current


def _is_case_label(statement: _Statement, after: list[Item]) -> bool:
    """As in t = 0: x_1 = a x_0. In i = 1:n, j = 1:m the colons are ranges."""
    kinds = [getattr(item, "kind", "") for item in statement.items]
    ending = next((item.text for item in after if item.text in ("=", ROW, r"\quad", *BREAKS)), "")
    if kinds == ["number"] and is_chinese(statement.lead):  # the number of a formula, after a word such as 公式
        return True
    return kinds == ["letter", "symbol", "number"] and statement.items[1].text == ending == "="


def _is_tail(bracket: Nest, before: list[Item], statement: _Statement) -> bool:
    r"""Whether a bracket at the very end is a side condition, as in = 0 (i \ne j)."""
    last = statement.items[-1] if statement.items else None
    follows_value = last is None or (isinstance(last, Token) and last.kind == "number")
    follows_script = len(before) == 2 and before[0].text in ("_", "^")
    relates = any(item.text in v.RELATIONS for item in bracket.items)
    return bracket.opener == "(" and relates and follows_value and not follows_script


def _join_lists(statements: list[_Statement], latex: str) -> list[_Statement]:
    """Put back the commas of `i = 1, 2, ..., m`, of `a, b > 0`, and of what an independence is given."""
    joined: list[_Statement] = []
    for at, statement in enumerate(statements):
        before = joined[-1] if joined and statement.lead == "," else None
        if before is None:
            joined.append(statement)
            continue
        last_side = split(before.items, v.RELATIONS)[-1][1]
        starts_next = at + 1 < len(statements) and statements[at + 1].lead == "," and statements[at + 1].relates
        is_given = {r"\perp"} < {item.text for item in before.items if item.text in (r"\perp", r"\mid", "|")}
        later = takewhile(lambda x: x.lead == "," and not x.relates, statements[at : at + _LISTED_BEFORE_DOTS + 1])
        leads_to_dots = any(item.text == r"\dots" for x in later for item in x.items)
        is_member = not statement.relates and (
            is_given or leads_to_dots or _counts(last_side) or _counts(statement.items)
        )
        if not before.relates or (is_member and (not starts_next or _counts(last_side[-1:]))):
            end = before.items[-1].end
            if len(before.items) > limits.WRITTEN_NODES:
                raise Unread(Parsing.LIST_TOO_LONG(limit=limits.WRITTEN_NODES), latex, end)
            before.items += [Token("symbol", ",", end, end), *statement.items]
        else:
            joined.append(statement)
    return joined


def _counts(items: list[Item]) -> bool:
    return any(item.text == r"\dots" for item in items) or (len(items) == 1 and items[0].text.isdigit())


def _chain(statement: _Statement, latex: str, flaws: dict[int, Unread]) -> Chain:
    pieces = split(statement.items, v.RELATIONS)
    signs = [sign for sign, _ in pieces if sign]
    sides = tuple(_side(without_remark(items), latex, flaws) for _, items in pieces)
    relations = tuple(sign.text for sign in signs)
    return Chain(sides, relations, tuple(sign.start for sign in signs), statement.items[0].start, statement.lead)


def _side(items: list[Item], latex: str, flaws: dict[int, Unread]) -> Side:
    if not items:
        return Side("", s.NOTHING)
    text = _text_of(items, latex)
    if flaw := next((flaws[item.start] for item in items if item.start in flaws), None):
        return Side(text, s.NOTHING, flaw)
    try:
        return Side(text, parse(items, latex))
    except Unread as error:
        return Side(text, s.NOTHING, error)


def _text_of(items: list[Item], latex: str) -> str:
    """The author's LaTeX for these items, without the row breaks and alignment between them."""
    text = latex[items[0].start : items[0].end]
    for before, item in zip(items, items[1:], strict=False):
        gap = latex[before.end : item.start]
        if before.text == "," and before.start == before.end:  # it was put back, and the gap holds the written one
            gap = " " * (len(gap) > 1)
        laid_out = any(mark in gap for mark in ("&", ROW, "{", "}", "quad"))
        text += (" " if laid_out else gap) + (latex[item.start : item.end] or item.text)
    return " ".join(text.split())
