"""What was said of one case proves nothing of another, and refutes nothing there."""

import pytest

SUM = r"$\mathrm{Var}(X+Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)$"
GRADIENT = r"$\nabla_x x^T A x = 2Ax$"
INDEPENDENT = "Let $X$ and $Y$ be independent.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"For non-independent $X$ and $Y$, {SUM}.",
        f"We do not assume that $X$ and $Y$ are independent. Then {SUM}.",
        f"We don't know whether $X$ and $Y$ are independent. Still, {SUM}.",
        f"Given $Z$, $X$ and $Y$ are independent. So {SUM}.",
        "$X$, $Y$ and $Z$ are pairwise independent. So $E[XYZ] = E[X]E[Y]E[Z]$.",
        "不假设 $X$ 与 $Y$ 相互独立。$E(XY) = E(X)E(Y)$。",
        "对于不独立的随机变量 $X$ 和 $Y$，$D(X+Y) = D(X) + D(Y)$。",
        f"For a not necessarily symmetric matrix $A$, {GRADIENT}.",
        f"$A$ is a block diagonal matrix. So {GRADIENT}.",
        f"Unless $A$ is symmetric, {GRADIENT}.",
        "Let $X$ have orthonormal rows. Then $X^T X w = w$.",
    ],
)
def test_a_property_that_is_not_asserted_is_no_premise(steps, text):
    assert not steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        f"{INDEPENDENT}In general, {SUM}.",
        f"{INDEPENDENT}Now suppose $X$ and $Y$ are not independent. Then {SUM}.",
        f"{INDEPENDENT}For correlated $X$ and $Y$, {SUM}.",
        f"设 $A$ 为对称矩阵。\n\n若 $A$ 不对称，则 {GRADIENT}。",
        "Let $x > 0$.\n\nFor all real $x$, $\\sqrt{x^2} = x$.",
        "Let $f(x) = x^2$.\n\nNow let $f$ be the sine function. Then $f'(x) = 2x$.",
        r"If $x \ge 0$ then $|x| = x$, and otherwise $\sqrt{x^2} = x$.",
        r"If $x > 0$ then $|x| = x$, and if $x < 0$ then $\sqrt{x^2} = x$.",
        f"{INDEPENDENT}Then $E[XY] = E[X]E[Y]$.\n\n## Others\n\nWe have $E[XY] - E[X]E[Y] = E[X]E[Y] - E[X]E[Y]$.",
        "Let $f(x) = x^2 - 2x$. The minimum is at $x = 1$. Its derivative is $f'(x) = x - 1$.",
        "The distribution function is $F(x) = x^2$ on $[0,1]$. So $F(2) = 4$.",
        r"The density is $f(x) = 2x$ for $0 < x < 1$, and $f(x) = 0$ otherwise. So $\int_0^1 x f(x) dx = 0$.",
        "Let $f(x) = x e^x$. Its derivative is $f'(x) = e^x$. So $f'(1) = e$.",
    ],
)
def test_a_premise_whose_case_is_over_proves_nothing(steps, text):
    assert not steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        f"{SUM}. If $X$ and $Y$ are independent, the covariance is zero.",
        f"{SUM}, and the covariance is zero if $X$ and $Y$ are independent.",
        f"In general {GRADIENT}. Now suppose $A$ is symmetric.",
    ],
)
def test_the_next_case_says_nothing_of_this_one(steps, text):
    assert not steps(text)[0].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        f"{INDEPENDENT}Then {SUM}.",
        f"{SUM}, if $X$ and $Y$ are independent.",
        f"{GRADIENT}. Here $A$ is symmetric.",
        f"$A$ is not small, but $A$ is symmetric. So {GRADIENT}.",
        f"不妨设 $A$ 为对称矩阵，则 {GRADIENT}。",
        f"In general, if $X$ and $Y$ are independent, {SUM}.",
        "The distribution function is $F(x) = x^2$ on $[0,1]$. So $F(1/2) = 1/4$.",
        r"Let $X_1,\dots,X_n \sim N(0,1)$ be i.i.d. Then $\mathrm{Var}(\bar X) = \frac{1}{n}$.",
    ],
)
def test_a_premise_in_force_still_proves(steps, text):
    assert steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        r"Let $y = x^2$. At the point $(3, 9)$, $\frac{dy}{dx} = 6$.",
        r"设 $z = x^2 y$，在点 $(1,2)$ 处，$\frac{\partial z}{\partial x} = 4$。",
        r"Let $a = \tanh(z)$. For the sigmoid, $\frac{da}{dz} = a(1-a)$.",
        r"In the second quadrant, $\sqrt{1 - \sin^2 x} = -\cos x$.",
        r"If $x > 0$ then $\frac{d}{dx}|x| = 1$, and otherwise $\frac{d}{dx}|x| = -1$.",
        "The period is 2 and $f(x) = x$ on $[0,2)$. So $f(3) = 1$.",
        "方程 $x^2 - 4x + 3 = 0$ 有两个根，所以对称轴为 $x = 2$。",
        "We solve $x^2 - 2 = 0$ by Newton's method from 1. This gives $x_1 = 3/2$.",
        "设 $X \\sim P(\\lambda)$。\n\n若 $X$ 服从指数分布，则 $E(X) = \\frac{1}{\\lambda}$。",
        "* With two terms, we have $h(x) = a_0 + a_1x$.\n* Else we have $h(x) = \\sum^{10}_{k=0} a_k x^k$.",
        r"Let $f(x,y) = x^2 y$. Then $$\frac{\partial f}{\partial x}(-1,2) = 2xy = 2 \cdot (-1) \cdot 2 = -4$$",
        r"Take $n = 5$ and $k = 3$. Now choose seven of twelve. $${n \choose k} = {12 \choose 7} = 792$$",
        r"We use Taylor's formula. So we have $$E = e^{u+h} + u^2 = 1 + (u+h) + \frac{(u+h)^2}{2} + u^2$$",
        r"So $m = N + 2^{N/2} \le \frac{N(N+1)}{2} + 1$. But this cannot hold for all $N$.",
        r"$$q = 1 - \prod_{i=1}^{N} P[|\nu_i - \mu| \le \epsilon] = 1 - P[|\nu_1 - \mu| \le \epsilon]^N$$",
        r"$$e = \sum_c |\pi_c(x) (\pi_c(x) - \pi_c(z))| \le \sum_c \pi_c(x) |\pi_c(x) - \pi_c(z)|$$",
        r"$$J = \frac{1}{2} \int^1_{-1} (k L_k L_{k-1} + k L_k L_{k-1}) dx = 0$$",
        "If $c = 0$, $H^2 = H$.\n\nIf so, $d = \\mathrm{tr}(H^2) + \\mathrm{tr}(H^T H) = \\mathrm{tr}(H + H^T H)$.",
    ],
)
def test_what_holds_in_the_case_that_is_meant_is_not_refuted(steps, text):
    assert all(step.verdict != "refuted" for step in steps(text))


