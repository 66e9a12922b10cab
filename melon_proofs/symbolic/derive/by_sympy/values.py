"""The ways in which an expression is worked out. Each gives trees, the tidiest first, or raises OutOfReach."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import map_parts, unknown_names, walk
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.derive.by_sympy.forms import (
    eliminated,
    quantities,
    tidy_forms,
    with_products_restored,
    with_sums_merged,
)
from melon_proofs.symbolic.derive.by_sympy.simplifying import simplified
from melon_proofs.symbolic.from_sympy.lifting import Lifting
from melon_proofs.symbolic.from_sympy.matrices import MatrixLifting, without_deltas
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.to_sympy.lowering import Lowering

Atoms = dict[Sym, t.Expr]


def normal_forms(expr: t.Expr, setting: Setting, around: Sequence[t.Fold] = ()) -> list[t.Expr]:
    """By the prover's normal form, which uses the conditions and the lemmas."""
    value, atoms = _normal(expr, setting, around)
    return [Lifting(atoms).expr(form) for form in tidy_forms(with_products_restored(with_sums_merged(value)))]


def factored_forms(expr: t.Expr, setting: Setting) -> list[t.Expr]:
    """By algebra alone. Each sum and each piece of shorthand counts as a letter, and so stays as it was written."""
    if not is_scalar(expr):
        raise OutOfReach("it is a matrix")
    kept: dict[t.Expr, t.Variable] = {}

    def lettered(node: Any) -> Any:
        if isinstance(node, t.Derivative):
            return node
        if isinstance(node, t.Function) and node.name == "sign":
            node = _plainer_sign(node.arguments[0], setting)
        if _stays(node):
            return kept.setdefault(node, t.Variable(f"~{to_latex(node)}"))
        return map_parts(node, lettered)

    lowering = Lowering(setting)
    value = without_deltas(lowering.scalar(lettered(expr)))
    if lowering.kinks:  # away from a kink, exactly one of its two sides is positive
        steps = {step: 1 - n.IsPositive(-step.args[0]) for step in value.atoms(n.IsPositive)}
        one_sided = value.xreplace({k: other for k, other in steps.items() if k.args[0].could_extract_minus_sign()})
        value = min(value, one_sided, key=lambda form: len(form.atoms(sp.Add)))
    trees: dict[t.Expr, t.Expr] = {letter: tree for tree, letter in kept.items()}
    lifting = Lifting({symbol: trees.get(known, known) for symbol, known in lowering.unknowns.items()})
    return [lifting.expr(form) for form in tidy_forms(value)]


def matrix_forms(expr: t.Expr, setting: Setting) -> list[t.Expr]:
    """By the generic entry, put back into matrix notation. A matrix of a few known rows is written out."""
    if all(is_scalar(node) for node in walk(expr) if isinstance(node, t.Variable | t.Matrix | t.Table)):
        return []
    sizes = [int(size.value) for size in shape_of(expr) if isinstance(size, t.Number)]
    if any(isinstance(node, t.Matrix) for node in walk(expr)) and len(sizes) == 2 and not is_scalar(expr):
        rows, columns = ([t.number(k + 1) for k in range(size)] for size in sizes)
        cells = tuple(tuple(normal_forms(t.Entry(expr, i, j), setting)[0] for j in columns) for i in rows)
        return [t.Matrix(cells)]
    lowering = Lowering(setting, unroll=False)
    axes = [None if size == t.ONE else lowering.fresh() for size in shape_of(expr)]
    entry = lowering.entry(expr, *(sp.S.One if axis is None else axis for axis in axes))
    entry = _with_standard_indices(without_deltas(entry))
    lengths = {axis: size for axis, size in zip(axes, lowering.sizes(expr), strict=True) if axis is not None}
    lifting = Lifting(lowering.unknowns)
    if lengths and entry == 0:
        return [t.Notation(r"\mathbf{0}", (), _table(lifting, entry, axes, expr))]
    try:
        return [MatrixLifting(lifting, lengths, symmetric_matrices(setting)).expr(entry, *axes)]
    except OutOfReach:
        return [_table(lifting, tidy_forms(entry)[0], axes, expr)] if lengths else []


