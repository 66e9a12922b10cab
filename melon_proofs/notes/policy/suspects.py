"""The grounds on which a step that is given or undecided becomes a suspect."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, constant
from melon_proofs.notes import diagnosis, discharge, language
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.discharge import Matches, WellFormed
from melon_proofs.notes.evidence import copies, habits, ranges, series, strays
from melon_proofs.notes.evidence.contractions import misplaced_indices
from melon_proofs.notes.evidence.degenerate import degenerate
from melon_proofs.notes.evidence.operators import mixed_updates
from melon_proofs.notes.evidence.optima import values_for_places
from melon_proofs.notes.evidence.passage import Passage
from melon_proofs.notes.evidence.products import lost_inverses
from melon_proofs.notes.evidence.recurrences import standstills
from melon_proofs.notes.evidence.repetitions import doubled_terms
from melon_proofs.notes.evidence.slips import mended_slips
from melon_proofs.notes.evidence.wellformed import flaw_in
from melon_proofs.notes.facts import Sort
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.laws import moments_of_law
from melon_proofs.notes.operations import descent_step
from melon_proofs.notes.policy import algebra, calculations, densities, doubts, miscopies, notations, typos
from melon_proofs.notes.policy.accidents import is_accident
from melon_proofs.notes.roles import Act
from melon_proofs.notes.rules import Rule
from melon_proofs.notes.sides import has_chance, size_of
from melon_proofs.reading.readings import Scope, Step, side_of
from melon_proofs.reading.scope import Definition, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.formulas import Formulas
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.reading import Reading
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Verdict

_ORDERS = (s.Letter("o"), s.Letter("O"))
_IDENTITIES = (Reading.I_MAY_BE_IDENTITY, Reading.E_MAY_BE_IDENTITY)
_OTHER_NOTATION = (
    *_IDENTITIES,
    Reading.BLOCKS_MISFIT,
    Reading.CROSS_BETWEEN_VECTORS,
    Reading.FUNCTION_OF_MATRIX,
    Reading.INVERSE_FUNCTION,
    Reading.MAY_BE_OPERATOR,
    Reading.MAY_BE_TRANSPOSE,
    Reading.TIMES_HUNDRED,
)
_ONLY_ESTIMATED = (Judging.FAILURE_WITHOUT_CLOSED_FORM, Judging.FAILURE_UNCHECKED, Evaluation.ARITHMETIC_WITH_INFINITY)
_SMALLEST_COPY = 12  # in parts; shorter formulas differ by one edit on purpose


def _no_value_there(case: Case) -> Reason | None:
    fact = case.ruled_out_by if case.is_open else None
    return Suspects.NO_VALUE_THERE(fact=fact.spelled) if fact else None


def _path_lost(case: Case) -> Reason | None:
    point = case.lost_path if case.is_open else None
    return Suspects.PATH_LOST(at=calculations.shown(point)) if point else None


def _small_edit(case: Case) -> Reason | None:
    typo = None if case.said_before else case.typo
    if not typo or typo.result.is_because(Evaluation.ROUNDED_TO_WHOLE):
        return None
    if doubts.excuse(case):
        return None
    if typos.edits_a_known_quantity(case, typo) or notations.other_notation(case) or doubts.sums_known_members(case):
        return None
    if case.link.relation == r"\approx" and typo.repair.kind not in ("factor", "constant", "sign", "exponent"):
        return None
    if typo.repair.on_left and doubts.looseness(case) == Notes.ROUND_NUMBER():
        return None  # the size of a layer is often a quotient that is rounded down
    is_renamed = case.link.role.act is Act.NAMES and not case.is_claim and not typo.rows
    is_variant = typo.repair.kind in ("factor", "complement") or case.link.clause.is_conditional
    if is_renamed and (is_variant or not case.link.letters[1]):
        return None  # a variant of a loss, the other class, another choice or another example
    is_endless = isinstance(right := case.link.sides[1], s.Terms) and right.items[-1] == s.DOTS
    is_estimated = typo.result.is_because(*_ONLY_ESTIMATED) and not is_endless
    is_estimated |= typo.result.is_because(Calculus.APPROXIMATION_MAY_BE_ROUGH) and not typos.brings_a_letter(typo)
    is_seen_to_fail = typo.result.verdict is Verdict.REFUTED or is_estimated
    has_order = any(head.base in _ORDERS for head, _ in applications(*case.link.sides))
    is_sweeping = (
        is_endless
        or has_order
        or (typo.repair.kind == "factor" and (case.link.is_lone or typos.brings_a_letter(typo)))
        or (typo.repair.on_left and has_chance(*case.link.sides))
    )
    is_misread = typo.result.is_because(*_OTHER_NOTATION) and not (
        typo.result.is_because(*_IDENTITIES) and typo.repair.kind in ("sign", "constant", "index")
    )
    if is_misread or (is_sweeping and not is_seen_to_fail):
        return None  # the edit may only lead round what we cannot read
    is_short = size_of(*case.link.sides) < _SMALLEST_COPY
    if (
        ((is_short or case.is_implied) and typos.only_restyles(typo))
        or _is_idle(case, typo)
        or is_accident(typo)
        or typos.is_another_formula(case, typo)
    ):
        return None
    is_far = not case.environment.distant.isdisjoint(typo.grounds)
    is_loose = has_chance(*case.link.sides) and not is_seen_to_fail and not typos.pairs_a_value(typo)
    if typo.repair.kind == "letter" and (is_loose or (is_far and typo.repair.on_left)):
        return None  # some swap turns any conditional independence into an identity
    is_sure = is_seen_to_fail or typos.pairs_a_value(typo) or case.link.role.act is Act.CLAIMS or bool(typo.rows)
    is_long = size_of(*case.link.sides) >= 2 * _SMALLEST_COPY
    if typo.repair.is_tentative and case.obligations.lacks_conditions:
        return None
    if typo.rows and case.link.clause.is_contrasted:
        return None  # "similarly": it is meant to differ
    if typo.rows and not (case.is_claim or is_long or case.docket.any_holds(typo.rows)):
        return None
    return typo.repair.why if is_sure or is_long or typo.repair.kind not in ("letter", "factor") else None


def _is_idle(case: Case, typo: Typo) -> bool:
    """Whether the edit only repeats a row, sets a condition's value to 0, or leaves a sum without its index."""
    mended = typo.mended
    if (case.link.role.act is Act.EQUATES or typo.repair.kind == "relation") and typos.repeats_a_row(typo):
        return True
    if case.link.role.act is Act.EQUATES and typo.repair.kind == "constant" and constant(mended.right.syntax) == 0:
        return bool(case.link.letters[0]) and not typo.rows
    return flaw_in(mended, Scope()) is not None and flaw_in(case.link.step, Scope()) is None


