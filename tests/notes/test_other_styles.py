"""Correct writing in styles far from machine learning. None of it is reported, and its false twin is."""

import pytest

from melon_proofs import prove

IDENTITY = r"Let $I_n$ be an $n \times n$ matrix with ones on its diagonal. $$y = |x I_n - A| = |x P^{-1} I_n P %s A|$$"
EARLIER_SHAPES = (
    r"Let $A, B \in \mathbb{R}^{n \times n}$. Both are square. That is all. It is easy. Now the general case. "
    r"Give $A$ and $B$ any sizes that fit. $$\lambda^n |\lambda I_m - AB| = \lambda^m |\lambda I_n - BA|$$"
)
SIZE_IN_EXPONENT = r"$$y = \frac{\sqrt{|\Lambda|}}{a^{n/2}} x^T \Lambda x = \sqrt{|\Lambda / a|} \, x^T \Lambda x$$"
RECURRENCE = (
    r"We have $\sum_{j=0}^{m} \binom{m+1}{j} B_j = [m=0]$. Adding $B_{m+1}$ to both sides gives "
    r"$$\sum_{j=0}^{m+1} \binom{m+1}{j} B_j = [m=0] + B_{m+1}$$"
)


@pytest.mark.parametrize(
    "text",
    [
        IDENTITY % "-",
        EARLIER_SHAPES,
        SIZE_IN_EXPONENT,
        RECURRENCE,
        r"Start from $\pi^{(0)} = 0.46$.",
        r"So $$\begin{aligned} x_1 &= \frac{1}{2} x_2 \\ x_2 &= 1 x_1 + \frac{1}{2} x_3 \end{aligned}$$",
        r"Let $h_t = f(x_t, h_{t-1}, w)$. So $$\partial_w h_t = \partial_w f(x_t, h_{t-1}, w)"
        r"+ \partial_{h_{t-1}} f(x_t, h_{t-1}, w) \partial_w h_{t-1}$$",
        r"So $$y = p^k (p^k - 1) = h(p^k) + \sum_{i=0}^{k-1} p^{2k-2i-1} (p - 1) h(p^i)$$",
        r"$$t = E[y_i(1) | d = 1] - E[y_i(0) | d = 0] = E[y_i | d = 1] - E[y_i | d = 0]$$",
        r"Let $y = x^2 + 2x$. Then $$\frac{dy}{dx} = \lim_{\Delta x \to 0} \frac{\Delta y}{\Delta x}$$",
        "- With 20, $\\frac{a}{m} = \\frac{1}{20} = 0.05$\n- With 100, $\\frac{a}{m} = \\frac{1}{100} = 0.01$\n",
        r"$$f(x) = g(x) + h(x) \rightarrow f' = g' + h' \\ f(x) = g(x) h(x) \rightarrow f' = g' h + g h'"
        r"\\ f(x) = g(x) / h(x) \rightarrow f' = (g' h - g h') / h^2$$",
        r"Let $L(b) = \sum_n (e^{b x_n} - Y_n b x_n)$. Then $$\frac{dL}{db} = \sum_n (e^{b x_n} x_n - y_n x_n)$$",
        r"So $$y = 4BT^2 / 4BT \cdot (G+1) = T / (G+1)$$",
        r"The errors are $\frac{|x - z|}{|x|} = 1$ here, $\frac{|x - z|}{|x|} = 10^{-3}$ there.",
        r"So $$y = T\{a b\} + T\{c\} = T\{a b + c\} + c$$",
        r"The correlation is even: $$\varphi_{xx}[\kappa] = \varphi_{xx}[-\kappa]$$",
        r"So $$c = E\{x[k] \cdot y[k - m]\} = E\{x[k + m] \cdot y[k]\}$$",
        r"Hence $$f[i] = \sum_{j=1}^i (-1)^{j-1} \binom{i}{j} f[i-j]$$",
        r"So $$y = \mathcal{Q}\{a b\} + \mathcal{Q}\{c\} = \mathcal{Q}\{a b + c\} + c$$",
        r"$$\begin{bmatrix}n\\k\end{bmatrix} = n \begin{bmatrix}n-1\\k-1\end{bmatrix}$$",
        "$$\\text{Absolute error} = |x - y|$$\n\n$$\\text{Relative error} = \\frac{|x - y|}{|x|}$$",
        r"$$\begin{aligned} \text{The gap} &= |x - y| \\ \text{Its share} &= |x - y| / |x| \end{aligned}$$",
        r"Let $f'(x_0) = 2x + 1$. Hence $$f'(2) = 2 \cdot 2 + 1 = 5$$",
        r"Using five-digit arithmetic, $y = \sqrt{10^{-6} + 1} - 1 = 0$.",
        r"$$a = 1 \hspace{3cm} f(a) = -1$$ $$b = 2 \hspace{3cm} f(b) = 5$$ So $$c = \frac{a + b}{2} = \frac{3}{2}$$",
        r"That makes $64 \cdot 260e6 = 16e9$ weights.",
        "As cycles, $[A,B,C] = [B,C,A] = [C,A,B]$.",
        "A swap undoes itself: $$P_{ij}^{-1} = P_{ij}$$",
        r"At other times $0^{|S \setminus Q|} = 0$.",
        r"$$E_T(y - z)^2 = y^2 + E_T z^2 - 2 y E_T z$$",
        r"A die has $P(X = 1) = P(X = 6)$ and $P(X = 2) = P(X = 3) = P(X = 4)$.",
        r"$$(2)(uv)' = uv' + vu'$$",
        r"$$\begin{vmatrix} A & O \\ O & B \end{vmatrix} = \begin{vmatrix} A & C \\ O & B \end{vmatrix}$$",
        r"Let $K = m v^2 / 2$. So $$L = K - U = m v^2 / 2 - U(x)$$",
        r"So $$\begin{aligned} p_k &= e^{-1 - a - k b} \\ \sum_{k=1}^6 p_k &= 1 \end{aligned}$$",
        r"Let $E(X) = 0$. Recall that $Var(X) = 1 = E(X^2)$.",
        r"$$c \ge -1 \quad \text{using assumption } p = \frac{a}{b} < \frac{b-a}{b} = 1 - p$$",
        r"Take the line $x^1 = x^2 = \dots = x^n$.",
        r"Let $E[Y] = c$. Then $$v = Var[Y] = E[(Y - c)^2]$$",
        r"$$q = p(y = c \mid x) = \frac{p(y, x)}{p(x)}$$",
        r"Let $A_n^n = n Q_n$. So $$Q = \frac{A_n^r}{r} = \frac{n!}{r (n-r)!}$$",
    ],
)
def test_it_is_not_refuted(steps, text):
    assert [step.left for step in steps(text) if step.verdict == "refuted"] == []


