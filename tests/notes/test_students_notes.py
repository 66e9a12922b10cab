"""Correct writing as students' own notes have it. None of it is reported, and its false twin is."""

import pytest

COLUMN = r"\begin{bmatrix} %s \\ %s \end{bmatrix}"
TRACE = (
    r"Defining $B = A C^T C A^T$, and noting that $B = B^T$, we get "
    r"$$y = \operatorname{tr}(A^T B D) + \operatorname{tr}(D^T B A) = %s \operatorname{tr}(A^T B D)$$"
)
INDEPENDENT = r"若$X_1,X_2,\cdots,X_n$相互独立，则$D(\sum_{i=1}^n a_i X_i) = \sum_{i=1}^n %s DX_i$。"


def reported(results):
    return [step.left for step in results if step.verdict == "refuted" or step.suspect]


@pytest.mark.parametrize(
    "text",
    [
        TRACE % "2",
        INDEPENDENT % "a_i^2",
        r"The third property is to show $$A^{-1}B = (A^{-1}B)^T$$",
        r"Let $M_i(x) = e^{W_i(x)}$. $$y = \prod_{i=1}^{n+1} M_i(x) = \prod_{i=1}^{n} M_i(x) \cdot 1$$",
        r"Hence $\sum_i h_{ij} = \sum_j h_{ij} = 1$.",
        r"So $c = f'(-\frac{1}{2}) = f'(\frac{1}{2})$.",
        r"设$\sin(xy) = \ln\frac{x+e}{y} + 1$。两边求导："
        r"$$\begin{aligned} \sin(xy) &= \ln(x+e) - \ln(y) + 1 \\ \cos(xy)(y+xy') &= \frac{1}{x+e} - \frac{y'}{y} \\"
        r"\because & x = 0, y = e^2 \end{aligned}$$",
        r"$f(A) = A^2 - A - 6E = (A+2E)(A-3E)$",
        r"所以左乘$A^{-1}$：$A^{-1}AX = EX = A^{-1}B$。",
        r"Let $\mathbf{x} = A\mathbf{z}$. So $$V = E(\mathbf{x}\mathbf{x}^T) = A E(\mathbf{z}\mathbf{z}^T) A^T$$",
        f"The eigenspace is $${COLUMN % ('x_1', 'x_2')} = x_2 {COLUMN % (1, 1)}$$",
        r"Let $L = (G_p \cdots G_2 G_1)^{-1}$. Here $$L^{-1} = G_2 G_1 = M$$",
        r"Let $B \in \mathbb{R}^{n \times n}$. $$|AB| = |G_p \cdots G_1 B| = |G_p| |G_{p-1} \cdots G_1 B|$$",
        r"$$\begin{aligned} |A A^{-1}| = |I| \\ &\left|A\right| \left|A^{-1}\right| = 1 \\"
        r"&\left|A^{-1}\right| = \frac{1}{|A|} \end{aligned}$$",
        r"Let $A = \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}$. So $$C = \begin{bmatrix} x_1 & x_2 & ... & x_n "
        r"\end{bmatrix} \begin{bmatrix} x_1 \\ x_2 \\ . \\ x_n \end{bmatrix} = A A^T$$",
        r"设$EX = \mu$，$DX = \sigma^2$。甲。乙。丙。丁。戊。"
        r"则$s = \frac{n}{n-1}(\mu^2 + \sigma^2 - \mu^2 - \frac{\sigma^2}{n}) = DX$。",
        r"So $$\mathbf{u}_1^T \mathbf{u}_2 = \mathbf{u}_2^T \mathbf{u}_1 = 0, \quad "
        r"\mathbf{u}_1^T \mathbf{u}_3 = \mathbf{u}_3^T \mathbf{u}_1 = 0$$",
        r"The variance is $\sigma_y^2 = \int_0^1 (y(t) - \bar y)^2 dt$.",
        r"We get $$L = g w + h w^2 + \lambda \frac{1}{2} w^3$$ So $$L = g w + h w^2 + \frac{1}{2} \lambda w^3 = q$$",
        r"若$L(x_1,\cdots,x_n;\hat\theta) = \max_{\theta \in I} L(x_1,\cdots,x_n;\theta)$，则称它为最大似然估计。",
        r"Take $t_1 = g_1(X_1, \dots, X_n, a)$ and $t_2 = g_2(X_1, \dots, X_n, a)$.",
        r"Let $A$ be symmetric. Then $$I = I'$$",
        r"则 $$\begin{aligned} &\pi(x)_1 = \frac{1}{1+e^{-x}} \\ &\pi(x)_2 = 1 - \pi(x)_1 \end{aligned}$$",
        r"It must be an eigenvector, $Ay = \lambda_1 y$.",
        r"Here $A$ has the eigenvalue. $$y = A^{-1} x = c^{-1} A^{-1} c x = c^{-1} A^{-1} A x = c^{-1} x$$",
        r"$$\eta_i = \log \frac{\phi_i}{\phi_k}, \quad i = 1, ..., k-1$$",
        r"$$x_t = \frac{1}{1 - \phi L} u_t = u_t + \phi u_{t-1} + \phi^2 u_{t-2} + \ldots$$",
        r"For the Poisson distribution the variance is $$Var(x) = \sigma^2$$",
        r"距离为$$g = \frac{w}{c} x + \frac{b}{c}$$ 如果点在负的一侧，那么距离为$$g = -(\frac{w}{c} x + \frac{b}{c})$$",
        r"$$g = \frac{\partial (\log \sum_{i=0}^5 e^{s_i} - s_0)}{\partial s_i}"
        r"= \frac{e^{s_i}}{\sum_{i=0}^5 e^{s_i}}$$",
        r"$$E_i = \sum_S y_j \alpha_j K(x_i, x_j) + b$$",
        r"Let $g(x) = \sum_j a_j K(x, x_j)$. So $$E_i = g(x_i) - y_i = \sum_j a_j K(x_j, x_i) - y_i$$",
        r"So $$r = (y - b + b - a)^t (y - b + b - a) = (y - b)^t (y - b) + (b - a)^t (b - a) + 2 (y - b)^t (b - a)$$",
        r"So $$r = \epsilon^t M^t M \epsilon = \epsilon^t M \epsilon$$",
        r"So $$M = (I_n - P) (I_n - P) = I_n - 2 * P + P^2$$",
        r"The variance is $$v = \mathbb{V} \sum_i y_i \cdot a_i = \sum_i a_i^2 \cdot \mathbb{V} y_i$$",
        r"If they are alike, then it looks like any of the following: $$Y = 2 X_1 + u \\ Y = 3 X_1 - X_2 + u$$",
        r"若恒有$f(x) \ge f(x_0)$，则取极小值，恒有$f(x) \le f(x_0)$，则取极大值。",
        r"$\lim_{x \to 0} \frac{x - \sin x}{x^3} = \lim_{x \to 0} \frac{x - [x - \frac{1}{6} x^3 + o(x^3)]}{x^3}$",
        r"它的变化规律是 $$\frac{df(x)}{dx} = \lambda f(x)$$",
        r"A spring moves by $$\frac{d^2 f(x)}{dx^2} = -f(x)$$",
        r"$$H = -\frac{1}{2} \log \frac{1}{2} - \frac{1}{2} \log \frac{1}{2}$$",
        r"These are one thing: $$\frac{\partial f}{\partial x_i} = \partial_{x_i} f = \partial_i f$$",
        r"使得$BAx = Bb$，解得$Ex = x = Bb$。",
        r"$$M = \begin{pmatrix} 1 & 5 \\ 1 & -2 \end{pmatrix} = \begin{pmatrix} 1 & 5 \\ 0 & -7 \end{pmatrix}$$",
        r"当$r(A) = n$时，有唯一解；当$r(A) = r(B) = r < n$时，无穷多解。",
        r"所以$f(\lambda) = \lambda^2 - \lambda = 0$。",
        r"可知：$A - B = A - AB = A\overline{B}$，且$A \cup B = \Omega$。",
        r"它关于$x = \mu$对称，即$f(\mu - x) = f(\mu + x)$。",
        r"The exponential distribution has $P\{X > t\} = e^{-\lambda t}$.",
        r"当$Ax = 0$只有零解时，$r(A) = n$，当$Ax = 0$有无穷多解时，$r(A) = r < n$。",
        r"因为$AX = B$，所以左乘$A^{-1}$：$A^{-1}AX = EX = A^{-1}B$。",
        r"So we now know that $\pi' \geq \pi$.",
        r"即 $$\begin{aligned} P_A' = P_A / (P_A + P_B) \\ P_B' = P_B / (P_A + P_B) = c \end{aligned}$$",
        r"SARSA has $$y = r(s) + \gamma Q(s', a')$$ Q-learning has $$y = r(s) + \gamma \max_{a'} Q(s', a')$$",
    ],
)
def test_it_is_not_reported(steps, text):
    assert reported(steps(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        TRACE % "3",
        r"可知：$C = A - AB = A(A - B)$。",
        f"So $$v = {COLUMN % ('1 + 2', '2')} = {COLUMN % (4, 2)}$$",
        r"So $$r = (a b)^t c = a^t b c$$",
        INDEPENDENT % "a_i",
        r"$f(A) = A^2 - A - 6I = (A+2I)(A+3I)$, where $A \in \mathbb{R}^{n \times n}$.",
        f"So $$v = {COLUMN % ('x_1', 'x_2')} = x_1 {COLUMN % (1, 0)} - x_2 {COLUMN % (0, 1)}$$",
        r"So $$s = \sum_{i=1}^{n+1} x_i = \sum_{i=1}^{n-1} x_i + x_{n+1}$$",
    ],
)
def test_its_false_twin_is(steps, text):
    assert len(reported(steps(text))) == 1