def _unlike_descent(case: Case) -> Reason | None:
    """The step size may take up any factor, but no sign, and no other letter."""
    row = descent_step(case.link, case.environment)
    repair = case.ask(diagnosis.repair_right, case.obligations.planner.continuing(case.link.step, row)) if row else None
    is_wrong = repair and repair.says_something and repair.kind in ("sign", "order", "index", "transpose")
    return (
        Suspects.UNLIKE_KNOWN(formula=Formulas.DESCENT_STEP(), **dict(repair.why.arguments))
        if repair and is_wrong
        else None
    )


def _unlike_its_law(case: Case) -> Reason | None:
    """A law is given to a function of variables that have laws, and has another mean or variance."""
    for plan in moments_of_law(case.obligations.planner, case.link):
        result = case.ask(diagnosis.for_any_function, plan)
        if result.verdict is Verdict.REFUTED and (point := result.counterexample) and not case.excuse(plan, Property):
            return Suspects.MOMENT_DIFFERS(
                moment=plan.step.left.text, value=point.left, stated=point.right, at=calculations.shown(point)
            )
    return None


def _slip(case: Case) -> Reason | None:
    link = case.link
    is_tried = link.role.act is Act.CLAIMS and link.relation == "=" and any(mended_slips(link.step))
    return case.ask(diagnosis.slip, case.obligations.declared) if is_tried and not case.other_reading else None


