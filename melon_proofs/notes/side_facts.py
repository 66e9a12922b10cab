"""The facts that authors use without writing them as formulas, and whether one of them rescues a step."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.notes import prose
from melon_proofs.notes.letters import first_letter
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes

Facts = tuple[str, ...]  # in LaTeX, each about one letter
_MOST_LETTERS = 6  # for each kind of fact
_OUR_OWN = re.compile(r"\||[mn]_\{|\\mathbb")
_RANDOM = re.compile(r"[^(#]*\(#\)")


@dataclass(frozen=True)
class Kind:
    words: str
    cue: re.Pattern[str] | None  # None if authors take it for granted without a word
    facts: Callable[[Problem], list[str]]
    customary: tuple[str, ...] = ()  # letters that are a hint in themselves
    compatible: bool = True  # whether its facts can all hold at once


@dataclass(frozen=True)
class Rescue:
    facts: Facts
    is_hinted: bool


def rescue(
    problem: Problem, nearby: str, bounded: set[str], holds_with: Callable[[Facts], bool], only_cued: bool
) -> Rescue | None:
    """Facts under which the step holds: hinted ones if there are any, and as few as we can find.

    Nothing is taken for granted of the `bounded` letters, since the author has just said where they lie.
    """
    unhinted: Rescue | None = None
    cued: list[str] = []
    for kind in KINDS:
        facts = [fact for fact in kind.facts(problem) if kind.cue or first_letter(fact) not in bounded][:_MOST_LETTERS]
        is_cued = _is_cued(kind, problem, nearby)
        if only_cued and not is_cued:
            continue
        cued += facts if is_cued and kind.compatible and kind.cue not in (prose.LABELS, prose.WHOLE) else []
        usual = [fact for fact in facts if is_cued or kind.cue is None or first_letter(fact) in kind.customary]
        if found := next(_rescuing(kind, usual, holds_with), None):
            return Rescue(found, is_hinted=True)
        if not unhinted and usual != facts and (found := next(_rescuing(kind, facts, holds_with), None)):
            unhinted = Rescue(found, is_hinted=False)
    return Rescue(tuple(cued), is_hinted=True) if len(cued) > 1 and holds_with(tuple(cued)) else unhinted


def _rescuing(kind: Kind, facts: list[str], holds_with: Callable[[Facts], bool]) -> Iterator[Facts]:
    if not facts or (kind.compatible and not holds_with(tuple(facts))):
        return
    if len(facts) > 1 or not kind.compatible:
        yield from filter(holds_with, ((fact,) for fact in facts))
    if kind.compatible or (len(facts) > 1 and kind.facts is not _ordered and holds_with(tuple(facts))):
        yield tuple(facts)


def _is_cued(kind: Kind, problem: Problem, nearby: str) -> bool:
    # Whoever writes 1 minus a sum is thinking of weights that add up to 1.
    sums = (node.terms for node in walk(problem.left, problem.right) if isinstance(node, t.Add))
    complements = (terms[0] == t.ONE and isinstance(getattr(terms[1], "operand", None), t.Fold) for terms in sums)
    return bool(kind.cue and (kind.cue.search(nearby) or (kind.cue is prose.NORMALISED and any(complements))))


def unverified_hint(problem: Problem, nearby: str) -> Reason | None:
    """A fact that the prose mentions and that bears on the step, even though we found no way in which it rescues it."""
    is_chance = any(re.match(r"\\mathbb\{P\}|[pPq]\(", name) for name in problem.setting.unknowns)
    for kind in KINDS:
        if (
            kind.cue
            and kind.cue not in (prose.NORMALISED, prose.LABELS, prose.WHOLE)
            and kind.cue.search(nearby)
            and (is_chance if kind.cue is prose.INDEPENDENT else kind.facts(problem))
        ):
            return Notes.UNWRITTEN_FACT(fact=kind.words)
    return None


def has_kink(problem: Problem) -> bool:
    """Whether the step may hold in one region and fail in another, even as an equation."""
    kinks = ("abs", "root", "max", "min", "sign", "floor", "ceiling")
    return any(isinstance(node, t.Function) and node.name in kinks for node in walk(problem.left, problem.right))


def _variables(problem: Problem) -> list[t.Variable]:
    named = {node.name: node for node in walk(problem.left, problem.right) if isinstance(node, t.Variable)}
    return [node for name, node in named.items() if not _OUR_OWN.match(name) and len(node.indices) < 4]


def _plain(problem: Problem) -> list[t.Variable]:
    """The variables that are neither random nor values of a function."""
    return [variable for variable in _variables(problem) if "(" not in variable.name.replace("{(#)}", "")]


def _random(problem: Problem) -> list[str]:
    has_outcomes = any(name.startswith(r"\mathbb{P}") for name in problem.setting.unknowns)
    return [x.name.removesuffix("(#)") for x in _variables(problem) if has_outcomes and _RANDOM.fullmatch(x.name)]


def _spelled(variable: t.Variable) -> str:
    return t.fill(variable.name, list("ijk"[: len(variable.indices)]))


def _squares(problem: Problem) -> list[str]:
    return [_spelled(x) for x in _plain(problem) if x.shape[0] == x.shape[1] and not is_scalar(x)]


def _symmetric(problem: Problem) -> list[str]:
    tables = [x.name for x in _plain(problem) if is_scalar(x) and len(x.indices) == 2]
    entries = [f"{t.fill(x, ('i', 'j'))} - {t.fill(x, ('j', 'i'))} = 0" for x in tables]
    return [f"{{{x}}}^T = {x}" for x in _squares(problem)] + entries


def _orthonormal(problem: Problem) -> list[str]:
    arrays = {_spelled(x): x.shape for x in _plain(problem) if not is_scalar(x)}
    columns = [f"{{{x}}}^T {x} = {'1' if shape[1] == t.ONE else 'I'}" for x, shape in arrays.items()]
    return columns + [f"{x} {{{x}}}^T = I" for x, shape in arrays.items() if t.ONE not in shape]


def _idempotent(problem: Problem) -> list[str]:
    return [f"{x} {x} - {x} = 0" for x in _squares(problem)]


def _commuting(problem: Problem) -> list[str]:
    return [f"{a} {b} = {b} {a}" for a, b in combinations(_squares(problem), 2)]


def _independent(problem: Problem) -> list[str]:
    in_tables = [letter for name in problem.setting.unknowns for letter in re.findall(r"[(,]([^=]+)=#", name)]
    letters = list(dict.fromkeys([re.split("[_^]", x)[0] for x in _random(problem)] or in_tables))
    return [r" \perp ".join(letters)] if len(letters) > 1 else []


def _centred(problem: Problem) -> list[str]:
    return _summing_to(0, _plain(problem)) + [rf"\mathbb{{E}}[{x}] = 0" for x in _random(problem)]


def _normalised(problem: Problem) -> list[str]:
    members = sorted({to_latex(node) for node in walk(problem.left, problem.right) if isinstance(node, t.Variable)})
    numbered: dict[str, list[str]] = {}
    for spelled in filter(re.compile(r"[^(]*_\{\d\}").fullmatch, members):
        numbered.setdefault(spelled[:-4], []).append(spelled)
    written_out = [" + ".join(group) + " = 1" for group in numbered.values() if len(group) > 1]
    return written_out + _summing_to(1, list(filter(is_scalar, _plain(problem))))


def _summing_to(total: int, families: list[t.Variable]) -> list[str]:
    return [rf"\sum_{letter} {_spelled(x)} = {total}" for x in families for letter in "ij"[: len(x.indices)]]


def _labels(values: str) -> Callable[[Problem], list[str]]:
    def facts(problem: Problem) -> list[str]:
        labels = [letter for letter in _numbers(problem) if re.match(r"(\\hat\{)?[yhftz]|\\sigma_", letter)]
        return [rf"{letter} \in \{{{values}\}}" for letter in labels + _random(problem)]

    return facts


def _whole(problem: Problem) -> list[str]:
    real = [name for name in _numbers(problem) if name in problem.setting.unknowns]
    return [rf"{name} \in \mathbb{{Z}}" for name in real if not problem.setting.unknowns[name].domain.whole]


def _means(problem: Problem) -> list[str]:
    """That mu is the expectation, and that a letter with a bar is the mean of its family."""
    names = [x.name for x in _plain(problem) if not x.indices]
    mus = [name for name in names if r"\mu" in name]
    has_bars = any(name.startswith(r"\bar") for name in names) or any(
        x.startswith(r"\bar") for x in problem.setting.assuming
    )
    facts = [rf"{mu} = \mathbb{{E}}[{x}]" for mu in mus for x in _random(problem) if len(mus) == 1 or x in mu]
    vectors = [x for x in _plain(problem) if not x.indices and x.shape[1] == t.ONE and not is_scalar(x)]
    entries = [t.Variable(f"{first_letter(x.name)}_{{#}}", (t.ONE,)) for x in vectors]
    for family in (x for x in (*_plain(problem), *entries) if len(x.indices) == 1):
        stem = re.split("[_^]", family.name)[0]
        means = [name for name in names if name == rf"\bar{{{stem}}}"] or (
            mus[:1] if first_letter(stem) == "x" and not has_bars else []
        )
        facts += [rf"\sum_i ({_spelled(family)} - {mean}) = 0" for mean in means]
    return facts


def _numbers(problem: Problem) -> list[str]:
    random, indices = _random(problem), _indices(problem)
    numbers = filter(is_scalar, _variables(problem))
    return [_spelled(x) for x in numbers if x.name[:-3] not in random and x.name not in indices]


def _indices(problem: Problem) -> list[str]:
    members = (node for node in walk(problem.left, problem.right) if isinstance(node, t.Variable))
    return unknown_names(*(index for member in members for index in member.indices))


def _positive(problem: Problem) -> list[str]:
    return [f"{letter} > 0" for letter in _numbers(problem) + _random(problem)]


def _lying_in(template: str) -> Callable[[Problem], list[str]]:
    """An equation that holds between 0 and 1 mostly holds for all positive numbers, unless it has a kink."""

    def facts(problem: Problem) -> list[str]:
        whole = [name for name, unknown in problem.setting.unknowns.items() if unknown.domain.whole and "<" in template]
        letters = [letter for letter in _numbers(problem) if letter not in whole]
        return [
            template.format(letter)
            for letter in letters
            if problem.relation != "=" or (has_kink(problem) and "<" in template)
        ]

    return facts


def _ordered(problem: Problem) -> list[str]:
    related = unknown_names(*problem.setting.conditions)
    letters = [x.name for x in _plain(problem) if is_scalar(x) and not x.indices and x.name not in related]
    pairs = permutations(letters, 2) if problem.relation != "=" and len(letters) < 4 else ()
    return [rf"{a} \ge {b} > 0" for a, b in pairs]


KINDS = (
    Kind("symmetric", prose.SYMMETRIC, _symmetric, (r"\Sigma", r"\Lambda", "S", "K", "H", "L")),
    Kind("orthonormal", prose.ORTHONORMAL, _orthonormal, ("U", "V", "Q"), compatible=False),
    Kind("independent", prose.INDEPENDENT, _independent),
    Kind("centred", prose.CENTRED, _centred, (r"\epsilon", r"\varepsilon")),
    Kind("idempotent", prose.IDEMPOTENT, _idempotent),
    Kind("commuting", prose.COMMUTING, _commuting),
    Kind("weights that sum to 1", prose.NORMALISED, _normalised, ("p", r"\pi", r"\gamma"), compatible=False),
    Kind("labels of plus or minus 1", prose.LABELS, _labels("-1, 1"), ("y",)),
    Kind("labels of 0 or 1", prose.LABELS, _labels("0, 1"), ("y",)),
    Kind("whole numbers", prose.WHOLE, _whole, ("n", "m", "k", "N")),
    Kind("a mean", None, _means, compatible=False),
    Kind("positive", None, _positive),
    Kind("between 0 and 1", None, _lying_in("0 < {} < 1")),
    Kind("below one half", None, _lying_in(r"0 < {} < \frac{{1}}{{2}}")),
    Kind("at least 1", None, _lying_in(r"{} \ge 1")),
    Kind("large", None, _lying_in(r"{} \ge 3")),
    Kind("in order", None, _ordered, compatible=False),
)