def test_an_identity_matrix_with_a_stated_size_is_still_the_identity(steps):
    assert [steps(IDENTITY % sign)[-1].verdict for sign in "-+"] == ["tested", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"So $$v = (x[k] - m[k])^2 = x^2[k] %s 2 m[k] x[k] + m^2[k]$$",
        r"Let $y[k] = x[k] - x[k-1]$. So $$s = y[1] + y[2] = x[2] %s x[0]$$",
        r"So $$s = a[b - c] = ab %s ac$$",
    ],
)
def test_square_brackets_pick_an_entry_or_hold_a_factor(steps, text):
    assert steps(text % "-")[-1].verdict == "tested"
    slipped = steps(text % "+")[-1]
    assert slipped.verdict == "refuted" or slipped.suspect


def test_the_factors_of_a_determinant_are_square_unless_they_are_declared_otherwise(steps):
    assert steps(r"$$\det(AB) = \det(BA)$$")[-1].verdict.holds
    assert prove(r"\det(AB) = \det(BA)").verdict == "undecided"
    assert prove(r"\det(AB) = \det(BA)", given=[r"A \in \mathbb{R}^{m \times n}"]).verdict == "refuted"


def test_a_new_function_ends_what_was_said_of_the_old_ones_derivative(steps):
    text = r"Let $f(x) = x^2$, so $f'(x) = 2x$. Now let $f(x) = x^3$. So $$f'(x) = %s x^2$$"
    assert [steps(text % factor)[-1].verdict for factor in "32"] == ["tested", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"$$P = \begin{pmatrix} p(s_1 \mid s_1) & p(s_2 \mid s_1) \end{pmatrix}$$",
        r"$$X_m = \sum_{k=0}^{N-1} x_k e^{-j \frac{2 \pi}{N} m k}$$",
        r"$$v = s^2 (n - 1)$$",
        r"First $s_j = t_j$. The midpoint is $s_j = \frac{t_j + t_{j+1}}{2}$.",
        r"$$H = p x'(x, p) - L$$",
        r"$$H = B (B)^{-1} C$$",
        r"$$m = \sum_k g_k(x) - g_{k^*}(x)$$",
        r"We test $H_0: \beta_0 = 0$ and $H_0: \beta_1 = 0$.",
    ],
)
def test_it_is_no_suspect(steps, text):
    assert {step.suspect for step in steps(text)} == {None}