def _miscopied(case: Case) -> Reason | None:
    link, change = case.link, case.miscopy if case.is_open else None
    is_variant = link.mood.is_imposed or link.clause.is_conditional or case.is_parallel
    if not change or change.kind == "letter" or is_variant or s.DOTS in s.descend(*link.sides):
        return None
    old, new = (s.factors(side_of(text).syntax) for text in (change.old, change.new))
    if change.kind == "order" and len(old) > 1 and not all(map(s.stems, old)):
        return None  # a number may stand anywhere in a product
    if change.kind == "factor" and any(is_binder(x) or s.stems(x) for x in {*old} ^ {*new}):
        return None  # its mean, its logarithm or a weighted form is another quantity
    if change.kind == "index" and any(name.is_numbered for name in names_in(link.sides[1])):
        return None  # the same for another member
    earlier = next(fact for fact in case.obligations.needed.facts[::-1] if fact.sort in (Sort.DEFINITION, Sort.VALUE))
    is_long = size_of(link.sides[1]) >= _SMALLEST_COPY and earlier.sort is Sort.DEFINITION
    items = earlier.span.place.item, link.formula.region.place.item
    if None not in items and items[0] != items[1]:
        return None  # the items of a list are often alternatives
    if not is_long or earlier in case.environment.distant or case.docket.reported((earlier,)):
        return None
    return Suspects.DIFFERS_FROM_LINE(old=change.old, new=change.new, line=str(earlier.span.line))


def _ill_formed(case: Case) -> Reason | None:
    link, region = case.link, case.link.formula.region
    if link.role.act is Act.DECLARES and link.role.why != Notes.CONSTRAINT():
        return None
    context = f"{language.words_of(link.sentence)} {region.latex if region.display else ''}"
    obligation = WellFormed(case.obligations.declared.attempt, context, is_first=not link.place)
    return case.docket.remember(discharge.well_formed, obligation)


def _ill_defined(case: Case) -> Reason | None:
    """Forms that are usual on the way through a calculation, but not in a statement that stands by itself."""
    link = case.link
    if not link.is_lone or link.role.act is Act.DECLARES:
        return None
    flaws = list(degenerate(*link.sides))
    if link.relation in ("=", ":=", r"\leftarrow"):
        flaws += [*misplaced_indices(*link.sides), *values_for_places(*link.sides)]
        flaws += [*lost_inverses(*link.sides), *mixed_updates(*link.sides)]
    if link.relation == "=" and link.mood is not Mood.DERIVED:  # putting one equation into another gives such forms
        around = filter(None, (case.environment.lead_in, link.sentence))
        flaws += (flaw for flaw in standstills(*link.sides) if not any(map(language.is_implicit, around)))
    return next(iter(flaws), None)


def _misshapen(case: Case) -> Reason | None:
    if case.link.relation != r"\in" or not isinstance(case.link.sides[0], s.Run):
        return None
    plan = case.obligations.declared
    sizes = set(s.descend(*(fact.content.items[1] for fact in plan.facts if isinstance(fact.content, s.Related))))
    defined = (fact.content for fact in case.environment.facts if isinstance(fact.content, Definition))
    is_near = case.environment.distant.isdisjoint(plan.facts) and not any({x.head, x.body} <= sizes for x in defined)
    return case.docket.remember(discharge.misshapen, plan.attempt) if is_near else None


def _at_odds_with_passage(case: Case) -> Reason | None:
    link, passage = case.link, Passage(case.environment.passage, case.link.sentence)
    sides = link.sides[bool(link.place) :] if link.role.act is not Act.DECLARES else ()
    searches = [ranges.other_ends, ranges.miscounted_means, ranges.indices_astray]
    searches += [habits.lost_indices, habits.foreign_centres, habits.lost_braces, habits.idle_operators]
    if doubts.sums_known_members(case):
        searches.remove(ranges.other_ends)  # the terms between two ends may be 0
    flaws = (flaw for side in sides for search in searches for flaw in search(side, passage))
    is_worked = link.role.act is Act.CLAIMS or (link.place and link.relation == "=")
    around = [side.syntax for side in link.chain.sides[link.place : link.place + 3]]
    return next(flaws, None) or (next(ranges.odd_subscripts(around, passage), None) if is_worked else None)


def _stray_letter(case: Case) -> Reason | None:
    link, passage = case.link, Passage(case.environment.passage, case.link.sentence)
    is_definition = not link.place and link.relation in ("=", ":=")
    return next(strays.stray_arguments(*link.sides, passage), None) if is_definition else None


