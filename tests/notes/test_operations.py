"""Words that say what was done to an earlier formula make a claim of the next. `«right¦wrong»` marks the typo."""

import re

import pytest

COIN = r"The log-likelihood is $$\ell(p) = k \log p + (n-k) \log(1-p).$$"
WAITING = r"$$\ell(\lambda) = n \log\lambda - \lambda \sum_{i=1}^n x_i.$$"
LEAF = r"The objective is $$L = G w + \frac{1}{2} (H + \lambda) w^2.$$"


def twins(text):
    return [re.sub("«(.*?)¦(.*?)»", lambda found, at=at: found[at], text) for at in (1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        COIN + r" Setting the derivative to zero gives $$\hat p = \frac{k}{«n¦n-k»}.$$",
        WAITING + r" It is maximized at $$\hat\lambda = «\frac{n}{\sum_{i=1}^n x_i}¦\frac{\sum_{i=1}^n x_i}{n}».$$",
        r"$$J(w) = \|Xw-y\|^2 + c \|w\|^2$$ 对 $w$ 求导并令其为零，得 $$w = (X^TX «+¦-» c I)^{-1} X^T y$$",
        r"We minimize $$\min_w (y - Xw)^T (y - Xw)$$ Setting the gradient to zero, $$X^T X w = «¦2» X^T y$$",
        r"Let $f(x) = x^2 - 4x$. Setting $f'(x) = 0$ gives $x = «2¦4»$.",
        r"$$L(c) = \prod_{i=1}^n c e^{-c x_i}.$$ The log-likelihood is $$\ell(c) = n \log c «-¦+» c \sum_{i=1}^n x_i$$",
        r"The CDF is $F(x) = 1 - e^{-c x}$, so the density is $f(x) = c e^{«-¦»c x}$.",
        r"Let $f(x,y) = x^2 y + y^3$. The Hessian is $$H = \begin{pmatrix} 2y & 2x \\ 2x & «6¦3»y \end{pmatrix}$$",
        LEAF + r" Substituting $w = -\frac{G}{H+\lambda}$ gives $$L^* = «-¦» \frac{1}{2} \frac{G^2}{H+\lambda}$$",
        "The function $f(x) = e^{-x^2}$ has derivative $«-¦»2x e^{-x^2}$.",
        r"函数 $\ln(1+e^x)$ 的导数为 $\frac{«e^x¦1»}{1+e^x}$。",
        r"As $n \to \infty$, $(1 + x/n)^n \to e^{«¦-»x}$.",
        # Solutions
        "We solve $2x + 3 = 7$, so $x = «2¦5»$.",
        r"The system $$\begin{cases} 2x + y = 5 \\ x - y = 1 \end{cases}$$ has the solution $x = 2$, $y = «1¦3»$.",
        r"Since $y = \hat y + e_1$, we have $e_1 = y «-¦+» \hat y$.",
        r"From $z = \frac{x - \mu}{\sigma}$ it follows that $x = \mu «+¦-» z \sigma$.",
        r"The cost is $C = 6ND$. With $N = 7$ and $D = 10^3$, this is $C = 4.2 \times 10^«4¦3»$.",
        r"The running mean is $Q_{n+1} = \frac{1}{n} \sum_{i=1}^n R_i$, so $$Q_{n+1} = Q_n + (R_n «-¦+» Q_n) / n$$",
        r"The return is $G_t = \sum_{k=0}^\infty \gamma^k R_{t+k+1}$, so $$G_t = R_{t+1} + «\gamma¦» G_{t+1}$$",
        # Moments and laws
        r"Let $E[X] = \mu$ and $\mathrm{Var}(X) = \sigma^2$. Then $E[X^2] = \sigma^2 «+¦-» \mu^2$.",
        r"Suppose $X$ has mean $\mu$ and variance $\sigma^2$. Then $$E[(X-c)^2] = \sigma^2 + (\mu «-¦+» c)^2$$",
        r"Let $X_1, \dots, X_n$ be i.i.d. with variance $v$. Then $$Var(\sum_{i=1}^n X_i) = n«¦^2» v$$",
        r"设随机变量 $X$ 的期望为 $\mu$，方差为 $\sigma^2$，则 $D(2X+1) = «4¦2» \sigma^2$。",
        r"Let $X$ be a Poisson random variable with parameter $\lambda$. Then $E[X(X-1)] = \lambda«^2¦»$.",
        r"设 $X$ 服从参数为 $\lambda$ 的指数分布，则 $E(X^2) = \frac{«2¦1»}{\lambda^2}$。",
        r"Given $P(A) = 0.3$, $P(B) = 0.5$ and $P(A \cap B) = 0.1$, we get $P(A \cup B) = «0.7¦0.9»$.",
        # Forms that look like definitions
        r"Let $f(x) = 1 / (1 + e^{-x})$. So $$f(2) \approx 0.«88¦73»$$",
        r"$$\sum_{i=1}^n i^2 = O(n^«3¦2»)$$",
        r"$$y = \sum_{k=1}^\infty k x^{k-1} = \frac{1}{(1-x)«^2¦»}$$",
        r"$$\int x \cos x \, dx = x \sin x «+¦-» \cos x + C$$",
        r"So $$\arg\min_w (w^2 - 2 c w) = «¦-» c$$",
        r"$$(A + uv^T)^{-1} = A^{-1} - \frac{A^{-1} u v^T A^{-1}}{1 «+¦-» v^T A^{-1} u}$$",
        r"For $p_i = e^{z_i} / \sum_k e^{z_k}$, when $i \ne j$, $$\frac{\partial p_i}{\partial z_j} = «-¦» p_i p_j$$",
        r"Let $y = g(x) = 2x + 3$. Its inverse is $g^{-1}(y) = \frac{y «-¦+» 3}{2}$.",
    ],
)
def test_it_holds_and_its_typo_is_reported(steps, text):
    right, wrong = (steps(twin, prove=True)[-1] for twin in twins(text))
    assert right.verdict.holds
    assert wrong.is_finding


