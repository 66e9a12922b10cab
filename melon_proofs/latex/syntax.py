"""The syntax tree: what is written, before anyone decides what it means.

A product is a flat run in which functions and big operators are factors like any other, because how far they reach
is a matter of reading, not of grammar.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, fields, replace
from functools import lru_cache, wraps
from operator import attrgetter
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar, assert_never

from melon_proofs.latex import vocabulary as v
from melon_proofs.records import record


class Span(NamedTuple):
    """Where in a formula a node is written."""

    latex: str
    start: int
    end: int


@record
class _Placed:
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)  # None if nobody wrote the node
    _content: ClassVar[Callable[[object], object]]
    _hash: ClassVar[int | None] = None

    # Nodes are compared and looked up far more often than they are made, and mostly with nodes of another kind.
    def __init_subclass__(cls) -> None:
        cls._content = attrgetter(*cls.__annotations__)

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return kind is type(other) and (self is other or kind._content(self) == kind._content(other))

    def __hash__(self) -> int:
        if self._hash is None:
            vars(self)["_hash"] = hash(type(self)._content(self))
        return self._hash or 0

    def __getstate__(self) -> dict[str, object]:
        """Without what is remembered: a hash is another in another process."""
        return {own.name: getattr(self, own.name) for own in fields(self)}


@record
class Digits(_Placed):
    text: str
    font: str = ""


@record
class Letter(_Placed):
    text: str
    font: str = ""
    accents: tuple[str, ...] = ()


@record
class Word(_Placed):
    text: str
    accents: tuple[str, ...] = ()


@record
class Sign(_Placed):
    """A big operator, dots, infinity, or a mark such as the star of w^*."""

    text: str


@record
class Script(_Placed):
    base: Syntax
    lower: Syntax | None = None
    upper: Syntax | None = None
    primes: int = 0


@record
class Group(_Placed):
    opener: str
    closer: str
    body: Syntax


@record
class Command(_Placed):
    """A fraction, root, binomial, factorial or percentage, or an accent over more than a letter."""

    name: str
    arguments: tuple[Syntax, ...]


@record
class Grid(_Placed):
    environment: str
    rows: tuple[tuple[Syntax, ...], ...]


@record
class Run(_Placed):
    """Factors. `signs[i]` stands before `items[i]`, here and in the next three, and is empty where nothing does."""

    items: tuple[Syntax, ...]
    signs: tuple[str, ...]


@record
class Terms(_Placed):
    items: tuple[Syntax, ...]
    signs: tuple[str, ...]


@record
class Related(_Placed):
    items: tuple[Syntax, ...]
    signs: tuple[str, ...]


@record
class Listing(_Placed):
    """Items parted by commas, semicolons, bars, colons, "and" or "or"."""

    items: tuple[Syntax, ...]
    signs: tuple[str, ...]


Syntax: TypeAlias = Digits | Letter | Word | Sign | Script | Group | Command | Grid | Run | Terms | Related | Listing
T = TypeVar("T")
DOTS = Sign(r"\dots")
NOTHING = Sign("")
_FONT_COMMANDS = {"bold": r"\boldsymbol", "arrow": r"\vec", "cal": r"\mathcal", "bb": r"\mathbb", "frak": r"\mathfrak"}


def run_of(items: Sequence[Syntax], signs: Sequence[str] = ()) -> Syntax:
    return items[0] if len(items) == 1 else Run(tuple(items), ("", *(signs[1:] or [""] * (len(items) - 1))))


def factors(node: Syntax) -> tuple[Syntax, ...]:
    return node.items if isinstance(node, Run) else (node,)


def listed(node: Syntax) -> tuple[Syntax, ...]:
    return node.items if isinstance(node, Listing) else (node,)


def separators(node: Syntax) -> tuple[str, ...]:
    """The sign before each of `listed(node)`."""
    return node.signs if isinstance(node, Listing) else ("",)


def is_comma_list(node: Syntax) -> bool:
    return set(separators(node)) == {"", ","}


def base_of(node: Syntax) -> Syntax:
    while isinstance(node, Script):
        node = node.base
    return node


def unbracketed(node: Syntax) -> Syntax:
    return unbracketed(node.body) if isinstance(node, Group) and node.opener in ("(", "[", r"\{") else node


def signed_terms(node: Syntax) -> list[tuple[str, Syntax]]:
    pairs = zip(node.signs, node.items, strict=True) if isinstance(node, Terms) else [("", node)]
    return [(sign or "+", term) for sign, term in pairs]


def parts(node: Syntax) -> tuple[Syntax, ...]:
    match node:
        case Letter() | Digits() | Sign() | Word():
            return ()
        case Script():
            return tuple(filter(None, (node.base, node.lower, node.upper)))
        case Run() | Terms() | Related() | Listing():
            return node.items
        case Group():
            return (node.body,)
        case Command():
            return node.arguments
        case Grid():
            return tuple(cell for row in node.rows for cell in row)
        case _:
            assert_never(node)


def rewrite(node: Syntax, rule: Callable[[Syntax], Syntax]) -> Syntax:
    """Apply `rule` to every node, from the leaves up."""

    def each(nodes: tuple[Syntax, ...]) -> tuple[Syntax, ...]:
        return tuple(rewrite(part, rule) for part in nodes)

    match node:
        case Script(base, lower, upper):
            lower, upper = lower and rewrite(lower, rule), upper and rewrite(upper, rule)
            return rule(replace(node, base=rewrite(base, rule), lower=lower, upper=upper))
        case Group(body=body):
            return rule(replace(node, body=rewrite(body, rule)))
        case Command(arguments=arguments):
            return rule(replace(node, arguments=each(arguments)))
        case Grid(rows=rows):
            return rule(replace(node, rows=tuple(map(each, rows))))
        case Run() | Terms() | Related() | Listing():
            return rule(replace(node, items=each(node.items)))
        case Digits() | Letter() | Word() | Sign():
            return rule(node)
        case _:
            assert_never(node)


def remembered(function: Callable[[Syntax], T]) -> Callable[[Syntax], T]:
    """Keep the answer on the node. A definition is surveyed again for every step that might use it."""

    key = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def recall(node: Syntax) -> T:
        known: dict[str, T] = node.__dict__
        if key not in known:
            known[key] = function(node)
        return known[key]

    return recall


def scripted(node: Syntax) -> Script:
    return node if isinstance(node, Script) else Script(node)


@remembered
def _below(node: Syntax) -> tuple[Syntax, ...]:
    return tuple(descend(*parts(node)))


def descend(*roots: Syntax) -> Iterator[Syntax]:
    nodes: list[Syntax] = []
    for root in roots:
        nodes.append(root)
        nodes += _below(root)
    return iter(nodes)


@remembered
def _stems(node: Syntax) -> frozenset[str]:
    return shared(frozenset([spell(node)] if isinstance(node, Letter | Word) else stems(*parts(node))))


@lru_cache(maxsize=4096)
def shared(letters: frozenset[str]) -> frozenset[str]:
    """One object for equal sets. Each node remembers some, and most are alike."""
    return letters


def stems(*roots: Syntax) -> set[str]:
    """The letters and words that occur, without their scripts."""
    return set().union(*map(_stems, roots))


@remembered
def spell(node: Syntax) -> str:
    """The one spelling of the node in LaTeX."""
    match node:
        case Digits(text, font):
            return _in_font(text, font)
        case Letter(text, font, accents):
            return _accented(_in_font(text, font), accents)
        case Word(text, accents):
            plain = text.isascii() and text.isalnum()
            return _accented(text if text in v.METRICS else rf"\{'mathrm' if plain else 'text'}{{{text}}}", accents)
        case Sign(text):
            return text.replace(r"\#", r"\mathrm{count}")
        case Script(base, lower, upper, primes):
            inner = f"{{{spell(base)}}}" if isinstance(base, Script) else spell(base)
            below = "" if lower is None else f"_{{{spell(lower)}}}"
            return inner + below + "'" * primes + ("" if upper is None else f"^{{{spell(upper)}}}")
        case Group(opener, closer, body):
            return join([opener, spell(body), "" if closer == "." else closer])
        case Command("!" | r"\%" as name, (argument,)):
            return spell(argument) + name
        case Command(r"\sqrt", (argument, degree)):
            return rf"\sqrt[{spell(degree)}]{{{spell(argument)}}}"
        case Command(name, arguments):
            return name + "".join(f"{{{spell(argument)}}}" for argument in arguments)
        case Grid(environment, rows):
            environment = "matrix" if environment == "array" else environment
            cells = r" \\ ".join(" & ".join(map(spell, row)) for row in rows)
            return rf"\begin{{{environment}}}{cells}\end{{{environment}}}"
        case Run() | Terms() | Related() | Listing():
            return join([piece for pair in zip(node.signs, map(spell, node.items), strict=True) for piece in pair])
        case _:
            assert_never(node)


def join(pieces: list[str]) -> str:
    """Pieces of LaTeX in a row, with a space wherever a command would run into a letter."""
    text = ""
    for piece in filter(None, pieces):
        runs_on = piece[0].isalpha() or piece[0] == "#"
        text += (" " if runs_on and "\\" in text and text.rsplit("\\", 1)[1].isalpha() else "") + piece
    return text


def _in_font(text: str, font: str) -> str:
    return f"{_FONT_COMMANDS[font]}{{{text}}}" if font else text


def _accented(text: str, accents: tuple[str, ...]) -> str:
    for accent in accents:
        text = f"{accent}{{{text}}}"
    return text
