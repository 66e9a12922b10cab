import pytest
import sympy as sp

from melon_proofs import derive, prove

x, y, a = sp.symbols("x y a")
p = sp.Symbol("p", positive=True)
n = sp.Symbol("n", integer=True, positive=True)
k = sp.Symbol("k", integer=True)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (sp.Derivative(p * sp.log(p), p), sp.log(p) + 1),
        (sp.Derivative(x**2, x) + 3 * x, 5 * x),
        (a * sp.Derivative(x**3, x, 2), 6 * a * x),
        (sp.Sum(2 * k - 1, (k, 1, n)), n**2),
        (sp.Integral(sp.exp(-p * x), (x, 0, sp.oo)), 1 / p),
        (sp.Limit((1 + 1 / x) ** x, x, sp.oo), sp.E),
    ],
)
def test_a_result_comes_back_in_the_users_symbols(question, answer):
    found = derive(question)
    assert found.to_sympy() == sp.sympify(found, strict=True) == answer


def test_several_solutions_are_a_set_and_conditions_choose_among_them():
    assert derive(sp.Eq(x**2, 9), solve_for=x).to_sympy() == sp.FiniteSet(3, -3)
    assert derive(sp.Eq(x**2, 9), given=x < 0, solve_for=x).to_sympy() == -3


def test_matrices_keep_their_shapes():
    A, w, b = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("w", n, 1), sp.MatrixSymbol("b", n, 1)
    assert derive(sp.Eq(A * w, b), solve_for=w).to_sympy() == A.inv() * b
    assert prove(sp.Eq(A * A.T, A.T * A)).verdict == "refuted"


def test_what_a_symbol_assumes_is_given():
    assert prove(sp.Eq(sp.log(p**2 + p), sp.log(p) + sp.log(p + 1))).steps[0].assuming == ()
    assert prove(sp.Eq(sp.sqrt(x**2), x)).verdict == "refuted"
    assert prove(sp.Eq(sp.sqrt(x**2), x), given=[x > 0, p > 0])
    assert prove(r"\sqrt{x^2} = x", given=sp.And(x > 0, x < 1))


@pytest.mark.parametrize("name", ["e", "d", "pi", "E", "f", "rate", "x+1", r"\frac12", "__import__('os')", "x_1", "x"])
def test_a_name_is_a_letter_of_its_own(name):
    z = sp.Symbol(name, real=True)
    assert derive(sp.Derivative(z * (x + 1) + z**2, z)).to_sympy() == x + 1 + 2 * z
    assert prove(sp.Eq(z, x)).verdict == "refuted"


def test_latex_converts_too():
    assert prove("(a+x)^2 = a^2 + x^2").to_sympy() == sp.Eq((a + x) ** 2, a**2 + x**2, evaluate=False)
    assert prove("x < y < a").steps[1].to_sympy() == (y < a)
    data = sp.IndexedBase("x")
    i, m = sp.symbols("i m")
    assert derive(r"\sum_{i=1}^m (x_i - c) = 0", solve_for="c").to_sympy() == sp.Sum(data[i], (i, 1, m)) / m


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: prove(x + x == 2 * x), TypeError, "Eq"),
        (lambda: prove(sp.Eq(x, x)), ValueError, "evaluate=False"),
        (lambda: derive(sp.I * x), ValueError, "real"),
        (lambda: derive("x + y").to_sympy(), ValueError, "Nothing was derived"),
        (lambda: prove("x = (").to_sympy(), ValueError, "not read"),
    ],
)
def test_what_cannot_be_converted_says_why(call, error, words):
    with pytest.raises(error, match=words):
        call()
