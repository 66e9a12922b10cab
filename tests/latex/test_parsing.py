import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from melon_proofs import limits
from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.syntax import spell
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import readings, scope_of, side_of, steps_of


def statements(latex):
    return [spell(chain.syntax) for chain in chains_of(latex)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\cfrac{1}{2}", r"\frac12"),
        (r"\frac 1m", r"{1 \over m}"),
        (r"\left( a \right)", "(a)"),
        (r"\Big[ a \Big]", "[a]"),
        (r"\mathbf{B X}^T", r"\mathbf{B} \mathbf{X}^{\mathrm{T}}"),
        (r"\boldsymbol{w_i}", r"{\bf w}_i"),
        (r"\hat{y_i}", r"\widehat y_i"),
        (r"\text { tr }(A)", r"\operatorname{tr}(A)"),
        (r"\mathop{argmin}\limits_w f", r"\underset{w}{\arg \min} f"),
        (r"A^{-1}^{T}", r"{A^{-1}}^T"),
        (r"\exp -d x", r"\exp(-d x)"),
        (r"\int \int \exp -d x \, dx \, dy", r"\int \int \exp(-d x) dx dy"),
        (r"x^2_1", r"x_1^2"),
        (r"d^{\prime}", "d'"),
        (r"||x||", r"\left\Vert x \right\Vert"),
        (r"P(x|y)", r"P(x \mid y)"),
        (r"T P + F P", "TP+FP"),
        (r"\sum^m_{i=1}log x", r"\sum\limits_{i=1}^m \log x"),
        ("（a−b）×α", r"(a-b) \times \alpha"),
        ("10{,}000", "10000"),
        (r"\underbrace{a+b}_{\text{both}} c", "(a+b)c"),
        (r"a \underbrace{-b+b}_{=0} - c", "a+(-b+b)-c"),
        (r"a \tag{3} \label{x}", "a"),
    ],
)
def test_spellings_of_one_thing_parse_alike(one, other):
    assert side_of(one).syntax == side_of(other).syntax


@pytest.mark.parametrize(
    ("latex", "spelled"),
    [
        ("|a||b|", "|a||b|"),
        (r"\left|x - |y|\right|", "|x-|y||"),
        (r"\|w - w^*\| \|v\|", r"\|w-w^{*}\|\|v\|"),
        (r"P(|X| > t | Y)", r"P(|X|>t\mid Y)"),
        (r"KL(p||q)", r"KL(p\|q)"),
    ],
)
def test_bars_find_their_partners(latex, spelled):
    assert spell(side_of(latex).syntax) == spelled


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\begin{aligned} a &= b \\ &= c \\ &\quad + d \end{aligned}", ["a=b=c+d"]),
        (r"a &= b \\ -c &= d", ["a=b", "-c=d"]),
        (r"a = b & (1) \\ = c \qquad (2)", ["a=b=c", "(2)"]),
        (r"a = b, \quad i = 1, 2, \cdots, m", ["a=b", r"i=1,2,\dots,m"]),
        (r"a, b > 0", ["a,b>0"]),
        (r"a = b \Rightarrow c = d", ["a=b", "c=d"]),
        (r"x_i x_j = 0 (i \ne j)", ["x_{i}x_{j}=0", r"i\ne j"]),
        (r"a \overset{\text{def}}{=} b", ["a:=b"]),
        (r"x = 4 \text{ bits}", ["x=4"]),
        (r"\text{样例总数} = a + b", [r"\text{样例总数}=a+b"]),
        (r"\begin{cases} a &= 1 \\ b &= 2 \end{cases}", ["a=1", "b=2"]),
    ],
)
def test_a_formula_falls_into_its_statements(latex, expected):
    assert statements(latex) == expected


@pytest.mark.parametrize(
    ("latex", "column", "reason"),
    [
        ("x ( x + 1 = 2", 3, "never closed"),
        ("x + 1) = 2", 6, "closes nothing"),
        (r"\foo x = 1", 1, "unknown command"),
        ("x + = 2", 4, "missing"),
        ("x =", 4, "missing"),
        ("2^10 = 1024", 3, "first digit"),
        ("x_10 = 1", 3, "first digit"),
        (r"\log_10(100) = 2", 6, "first digit"),
        (r"\int_0^12 x dx = 72", 8, "first digit"),
        ("sqrt 16 = 4", 6, "first digit"),
        ("2^3^2 = 512", 4, "two exponents"),
        ("x^y^z = 1", 4, "two exponents"),
        ("x**y**z = 1", 5, "two exponents"),
        ("1 2 = 12", 3, "side by side"),
        ("x = 1, y = 2", 8, "second statement"),
        (r"x = 1 \text{ if lucky}", 7, "not expected"),
        ("x + 1", 6, "relation"),
        ('len("abc") = 3', 5, "unknown symbol"),
        ("x" + "*-sin x" * 2000 + "= x", 1, "limit"),
        ("(" * 5000 + "x" + ")" * 5000 + "= x", limits.NESTING + 1, "limit"),
    ],
)
def test_malformed_latex_is_unread_with_its_place(latex, column, reason):
    with pytest.raises(Unread) as caught:
        steps_of(latex)
    assert caught.value.offset + 1 == column
    assert reason in str(caught.value.reason)


def test_an_unread_side_leaves_the_other_sides_of_its_chain():
    (chain,) = chains_of("a = b + = c = d")
    assert [side.error is None for side in chain.sides] == [True, False, True, True]


PIECES = r"""x y i n X f P E d e I 0 1 2 0.5 + - = < \le , ; | \| ( ) [ ] { } ^ _ ' ! / * & \\ \frac \sum \prod \int
\lim \to \partial \nabla \log \exp \max \sqrt \binom \dots \mathbf \hat \mathbb{E} \infty \in
\cup \cdot \odot \top \% \{ \} \left \right. \text{a} \begin{cases} \end{cases} \begin{bmatrix} \end{bmatrix}
_i ^T ^2 _{i=1}^n (x) \langle \rangle A B ^t ^{-1} _{:,j} \pm \bmod \pmod \equiv \bar e_i ² ᵢ ½ √ ** -> d/dx
sqrt sum_ inf \left. \right|_{x=0} |_{x=1} \textcolor{red} \underbrace \mid {} \not"""
soup = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8).map(" ".join)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(soup, soup)
def test_any_text_gives_readings_or_a_reason(left, right):
    try:
        found = [readings(step, scope_of([])) for step in steps_of(f"{left} = {right}")]
    except Unread as error:
        assert error.reason
        assert 0 <= error.offset <= len(error.text)
    except NoMeaning as error:
        assert str(error)
    else:
        assert all(found)
