"""Names: a letter or word with the scripts that belong to it, as opposed to its powers."""

import keyword
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain

from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.syntax import Syntax
from melon_proofs.records import record

INDEX_LETTERS = frozenset("ijktnm")
TRANSPOSE_MARKS = (s.Letter("T"), s.Letter("T", "bold"), s.Sign(r"\top"))
_INVERSE_TRANSPOSES = tuple(s.Terms((mark,), ("-",)) for mark in TRANSPOSE_MARKS)
BRACKETS = ("(", "[", r"\{")
SLICE_MARKS = (":", r"\cdot", "*", ".")
_NOT_LABELS = (s.Sign(r"\top"), s.Sign(r"\infty"), s.Sign(r"\dagger"))
_KEYWORD_MARKS = {"*": " star ", "+": " plus ", "-": " minus ", "'": " prime "}


@record
class Name:
    stem: s.Letter | s.Word
    lower: Syntax | None = None
    upper: Syntax | None = None
    primes: int = 0

    @cached_property
    def syntax(self) -> Syntax:
        return s.Script(self.stem, self.lower, self.upper, self.primes) if self.is_scripted else self.stem

    @cached_property
    def is_scripted(self) -> bool:
        return bool(self.lower or self.upper or self.primes)

    @cached_property
    def spelled(self) -> str:
        return s.spell(self.syntax)

    @cached_property
    def root(self) -> str:
        return s.spell(self.stem)

    @cached_property
    def font(self) -> str:
        return self.stem.font if isinstance(self.stem, s.Letter) else ""

    @cached_property
    def is_bold(self) -> bool:
        return self.font in ("bold", "arrow")

    @cached_property
    def is_capital(self) -> bool:
        return isinstance(self.stem, s.Letter) and self.stem.text.lstrip("\\")[0].isupper()

    @cached_property
    def is_numbered(self) -> bool:
        """Whether it is one particular member of a family, like x_1."""
        return bool(self.slots) and all(isinstance(slot, s.Digits) for slot in self.slots)

    @cached_property
    def slots(self) -> tuple[Syntax, ...]:
        """The separate things in its scripts: i, j and t in x_{ij}^{(t)}."""
        upper = self.upper.body if isinstance(self.upper, s.Group) else self.upper
        return script_items(self.lower) + (() if upper is None else (upper,))

    def with_slots(self, texts: list[str]) -> str:
        """Its spelling with other text in the slots."""
        count = len(script_items(self.lower))
        below = f"_{{{','.join(texts[:count])}}}" if count else ""
        above = "".join(texts[count:])
        if isinstance(self.upper, s.Group):
            above = s.join([self.upper.opener, above, self.upper.closer])
        return self.root + below + "'" * self.primes + (f"^{{{above}}}" if above else "")

    @cached_property
    def family(self) -> str:
        """The template in which every slot that could be an index is one."""
        return self.with_slots(["#" if could_index(slot) else s.spell(slot) for slot in self.slots])


def name_of(node: Syntax, any_upper: bool = False) -> Name | None:
    """The node as a name, if it is no more than that. With `any_upper`, z^i and x^{t+1} are names too."""
    return _as_any_name(node) if any_upper and isinstance(node, s.Script) else _as_name(node)


@s.remembered
def _as_name(node: Syntax) -> Name | None:
    return _name(node, any_upper=False)


@s.remembered
def _as_any_name(node: Syntax) -> Name | None:
    return _name(node, any_upper=True)


def _name(node: Syntax, any_upper: bool) -> Name | None:
    if not isinstance(node, s.Script):
        return _shared(Name(node)) if isinstance(node, s.Letter | s.Word) else None
    if not isinstance(node.base, s.Letter | s.Word):
        return None
    upper = node.upper
    is_power = upper is not None and (upper in TRANSPOSE_MARKS or constant(upper) is not None or not is_offset(upper))
    if upper is None or is_label(upper) or (any_upper and not is_power):
        return _shared(Name(node.base, node.lower, upper, node.primes))
    return None


@lru_cache(maxsize=4096)
def _shared(name: Name) -> Name:
    """One object for equal names, so that their spellings are worked out once."""
    return name


@lru_cache(maxsize=4096)
def with_digits_apart(name: Name) -> Name:
    """a_{12} as a_{1,2}."""
    if isinstance(name.lower, s.Digits) and len(name.lower.text) == 2:
        return replace(name, lower=s.Listing(tuple(map(s.Digits, name.lower.text)), ("", ",")))
    return name


def is_label(upper: Syntax) -> bool:
    match upper:
        case s.Sign():
            return upper not in _NOT_LABELS
        case s.Word(text):
            return text not in v.METRICS
        case s.Group("(" | "[" | r"\langle", _, body):
            return is_offset(body) or isinstance(body, s.Word | s.Listing)
        case s.Run(items):
            return all(isinstance(item, s.Sign | s.Group) and is_label(item) for item in items)
    return False


