"""Equations of which words or an arrow say a part: "its derivative is F", and "F tends to G as x tends to 0"."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain, Side
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes import language
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.notes.sides import as_definition, has_chance, is_derivative
from melon_proofs.reading.calculus.leibniz import written
from melon_proofs.reading.scope import free_letters, names_in

_INFINITY = s.Sign(r"\infty")
_ARROW = (r"\to",)


def with_equations(sentence: Sentence) -> Sentence:
    derivatives = {
        result.number: _derivative(function, result, variable)
        for function, variable, result in language.derivatives_in(sentence)
    }
    arrows = [chain for formula in sentence.formulas for chain in formula.chains if chain.relations == _ARROW]
    approaches = [chain for chain in arrows if _is_approach(chain)]

    def completed(formula: Formula) -> Formula:
        chains = derivatives.get(formula.number) or tuple(_limit(chain, approaches) for chain in formula.chains)
        return formula if chains == formula.chains else replace(formula, chains=chains)

    return (
        replace(sentence, formulas=tuple(map(completed, sentence.formulas))) if derivatives or approaches else sentence
    )


def _equation(chain: Chain, left: Syntax, right: Side) -> Chain:
    return replace(chain, sides=(Side(s.spell(left), left), right), relations=("=",), offsets=chain.offsets or (0,))


def _derivative(function: Formula, result: Formula, variable: Formula | None) -> tuple[Chain, ...]:
    if len(function.chains) != 1 or len(result.chains) != 1 or result.chains[0].relations:
        return ()
    sides, value = function.chains[0].sides, result.chains[0].sides[0]
    if any(side.error or side.is_empty for side in (*sides, value)) or set(function.chains[0].relations) - {"="}:
        return ()
    body = sides[-1].syntax
    head = as_definition(sides[0].syntax, body) if sides[1:] else None
    letters = {name.syntax for name in names_in(body) if name.root in free_letters(body) - {"e", r"\pi"}}
    letters = {x for x in letters if not isinstance(x, s.Word)}
    named = variable.subjects if variable else s.listed(head.arguments) if head and head.arguments else tuple(letters)
    is_worked_out = not name_of(body) and not any(is_derivative(x) for x in s.descend(value.syntax))
    is_function = set(named) <= set(s.descend(value.syntax)) and not any(x.primes for x in names_in(value.syntax))
    if len(named) != 1 or named[0] not in letters or not is_worked_out or not is_function:
        return ()
    return (_equation(result.chains[0], s.run_of([written(named[0]), s.Group("(", ")", body)]), value),)


def _is_approach(chain: Chain) -> bool:
    letter, point = (side.syntax for side in chain.sides)
    return isinstance(letter, s.Letter) and not letter.font and not s.stems(point) and point != s.NOTHING


def _limit(chain: Chain, approaches: list[Chain]) -> Chain:
    """Not for a sequence or a random variable, which may converge in many senses."""
    if chain.relations != _ARROW or len(approaches) != 1 or any(x.error or x.is_empty for x in chain.sides):
        return chain
    (value, limit), letter = (side.syntax for side in chain.sides), approaches[0].sides[0].syntax
    is_plain = not any(name.slots or name.is_capital for name in names_in(value)) and not has_chance(value, limit)
    moves = s.spell(letter) in free_letters(value) - free_letters(limit) and not name_of(value)
    may_be_one_sided = _INFINITY in s.descend(limit) and _INFINITY not in s.descend(approaches[0].syntax)
    if not is_plain or not moves or may_be_one_sided or isinstance(value, s.Listing):
        return chain
    operator = s.Script(s.Word("lim"), approaches[0].syntax)
    return _equation(chain, s.run_of([operator, s.Group("(", ")", value)]), chain.sides[1])