def _at_odds_with_siblings(case: Case) -> Reason | None:
    """The statements of one sentence are often copies of each other, and so are the terms of a result."""
    link, own = case.link, case.link.chain.syntax
    if not case.after and (doubled := next(doubled_terms(link.sides[1]), None)):
        return doubled
    chains = [chain for formula in link.sentence.formulas for chain in formula.chains if chain.relations]
    if link.place or len(chains) < 2:
        return None
    statements = [chain.syntax for chain in chains]
    odd = (flaw for statement, flaw in series.odd_members(statements) if statement == own)
    at = statements.index(own)
    return next(odd, None) or (next(copies.half_renamed(statements[at - 1], own), None) if at else None)


def _two_values(case: Case) -> Reason | None:
    """In "E[S] = a and E[S] = b", the second was meant to be another moment."""
    link, (left, right) = case.link, case.link.sides
    if not (link.is_lone and link.clause.is_listed and has_chance(left)) or link.clause.is_conditional:
        return None
    for chain in (x for f in link.sentence.formulas if f.number == link.formula.number - 1 for x in f.chains):
        name, value = chain.sides[0].syntax, chain.sides[-1].syntax
        is_closed = s.stems(value) and s.stems(right) and value != right and not has_chance(value, right)
        if name == left and {*chain.relations, link.relation} == {"="} and is_closed:
            return Suspects.TWO_VALUES(name=s.spell(name), value=s.spell(value))
    return None


def _unlike_known(case: Case) -> Reason | None:
    link, head = case.link, case.link.chain.sides[0]
    is_on_the_way = link.place and case.after  # a calculation passes through forms that no table has
    is_of_head = (
        not is_on_the_way and set(link.chain.relations[: link.place + 1]) <= {"=", ":=", r"\equiv"} and not head.error
    )
    step = Step(head, link.relation, link.step.right) if is_of_head else link.step
    attempt = replace(case.obligations.declared.attempt, step=step)
    topic = Passage(case.environment.passage, link.sentence).topic
    obligation = Matches(attempt, language.words_of(link.sentence), case.docket.options, topic)
    return case.docket.remember(discharge.matches, obligation)


