"""Steps that hold by the way they are written, each with a twin that must not."""

import pytest

UNREAD = r"\int_V \prod_k %s \, dx_1 \ldots dx_k"
TWINS = {
    "only one part differs": (f"$$S = {UNREAD % '(a+b)^2'} = {UNREAD}$$", "(a^2 + 2ab + b^2)", "(a^2 + b^2)"),
    "an equation that defines nothing": (
        r"We have $W W = V^{-1}$. $$B = (X^T W W X)^{-1} X^T y = (X^T %s X)^{-1} X^T y$$",
        "V^{-1}",
        "V",
    ),
    "a recurrence under a sum": (
        r"Let $H_t(x) = H_{t-1}(x) + a_t h_t(x)$."
        r" $$L = \sum_i e^{-H_t(x_i)} = \sum_i e^{-(H_{t-1}(x_i) %s a_t h_t(x_i))}$$",
        "+",
        "-",
    ),
    "a definition at an expression": (
        r"Let $\Sigma(X) = E[(X - EX)(X - EX)^T]$. Then $$\Sigma(X+Y) = E[((X+Y) - E(X+Y))((X%sY) - E(X+Y))^T]$$",
        "+",
        "-",
    ),
    "densities whose letters clash": (
        r"Let $p(y|p) = p^y (1-p)^{n-y}$ and $p(p) = 2p$. $$q = p(y|p) \, p(p) = 2 p^{y%s1} (1-p)^{n-y}$$",
        "+",
        "-",
    ),
    "a name that a theorem explains": (
        "**Theorem:** Then $$L = r^T r$$ with residuals given by $$r = y - Xw$$\n\n"
        r"**Proof:** $$L = \int_V (y - Xw)^T (y - Xw) \, d\mu = \int_V r^T %s \, d\mu$$",
        "r",
        "y",
    ),
    "a call in square brackets": (r"Let $c = \mathrm{sim}[X, Y]^2$. So $$2 \mathrm{sim}(X, %s)^2 = 2c$$", "Y", "Z"),
    "both sides divided by a power": (
        r"We need $b x^{a-1} (1-x)^{b-1} = a x^{a-2} (1-x)^b$, so $b x = a (1 %s x)$.",
        "-",
        "+",
    ),
    "a product that is zero": (r"We need $0 = x^{a} e^{-bx} (\frac{a}{x} - b)$, so $0 = \frac{a}{x} %s b$.", "-", "+"),
    "a derivative that ends in zero": (
        r"$$\partial_w \|y - Xw\|^2 = 2 X^T (Xw - y) = 0$$ Hence $$X^T y = %s X^T X w$$",
        "",
        "2",
    ),
    "a derivative set to zero at the estimate": (
        r"Let $L(p) = y \ln p + (n-y) \ln(1-p)$. $$\frac{dL(p)}{dp} = \frac{y}{p} - \frac{n-y}{1-p}$$"
        r" Setting it to zero gives $$\begin{aligned} \frac{dL(\hat p)}{dp} &= 0 \\"
        r" 0 &= \frac{y}{\hat p} %s \frac{n-y}{1-\hat p} \end{aligned}$$",
        "-",
        "+",
    ),
    "a row of an earlier section": (
        "# One\nWe need $V^T V = I$.\n\n# Two\n" r"$$C = U D V^T V D^T U^T = U %s U^T$$",
        "D D^T",
        "D D",
    ),
    "a sum over another letter": (
        r"We have $\sum_{i=1}^m g(z_i) = c d$. $$s = m \sum_{j=1}^m g(z_{%s}) = m c d$$",
        "j",
        "i",
    ),
    "a length of each member": (
        r"We need $w_i^T w_i = 1$. $$s = \int_V \sum_{j=1}^n a_j w_j^T %s \, d\mu = \int_V \sum_{j=1}^n a_j \, d\mu$$",
        "w_j",
        "w_1",
    ),
    "an equation between functions": (
        r"Let $H_t = H_{t-1} + a_t h_t$. $$L = e^{-y H_t(x)} = e^{-y (H_{t-1}(x) + a_t h_t(%s))}$$",
        "x",
        "y",
    ),
    "parts that are not understood": (
        r"We need $e^{a} P(f(x) = -1 \mid x) = e^{-a} P(f(x) = 1 \mid x)$,"
        r" so $e^{%s a} = \frac{P(f(x) = 1 \mid x)}{P(f(x) = -1 \mid x)}$.",
        "2",
        "-2",
    ),
    "such parts under a sum": (
        r"$$s = \sum_{i=1}^n [P(\bigcup_k A_k) + P(\bigcup_k B_{ik})] = n P(\bigcup_k A_k) + %s P(\bigcup_k B_{ik})$$",
        r"\sum_{i=1}^n",
        "n",
    ),
    "a matrix with its size under it": (
        r"$$M = \begin{bmatrix} a \\ b \end{bmatrix} \begin{bmatrix} a & b \end{bmatrix}"
        r" = \begin{bmatrix} a^2 & ab \\ ab & %s \end{bmatrix}_{2 \times 2}$$",
        "b^2",
        "a^2",
    ),
    "a recurrence at its own index": (
        r"Let $H_t(x) = H_{t-1}(x) + a_t h_t(x)$."
        r" $$s = \int_V (H_t(x) - H_{t-1}(x)) \, d\mu = \int_V %s h_t(x) \, d\mu$$",
        "a_t",
        "a_{t-1}",
    ),
    "a set of columns": (
        r"Let $\mathbf{Z} = \{\mathbf{z}_1, \dots, \mathbf{z}_m\}$."
        r" $$s = \sum_{i=1}^m \mathbf{z}_i \mathbf{z}_i^T \mathbf{w} = %s \mathbf{Z} \mathbf{Z}^T \mathbf{w}$$",
        "",
        "2",
    ),
    "a factor taken out of an integral": (
        r"$$s = \int_{\mathbb{R}} a^2 b x^k e^{-x} \, dx = a %s \int_{\mathbb{R}} a x^k e^{-x} \, dx$$",
        "b",
        "b^2",
    ),
    "an inverse before a sum": (
        r"Let $Y \in \mathbb{R}^{n \times v}$."
        r" $$S = (\frac{1}{m} (Y-Z)^T V^{-1} (Y-Z))^{-1} = %s ((Y-Z)^T V^{-1} (Y-Z))^{-1}$$",
        "m",
        "m^2",
    ),
    "a member before a sum": (r"$$s = F_k (F_{k+1} + F_{k-1}) = F_k F_{k+1} %s F_{k-1} F_k$$", "+", "-"),
    "a numeral in brackets": ("$$n = (110)_2 = %s$$", "6", "3"),
}


