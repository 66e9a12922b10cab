"""What a note claims. These are the rules of docs/checking.md, in their order.

1. What is marked as a definition, an update or a constraint is given, and so is a name that gets a value.
2. Any other step is judged. If it holds, its intent does not matter.
3. If it fails, it may be a condition or an equation to solve. Then it is given.
4. A usual side fact may rescue it. If the prose hints at that fact, it is undecided.
5. It may lean on something that the note says elsewhere: of a letter on one side only, or long ago. Then too.
6. What is left is refuted.
"""

from dataclasses import dataclass, replace

from melon_proofs.formula import syntax as s
from melon_proofs.formula import tree as t
from melon_proofs.formula import vocabulary as v
from melon_proofs.formula.errors import NoMeaning, Unread
from melon_proofs.formula.names import constant
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.reading import Step, readings, scope_of
from melon_proofs.formula.scope import Definition, Scope, is_binder
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.judge import Options, judge
from melon_proofs.notes import letters, naming, prose, side_facts
from melon_proofs.notes.fixes import fix_for
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Memory
from melon_proofs.notes.passages import Passages
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import Stopped, call_limited

_MARKED = {":=": "a definition", r"\leftarrow": "an update", r"\in": "a declaration", r"\sim": "a distribution"}
_OPPOSITE = {"<": r"\ge", r"\le": ">", ">": r"\le", r"\ge": "<"}
_SOLVER = "melon_proofs.symbolic.solving:rescuing_value"


@dataclass(frozen=True)
class Ruling:
    result: StepResult
    defines: Definition | None = None
    lays_down: bool = False  # whether later steps may lean on it as a condition