def is_offset(node: Syntax) -> bool:
    """A letter, a whole number, or a letter and a whole number, as in t-1."""
    if isinstance(node, s.Terms):
        return len(node.items) == 2 and isinstance(node.items[1], s.Digits) and is_offset(node.items[0])
    if isinstance(node, s.Digits):
        return node.text.isdigit()
    script = s.scripted(node)
    return isinstance(script.base, s.Letter) and script.upper is None and not script.base.font


def script_items(script: Syntax | None) -> tuple[Syntax, ...]:
    match script:
        case None:
            return ()
        case s.Listing(items, signs) if set(signs) == {"", ","}:
            return items
        case s.Run(items, signs) if not any(signs) and _is_index_run(items):
            return items
    return (script,)


def slice_of(lower: Syntax | None) -> tuple[int, Syntax] | None:
    """The axis that a subscript such as the :,j of A_{:,j} fixes, and its index."""
    items = script_items(lower)
    marks = [at for at, item in enumerate(items) if isinstance(item, s.Sign) and item.text in SLICE_MARKS]
    return (1 - marks[0], items[1 - marks[0]]) if len(items) == 2 and len(marks) == 1 else None


def _is_index_run(items: tuple[Syntax, ...]) -> bool:
    letters = [s.base_of(item) for item in items]
    if len(items) == 2:
        return all(isinstance(letter, s.Letter | s.Digits | s.Sign) for letter in letters)
    letters = [letter for letter in letters if not (isinstance(letter, s.Sign) and letter.text in SLICE_MARKS)]
    return all(isinstance(letter, s.Letter) and letter.text in "ijklmnt" for letter in letters)


def capital_of(letter: str) -> str:
    return "\\" + letter[1:].capitalize() if letter.startswith("\\") else letter.upper()


def could_index(slot: Syntax) -> bool:
    if isinstance(slot, s.Digits | s.Terms):
        return not any(isinstance(node, s.Word | s.Sign | s.Listing) for node in s.descend(slot))
    base = s.base_of(slot)
    return isinstance(base, s.Letter) and not base.font


def is_transposed(script: s.Script) -> bool:
    """A^{-T} is the transposed inverse, but e^{-T} and (1+R)^{-T} are powers."""
    if script.upper not in _INVERSE_TRANSPOSES:
        return script.upper in TRANSPOSE_MARKS
    has_number = any(isinstance(term, s.Digits) for _, term in s.signed_terms(s.unbracketed(script.base)))
    return not has_number and any(map(str.isupper, s.stems(script.base)))


@s.remembered
def constant(node: Syntax) -> Fraction | None:
    """The value of a number as people write one: -1, 0.5, 1/2."""
    match node:
        case s.Digits(text) if len(text) < 100:
            return Fraction(text)
        case s.Terms((item,), ("+" | "-" as sign,)) if (value := constant(item)) is not None:
            return -value if sign == "-" else value
        case s.Command(r"\frac", (top, bottom)) | s.Run((top, bottom), ("", "/")):
            numerator, denominator = constant(top), constant(bottom)
            return numerator / denominator if numerator is not None and denominator else None
    return None


def applications(*roots: Syntax) -> Iterator[tuple[s.Script, s.Group]]:
    """Each letter or word that stands right before a bracket, with that bracket."""
    return chain.from_iterable(map(_applications, roots))


@s.remembered
def _applications(root: Syntax) -> tuple[tuple[s.Script, s.Group], ...]:
    found = []
    for node in s.descend(root):
        if isinstance(node, s.Run):
            for head, sign, after in zip(node.items, node.signs[1:], node.items[1:], strict=False):
                group = s.base_of(after)
                is_head = not sign and isinstance(s.base_of(head), s.Letter | s.Word)
                if is_head and isinstance(group, s.Group) and group.opener in BRACKETS:
                    found.append((s.scripted(head), group))
    return tuple(found)


@lru_cache(maxsize=4096)
def keyword_of(template: str) -> str:
    r"""A Python name for an unknown: x_bar for \bar{x}, mu_0 for \mu_{0}, size_D for |D|, f for f(x_{#})."""
    text = re.sub(r"(?<!\{)\(.*", "", template) or template
    accents = re.findall(r"\\(hat|bar|tilde|dot|ddot|check|breve|underline)\b", text)
    text = re.sub(r"\\(boldsymbol|vec|math[a-z]+|text|hat|bar|tilde|d?dot|check|breve|underline)\b", "", text)
    words = re.findall(r"[^\W_]+", "".join(_KEYWORD_MARKS.get(character, character) for character in text))
    name = "_".join(["size"] * template.startswith("|") + words[:1] + accents + words[1:])
    return name + "_" if keyword.iskeyword(name) else name


@lru_cache(maxsize=4096)
def in_bold(name: Name) -> Name:
    return replace(name, stem=replace(name.stem, font="bold")) if isinstance(name.stem, s.Letter) else name


def head_of_function(head: s.Script) -> tuple[Name | None, Syntax | None]:
    """The name in front of a bracket, and the power on it, as in f^2(x)."""
    if name := name_of(head, any_upper=True):
        return name, None
    return name_of(s.Script(head.base, head.lower, None, head.primes)), head.upper