@pytest.mark.parametrize("kind", TWINS)
def test_the_step_holds_and_its_twin_does_not(steps, kind):
    text, right, wrong = TWINS[kind]
    assert steps(text % right)[-1].verdict.holds
    assert not steps(text % wrong)[-1].verdict.holds


def test_the_equation_that_was_put_in_is_listed(steps):
    step = steps(TWINS["an equation that defines nothing"][0] % "V^{-1}")[-1]
    assert "WW=V^{-1}" in [fact.replace(" ", "") for fact in step.assuming]


@pytest.mark.parametrize(
    "text",
    [
        r"$$s = \lambda_1(x^T A B x) = \lambda_1(x^T B A x)$$",  # the parts alone would be numbers
        r"$$s = \operatorname{tr}(ABC) + \bigcup_k = \operatorname{tr}(BAC) + \bigcup_k$$",
        r"Let $S = \sum_i a_i$. $$T = \sum_i a_i b_i = S b_i$$",
        r"We need $x^3 = 3x + c$. $$g = \frac{d}{dx} (x^3) = \frac{d}{dx} (3x + c)$$",
        r"For $x < a$, $p(x) = 0$. $$I = \int_a^b p(x) q(x) \, dx = \int_a^b 0 \cdot q(x) \, dx$$",
        r"Let $x > 0$. $$I = \int_{-1}^1 f(\sqrt{x^2}) \, dx = \int_{-1}^1 f(x) \, dx$$",
        r"Let $p(x) = 2x$. $$q = p(y) g(y) = 2y g(y) p(z)$$",
        r"Let $f(x) = \sum_j x a_j$. $$s = \sum_j f(b_j) = \sum_j \sum_j b_j a_j$$",
        r"Let $f(x) = e^x$. Later, $f(x) = \cos x$. So $$s = f(a) + f(b) \ge 2 f(\frac{a+b}{2})$$",
        r"We have $ab = c$. $$s = z / a \cdot b = z / c$$",
        r"Let $y = f(x)$. $$s = \int_V f(x) q(y) \, dy = \int_V y q(y) \, dy$$",
        r"We have $y_i = 1$. $$s = \int_V \sum_{j=1}^n a_j y_j \, d\mu = \int_V \sum_{j=1}^n a_j \, d\mu$$",
        r"We have $\sum_{i=1}^n a_{ij} = c d$. $$s = g(\sum_{j=1}^n a_{jj}) = g(c d)$$",
        r"$$M = \int_V x x^T dx \cdot \bigcup_k = \bigcup_k \cdot \int_V x x^T dx$$",
        r"$$M = (\int_V x x^T d\mu) (\int_W y y^T d\mu) = (\int_W y y^T d\mu) (\int_V x x^T d\mu)$$",
        r"$$s = \ln P(\bigcup_k A_k) P(\bigcup_k B_k) = \ln P(\bigcup_k B_k) P(\bigcup_k A_k)$$",
        r"Let $y = x^2$. $$s = \int_{\mathbb{R}} y x^k e^{-x} \, dx = y \int_{\mathbb{R}} x^k e^{-x} \, dx$$",
        r"$$s = \int_V x g(x) \, dx = x \int_V g(x) \, dx$$",
        r"Let $q = P(X \in (0,1))$. Then $$2 P(X \in [0,1]) = 2 q$$",
        r"Let $m = 2k$. Then $$|\mathbb{Z} \cap [0, m]| = |\mathbb{Z} \cap (0, 2k)|$$",
        r"We have $x = 2$. So $$(x^2)' = (2^2)'$$",
        r"We need $u^3 = 3u + c$. $$g = (u^3)' = (3u + c)'$$",
        r"$$s = g(1000 \cdot \frac{1}{3}) = g(1000 \cdot 0.33)$$",
    ],
)
def test_what_only_looks_like_a_substitution_does_not_hold(steps, text):
    assert not steps(text)[-1].verdict.holds


