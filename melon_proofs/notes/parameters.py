"""What a stated law says of its parameters: a rate is positive, and a covariance matrix is symmetric."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.terms import Term
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, name_of
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.chance.facts import as_stated
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.readings import Step


def implied_by(fact: Fact, step: Step) -> Iterator[Fact]:
    """Only what could matter to the step."""
    content = fact.content
    stated = as_stated(content) if isinstance(content, s.Related) and content.signs[1] == r"\sim" else None
    spelled = stated and spelled_law(stated.law, after_sim=True)
    if not spelled:
        return
    nodes = list(s.descend(step.left.syntax, step.right.syntax))
    for place in _positive_places(spelled.law) if isinstance(spelled.law, Law) and spelled.arguments else ():
        script = s.scripted(spelled.arguments[place])
        name = name_of(replace(script, upper=None) if script.upper == s.Digits("2") else script)
        if name is None or name.stem not in nodes:
            continue
        if spelled.law is LAWS["normal"] and (name.is_capital or name.is_bold):
            transposed = s.Script(name.syntax, upper=TRANSPOSE_MARKS[0])
            if any(node in TRANSPOSE_MARKS or is_derivative(node) for node in nodes):
                yield replace(fact, content=s.Related((transposed, name.syntax), ("", "=")), sort=Sort.CONDITION)
        elif step.relation != "=" or any(map(_minds_signs, nodes)):
            yield replace(fact, content=s.Related((name.syntax, s.Digits("0")), ("", ">")), sort=Sort.CONDITION)


def _positive_places(law: Law) -> list[int]:
    letters = [t.Variable(letter) for letter in law.parameters]
    conditions = law.valid(*map(Term, letters))
    return [place for place, letter in enumerate(letters) if t.Compare(letter, ">", t.ZERO) in conditions]


def _minds_signs(node: s.Syntax) -> bool:
    return getattr(node, "name", "") == r"\sqrt" or getattr(node, "opener", "") == "|" or isinstance(node, s.Related)