@pytest.mark.parametrize(
    "text",
    [
        LEAF + r" The optimal weight is $$w^* = «-¦» \frac{G}{H+\lambda}$$",
        "We have $x^2 - 5x + 6 = 0$, so $x = 2$ or $x = «3¦4»$.",
        r"With $L = \frac{1}{2} (y - wx)^2$, gradient descent updates $$w \leftarrow w «+¦-» \eta (y - wx) x$$",
        r"If $X \sim N(\mu, \sigma^2)$ then $aX + b \sim N(a\mu + b, a«^2¦» \sigma^2)$.",
        r"If $X \sim N(\mu, \sigma^2)$ then $Z = \frac{X - \mu}{\sigma«¦^2»} \sim N(0, 1)$.",
        r"If $X \sim \mathrm{Exp}(\lambda)$, then $P(X > t) = e^{«-¦»\lambda t}$.",
        r"The cross entropy is $H(p,q) = H(p) «+¦-» D_{KL}(p \| q)$.",
        r"$$q = \mathbf{w}^T \mathbf{S} \mathbf{w} + \lambda \mathbf{w}«^T¦» \mathbf{w}$$",
    ],
)
def test_only_its_typo_is_reported(steps, text):
    right, wrong = ([step for step in steps(twin) if step.is_finding] for twin in twins(text))
    assert (len(right), len(wrong)) == (0, 1)


def test_a_stationary_point_is_not_yet_the_optimum(steps):
    text = "Let $f(x) = x^3 - 3x^2$. It is maximized at $x^* = 2$."
    assert steps(text, prove=True)[-1].reason_code == "only-stationary"


def test_what_the_words_were_taken_to_mean_is_listed(steps):
    step = steps(r"The CDF is $F(x) = 1 - e^{-x}$, so the density is $f(x) = e^{-x}$.")[-1]
    assert step.assuming[0] == r"f(x) = \frac{\partial}{\partial x}(1-e^{-x})"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f(w) = w^2$. The gradient is $g_k = g(w_k)$.",
        r"$$L(p) = p^k (1-p)^m$$ The log-likelihood is $\ell(p) = \log L(p)$.",
        r"Then $E[X_i] = 127.7$ and $\mathrm{Var}[X_i] = 0.01$.",
    ],
)
def test_a_definition_after_such_words_stays_given(steps, text):
    assert {step.verdict for step in steps(text)} == {"given"}


@pytest.mark.parametrize(
    "text",
    [
        r"The memory is $2 \times 7 \times 10^9 = 14$ GB.",
        r"Since $A = Q \Lambda Q^T$, and eigenvectors are orthogonal, $A^{-1} = Q \Lambda^{-1} Q^T$.",
        r"If $P(0) = 0$ and $Q = e^P$, then $Q(0) = 1$.",
        "Let $f(x) = (x-3)^2$. On the interval $[0, 2]$ it is minimized at $x^* = 2$.",
        "Let $f(x) = x^2 - 2x$. To find the minimum we start from $x = 4$.",
        r"With $J(w) = w x$ the reward, we run gradient descent on its negative: $w \leftarrow w + \eta x$.",
        r"Let $X$ be binomial with parameters $p$ and $n$. Then $\mathrm{Var}(X) = np(1-p)$.",
        r"Let $X \sim N(\mu, \sigma^2)$. Under the null hypothesis of no effect, $X / \sigma \sim N(0, 1)$.",
        r"By the chain rule the derivative of $u^2$ is $2u u'$.",
        "If $f(x) = x^2$ has derivative $4$, then $x = 2$.",
        r"As $x \to 0$, $1/x \to \infty$.",
        r"Let $X \in \mathbb{R}^{n \times d}$. With $n = d$, $X^T X \in \mathbb{R}^{n \times n}$.",
        "The root of $x^2 - 2 = 0$ is not far off, so we start with $x = 1$.",
        r"We need $n / 8 = 12.1$, so $n = 97$.",
    ],
)
def test_it_is_not_reported(steps, text):
    assert not any(step.is_finding for step in steps(text))
