"""Each rule on an example. The lines are not judged here, which is slow: the answers are the textbook's."""

from functools import cache

import pytest

from melon_proofs.derivation.questions import asked
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.report.documents.page import Math, prose
from melon_proofs.report.documents.typesetting import mathml
from melon_proofs.report.math_text import math_text
from melon_proofs.results import Input
from melon_proofs.symbolic.derive.algebra.expanding import is_same
from melon_proofs.symbolic.derive.display import printed
from melon_proofs.symbolic.derive.planning import plans

D, VECTORS = r"\frac{d}{dx} ", r"w, x, a \in \mathbb{R}^d"
SQUARE = r"A, S \in \mathbb{R}^{d \times d}"
DESIGN = r"X \in \mathbb{R}^{n \times d}; W \in \mathbb{R}^{d \times k}; Y \in \mathbb{R}^{n \times k}"
NORMAL = r"X \sim N(\mu, \sigma^2); \sigma > 0"
LINE = r"\int_{-\infty}^{\infty} "

# The question, what is given, and the answer. An equation is solved for x.
EXAMPLES = [
    (D + "x^2 + 3x", "", "2x + 3"),
    (D + "7", "", "0"),
    (D + "x^x", "x > 0", "(ln(x) + 1)xˣ"),
    (D + r"\ln(1 + e^x)", "", "1/(1 + e⁻ˣ)"),
    (D + r"\frac{\sin x}{\cos x}", "", "1/(cos² (x))"),
    (D + r"\ln(x e^{-x})", "x > 0", "1/x − 1"),
    (D + "f(g(x))", "", "f′(g(x))(d/dx)(g(x))"),
    (r"\frac{d^2}{dx^2} e^{-x^2/2}", "", "(x² − 1)e^(−x²/2)"),
    (D + "(1 - e^{-x})^2", "", "2(1 − e⁻ˣ)e⁻ˣ"),
    (D + "(1 - x)^2", "", "2(x − 1)"),
    (D + r"\frac{x^2 - 1}{x + 1}", "", "1"),
    (r"\nabla_w \|Aw - a\|^2", f"{VECTORS}; {SQUARE}", "2Aᵀ(Aw − a)"),
    (D + "0.3 x^2", "", "0.6x"),
    (r"\sum_{k=1}^2 0.5^k", "", "3/4"),
    (r"\int_a^b \frac{x}{b - a} dx", "a < b", "(a + b)/2"),
    ("2^x = 5", "", "(ln(5))/(ln(2))"),
    ("f'(2)", "f(x) = x^3", "12"),
    (r"\frac{d}{dp}(p \ln p + q \ln q)", "p + q = 1", "ln(p/q)"),
    (r"\frac{\partial}{\partial z} (-y \ln \sigma(z) - (1-y) \ln(1 - \sigma(z)))", "", "σ(z) − y"),
    (r"\frac{\partial}{\partial z_j} \frac{e^{z_i}}{\sum_{k=1}^K e^{z_k}}", "", "(e^(zᵢ)/S)(δᵢⱼ − e^(zⱼ)/S)"),
    (r"\nabla_w \frac12 w^T A w - a^T w", f"{VECTORS}; {SQUARE}; A = A^T", "Aw − a"),
    (r"\nabla_w^2 \ln(1 + e^{w^T x})", VECTORS, "(e^(wᵀx)/(1 + e^(wᵀx))²)xxᵀ"),
    (r"\frac{\partial}{\partial w_j} (w^T x)^2", VECTORS, "2xⱼwᵀx"),
    (r"\nabla_w a^T \sigma(Aw)", f"{VECTORS}; {SQUARE}", "Aᵀ(a ⊙ σ(Aw) ⊙ (1 − σ(Aw)))"),
    (r"\nabla_w \|w - a\|^2 + c \|w\|_1", VECTORS, "2(w − a) + c sign(w)"),
    ("(x - a)^2 = x^2", "", "a/2"),
    (r"\nabla_W \|XW - Y\|_F^2", DESIGN, "2Xᵀ(XW − Y)"),
    (r"\nabla_A \|Ax - a\|^2", f"{VECTORS}; {SQUARE}", "2(Ax − a)xᵀ"),
    (r"\nabla_A (\ln \det A + \mathrm{tr}(S A^{-1}))", SQUARE, "(A⁻¹)ᵀ − (A⁻¹)ᵀSᵀ(A⁻¹)ᵀ"),
    (r"\lim_{x \to 1} \frac{x^2-1}{x-1}", "", "2"),
    (r"\lim_{x \to \infty} \sqrt{x^2+x} - x", "", "1/2"),
    (r"\lim_{x \to 0^+} x \ln x", "", "0"),
    (r"\lim_{x \to 0} x \sin \frac1x", "", "0"),
    (r"\lim_{n \to \infty} \frac{2n}{n+1} (1 - \frac1n)^n", "", "2/e"),
    (r"\sum_{k=1}^n k(k+1)", "", "n(n + 1)(n + 2)/3"),
    (r"\sum_{k=1}^n \frac{1}{k(k+1)}", "", "n/(n + 1)"),
    (r"\sum_{k=0}^{n-1} 2^k", "", "2ⁿ − 1"),
    (r"\sum_{k=1}^\infty k (1-p)^{k-1} p", "0 < p < 1", "1/p"),
    (r"\sum_{k=0}^n k \binom{n}{k} p^k (1-p)^{n-k}", "0 < p < 1", "np"),
    (r"\int_0^\pi \sin^2 x dx", "", "π/2"),
    (r"\int_0^\infty x^{5} e^{-x} dx", "", "120"),
    (r"\int_0^\infty x^2 e^{-x^2} dx", "", "√π/4"),
    (LINE + "x e^{-(x-m)^2} dx", "", "m√π"),
    (r"\int_0^1 \int_0^x x y \, dy \, dx", "", "1/8"),
    (r"\int x \ln x dx", "", "(x²/2) ln(x) − x²/4 + C"),
    (r"\int \frac{1}{x(x+1)} dx", "", "ln(|x|) − ln(|x + 1|) + C"),
    (r"\int e^x \sin x dx", "", "(sin(x) − cos(x))eˣ/2 + C"),
    (r"\mathrm{Var}(aX + bY + c)", "", "a²Var(X) + b²Var(Y) + 2abCov(X, Y)"),
    (r"\mathrm{Cov}(2X, Y) + E[XY]", r"X \perp Y", "𝔼[X]𝔼[Y]"),
    (r"\mathrm{Cov}(X, X^2)", r"X \sim N(0, 1)", "0"),
    ("E[(X-c)^2]", r"E[X] = \mu; \mathrm{Var}(X) = \sigma^2", "σ² + (μ − c)²"),
    (r"\mathrm{Var}(\frac1n \sum_{i=1}^n X_i)", r"X_i \overset{iid}{\sim} N(\mu, \sigma^2)", "σ²/n"),
    ("E[X]", r"X \sim \mathrm{Poisson}(\lambda)", "λ"),
    ("E[X]", r"X \sim \mathrm{Beta}(a, b)", "a/(a + b)"),
    (r"\mathrm{Var}(X)", r"X \sim \mathrm{Bernoulli}(p)", "p(1 − p)"),
    ("E[X^4]", NORMAL, "μ⁴ + 6μ²σ² + 3σ⁴"),
    ("E[e^{tX}]", NORMAL, "e^(μt + σ²t²/2)"),
    (r"\mathrm{Var}(Ax + a)", f"{VECTORS}; {SQUARE}", "AVar(x)Aᵀ"),
    (r"\nabla_w w^T w \, \mathrm{tr}(a a^T)", VECTORS, "2(aᵀa)w"),
    (r"\int C x dx", "", "Cx²/2 + K"),
    ("x^4 = 16", "", "2, −2"),
    ("E[Ax]", rf"x \sim N(a, S); {VECTORS}; {SQUARE}", "Aa"),
    (r"\sum_i (y_i - x) = 0", "", "(1/n) ∑ᵢ₌₁ⁿ yᵢ"),
    (r"\mathrm{Var}(\sum_{i=1}^n X_i)", r"X_i \text{ i.i.d.}; \mathrm{Var}(X_i) = v", "vn"),
    ("H(X)", NORMAL, "1/2 + (1/2) ln(2πσ²)"),
    (r"KL(N(0, a^2) \| N(0, b^2))", "a > 0; b > 0", "a²/(2b²) + ln(b/a) − 1/2"),
    ("P(X > t)", r"X \sim \mathrm{Exp}(\lambda); t > 0", "e^(−λt)"),
    (r"P(X \ge 1)", r"X \sim \mathrm{Bin}(n, p)", "1 − (1 − p)ⁿ"),
    ("P(X < 2)", r"X \sim \mathrm{Poisson}(1)", "2/e"),
    ("x^2 - 5x + 6 = 0", "", "3, 2"),
    ("x^2 - x - 1 = 0", "", "(1 + √5)/2, (1 − √5)/2"),
    (r"\sqrt{x+2} = x", "", "2"),
    ("x^2 = 4", "x < 0", "−2"),
    ("x^2 + 1 = 0", "", ""),
    ("|x - 1| = 2", "", "3, −1"),
    ("x^3 = 8", "", "2"),
    (r"\sqrt[3]{x} = -2", "", "−8"),
    (r"\sigma(x) = p", "", "ln(p/(1 − p))"),
    (r"\ln x - \ln(1-x) = z", "", "1/(1 + e⁻ᶻ)"),
    (r"\arctan x = \pi/4", "", "1"),
    (r"x = a + \gamma A x", f"{VECTORS}; {SQUARE}", "(I − γA)⁻¹a"),
    ("x A = S", rf"{SQUARE}; x \in \mathbb{{R}}^{{d \times d}}", "SA⁻¹"),
    (r"\arg\max_\lambda \prod_{i=1}^n \lambda e^{-\lambda x_i}", r"\lambda > 0; x_i > 0", "n/(∑ᵢ₌₁ⁿ xᵢ)"),
    (r"\arg\min_W \|XW - Y\|_F^2", DESIGN, "(XᵀX)⁻¹XᵀY"),
    (r"\arg\min_w \|w\|^2", f"{VECTORS}; a^T w = 1", "(1/(aᵀa))a"),
    (r"\arg\max_p \sum_{k=1}^K n_k \ln p_k", r"\sum_{k=1}^K p_k = 1; n_k > 0", "nⱼ/(∑ₖ₌₁ᴷ nₖ)"),
    (r"\max_{x+y=1} xy", "", "1/4"),
    (r"\max_x x e^{-x}", "", "1/e"),
    (r"\arg\min_c E[(X-c)^2]", "", "𝔼[X]"),
]
# These belong to the closed forms of SymPy, and are tested with them.
ELSEWHERE = {By.IN_TERMS_OF, By.SUMS_MOVED_INWARD, By.INNERMOST_SUM}


