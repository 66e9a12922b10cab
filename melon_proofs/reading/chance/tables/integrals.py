"""An integral as notes on probability write it: with several dx or none, and seldom with limits."""

from dataclasses import dataclass

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax

_SIGNS = {s.Sign(r"\int"): 1, s.Sign(r"\iint"): 2, s.Sign(r"\iiint"): 3}
_INFINITY = s.Sign(r"\infty")


@dataclass(frozen=True)
class Integral:
    letters: tuple[Syntax, ...]
    body: Syntax
    end: int  # where the next factor starts
    lower: Syntax | None  # None for everything
    upper: Syntax | None

    @property
    def has_limits(self) -> bool:
        return self.upper is not None


def integral_at(run: s.Run, at: int) -> Integral | None:
    head = s.scripted(run.items[at])
    if not isinstance(head.base, s.Sign) or head.base not in _SIGNS:
        return None
    places = _differentials(run, at)
    letters = tuple(run.items[place + 1] for place in places) or _letters_below(head.lower, run.items[at + 1 :])
    stop, end = (places[0], places[-1] + 2) if places else (len(run.items), len(run.items))
    if not letters or stop == at + 1:
        return None
    body = s.run_of(run.items[at + 1 : stop], run.signs[at + 1 : stop])
    is_endless = all(end is not None and _INFINITY in s.descend(end) for end in (head.lower, head.upper))
    if is_endless or (head.upper is None and (head.lower is None or is_everything(head.lower, letters))):
        return Integral(letters, body, end, None, None)
    return Integral(letters, body, end, head.lower, head.upper)


def _differentials(run: s.Run, at: int) -> list[int]:
    """The places of the d's that close this integral and not one inside it."""
    inner, found = 0, []
    for place in range(at + 1, len(run.items) - 1):
        item = run.items[place]
        if item == s.Letter("d") and name_of(run.items[place + 1]):
            found += [] if inner else [place]
            inner = max(inner - 1, 0)
        elif found and place > found[-1] + 1:
            break
        elif isinstance(sign := s.base_of(item), s.Sign):
            inner += _SIGNS.get(sign, 0)
    return found


def _letters_below(lower: Syntax | None, body: tuple[Syntax, ...]) -> tuple[Syntax, ...]:
    inside = [node for node in s.descend(*body) if name_of(node)]
    found: list[Syntax] = []
    for item in s.listed(lower) if lower else ():
        found += [item] if item in inside else [x for x in inside if is_everything(item, (x,))][:1]
    return tuple(found)


def is_everything(region: Syntax, letters: tuple[Syntax, ...]) -> bool:
    r"""Whether a set is where the letters live, as \mathcal{X} is for x and \Theta for \theta."""
    if s.listed(region) == letters or s.base_of(region) == s.Letter("R", "bb"):
        return not isinstance(region, s.Script) or not (region.lower or isinstance(region.upper, s.Sign))
    whole = s.base_of(region)
    stems = [s.base_of(letter) for letter in letters]
    if not isinstance(whole, s.Letter) or isinstance(region, s.Script) and region.lower:
        return False
    own = any(isinstance(stem, s.Letter) and stem.text.lower() == whole.text.lower() for stem in stems)
    return own or whole.text == r"\Omega"
