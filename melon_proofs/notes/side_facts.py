"""The facts that authors use without writing them as formulas, and whether one of them rescues a step."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from melon_proofs.formula import syntax as s
from melon_proofs.formula import tree as t
from melon_proofs.formula.chains import chains_of
from melon_proofs.formula.errors import Unread
from melon_proofs.formula.problem import Domain, Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.notes import prose

_POSITIVE = "{} > 0"
_MOST_LETTERS = 6  # for each kind of fact


@dataclass(frozen=True)
class Kind:
    words: str
    cue: re.Pattern[str] | None  # None if authors take it for granted without a word
    facts: Callable[[Problem], list[str]]  # in LaTeX, each about one letter
    customary: tuple[str, ...] = ()  # letters that are a hint in themselves


@dataclass(frozen=True)
class Candidate:
    facts: tuple[str, ...]
    is_hinted: bool
    is_cued: bool  # in so many words


def _variables(problem: Problem) -> list[t.Variable]:
    named = {node.name: node for node in walk(problem.left, problem.right) if isinstance(node, t.Variable)}
    return [node for name, node in named.items() if not re.match(r"\||[mn]_\{|\\mathbb", name)]


def _spelled(variable: t.Variable) -> str:
    return t.fill(variable.name, list("ijkl"[: len(variable.indices)]))


def _plain(problem: Problem) -> list[t.Variable]:
    return [
        variable
        for variable in _variables(problem)
        if "(" not in variable.name.replace("{(#)}", "") and len(variable.indices) < 4
    ]


def _symmetric(problem: Problem) -> list[str]:
    squares = _squares(problem)
    tables = [x.name for x in _plain(problem) if is_scalar(x) and len(x.indices) == 2]
    return [f"{{{x}}}^T = {x}" for x in squares] + [
        f"{t.fill(x, ('i', 'j'))} - {t.fill(x, ('j', 'i'))} = 0" for x in tables
    ]


def _squares(problem: Problem) -> list[str]:
    return [_spelled(x) for x in _plain(problem) if x.shape[0] == x.shape[1] and not is_scalar(x)]


def _idempotent(problem: Problem) -> list[str]:
    return [f"{x} {x} - {x} = 0" for x in _squares(problem)]


def _commuting(problem: Problem) -> list[str]:
    return [f"{a} {b} = {b} {a}" for a, b in combinations(_squares(problem), 2)]


def _orthonormal(problem: Problem) -> list[str]:
    arrays = [x for x in _plain(problem) if not is_scalar(x)]
    columns = [f"{{{_spelled(x)}}}^T {_spelled(x)} = {'1' if x.shape[1] == t.ONE else 'I'}" for x in arrays]
    return columns + [f"{_spelled(x)} {{{_spelled(x)}}}^T = I" for x in arrays if t.ONE not in x.shape]


def _independent(problem: Problem) -> list[str]:
    letters = [x.name.split("(")[0] for x in _variables(problem) if re.fullmatch(r"[^(]*\(#\)", x.name)]
    if any(name.startswith(r"\mathbb{P}") for name in problem.setting.unknowns):
        letters = [letter.split("_")[0].split("^")[0] for letter in letters]
    else:
        letters = [letter for x in _variables(problem) for letter in re.findall(r"[(,]([^=]+)=#", x.name)]
    letters = list(dict.fromkeys(letters))
    return [r" \perp ".join(letters)] if len(letters) > 1 else []


def _summing_to(total: int) -> Callable[[Problem], list[str]]:
    def facts(problem: Problem) -> list[str]:
        families = [x for x in _plain(problem) if x.indices and (total == 0 or is_scalar(x))]
        sums = [rf"\sum_{letter} {_spelled(x)} = {total}" for x in families for letter in "ij"[: len(x.indices)]]
        means = [
            rf"\mathbb{{E}}[{x.name[:-3]}] = 0" for x in _variables(problem) if re.fullmatch(r"[^(#]*\(#\)", x.name)
        ]
        return sums + (means if total == 0 else [])

    return facts


def _means(problem: Problem) -> list[str]:
    """That mu is the expectation, and that a letter with a bar is the mean of its family."""
    names = [x for x in _variables(problem) if not x.indices]
    randoms = [_letter(x) for x in _variables(problem) if _letter(x) != _spelled(x)]
    mus = [x.name for x in names if r"\mu" in x.name]
    facts = [rf"{mu} = \mathbb{{E}}[{x}]" for mu in mus for x in randoms if len(mus) == 1 or x in mu]
    for family in (x for x in _plain(problem) if len(x.indices) == 1):
        stem = re.split(r"[_^]", family.name)[0]
        means = [x.name for x in names if x.name == rf"\bar{{{stem}}}"] or mus[:1] * (stem.strip("}")[-1] == "x")
        facts += [rf"\sum_i ({_spelled(family)} - {mean}) = 0" for mean in means]
    return facts


def _labels(problem: Problem) -> list[str]:
    numbers = [x for x in _variables(problem) if is_scalar(x)]
    letters = [_letter(x) for x in numbers if re.match(r"(\\hat\{)?[yhftzxXYZ]|\\sigma_", x.name)]
    return [rf"{letter} \in {values}" for values in (r"\{-1, 1\}", r"\{0, 1\}") for letter in letters]


def _letter(variable: t.Variable) -> str:
    """A random variable goes by its name alone, without the outcome."""
    return _spelled(variable).removesuffix("(i)") if re.fullmatch(r"[A-Z]\(#\)", variable.name) else _spelled(variable)


def _lying_in(template: str) -> Callable[[Problem], list[str]]:
    def facts(problem: Problem) -> list[str]:
        unknowns = problem.setting.unknowns
        free = [x for x in _variables(problem) if is_scalar(x) and unknowns[x.name].domain == Domain()]
        bounded = unknown_names(
            *(c for c in problem.setting.conditions if isinstance(c, t.Compare) and c.relation != "=")
        )
        free = [x for x in free if x.name not in bounded] if problem.relation != "=" else free
        return [template.format(_letter(x)) for x in free if template == _POSITIVE or _letter(x) == _spelled(x)]

    return facts


def _ordered(problem: Problem) -> list[str]:
    related = unknown_names(*problem.setting.conditions)
    letters = [x.name for x in _plain(problem) if is_scalar(x) and not x.indices and x.name not in related]
    return (
        [rf"{a} \ge {b}" for a, b in permutations(letters, 2)] if problem.relation != "=" and len(letters) < 4 else []
    )


KINDS = (
    Kind("symmetric", prose.SYMMETRIC, _symmetric, (r"\Sigma", r"\Lambda", "S", "K", "H", "L")),
    Kind("orthonormal", prose.ORTHONORMAL, _orthonormal, ("U", "V", "Q")),
    Kind("independent", prose.INDEPENDENT, _independent),
    Kind("centred", prose.CENTRED, _summing_to(0), (r"\epsilon", r"\varepsilon")),
    Kind("idempotent", prose.IDEMPOTENT, _idempotent),
    Kind("commuting", prose.COMMUTING, _commuting),
    Kind("weights that sum to 1", prose.NORMALISED, _summing_to(1), ("p", r"\pi", r"\gamma")),
    Kind("labels with two values", prose.LABELS, _labels, ("y",)),
    Kind("a mean", None, _means),
    Kind("positive", None, _lying_in(_POSITIVE)),
    Kind("between 0 and 1", None, _lying_in("0 < {} < 1")),
    Kind("small", None, _lying_in(r"0 < {} < \frac{{1}}{{2}}")),
    Kind("in order", None, _ordered),
    Kind("at least 1", None, _lying_in(r"{} \ge 1")),
)


def candidates(problem: Problem, nearby: str) -> Iterator[Candidate]:
    """Each fact alone, then all of a kind together, and at last all that the prose hints at together."""
    hinted: list[str] = []
    for kind in KINDS:
        facts = kind.facts(problem)
        is_cued = kind.cue is None or kind.cue.search(nearby) is not None
        is_cued |= kind.cue is prose.NORMALISED and _has_complement_of_sum(problem)
        singles = [
            (fact,) for fact in facts[:_MOST_LETTERS] if kind.cue or problem.relation != "=" or kind.facts is _means
        ]
        for group in dict.fromkeys([*singles, tuple(facts)] if facts else []):
            is_hinted = is_cued or all(_first_letter(fact) in kind.customary for fact in group)
            yield Candidate(group, is_hinted, is_cued and kind.cue is not None)
        hinted += facts[:_MOST_LETTERS] if is_cued and kind.cue and kind.facts is not _labels else []
    if len(hinted) > 1:
        yield Candidate(tuple(hinted), is_hinted=True, is_cued=False)


def unverified_hint(problem: Problem, nearby: str) -> str | None:
    """A fact that the prose mentions and that bears on the step, even though we found no way in which it rescues it."""
    is_chance = any(re.match(r"\\mathbb\{P\}|[pPq]\(", name) for name in problem.setting.unknowns)
    for kind in KINDS[:6]:
        if kind.cue and kind.cue.search(nearby) and (is_chance if kind.facts is _independent else kind.facts(problem)):
            return f"the text suggests a fact that is not written as a formula: {kind.words}"
    return None


def _first_letter(fact: str) -> str:
    try:
        nodes = s.descend(chains_of(fact)[0].sides[0].syntax)
    except Unread:
        return ""
    return next((node.text for node in nodes if isinstance(node, s.Letter) and node.text not in "ijE"), "")


def _has_complement_of_sum(problem: Problem) -> bool:
    """Whoever writes 1 minus a sum is thinking of weights that add up to 1."""
    sums = (node.terms for node in walk(problem.left, problem.right) if isinstance(node, t.Add))
    return any(terms[0] == t.ONE and isinstance(getattr(terms[1], "operand", None), t.Fold) for terms in sums)
