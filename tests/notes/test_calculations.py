"""Mistakes that show only against the rest of a calculation, and the facts that must not hide them."""

import pytest

from melon_proofs import Verdict
from melon_proofs.reasons.suspects import Suspects


def grounds(results):
    return [result.suspect.why.code for result in results if result.suspect]


@pytest.mark.parametrize(
    ("text", "ground"),
    [
        (r"$$\sum_i (x_i + y_i) = \sum_i x_i = \sum_i y_i$$", Suspects.STRAY_EQUALS),
        (r"$$f(x) (x+1)^2 = g(x) + 7x^5 = (x^2 + 2x + 1) f(x) + g(x) - g(x)$$", Suspects.ODD_LINE_OUT),
        (r"Now $\|u\|_* = g(u)$. So $$d = \|v\|_* - \|u\|_* = \|v\|_* + g(u)$$", Suspects.PUT_IN_WRONGLY),
        (r"Let $e_i = y_i - (a + b x_i)$. The model is $y_i = a - b x_i + e_i$.", Suspects.ONE_EDIT),
    ],
)
def test_the_ground_is_named_once(steps, text, ground):
    assert grounds(steps(text)) == [ground]


@pytest.mark.parametrize(
    "text",
    [
        r"The variables may be independent. $$v = Var(X - Y) = Var(X) + Var(Y) - 3 Cov(X, Y)$$",
        r"Covariances are symmetric. $$M = (A B)^T + (A C)^T = B^T A + C^T A^T$$",
        r"$$q = P(X = x \mid Y = y) = \frac{P(X = x, Y = x)}{P(Y = y)}$$",
        r"Let $Y = 1/X$ and $y > 0$. So $$q = P(Y \le y) = P(2/X \le y)$$",
    ],
)
def test_no_idle_excuse_hides_a_typo(steps, text):
    assert steps(text)[-1].is_finding


def test_a_typo_is_found_under_the_second_of_two_conventions(steps):
    text = r"$$q = \ln N(x \mid 0, \sigma) + \frac12 \ln (2 \pi \sigma) = \frac{x^2}{2 \sigma}$$"
    assert steps(text.replace("= \\frac{x", "= -\\frac{x"))[-1].verdict.holds
    assert steps(text)[-1].suspect


def test_a_typo_of_its_own_is_reported_below_another(steps):
    text = r"Let $y_i = \sum_{i=1}^k b_j x_{ij}$. Then $$s = (y_i - c)^2 + z = y_i^2 + 2 c y_i + c^2 + z$$"
    first, *_, last = steps(text)
    assert first.suspect and last.is_finding


def test_each_exercise_under_one_heading_has_its_own_facts(steps):
    text = (
        "## Exercises\n\n**Exercise 1.** Let $u = 2x$.\n\n- one\n- two\n\n"
        "**Solution.** So $$s = u^2 + 1 = 4x^2 + 1$$\n\n"
        "**Exercise 2.** So $$t = u^3 + 1 = 8x^3 + 1$$"
    )
    results = steps(text)
    assert results[2].verdict.holds and not results[4].verdict.holds


def test_a_new_law_ends_what_was_said_of_its_letter(steps):
    text = "Let $X$ be fixed, with $E[X^2] = p^2$.\n\n" + r"Let $X \sim \mathrm{Bernoulli}(p)$. Then $E[X^2] = %s$."
    assert steps(text % "p")[-1].verdict.holds
    assert steps(text % "p^2")[-1].verdict is Verdict.REFUTED


def test_a_function_that_is_a_parameter_is_replaced(steps):
    text = r"Let $D(q, p) = \sum_z q(z) \ln \frac{q(z)}{p(z)}$. $$d = 2 D(%s) = 2 \sum_z q(z) \ln \frac{q(z)}{p(z)}$$"
    assert steps(text % "q, p")[-1].verdict.holds
    assert not steps(text % "q, q")[-1].verdict.holds


def test_an_inverse_leaves_its_function_defined(steps):
    text = r"Let $f(x) = 2x + 1$ and $f^{-1}(y) = (y - 1)/2$. $$s = 3 f(a) = 6a + %s$$"
    assert steps(text % 3)[-1].verdict.holds
    assert steps(text % 1)[-1].is_finding