@cache
def planned(latex, given):
    source = Input(latex, tuple(filter(None, given.split("; "))))
    question = next(asked(source, (), "x" if " = " in latex else None))
    return plans(question.question, question.setting)


def reasons_in(reason):
    yield reason
    for _, argument in reason.arguments:
        yield from reasons_in(argument) if isinstance(argument, Reason) else ()


def all_reasons():
    lines = (line for latex, given, _ in EXAMPLES for plan in planned(latex, given) for line in plan.lines)
    return {reason for line in lines for reason in reasons_in(line.why)}


@pytest.mark.parametrize(("latex", "given", "answer"), EXAMPLES)
def test_the_rules_end_in_the_textbooks_form(latex, given, answer):
    found = ", ".join(math_text(printed(result)) for result in planned(latex, given)[0].results)
    assert found.replace("(∑ₖ₌₁ᴷ e^(zₖ))", "S") == answer


def test_each_rule_has_an_example():
    assert [code.name for code in set(By) - {reason.code for reason in all_reasons()} - ELSEWHERE] == []


def test_no_line_only_reorders_the_one_before():
    lines = (line.shown for latex, given, _ in EXAMPLES for line in planned(latex, given)[0].lines)
    assert [printed(line) for line in lines if is_same(line.left, line.right)] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_formula_in_a_rule_is_typeset(language):
    parts = [part for reason in all_reasons() for part in prose(reason.text(language))]
    assert [part for part in parts if not (mathml(part.latex) if isinstance(part, Math) else "$" not in part)] == []


@pytest.mark.parametrize(
    ("latex", "has_hessian"),
    [
        (r"\arg\min_{x,b} \sum_{i=1}^n x_i^2 - \sum_{i=1}^n x_i b + b^2", False),  # unbounded from n = 5
        (r"\arg\min_{x_i,b} \sum_{i=1}^n (x_i - 1)^2 + b^2", True),
        (r"\arg\min_{x_1,x_2} x_1^2 + x_2^2 + x_1 x_3", True),
    ],
)
def test_the_hessian_of_one_member_does_not_speak_for_a_coupled_family(latex, has_hessian):
    assert any(line.why == By.HESSIAN() for plan in planned(latex, "") for line in plan.lines) == has_hessian