@pytest.mark.parametrize(
    "text",
    [
        "In our model, $$y = (x+1)^2 = x^2 - 2x + 1$$",
        r"Let $y = x^2$. For example, $\frac{dy}{dx} = 3x$.",
        r"Take $n = 5$ and $k = 3$. Then $${n \choose k} = {5 \choose 4} = 5$$",
        r"We use Taylor's formula. So we have $$E = (u+h)^2 + e^u = u^2 - 2uh + h^2 + e^u$$",
        "We solve $x^2 - 5x + 6 = 0$. The roots are $x = 2$ or $x = 4$.",
    ],
)
def test_what_no_case_would_mend_still_is(steps, text):
    assert any(step.verdict == "refuted" for step in steps(text))


CHAIN = r"$$\frac{\partial L}{\partial w} = \frac{\partial L}{\partial a} \frac{\partial a}{\partial w}%s$$"


def test_a_chain_rule_needs_every_path_that_the_note_has(steps):
    text = "Let $a = wx$, $b = w^2$ and $L = a + b$. " + CHAIN
    assert steps(text % "")[-1].reason_code == "fails-when-put-in"
    assert steps(text % r" + \frac{\partial L}{\partial b} \frac{\partial b}{\partial w}")[-1].verdict.holds


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"We use natural logarithms. The entropy is $H = -\log\frac18 = %s$.", "2.079", "3"),
        (r"The entropy of a fair coin is $-\log 0.5 = %s$ bits.", "1", "0.693"),
        (r"对数以 2 为底。熵为 $H = -\log 0.5 = %s$。", "1", "0.693"),
    ],
)
def test_a_base_that_words_name_binds(steps, text, right, wrong):
    assert steps(text % right)[-1].verdict.holds
    assert steps(text % wrong)[-1].reason_code == "other-convention"


