"""Which letters authors usually let vary."""

from collections.abc import Collection

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import free_letters, names_in

# The likeliest first.
VARIABLES = (
    *("x", r"\theta", "w", r"\beta", r"\mu", "z", "t", "u", "y", r"\lambda", "p", r"\phi", r"\sigma", r"\tau"),
    *(r"\alpha", "v", "W", r"\Sigma"),
)
_SMALL = (r"\epsilon", r"\varepsilon", r"\delta", "h", r"\eta")
LARGE = ("n", "N", "m", "T", "k", "d")
LOSSES = ("L", "J", "E", "C", r"\ell")  # these are numbers, even among matrices
GENERIC_FUNCTIONS = frozenset("fghuvwxyz")
_PEERS = ("xyz", "uv", "pq", "fg", "XY", "UV", "AB")  # where one of these varies, so do the others


def is_small(name: Name) -> bool:
    return name.stem.text in _SMALL or r"\Delta" in name.stem.accents


def peers_of(letter: s.Letter | s.Word) -> set[s.Letter]:
    if isinstance(letter, s.Word):
        return set()
    return {s.Letter(text, letter.font) for group in _PEERS if letter.text in set(group) for text in group}


def likeliest_variable(formula: Syntax, but: Collection[str] = ()) -> s.Letter | None:
    """The letter that a formula is a function of, if it has just one, or one of those that calculus usually varies."""
    free = free_letters(formula)
    stems = {name.stem for name in names_in(formula) if not name.is_scripted and name.root in free}
    letters = {stem.text: stem for stem in stems if isinstance(stem, s.Letter) and stem.text not in ("e", r"\pi", *but)}
    usual = next((letters[text] for text in ("x", "t", "z", r"\theta") if text in letters), None)
    return usual or (next(iter(letters.values())) if len(letters) == 1 else None)
