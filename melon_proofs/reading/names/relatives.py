r"""Names that custom ties to others in the step: \bar x is the mean of the x_i, and x_i a column or a row of X."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, capital_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import entries
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reading.scope import bound_by, names_in


def sample_sum(cx: Context, name: Name) -> tuple[s.Script, Name] | None:
    r"""For \bar x, the sum that runs over the sample, and its member x_i. None if there are several, or weights."""
    if name.stem.accents != (r"\bar",) or name.is_scripted or name.root in s.stems(*cx.survey.conditions):
        return None
    stem, found = replace(name.stem, accents=()), []
    for run in (node for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run)):
        for at, operator in enumerate(map(s.scripted, run.items)):
            if operator.base == s.Sign(r"\sum") and len(indices := bound_by(operator)) == 1:
                members = [own for own in names_in(*run.items[at + 1 :]) if own.slots == tuple(indices)]
                if any(own.root in habits.WEIGHTS and own.stem != stem for own in members):
                    return None
                found += [(operator, own) for own in members if own.stem == stem]
    limits = {(_start(operator), operator.upper) for operator, _ in found}
    is_other = any(other.stem == stem and len(other.slots) > 1 for other in cx.survey.names)
    return found[0] if len(limits) == 1 and _start(found[0][0]) == s.Digits("1") and not is_other else None


def _start(operator: s.Script) -> Syntax | None:
    match operator.lower:
        case s.Related((_, start), ("", "=")):
            return start
    return s.Digits("1") if isinstance(operator.lower, s.Letter) else None


def mean(cx: Context, name: Name) -> Expr | None:
    if (found := sample_sum(cx, name)) is None:
        return None
    operator, member = found
    counts = [s.Letter(letter) for letter in "nNm" if Name(s.Letter(letter)) in cx.survey.bare]
    count = operator.upper or (counts[0] if counts else s.Letter("n"))
    summed = replace(operator, lower=s.Related((member.slots[0], s.Digits("1")), ("", "=")), upper=count)
    formula = s.run_of([s.Command(r"\frac", (s.Digits("1"), count)), summed, member.syntax])
    if not cx.convention("mean", ("", f"{name.spelled} = {s.spell(formula)}")):
        return None
    return t.Notation(name.spelled, (), cx.read(formula))


def line_of_matrix(cx: Context, name: Name) -> Expr | None:
    """The vector x_i as a column or a row of X, and X_i as one of X."""
    if not isinstance(name.stem, s.Letter) or len(name.slots) != 1 or name.primes:
        return None
    is_vector = name.is_bold or name.family in cx.attempt.guesses.promoted
    declaration = cx.scope.declaration_of(name, name.family)
    is_vector = len(declaration.shape) == 1 if declaration else is_vector
    whole = Name(replace(name.stem, text=capital_of(name.stem.text)))
    if (
        not is_vector
        or whole not in cx.survey.bare
        or cx.scope.reach(name.stem)
        or not is_index(cx, name, name.slots[0])
    ):
        return None
    if any(d.name == whole and name.root in s.stems(d.body) for d in cx.scope.definitions):
        return None
    member, column, row = name.with_slots(["i"]), f"{whole.spelled}_{{:,i}}", f"{whole.spelled}_{{i,:}}"
    ties = ("", f"{member} = {column}", f"{member} = {row}" + ("" if name.is_capital else r"^{\top}"))
    option = cx.convention(f"lines of {whole.spelled}", ties)
    if not option or is_scalar(matrix := cx.read(whole.syntax)) or ONE in cx.shape(matrix):
        return None
    line, place = entries.line(cx, matrix, 1 if option == 1 else 0, name.slots[0])
    value = t.Transpose(line) if option == 2 and not name.is_capital else line
    if declaration:
        cx.sizes.unify(cx.shape(matrix)[option - 1], cx.counting(cx.read(declaration.shape[0])))
    return t.Notation(name.family, (place,), value)
