"""The reader: from each kind of syntax to the part that knows its meaning."""

from fractions import Fraction
from functools import lru_cache
from typing import cast

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Condition, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic, dots, functions, grids, matrices, numerals, sets
from melon_proofs.reading.algebra.products import read_run
from melon_proofs.reading.algebra.reach import with_long_sums
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import scripts, variables
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

_MIRRORED = {r"\prec": r"\succ", r"\preceq": r"\succeq"}
_COMPARED = ("=", r"\ne", "<", r"\le", ">", r"\ge", r"\succ", r"\succeq")
_PARITIES = {"even": 0, "is even": 0, "为偶数": 0, "odd": 1, "is odd": 1, "为奇数": 1}
_EITHER_SIGN = (r"\pm", r"\mp")
_MOST_DIGITS = 4000  # Python refuses to convert many more


class Reader(Context):
    def read(self, node: Syntax) -> Expr:
        try:
            return self._read(node)
        except NoMeaning as error:
            if error.span is None and node.span and any(node is own for own in s.descend(*self.survey.sides)):
                error.span = node.span
            raise

    def _read(self, node: Syntax) -> Expr:
        self.attempt.nodes += 1
        if self.attempt.nodes > limits.TREE_NODES:
            raise NoMeaning(Reading.TOO_MANY_PARTS(limit=limits.TREE_NODES))
        if self.expanding and self.scope.dialect.gathered_facts and self.attempt.nodes > limits.NOTE_DEFINITION_NODES:
            raise NoMeaning(Reading.DEFINITIONS_TOO_LONG())
        if value := chance.lone_value(self, node):
            return value
        match node:
            case s.Digits(text, font):
                return (matrices.constant_array(self, node, None) if font else None) or _number(text)
            case s.Letter() | s.Word():
                if functions.standard_name(node) and not self.scope.reach(node) and s.spell(node) not in self.bindings:
                    raise NoMeaning(Reading.NAME_WITHOUT_ARGUMENT(function=node.text))
                return variables.read_name(self, name_of(node) or Name(node))
            case s.Sign(r"\infty"):
                return t.INFINITY
            case s.Script():
                return scripts.read_script(self, node)
            case s.Group():
                return self._group(node)
            case s.Command():
                return self._command(node)
            case s.Grid():
                return self._grid(node)
            case s.Run():
                return read_run(self, node)
            case s.Terms():
                return self._terms(node)
            case s.Listing((body, s.Script(s.Sign("")) as ends), (_, r"\mid")):
                return calculus.evaluated(self, body, ends)
        raise NoMeaning(Reading.WITHOUT_VALUE(text=s.spell(node) or Part.EMPTY_SIDE()))

    def index(self, node: Syntax) -> Expr:
        name = name_of(node)
        binding = self.bindings.get(name.spelled) if name else None
        return binding.value if binding else self.read(node)

    def condition(self, node: Syntax) -> Condition:
        match node:
            case s.Group("(" | "[" | r"\{", _, body):
                return self.condition(body)
            case s.Run((s.Sign(r"\neg"), *rest)):
                return t.Not(self.condition(s.run_of(rest)))
            case s.Listing(items, signs) if set(signs[1:]) == {r"\vee"}:
                return t.Or(tuple(map(self.condition, items)))
            case s.Listing(items, signs) if set(signs[1:]) <= {",", r"\wedge"}:
                return t.And(tuple(map(self.condition, items)))
            case s.Run((*number, s.Word(text))) if (parity := _PARITIES.get(text.strip(",. "))) is not None:
                half = t.Divide(self.counting(self.read(s.run_of(number)), least=None), t.TWO)
                return t.Compare(t.Function("floor", (half,)), r"\ne" if parity else "=", half)
            case s.Related(items, signs):
                links = tuple(map(self._link, items, signs[1:], items[1:]))
                return links[0] if len(links) == 1 else t.And(links)
        raise NoMeaning(Reading.NOT_A_CONDITION(text=s.spell(node)))

    def _link(self, left: Syntax, relation: str, right: Syntax) -> Condition:
        if relation in (r"\in", r"\notin"):
            inside = sets.contains(self, left, right)
            return inside if relation == r"\in" else t.Not(inside)
        subscripts = {slot for name in self.survey.names for slot in name.slots}
        are_members = all(s.spell(side) in self.bindings or side in subscripts for side in (left, right))
        read = self.index if are_members and relation in ("=", r"\ne") else self.read
        bindings = [self.bindings.get(s.spell(side)) for side in (left, right)]
        if are_members and None in bindings and any(binding and binding.element for binding in bindings):
            self.doubt(Reading.INDEX_UNCLEAR(name=s.spell(left)))  # a member's number, or its value
        return self.comparison(read(left), relation, read(right))

    def comparison(self, left: Expr, relation: str, right: Expr) -> t.Compare:
        if relation in _MIRRORED:
            return self.comparison(right, _MIRRORED[relation], left)
        if relation not in (*_COMPARED, r"\approx", r"\propto"):
            raise NoMeaning(Reading.RELATION_NOT_CHECKED(relation=relation))
        if relation in (r"\succ", r"\succeq") and is_scalar(left):
            arithmetic.promote(self, left)
        if relation in ("<", r"\le", ">", r"\ge"):
            left, right = self._spread(left, right), self._spread(right, left)
        for number, other in ((left, right), (right, left)):
            if number == t.ONE and relation == "=" and t.ONE not in self.shape(other):
                raise NoMeaning(Reading.ONE_MAY_BE_IDENTITY())
        left, right = arithmetic.aligned(self, [left, right])
        if relation in (r"\succ", r"\succeq") and not is_scalar(left) and t.ONE in self.shape(left):
            relation = ">" if relation == r"\succ" else r"\ge"
        elif relation in (r"\succ", r"\succeq"):
            arithmetic.square(self, left, Part.DEFINITENESS())
        elif relation in ("<", r"\le", ">", r"\ge") and t.ONE not in self.shape(left):
            self.doubt(Reading.MATRIX_INEQUALITY_UNCLEAR())
        return t.Compare(left, cast(t.Relation, relation), right)

    def _spread(self, limit: Expr, other: Expr) -> Expr:
        """A number that bounds a vector bounds each entry."""
        if not isinstance(limit, t.Number) or not limit.value or is_scalar(other):
            return limit
        self.doubt(Reading.ARRAY_AGAINST_NUMBER())
        return t.Notation("#", (limit,), arithmetic.table(self, self.shape(other), lambda *_: limit))

    def _group(self, group: s.Group) -> Expr:
        body = group.body
        match group.opener:
            case "|":
                return matrices.bars(self, body)
            case r"\|":
                return matrices.norm(self, body, None, squared=False)
            case r"\langle":
                return matrices.inner_product(self, body)
            case r"\lfloor" | r"\lceil":
                return functions.of_value(self, "floor" if group.opener == r"\lfloor" else "ceiling", self.read(body))
            case r"\{" if isinstance(body, s.Grid):
                return matrices.piecewise(self, body.rows)
            case "(" if isinstance(body, s.Grid) and self._is_binomial(body):
                return functions.binomial(self, body.rows[0][0], body.rows[1][0])
            case "[" if isinstance(body, s.Related):
                return t.Indicator(self.condition(body))
            case "[" if fraction := numerals.continued_fraction(self, body):
                return fraction
            case "(" | "[" if s.separators(body) == ("", r"\mid") and s.base_of(s.listed(body)[1]) == s.NOTHING:
                return self.read(body)  # F|_a^b is no list
            case "(" | "[" if isinstance(body, s.Listing) and group.opener + group.closer in ("()", "[]"):
                return grids.from_listing(self, body)
        return self.read(body)

    def _is_binomial(self, grid: s.Grid) -> bool:
        if [len(row) for row in grid.rows] != [1, 1] or any(name.is_bold for name in names_in(grid)):
            return False
        is_likely = grid.environment == "array" and not self.survey.has_matrices
        is_fallback = not is_likely and not self.scope.dialect.loose_shapes
        return is_likely != bool(self.choose("binomial", fallback=is_fallback))

    def _grid(self, grid: s.Grid) -> Expr:
        if grid.environment in ("cases", "dcases"):
            return matrices.piecewise(self, grid.rows)
        if grid.environment == "pmatrix" and self._is_binomial(grid):
            return functions.binomial(self, grid.rows[0][0], grid.rows[1][0])
        if not grid.environment.endswith("matrix") and grid.environment != "array":
            raise NoMeaning(Reading.ENVIRONMENT_IN_FORMULA(environment=grid.environment))
        matrix = grids.from_cells(self, grid.rows)
        return matrices.determinant(self, matrix) if grid.environment == "vmatrix" else matrix

    def _command(self, command: s.Command) -> Expr:
        if found := calculus.command(self, command):
            return found
        first, *rest = command.arguments
        match command.name:
            case r"\frac":
                return arithmetic.divide(self, self.read(first), self.read(rest[0]))
            case r"\sqrt" if rest:
                values = (arithmetic.scalar(self, self.read(part), Part.ROOT_PART()) for part in command.arguments)
                return t.Function("root", tuple(values))
            case r"\sqrt":
                return functions.of_value(self, "sqrt", self.read(first))
            case r"\binom" if s.is_comma_list(rest[0]):
                self.doubt(Reading.MULTINOMIAL_TOTAL())
                parts = [item if item == s.DOTS else s.Command("!", (item,)) for item in s.listed(rest[0])]
                return self.read(s.Command(r"\frac", (s.Command("!", (first,)), s.run_of(parts))))
            case r"\binom":
                return functions.binomial(self, first, rest[0])
            case "!" if not (isinstance(first, s.Command) and first.name == "!"):
                operand = arithmetic.scalar(self, self.read(first), Part.FACTORIAL_OPERAND())
                return t.Function("factorial", (self.counting(operand, least=0),))
            case r"\%":
                value = self.read(first)
                if isinstance(value, t.Number):
                    return t.Number(value.value / 100, None if value.value == 100 else (value.places or 0) + 2)
                return t.Divide(value, t.number(100))
        raise NoMeaning(Reading.NOT_UNDERSTOOD(text=s.spell(command)))

    def _terms(self, terms: s.Terms) -> Expr:
        if sign := next((sign for sign in terms.signs if sign not in ("", "+", "-", *_EITHER_SIGN)), None):
            raise NoMeaning(Reading.NO_SINGLE_NUMBER(sign=sign))
        terms = with_long_sums(self, _with_dots_apart(terms))
        signed = list(zip(terms.signs, terms.items, strict=True))
        if any(sign and isinstance(item, s.Run) and r"\bmod" in item.signs for sign, item in signed):
            self.doubt(Reading.MODULUS_CONDITIONS())
        values = [self._signed(sign, self.read(item)) for sign, item in signed if item != s.DOTS]
        if any(pair == ("-", s.DOTS) for pair in signed) and "-" not in (x for x, item in signed if item != s.DOTS):
            raise NoMeaning(Reading.DOTS_UNCLEAR())  # a + b - ... + z starts a pattern that it does not show
        if s.DOTS in terms.items:
            values = dots.folded(self, "sum", values, dots.gaps_in([item == s.DOTS for item in terms.items]))
        return arithmetic.add(self, values)

    def _signed(self, sign: str, value: Expr) -> Expr:
        if sign in _EITHER_SIGN:
            value = t.Multiply(self._either_sign(sign), value)
        return t.Negate(value) if sign in ("-", r"\mp") else value

    def _either_sign(self, sign: str) -> Expr:
        r"""Where both sides have a \pm, the step is claimed for the upper signs and for the lower."""
        places = [
            [
                (at, node)
                for node in s.descend(side)
                if isinstance(node, s.Terms)
                for at, own in enumerate(node.signs)
                if own in _EITHER_SIGN
            ]
            for side in self.survey.sides
        ]
        if len(places) < 2 or not all(places):
            raise NoMeaning(Reading.NO_SINGLE_NUMBER(sign=sign))
        has_decimals = any(isinstance(node, s.Digits) and "." in node.text for node in s.descend(*self.survey.sides))
        if has_decimals or any(len(own) > 1 or own[0][0] == 0 for own in places):
            self.doubt(Reading.SIGNS_MAY_BE_INDEPENDENT())
        unit = t.Variable(r"(\pm 1)")
        self.restrict(unit.name, Domain(whole=True, values=(Fraction(-1), Fraction(1))))
        self.mark(unit.name, Kind.NUMBER, written=False)
        return unit


def _with_dots_apart(terms: s.Terms) -> s.Terms:
    r"""a + b \cdots + z lacks the sign before its dots."""
    items: list[Syntax] = []
    signs: list[str] = []
    for at, (sign, item) in enumerate(zip(terms.signs, terms.items, strict=True)):
        is_open = isinstance(item, s.Run) and item.items[-1] == s.DOTS and not item.signs[-1] and at > 0
        if isinstance(item, s.Run) and is_open and at + 1 < len(terms.items):
            items, signs = [*items, s.run_of(item.items[:-1], item.signs[:-1]), s.DOTS], [*signs, sign, "+"]
        else:
            items, signs = [*items, item], [*signs, sign]
    return terms if len(items) == len(terms.items) else s.Terms(tuple(items), tuple(signs))


@lru_cache(maxsize=1024)
def _number(text: str) -> t.Number:
    if len(text) > _MOST_DIGITS:
        raise NoMeaning(Reading.TOO_MANY_DIGITS(limit=_MOST_DIGITS))
    return t.Number(Fraction(text), len(text.split(".")[1]) if "." in text else None)