@pytest.mark.parametrize(
    ("said", "step"),
    [
        ("The walk has $y_0 = 0$.", r"$$z = \sum_{i=1}^t u_i = \sum_{i=0}^t u_i$$"),
        ("We project with $P$. " + "It is easy. " * 3, r"$$z = P X = X (X^T X)^{-1} X^T X$$"),
    ],
)
def test_what_is_said_elsewhere_stops_a_refutation(steps, said, step):
    assert [steps(text)[-1].verdict for text in (f"{said} So {step}", f"So {step}")] == ["undecided", "refuted"]


def test_a_size_from_further_up_refutes_no_identity_matrix(steps):
    text = r"Let $X \in \mathbb{R}^{n \times p}$. %s So $$z = \text{tr}((X^T X)^{-1} X^T X) = \text{tr}(I_{p+1})$$"
    assert [steps(text % gap)[-1].verdict for gap in ("It is easy. " * 4, "")] == ["undecided", "refuted"]


def test_an_orthonormal_family_does_not_define_kroneckers_delta(steps):
    text = (
        r"We have $\langle w_j, w_i \rangle = \delta_{j,i}$. So $$y = \sum_{i,j} c_i \delta_{j,i} c_j = \sum_j c_j^2$$"
    )
    assert steps(text)[-1].verdict.holds


def test_a_chain_that_was_only_partly_put_in_refutes_nothing(steps):
    text = r"所以$%s A\eta_3 = b$。所以$c = 3b = A(\eta_3 + 2\eta_2)$。"
    assert [steps(text % more)[-1].verdict == "refuted" for more in (r"A\eta_2 =", "")] == [False, True]


def test_a_sum_after_a_limit_that_runs_into_its_first_term_is_no_product(steps):
    text = r"$$a = \int_{-1}^0%s1+x \, dx = \frac{1}{2}$$"
    assert [step.verdict for step in steps(text % "")] == ["unread", "undecided"]
    assert steps(text % " ")[-1].verdict.holds