@pytest.mark.parametrize(
    "text",
    [
        "The gradient with respect to $w$ is negative. So $|w| = -w$.",
        "The product of $y$ and $f$ is positive. So $|f| = f$.",
    ],
)
def test_the_object_of_a_preposition_is_no_subject(steps, text):
    assert not steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    "text", [r"The prior is $\pi = 0.3$. So $1 - \pi = 0.7$.", "Let $e = 0.2$. Then $(1-e)/e = 4$."]
)
def test_pi_and_e_may_be_given_a_share_as_their_value(steps, text):
    assert [step.verdict.holds for step in steps(text)] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        r"The error rate is $3/200 = 1.5$%.",
        r"Training takes $1000 \times 0.12 = 2$ minutes.",
        r"The shapes are $(64 \times 784)(784 \times 10) = 64 \times 10$.",
        r"The graph is a chain. So $P(A,B,C) = P(A)P(B|A)P(C|B)$.",
        r"Let $a = xy$ and $f = a + x$. The local gradient is $\frac{\partial f}{\partial x} = 1$.",
        r"We have $L = \prod_i p^{x_i}$. Taking logs and flipping the sign, $J = -\sum_i x_i \ln p$.",
        "$x^3$ 的导数是 $x^2$ 的三倍。",
    ],
)
def test_usual_shorthand_is_not_refuted(steps, text):
    assert all(step.verdict != "refuted" for step in steps(text))


@pytest.mark.parametrize(
    "text",
    [
        r"Then $$s(x) = \frac{0.8 - 0.7}{0.8} = 0.125$$ If $a = 0.9$: $$s(x) = \frac{0.6 - 0.9}{0.9} \approx -0.33$$",
        r"$$z = (I - \eta I) x_t = (1 - \eta) x_t$$",
        r"The share is $1/6 = 16\frac{2}{3}\%$.",
        r"The error is $\sqrt{1.1^2 + 1.2^2} \approx 1.6\%$.",
        r"The score is $\frac{-4.2}{2.6 / \sqrt{5}} \approx -3.7$.",
        r"The Poisson model says that $\mathrm{Var}(Y) = E(Y)$.",
        r"It is the $9/9 = 100$th percentile.",
        r"$$g = \sum_n r_n \mathbf{X}_{nk} = \sum_n \mathbf{X}_{kn}^T r_n$$",
    ],
)
def test_another_example_or_a_loose_notation_is_not_refuted(steps, text):
    assert all(step.verdict != "refuted" for step in steps(text))