@dataclass(frozen=True)
class Reviewer:
    link: Link
    memory: Memory
    explained: Memory  # with the conditions that come right after the step, too
    passages: Passages
    options: Options

    def ruling(self) -> Ruling:
        return self.marked() or self.named() or self.judged()

    def given(self, reason: str) -> StepResult:
        return StepResult(Verdict.GIVEN, self.link.left.text, self.link.relation, self.link.right.text, reason)

    # Rule 1

    def marked(self) -> Ruling | None:
        link = self.link
        left, right = link.sides
        if link.left.is_empty or link.right.is_empty:
            return Ruling(self.given("one side is in the prose"))
        if link.relation in (":=", r"\leftarrow"):
            scope = self.memory.scope()
            definition = naming.as_definition(left, right, scope) or naming.as_definition(right, left, scope)
            return Ruling(self.given(_MARKED[link.relation]), definition)
        if link.relation not in v.COMPARISONS:
            return Ruling(
                self.given(_MARKED.get(link.relation, "neither an equation nor an inequality")), lays_down=True
            )
        if link.constrained:
            return Ruling(self.given("a constraint"), lays_down=True)
        if any(isinstance(side, s.Listing) for side in link.sides):
            return Ruling(self.given("a range or a list"), lays_down=True)
        if link.statement in self.memory.scope().conditions and link.is_lone:
            return Ruling(self.given("a condition, stated again"), lays_down=True)
        return None

    def named(self) -> Ruling | None:
        link, scope = self.link, self.memory.scope()
        left, right = link.sides
        definitions = [naming.as_definition(left, right, scope), naming.as_definition(right, left, scope)]
        if link.relation not in ("=", r"\equiv"):
            is_letter = any(d and d.arguments is None and not naming.is_known(d, scope) for d in definitions)
            if (
                link.relation in (r"\approx", r"\propto")
                and definitions[0]
                and not naming.is_known(definitions[0], scope)
            ):
                return Ruling(self.given("a name gets a rough value"))
            return Ruling(self.given("a condition"), lays_down=True) if is_letter and self.is_simple() else None
        if link.place == 0 and naming.names_an_unknown_function(left, right, scope):
            return Ruling(self.given("a function gets its first value"))
        if link.place and definitions[1] is None and definitions[0] and definitions[0].body != right:
            return None
        found = [definition for definition in definitions if definition]
        if not found:
            return None
        new = [definition for definition in found if not naming.is_known(definition, scope)]
        if len(new) < len(found) or any(self.could_be_identity(definition) for definition in new):
            result = self.attempt(self.memory)
            if result.verdict.holds:
                return Ruling(result)
            if not new and self.is_worked_example(found[0]):
                return None
        definition = (new or found)[0]
        reason = "an update" if scope.is_circular(definition) else "a definition" if new else "a new definition"
        return Ruling(self.given(reason), definition)

    def is_simple(self) -> bool:
        """Whether an inequality on a bare letter is a condition; at the end of a calculation it may be a claim."""
        return self.link.is_lone or all(relation != "=" for relation in self.link.chain.relations)

    def could_be_identity(self, definition: Definition) -> bool:
        """Whether the name stands on both sides, or is an entry or a standard function: then it may be worked out."""
        reached = s.stems(definition.body, *(d.body for d in self.memory.scope().reach(definition.body)))
        is_entry = bool(definition.name.slots) and any(
            root.endswith(f"{{{definition.name.stem.text}}}") for root in reached
        )
        return (
            definition.name.root in reached
            or is_entry
            or definition.name.root == r"\sigma"
            and definition.arguments is not None
            and bool(self.link.place)
        )

    def is_worked_example(self, definition: Definition) -> bool:
        """Whether a function that has just been defined is evaluated at numbers, as in f(2) = 5."""
        at_numbers = definition.arguments is not None and not s.stems(definition.arguments, definition.body)
        return at_numbers and any(
            d.name == definition.name and d.arguments and s.stems(d.arguments) for d in self.memory.scope().definitions
        )

    # Rule 2

    def attempt(self, memory: Memory, equations: bool = True) -> StepResult:
        """Judge with the least that the note has said, then with all of it: an identity needs no premises."""
        step, whole = self.link.step, memory.scope(equations=equations)
        reached = whole.reach(*self.link.sides)
        bare = memory.scope(definitions=bool(reached) and self.sees_inside_names(), bounds=False, equations=False)
        result = judge(step, bare, self.options)
        if result.verdict is Verdict.PROVED or not self.adds_anything(whole, bare):
            return result
        informed = judge(step, whole, self.options)
        if informed.verdict is Verdict.PROVED or not result.verdict.holds:
            if informed.verdict is Verdict.UNDECIDED and whole.conditions and equations:
                plainer = self.attempt(memory, equations=False)
                return plainer if plainer.verdict.holds else informed
            return self.with_premises(informed, whole) if informed.verdict.holds else informed
        return result

    def sees_inside_names(self) -> bool:
        """Whether it matters what a defined name depends on, as it does under a derivative or a sum."""
        nodes = list(s.descend(*self.link.sides))
        marks = (s.Sign(r"\partial"), s.Sign(r"\nabla"), s.Letter("d"), s.Letter("E"), s.Letter("E", "bb"))
        return any(
            is_binder(node)
            or node in marks
            or getattr(node, "primes", 0)
            or isinstance(node, s.Word)
            and node.text.lower() in ("var", "cov")
            for node in nodes
        )

    def adds_anything(self, whole: Scope, bare: Scope) -> bool:
        reached = whole.reach(*self.link.sides)
        return reached != bare.reach(*self.link.sides) or bool(self.conditions_in(whole))

    def conditions_in(self, scope: Scope) -> list[s.Related]:
        mentioned = s.stems(*self.link.sides, *(definition.body for definition in scope.reach(*self.link.sides)))
        mentioned |= {root.replace(r"\boldsymbol", "").strip("{}") for root in mentioned}
        return [
            condition
            for condition in scope.conditions
            if s.stems(condition) & mentioned - set("ij") or s.stems(condition.items[0]) <= mentioned
        ]

    def with_premises(self, result: StepResult, scope: Scope) -> StepResult:
        premises = [s.spell(s.Related((d.head, d.body), ("", "="))) for d in scope.reach(*self.link.sides)]
        premises += map(s.spell, self.conditions_in(scope))
        return replace(result, assuming=tuple(dict.fromkeys([*result.assuming, *premises])))

    def judged(self) -> Ruling:
        imposed = self.why_imposed()
        result = self.attempt(self.memory if imposed else self.explained)
        if result.verdict.holds:
            return Ruling(result, lays_down=bool(imposed) and self.link.relation != "=")
        if imposed and not self.is_impossible():
            return Ruling(
                self.given(imposed), lays_down=self.link.relation in ("=", *_OPPOSITE, r"\ne", r"\succ", r"\succeq")
            )
        return Ruling(
            self.excused(result) or result,
            lays_down=self.link.is_lone
            and not imposed
            and result.verdict is Verdict.UNDECIDED
            and self.link.relation == "=",
        )

    # Rule 3

    def why_imposed(self) -> str | None:
        """Why the step, should it fail, is a condition or an equation to solve and not a claim."""
        link, scope = self.link, self.memory.scope()
        unknowns = [self.unknown_letters(side, scope) for side in link.sides]
        if not any(unknowns):
            is_stale = any(not self.memory.is_fresh(d, link.passage) for d in scope.reach(*link.sides))
            is_supposed = link.is_lone and scope.reach(*link.sides) and prose.SUPPOSING.search(link.passage.lead_in)
            return "a condition" if is_supposed or (is_stale and link.is_lone) else None
        if link.relation in (r"\approx", r"\propto"):
            return None
        if link.relation in (r"\ne", r"\equiv"):
            return "a condition" if link.relation == r"\ne" else "a definition"
        if any(_is_constant(side) for side in link.sides) or not all(unknowns):
            return None if self.has_definite_value() else "a value is imposed"
        if link.relation != "=" and any(map(naming.is_bare_name, link.sides)) and self.is_simple():
            return "a condition"
        if not link.is_lone:
            return self.why_two_sided()
        if link.chain.lead in (r"\Rightarrow", "if", "when", "where", "for") or self.rearranges(
            unknowns[0] | unknowns[1]
        ):
            return "an equation is rearranged"
        return self.why_lone(unknowns)

    def unknown_letters(self, side: s.Syntax, scope: Scope) -> set[str]:
        return naming.unknown_letters(side, scope)

    def has_definite_value(self) -> bool:
        """Whether one side is a limit, an integral or a series, which is worked out rather than imposed."""
        nodes = list(s.descend(*self.link.sides))
        is_analytic = any(node in (s.Word("lim"), s.Sign(r"\infty")) for node in nodes)
        return (
            is_analytic
            and not prose.SUPPOSING.search(self.link.passage.lead_in)
            and s.Digits("1") not in self.link.sides
        )

    def why_two_sided(self) -> str | None:
        """In a chain, only bounds around an expression, as in a < f(x) < b, are laid down."""
        relations = self.link.chain.relations
        is_bounded = "=" not in relations and len(relations) == 2
        if is_bounded and (
            prose.SUPPOSING.search(self.link.passage.lead_in)
            or any(map(_is_constant, (self.link.chain.sides[0].syntax, self.link.chain.sides[-1].syntax)))
        ):
            return "a condition"
        return None

    def rearranges(self, unknowns: set[str]) -> bool:
        last = self.memory.last_equation(self.link.passage)
        return last is not None and bool(naming.unknown_letters(last, self.memory.scope()) & unknowns)

    def why_lone(self, unknowns: list[set[str]]) -> str | None:
        link = self.link
        lead_in, first = link.passage.lead_in, s.factors(link.sides[0])[0]
        is_standard = isinstance(first, s.Word) and len(s.factors(link.sides[0])) == 2 and unknowns[0] == unknowns[1]
        supposing = [found.end() for found in prose.SUPPOSING.finditer(lead_in)]
        if (
            supposing
            and not prose.CONCLUDING.search(lead_in, supposing[-1])
            and not is_standard
            and not _is_derivative(link.sides[0])
        ):
            return "a condition"
        if any(map(_has_operator, link.sides)) and (
            _is_derivative(link.sides[0]) or unknowns[1] <= unknowns[0] or len(unknowns[0] ^ unknowns[1]) <= 1
        ):
            return None
        is_turned_round = prose.CONCLUDING.search(lead_in) and self.memory.scope().reach(*link.sides)
        if unknowns[0] != unknowns[1] and not (
            is_turned_round and (unknowns[0] <= unknowns[1] or unknowns[1] <= unknowns[0])
        ):
            return (
                None
                if len(unknowns[0] ^ unknowns[1]) == 1 and self.has_typo()
                else "an equation between different quantities"
            )
        is_plain = not any(
            isinstance(node, s.Group | s.Command | s.Word) or node == s.Letter("e") for node in s.descend(*link.sides)
        )
        is_linear = len(unknowns[0]) == 1 and not any(
            isinstance(node, s.Script | s.Word | s.Command) for node in s.descend(*link.sides)
        )
        is_matrix = any(getattr(node, "font", "") for node in s.descend(*link.sides))
        return "an equation to solve" if (is_plain and not is_matrix and not is_turned_round) or is_linear else None

    def has_typo(self) -> bool:
        """Whether a letter of the step stands nowhere else in the note."""
        return any(
            self.passages.mentions[node.text] == 1
            for node in s.descend(self.link.sides[1])
            if isinstance(node, s.Letter)
        ) and _has_dots(self.link.sides)

    def is_impossible(self) -> bool:
        """Whether a calculation ends in an inequality that the condition just before it rules out."""
        link = self.link
        if link.is_lone or link.relation not in _OPPOSITE or "=" not in link.chain.relations[: link.place]:
            return False
        scope = self.memory.scope()
        near = tuple(c for c in scope.conditions if self.memory.is_fresh(c, link.passage, within=1))
        opposite = Step(link.left, _OPPOSITE[link.relation], link.right)
        is_one_sentence = not prose.ends_sentence(link.passage.region.before)
        return (
            bool(near)
            and is_one_sentence
            and judge(opposite, replace(scope, conditions=near), self.options).verdict is Verdict.PROVED
        )

    # Rules 4, 5 and 6

    def excused(self, result: StepResult) -> StepResult | None:
        scope = self.explained.scope()
        if result.verdict is Verdict.UNDECIDED:
            scope = replace(scope, trust_functions=True)
            if (
                not self.is_about_values(scope)
                or (result := judge(self.link.step, scope, self.options)).verdict is not Verdict.REFUTED
            ):
                return None
        if result.verdict is not Verdict.REFUTED:
            return None
        try:
            problem = readings(self.link.step, scope)[0]
        except NoMeaning:
            return self.misshapen(result, scope)
        remark = None
        excuse = self.other_excuse(problem, scope)
        for candidate in side_facts.candidates(problem, self.link.passage.nearby):
            if (candidate.is_hinted or not (remark or excuse)) and self.holds_with(candidate.facts, scope):
                facts = ", ".join(f"${fact}$" for fact in candidate.facts)
                if candidate.is_hinted:
                    return _undecided(result, f"holds if {facts}", candidate.facts)
                remark = f"it would hold if {facts}"
        if unexplained := letters.unexplained(problem, self.link, scope, self.passages):
            return self.leaning_on(unexplained, problem, result)
        if excuse:
            return _undecided(result, excuse)
        return replace(result, remark=remark, edit=fix_for(self.link.step, scope, self.options))

    def is_about_values(self, scope: Scope) -> bool:
        """Whether both sides apply the same functions to the same things, so that no property of them can matter."""
        try:
            problem = readings(self.link.step, scope)[0]
        except NoMeaning:
            return False
        uses = [
            {
                to_latex(n)
                for n in walk(side)
                if isinstance(n, t.Call) or isinstance(n, t.Variable) and "(" in n.name.replace("{(#)}", "")
            }
            for side in (problem.left, problem.right)
        ]
        has_stray = any(letters.is_stray_index(name, self.link) for name in unknown_names(problem.left, problem.right))
        return bool(uses[0]) and (
            uses[0] == uses[1]
            or (
                has_stray
                and problem.relation == "="
                and not letters.unexplained(problem, self.link, scope, self.passages)
            )
        )

    def holds_with(self, facts: tuple[str, ...], scope: Scope) -> bool:
        try:
            scope = scope_of(facts, scope)
        except Unread:
            return False
        efforts = (replace(self.options, prove=False, effort=effort) for effort in (0.2, 2))
        return all(judge(self.link.step, scope, options).verdict.holds for options in efforts)

    def other_excuse(self, problem: Problem | None, scope: Scope) -> str | None:
        link, passage = self.link, self.link.passage
        around = prose.last_sentence(passage.region.before) + " " + prose.first_sentence(passage.region.after)
        if found := prose.DENYING.search(around):
            return f'the text may mean it to be false ("{found[0]}")'
        if found := prose.OTHER_ARITHMETIC.search(around):
            return f'the text may not mean it exactly ("{found[0]}")'
        if stale := [d for d in scope.reach(*link.sides) if not self.explained.is_fresh(d, passage)]:
            return f"it fails with the definition of ${stale[0].name.spelled}$ from further up, which may no longer be meant"
        if (
            all(constant(side) is not None and not isinstance(side, s.Command | s.Run) for side in link.sides)
            and link.relation == "="
        ):
            return "two plain numbers are set equal, which cannot be meant as arithmetic"
        if problem and (hint := side_facts.unverified_hint(problem, passage.nearby)):
            return f"the text suggests a fact that is not written as a formula: {hint}"
        return None

    def misshapen(self, result: StepResult, scope: Scope) -> StepResult:
        """A side is defined nowhere under the declared shapes. That refutes it only if they are still meant."""
        mentioned = s.stems(*self.link.sides, *(definition.body for definition in scope.reach(*self.link.sides)))
        stale = [
            d
            for d in scope.declarations
            if d.name.root in mentioned and not self.explained.is_fresh(d, self.link.passage)
        ]
        excuse = f"{result.reason}, with the shapes declared further up" if stale else self.other_excuse(None, scope)
        return (
            _undecided(result, excuse) if excuse else replace(result, edit=fix_for(self.link.step, scope, self.options))
        )

    def leaning_on(self, names: list[str], problem: Problem, result: StepResult) -> StepResult:
        for name in names[:2] if problem.relation == "=" and self.options.prove else ():
            try:
                is_plain = t.Variable(name) in walk(problem.left, problem.right)
                value = is_plain and call_limited(_SOLVER, problem, name, seconds=self.options.proof_seconds)
            except Stopped:
                break
            if value:
                fact = f"{name} = {to_latex(value)}"
                return _undecided(result, f"holds if {fact.replace(' + ', '+')}", (fact,))
        shown = names[0].replace("#", r"\cdot")
        return _undecided(
            result, f"${shown}$ stands on one side only, and the note may say more of it than its formulas do"
        )