@pytest.mark.parametrize(
    "text",
    [
        r"$$L = \sum_{k=1}^K p(x_n, z_n = C_k) = \sum_{k=1}^K p(x_n \mid z_n = C_i) p(z_n = C_k)$$",
        r"$$s = \sum_{k=0}^\infty (x^2+1)^k = \sum_{k=0}^\infty 2 (x^2+1)^k$$",
        r"Let $dI(t) = H(t) dW(t)$. $$dI(t) dI(t) = H(t) dW(t) dW(t)$$",
        r"$$L = \int_a^b \sqrt{\sinh^2 t - \cosh^2 t} \, dt = \int_a^b \sqrt{\sinh^2 t + \cosh^2 t} \, dt$$",
        r"$$v = Var(X(t)) = 2 Var(X(t))$$",
        r"$$c = E\{x[k] x[m]\} = E\{x[k]\} E\{x[m]\}$$",
        r"$$s = (x - m)(x - m)' = (x - m)(x + c)'$$",
        r"$$s = \sum_{i=1}^n a_i = a_1 + a_2 - \dots + a_n$$",
        r"$$f(x) = (1-p)^{x-r}, \quad x = r, r+1, r+2, \dots$$ So $$f(x) = (2-p)^{x-r}$$",
    ],
)
def test_a_false_step_does_not_hold_by_a_misreading(steps, text):
    assert not steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        r"$$s = (1 - y_k)^2 + \sum_{l \ne k} y_l^2 = 1 %s 2 y_k + \sum_l y_l^2$$",
        r"$$E_\mathcal{T}(y - \hat y)^2 = y^2 + E_\mathcal{T} \hat y^2 %s 2 y E_\mathcal{T} \hat y$$",
        r"$$s = \overset{\sim}{x}_i - U^{\ast ^T} v = \tilde x_i %s U^{*T} v$$",
        r"$$s = (a - 1) \Sigma_{a.b} = a \Sigma_{a.b} %s \Sigma_{a.b}$$",
        r"$$v = \sigma^2 (1 - 1/n) = \sigma^2 %s \sigma^2 / n$$",
        r"Let $b_c = 2 m_c$. Then $$d = b_1 - b_0 = 2 (m_1 %s m_0)$$",
        r"Let $F(t) = 3 - t$. $$t = 1: F(1) = 3 %s 1$$",
    ],
)
def test_it_holds_with_a_minus_and_not_with_a_plus(steps, text):
    assert [steps(text % sign)[-1].verdict.holds for sign in "-+"] == [True, False]