def in_terms_of(expr: t.Expr, named: Sequence[t.Expr], written: t.Expr, setting: Setting) -> list[t.Expr]:
    """With other unknowns eliminated by the definitions. `written` is the expression as the user wrote it."""
    if not is_scalar(expr):
        return [expr] if set(unknown_names(expr)) <= {*unknown_names(*named), *_parameters(written, named)} else []
    value, atoms = _normal(expr, setting)
    wanted, equations = set(), []
    for name in filter(is_scalar, named):
        if isinstance(name, t.Variable):
            lowering = Lowering(setting)
            wanted.add(lowering.scalar(name))
            atoms |= lowering.unknowns
            continue
        meaning, more = _normal(name, setting)
        letter = sp.Dummy(to_latex(name), real=True)
        wanted.add(letter)
        equations.append(letter - meaning)
        atoms |= more | {letter: name}
    for condition in setting.conditions:
        if isinstance(condition, t.Compare) and condition.relation == "=" and is_scalar(condition.left):
            lowering = Lowering(setting)
            equations.append(lowering.scalar(t.subtract(condition.left, condition.right)))
            atoms |= lowering.unknowns
    free = _parameters(written, named)
    unknown = {quantity for part in (value, *equations) for quantity in quantities(part)} - wanted
    result = eliminated(value, equations, {q for q in unknown if not (q.is_Symbol and q.name in free)})
    return [] if result is None else [Lifting(atoms).expr(form) for form in tidy_forms(result)]


def _parameters(written: t.Expr, named: Sequence[t.Expr]) -> set[str]:
    """Unknowns that may stay though they are not named: sizes, indices, and those that no definition has a part in."""
    nodes = list(walk(written, *named))
    defined = [node for node in nodes if isinstance(node, t.Notation)]
    sizes = [node for node in nodes if isinstance(node, t.Range)]
    sizes += [t.Range(*node.shape) for node in nodes if isinstance(node, t.Variable)]
    outside = set(unknown_names(written)) - set(unknown_names(*defined)) if defined else set()
    indices = [index for node in nodes if isinstance(node, t.Variable) for index in node.indices]
    return outside | set(unknown_names(*sizes, *indices))


def _normal(expr: t.Expr, setting: Setting, around: Sequence[t.Fold] = ()) -> tuple[Sym, Atoms]:
    found = simplified(expr, setting, around) if is_scalar(expr) else None
    if found is None:
        raise OutOfReach("it has no normal form")
    return _with_standard_indices(found.value), {**found.lowering.unknowns, **found.bound}


def _with_standard_indices(value: Sym, depth: int = 0) -> Sym:
    """So that sums which differ only in the names of their indices are equal."""
    if isinstance(value, n.Folded):
        value = value.xreplace({value.args[1]: sp.Symbol(f"#index{depth}", integer=True)})
        depth += 1
    return value.func(*(_with_standard_indices(part, depth) for part in value.args)) if value.has(n.Folded) else value


def _stays(node: t.Node) -> bool:
    if not isinstance(node, t.Fold | t.Notation | t.Call | t.Function) or not is_scalar(node):
        return False
    if isinstance(node, t.Function):
        return node.name in ("sign", "max", "min", "trace", "det", "rank", "binomial") and bool(unknown_names(node))
    return bool(unknown_names(node))


def _plainer_sign(argument: t.Expr, setting: Setting) -> t.Expr:
    value, atoms = _normal(argument, setting)
    powers = [factor.as_base_exp() for factor in sp.Mul.make_args(sp.factor(value)) if not factor.is_positive]
    deciding = sp.Mul(*(base if exponent.is_odd else base**exponent for base, exponent in powers))
    if deciding.is_Rational:
        return Lifting(atoms).expr(sp.sign(deciding))
    return t.Function("sign", (Lifting(atoms).expr(deciding),))


def _table(lifting: Lifting, entry: Sym, axes: list[Sym | None], model: t.Expr) -> t.Table:
    row, lifting = lifting.new_index(sp.Dummy() if axes[0] is None else axes[0])
    column, lifting = lifting.new_index(sp.Dummy() if axes[1] is None else axes[1])
    return t.Table(row, column, shape_of(model), lifting.expr(entry))


def symmetric_matrices(setting: Setting) -> list[t.Expr]:
    found = []
    for condition in setting.conditions:
        match condition:
            case t.Compare(a, "=", t.Transpose(b)) | t.Compare(t.Transpose(a), "=", b) if a == b:
                found.append(a)
            case t.Compare(a, r"\succ" | r"\succeq", b) if not unknown_names(b) or isinstance(b, t.Notation):
                found.append(a)
    return found