@pytest.mark.parametrize(
    "text",
    [
        r"$$H = \begin{pmatrix} 0 & L_{x_1 x_n} \\ a & L_{x_n x_n} \end{pmatrix}$$",
        r"$$q_{ij} = \frac{\exp(-\|y_i - y_j\|^2)}{\sum_{k \neq l} \exp(-\|y_k - y_l\|^2)}$$",
        r"So $7/2 = 3\frac{1}{2}$.",
        r"$$D_i = Y_i - \hat{Y}_{i(i)}$$",
        r"$$MSE = \frac{1}{n-2} \sum_{i=1}^n (Y_i - \hat{Y}_i)^2$$",
        r"With $K$ folds, $$CV = \frac{1}{n} \sum_{i=1}^K \sum_{j \in G_i} e_j^2$$",
        r"$$\text{BIC}(k) = -2 \ell(k) + p \log N$$",
        r"$$Y_u(t) = \text{what user } u \text{ would spend}$$",
        r"$$L(\lambda_0, \lambda) = \lambda_0 + \sum_{k=1}^K \lambda_k c_k$$",
    ],
)
def test_a_usual_definition_is_no_suspect(steps, text):
    assert not any(step.suspect for step in steps(text))


@pytest.mark.parametrize(
    "latex", [r"3/4 = 0.75\%", r"1 - 0.3 = 60\%", r"4.2 / 2.6 \approx 1.9", r"{\tt x} + {\tt x} = 3 {\tt x}"]
)
def test_loose_notation_excuses_no_mistake(steps, latex):
    assert [step.verdict for step in steps(f"So ${latex}$.")] == ["refuted"]


def test_a_first_order_expansion_has_lost_no_path(steps):
    text = (
        r"Let $f(u, v) = (u + v)^2$, $u(a, b) = (a + b)^2$ and $v(a, b) = (a - b)^2$. "
        r"$$f(u(a+\epsilon, b), v(a+\epsilon, b)) \approx f\left(u(a, b) + \epsilon\frac{\partial u}{\partial a}(a, b),"
        r"v(a, b) + \epsilon\frac{\partial v}{\partial a}(a, b)\right)$$"
    )
    assert not any(step.suspect for step in steps(text, prove=True))


@pytest.mark.parametrize(
    ("text", "keeping", "ending"),
    [
        ("1. Let $x > 0$. Simplify it.\n2. %s $\\sqrt{x^2} = x$.", "Then", "A root is"),
        ("1. Let $x > 0$%s\n2. A root is $\\sqrt{x^2} = x$.", ".", ", and find its square."),
        ("1. Let $x > 0$. Find these%s\n   - A root is $\\sqrt{x^2} = x$.", ":", "."),
        ("1. 设 $x > 0$%s。\n2. 根式 $\\sqrt{x^2} = x$。", "", "，化简"),
        (r"For $z > 0$, $\max(0, z) = z$. %s, $\max(0, z) + 1 = z + 1$.", "So", "For the remaining inputs"),
        ("Let $y \\in \\{0,1\\}$.\n\nHere $y$ is a %s, and $(y - p)^2 = y - 2yp + p^2$.", "label", "real number"),
        (f"{INDEPENDENT}Now let $Cov(X,Y) = %s$. Then {SUM}.", "0", "1"),
        (f"{INDEPENDENT}Now $X$ and $Y$ have correlation %s. Then {SUM}.", "zero", "one half"),
        (r"The null hypothesis is $\mu = 0$. Under the %s, $(x - \mu)^2 = x^2$.", "null", "alternative"),
        ("The %s $x$ is positive. So $|x| = x$.", "number", "sample"),
        ("Let $w = 1$. Then $g = 2w = 2$. We put $%s \\leftarrow w - g$. Now $3w + 1 = 4$.", "v", "w"),
        (
            "Assume $E[X] = 0$. Then $Var(X) = E[X^2]$.\n\n%s this assumption, $Var(2X) = 4E[X^2]$.",
            "With",
            "Without",
        ),
    ],
)
def test_a_premise_lasts_until_its_item_or_its_words_end_it(steps, text, keeping, ending):
    assert steps(text % keeping)[-1].verdict.holds
    assert not steps(text % ending)[-1].verdict.holds