def _undecided(result: StepResult, reason: str, facts: tuple[str, ...] = ()) -> StepResult:
    return replace(
        result, verdict=Verdict.UNDECIDED, reason=reason, counterexample=None, assuming=(*result.assuming, *facts)
    )


def _is_constant(side: s.Syntax) -> bool:
    base = s.base_of(side)
    return (
        isinstance(base, s.Digits)
        and (base is side or bool(base.font))
        or constant(side) is not None
        or isinstance(base, s.Letter)
        and base.text == "I"
    )


def _has_operator(side: s.Syntax) -> bool:
    return any(
        is_binder(node)
        or _is_derivative(node)
        or isinstance(node, s.Group)
        and isinstance(node.body, s.Listing | s.Related)
        or node in (s.Letter("E"), s.Letter("E", "bb"))
        for node in s.descend(side)
    )


def _is_derivative(side: s.Syntax) -> bool:
    first = s.factors(side.items[0] if isinstance(side, s.Terms) and len(side.items) == 1 else side)[0]
    if isinstance(first, s.Command) and first.name == r"\frac":
        first = s.factors(first.arguments[0])[0]
        return s.base_of(first) in (s.Letter("d"), s.Sign(r"\partial"))
    return (
        s.base_of(first) in (s.Sign(r"\nabla"), s.Sign(r"\partial"))
        or bool(getattr(first, "primes", 0))
        and isinstance(side, s.Run)
        and isinstance(side.items[1], s.Group)
    )


def _has_dots(sides: tuple[s.Syntax, ...]) -> bool:
    return s.DOTS in s.descend(*sides)