@pytest.mark.parametrize(
    "text",
    [
        r"SGD, or stochastic gradient descent, sets $w_{t+1} = w_t + \alpha [U_t - v(w)] \nabla v(w)$.",
        r"$$s = \sum_{i=1}^n P(X_i \le x) = \sum_{i=1}^n F(x)$$",
        r"Initially $w = 1$. After one step $w = 1 - 0.1 \times 2 = 0.8$.",
        r"The other channel of the ReLU gives $y = -x$.",
        r"$$l_i = \frac{e^{s(h_i, h_i)}}{\sum_{j=1}^N e^{s(h_i, h_j)}}$$",
        r"$$g(e_k) := f(v_i) - f(v_j)$$",
        r"$$T(x) := \int_S K(x, z) \phi(z) d\mu$$",
        r"$$d = \lim_{p \to \infty} (\sum_{i=1}^n |x_i|^p)^{1/p} = \max(|x_i|)$$",
        r"Let $J = \sum_i (y_i - w x_i)^2$. The weighted loss is $J = \lambda \sum_i (y_i - w x_i)^2$.",
        r"Swap two columns of $\mathbf{A}$ to get $\mathbf{A}'$, and then $\det(\mathbf{A}') = -\det(\mathbf{A})$.",
        r"$$X^{-1}_i = X_{i-1}, \quad X^0_i = X_i, \quad X^{+1}_i = X_{i+1}$$",
        r"If $y_n w^T x_n = 1$, we have $w^T x_n = y_n$.",
        r"$$\frac{\partial E}{\partial b} = -\int_{-1}^1 [\sin x - (ax + b)] dx = 0$$",
        r"By Stirling's approximation, $n! = \sqrt{2 \pi n} (n/e)^n$.",
        r"If $Y \sim N(\mu, 1)$, then $Y^2 \sim \chi^2_1(\lambda)$.",
        r"$$s = \sum_{m,n} H_{mn} = 1^T H 1$$",
        r"$$r = \frac{a_1 + a_2 + \dots + a_p}{a_1 + a_2 + \dots + a_d}$$",
        r"$$E[w^T x + e^T Z (Z^T Z)^{-T} x] = E[w^T x] + E[e^T Z (Z^T Z)^{-1} x]$$",
        r"$$z_{<t}^1 = z_{<t}^2 = z_{<t}$$",
        r"$$d = \frac{\partial}{\partial c} (c^2 \sum_k a_k - c) = 2c \sum_k{a_k - 1}$$",
    ],
)
def test_correct_writing_raises_no_suspicion(steps, text):
    assert not any(result.is_finding for result in steps(text))


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"Near zero, $\cos x \approx 1 - %s x^2$.", r"\frac12", ""),
        (r"So $f(x + h) \approx f(x) + f'(x) h + %s f''(x) h^2$.", r"\frac12", ""),
        (r"Let $G_t = R_{t+1} + c R_{t+2} + c^2 R_{t+3} + \cdots$. So $G_t = R_{t+1} %s G_{t+1}$.", "+ c", "+"),
        (r"Let $v_t = b v_{t-1} + g_t$. Unrolling, $v_t = \sum_{i=1}^t b^{t-i%s} g_i$.", "", "+1"),
        (r"Let $x_{t+1} = (1 - a b) x_t$. So $x_t = (1 %s a b)^t x_0$.", "-", "+"),
        (r"By the union bound, $P(A \cup B) %s P(A) + P(B)$.", r"\le", r"\ge"),
        (r"The output size of a convolution is $o = \frac{n + 2p %s k}{s} + 1$.", "-", "+"),
        (r"The standard error is $\sigma = \frac{s}{%s}$.", r"\sqrt{n}", "n"),
        (r"The odds are $o = \frac{p}{1 %s p}$.", "-", "+"),
    ],
)
def test_only_the_wrong_twin_is_reported(steps, text, right, wrong):
    assert [steps(text % part)[-1].is_finding for part in (right, wrong)] == [False, True]


def test_a_usual_fact_about_a_much_used_matrix_leaves_only_a_suspect(steps):
    step = r"$$\|(I - G) e\|^2 = e^T (I - G) (I - G) e$$"
    talk = "".join(rf"Let $B_{power} = G^{power}$. " for power in range(2, 8))
    alone, among_others = (steps(text)[-1] for text in (step, talk + step))
    assert alone.verdict is Verdict.REFUTED
    assert among_others.verdict is Verdict.UNDECIDED and among_others.suspect


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"So $\min_{\lambda > 0} \exp(-\lambda t + \lambda^2 c / 8) = \exp(%s t^2 / c)$.", "-2", "-4"),
        (r"So $\min_x (a x^2 - 2 b x) = %s b^2 / a$.", "-", "-2"),
    ],
)
def test_a_best_value_that_needs_a_positive_letter_is_not_refuted(steps, text, right, wrong):
    assert [steps(text % part)[-1].verdict for part in (right, wrong)] == [Verdict.UNDECIDED, Verdict.REFUTED]


def test_a_matrix_with_an_argument_may_be_symmetric_too(steps):
    step = r"So $f^T (I - H(\lambda))^T (I - H(\lambda)) f = f^T (I - H(\lambda))^2 f$."
    assert steps(step)[-1].assuming[-1] == r"H(\lambda)^T = H(\lambda)"