def test_an_equation_that_is_not_settled_shows_nothing(steps):
    found = steps(r"$$u = W W = V^{-1}$$ $$B = (X^T W W X)^{-1} X^T y = (X^T V^{-1} X)^{-1} X^T y$$")
    assert [step.verdict for step in found] == ["given", "undecided", "given", "undecided"]


def test_a_system_to_solve_is_no_claim(steps):
    found = steps(
        r"Let $m = \frac{1}{n} \sum_i y_i$. Thus, we have to solve the following equation for $a$:"
        r" $$m = \frac{a}{a+b}$$ So $$a = \frac{mb}{1-m}$$"
    )
    assert found[-2].verdict == "given"
    assert found[-1].verdict.holds


def test_a_shape_from_another_section_does_not_block_a_step(steps):
    text = (
        "# One\nLet $\\mathbf{A} \\in \\mathbb{R}^{m \\times n}$.\n\n# Two\n"
        r"$$t = \operatorname{tr}(\mathbf{A} + %s) = 2 \operatorname{tr}(\mathbf{A})$$"
    )
    assert steps(text % r"\mathbf{A}^T")[-1].verdict.holds
    assert not steps(text % r"2 \mathbf{A}^T")[-1].verdict.holds


def test_vectors_that_are_used_as_rows_are_not_refuted(steps):
    text = r"$$L = \sum_{i=1}^n (-X_i w^T X_i w^T) = \sum_{i=1}^n (%s w X_i^T X_i w^T)$$"
    assert steps(text % "-")[-1].verdict != "refuted"
    assert not steps(text % "")[-1].verdict.holds
    assert steps("$$M = x y^T = y x^T$$")[-1].verdict == "refuted"