# The first rule that answers gives the ground.
RULES: tuple[Rule[Case, Reason], ...] = (
    Rule(_no_value_there, r"For $x < 0$, $\ln x^2 = 2 \ln x$.", r"For $x < 1$, $\ln x^2 = 2 \ln x$."),
    Rule(
        _path_lost,
        r"Let $a = 2w$, $b = w^2$ and $L = a + b$. $$\frac{dL}{dw} = \frac{\partial L}{\partial a} \frac{da}{dw}$$",
        r"Let $a = 2w$ and $L = a^2$. $$\frac{dL}{dw} = \frac{\partial L}{\partial a} \frac{da}{dw}$$",
    ),
    Rule(_small_edit, "Suppose that $(a-b)^2 = a^2 + 2ab + b^2$.", "Suppose that $(a-b)^2 = a + b$."),
    Rule(
        _miscopied,
        "Let $V = (n+m-2) s^2 / t^2$. Now $V = (n+m-1) s^2 / t^2$ is small.",
        "Let $V = (n+m-2) s^2 / t^2$. Now let $V = (n+m-1) s^2 / t^2$.",
    ),
    Rule(_ill_formed, r"$$s = \sum_{i=1}^n f(x_j)$$", r"$$s = \sum_{i=1}^n f(x_i)$$"),
    Rule(_ill_defined, r"$$c_i = \sum_j a_{ij} h_i$$", r"$$c_i = \sum_j a_{ij} h_j$$"),
    Rule(
        _at_odds_with_passage,
        r"Take $x_1, \dots, x_N$. $$m = \frac{1}{N} \sum_{i=1}^n x_i$$",
        r"Take $x_1, \dots, x_N$. $$m = \frac{1}{N} \sum_{i=1}^N x_i$$",
    ),
    Rule(
        _stray_letter,
        r"Fix $a$ and $b$. $$g(x; a, b) = c^2 x + b$$",
        r"Fix $a$, $b$ and $c$. $$g(x; a, b) = c^2 x + b$$",
    ),
    Rule(_at_odds_with_siblings, "$u_1 = a x_1 + b$ and $u_2 = a x_1 + b$", "$u_1 = a x_1 + b$ and $u_2 = a x_2 + b$"),
    Rule(
        _unlike_descent,
        r"For $L = (w - y)^2 / 2$, gradient descent sets $w \leftarrow w + \eta (w - y)$.",
        r"For $L = (w - y)^2 / 2$, gradient descent sets $w \leftarrow w + \eta (y - w)$.",
    ),
    Rule(
        _unlike_its_law,
        r"Let $X \sim N(0, \sigma^2)$. Then $2X \sim N(0, 2\sigma^2)$.",
        r"Let $X \sim N(0, \sigma^2)$. Then $2X \sim N(0, 4\sigma^2)$.",
    ),
    Rule(
        _misshapen,
        r"Let $X \in \mathbb{R}^{n \times d}$. Then $X^T X \in \mathbb{R}^{n \times n}$.",
        r"Let $X \in \mathbb{R}^{n \times d}$. Then $X^T X \in \mathbb{R}^{d \times d}$.",
    ),
    Rule(miscopies.transpose_lost, "$$s = w^T (x - z) = w x - w^T z$$", r"$$s = w^T (x - z) = w \cdot x - w^T z$$"),
    Rule(
        densities.stray_letter,
        r"$$p(y | D) = \int p(y | w) y(w | D) dw$$",
        r"$$p(y | D) = \int p(y | w) q(w | D) dw$$",
    ),
    Rule(
        miscopies.unlike_earlier_result,
        r"$$n S = \|u\|_* (Y - XB)^T V^{-1} (Y - XB)$$ Hence $$n S = \|u\|_* (Y - XB)^T V^{-1} (Y + XB)$$",
        r"$$n S = \|u\|_* (Y - XB)^T V^{-1} (Y - XB)$$ Now let $$n S = \|u\|_* (Y - XB)^T V^{-1} (Y + XB)$$",
    ),
    Rule(_two_values, "$E[S] = n p$ and $E[S] = n p q$", "$E[S] = n p$ and $E[T] = n p q$"),
    Rule(_slip, r"Take $x$. $$y = x_i^{-1} = \frac{1}{x^i}$$", r"Take $x$. $$y = x_i^{-1} = \frac{1}{z^j}$$"),
    Rule(
        calculations.stray_equals,
        r"$$\sum_i (x_i + y_i) = \sum_i x_i = \sum_i y_i$$",
        r"$$\sum_i (x_i + y_i) = \sum_i x_i = \sum_i z_i$$",
    ),
    Rule(
        calculations.odd_line_out,
        r"$$f(x) (x+1)^2 = g(x) + 7x^5 = (x^2 + 2x + 1) f(x) + g(x) - g(x)$$",
        r"$$f(x) (x+1)^2 = h(x) + 7x^5 = (x^2 + 2x + 1) f(x) + g(x) - g(x)$$",
    ),
    Rule(
        calculations.put_in_wrongly,
        r"Now $\|u\|_* = g(u)$. So $$d = \|v\|_* - \|u\|_* = \|v\|_* + g(u)$$",
        r"Now $\|u\|_* = g(u)$. So $$d = \|v\|_* - \|u\|_* = \|v\|_* + h(u)$$",
    ),
    Rule(
        calculations.unlike_its_recurrence,
        "Let $x_{t+1} = (1 - a) x_t$. So $x_t = (1 + a)^t x_0$.",
        "Let $x_{t+1} = (1 - a) x_t$. So $x_t = (1 - a)^t x_0$.",
    ),
    Rule(_unlike_known, r"$P = \frac{TP}{TP+FN}$", r"$P = \frac{TP}{FP+TP}$"),
    Rule(
        calculations.odd_link_out,
        "Let $x = t^2$. $$x (x+1)^2 = x(x^2 + 2x + 1) = x^5 + 7x^4$$",
        "Let $x = t^2$. $$x (x+1)^2 = x(x^2 + 2x + 1) = y^5 + 7z^4$$",
    ),
    Rule(
        calculations.not_for_any_function,
        "$$y = f(x)^2 f(2x) = f(x) + 7$$",
        "Here $f$ is special. $$y = f(x)^2 f(2x) = f(x) + 7$$",
    ),
    Rule(
        algebra.fails_by_itself,
        r"Take $y$, $2y$, $3y$, $4y$ and $5y$. $$L = (w^T x - y)^2 = (w^T x)^2 + y w^T x - y^2$$",
        r"Take $y$, $2y$, $3y$, $4y$ and $5y$. $$L = (w^T x - y)^2 = (w^T x)^2 + z w^T x - y^2$$",
    ),
)
