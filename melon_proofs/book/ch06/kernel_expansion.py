"""The representer theorem."""

import numpy as np

from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.ch11.penalised import ridge
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step

FEATURES = r"X \in \mathbb{R}^{m \times d}"
THEOREM = in_prose(
    r"h^*(x) = \sum_{i=1}^{m} \alpha_i \kappa(x, x_i) \tag{6.58}",
    en=r"The theorem: if $\Omega$ is strictly increasing, every minimiser of (6.57) has this form. Dropping $u$ keeps "
    r"the loss and lowers $\Omega$, and what is left has $w^T \phi(x) = \sum_i \alpha_i \phi(x_i)^T \phi(x)$. The "
    "lines above check the two identities for finitely many features. That every $w$ splits in this way, that the "
    r"same holds in the space $\mathbb{H}$ of any kernel, and the step to minimisers are argued in words only.",
    zh=r"定理：若 $\Omega$ 严格递增，则式 (6.57) 的最优解都具有下面的形式。因为去掉 $u$ 后损失不变而 $\Omega$ 减小，"
    r"剩下的部分满足 $w^T \phi(x) = \sum_i \alpha_i \phi(x_i)^T \phi(x)$。上面各行只对有限维特征检验了两个等式；"
    r"“任何 $w$ 都能这样分解”、“在任意核函数的空间 $\mathbb{H}$ 中同样成立”以及推到最优解的一步，都只是文字论证。",
)

representer = Claim(
    "ch06.representer",
    en="The representer theorem",
    zh="表示定理",
    question=(
        r"A model $h(x) = w^T \phi(x)$ minimises $\Omega(\|w\|)$ plus any loss of its $m$ predictions, with $\Omega$ "
        r"strictly increasing. Why is it always of the form $\sum_i \alpha_i \kappa(x, x_i)$?",
        r"模型 $h(x) = w^T \phi(x)$ 最小化 $\Omega(\|w\|)$ 与 $m$ 个预测值的任意损失之和，其中 $\Omega$ 严格递增。"
        r"为什么它总能写成 $\sum_i \alpha_i \kappa(x, x_i)$？",
    ),
    says=(
        r"We show it for finitely many features, with $\phi(x_i)$ as the rows of $X$. Split any $w$ into a combination "
        "of the rows and a part $u$ perpendicular to them all. The predictions, and so the loss, ignore $u$.",
        r"这里对有限维特征给出证明，以各 $\phi(x_i)$ 为 $X$ 的行。任何 $w$ 都可分解为各行的线性组合，"
        "加上与各行都垂直的部分 $u$。预测值与 $u$ 无关，损失也就与它无关。",
    ),
    source=Source(section="6.6"),
    keywords=[
        ("representer theorem", "表示定理"),
        ("kernel method", "核方法"),
        "RKHS",
        ("kernel ridge regression", "核岭回归"),
        ("kernel logistic regression", "核对数几率回归"),
    ],
    opening=[
        definition(
            r"\min_{h \in \mathbb{H}} F(h) = \Omega(\|h\|_{\mathbb{H}}) + \ell(h(x_1), \dots, h(x_m)) \tag{6.57}",
            en=r"The problem. The machines of this chapter have $\Omega = \frac{1}{2} \|w\|^2$. The loss $\ell$ of "
            r"regression adds up $C \ell_\epsilon$; that of a hard margin is 0 if all constraints hold, and $\infty$ "
            "if not.",
            zh=r"考虑下面的问题。本章的模型都取 $\Omega = \frac{1}{2} \|w\|^2$。"
            r"支持向量回归的损失 $\ell$ 是各 $C \ell_\epsilon$ 之和；硬间隔的损失在约束全部满足时为 0，"
            r"否则为 $\infty$。",
        )
    ],
    given=[FEATURES, r"\alpha \in \mathbb{R}^m", r"u \in \mathbb{R}^d", "X u = 0"],
    where=[r"w = X^T \alpha + u", "K = X X^T"],
    chain=["X w", step(r"= K \alpha", en="$X u = 0$.", zh="$X u = 0$。")],
    numbers={"X": [[1, 1]], "alpha": [2], "u": [1, -1]},
)

longer = representer.formula(
    en=r"But any $u$ other than 0 makes $w$ longer, and $\Omega$ greater. So a minimiser has none.",
    zh=r"但只要 $u$ 不为 0，$w$ 就更长，$\Omega$ 就更大。所以最优解不含这一部分。",
    given=[r"\|u\| > 0"],
    chain=[
        r"\|w\|^2",
        step(
            r"= \alpha^T K \alpha + \|u\|^2",
            en="Pythagoras: the parts are perpendicular.",
            zh="两部分互相垂直，用勾股定理。",
        ),
        step(r"> \alpha^T K \alpha", en="That is the squared length without $u$.", zh="这是去掉 $u$ 之后长度的平方。"),
    ],
    numbers={"X": [[1, 1]], "alpha": [2], "u": [1, -1]},
    closing=[THEOREM],
)
representer.concludes(THEOREM)


@representer.by_running(
    en="Split a random $w$ by least squares, and predict with it.",
    zh="用最小二乘分解随机的 $w$，并用它预测。",
    value="predictions",
    m=(2, 3),
)
@longer.by_running(
    en="Measure the same $w$.",
    zh="计算这个 $w$ 的长度。",
    value="length",
    measures=r"\alpha^T K \alpha + \|u\|^2",
    m=(2, 3),
)
def split_weights(m: int, rng: np.random.Generator) -> Case:
    X, w = rng.normal(size=(m, 5)), rng.normal(size=5)
    alpha = np.linalg.lstsq(X.T, w)[0]
    return Case(predictions=X @ w, length=w @ w, X=X, alpha=alpha, u=w - alpha @ X)


kernel_ridge = representer.formula(
    en=r"Ridge regression is an example. Its solution is a combination of the rows, with "
    r"$\alpha = (K + \lambda I)^{-1} y$.",
    zh=r"岭回归就是一例。它的解是各行的线性组合，系数为 $\alpha = (K + \lambda I)^{-1} y$。",
    inherit=False,
    given=[FEATURES, r"y \in \mathbb{R}^m", r"\lambda > 0"],
    where=["K = X X^T"],
    chain=[
        r"(X^T X + \lambda I)^{-1} X^T y",
        step(
            r"= (X^T X + \lambda I)^{-1} X^T (K + \lambda I) (K + \lambda I)^{-1} y",
            en="Put in a matrix and its inverse.",
            zh="插入一个矩阵及其逆。",
        ),
        step(
            r"= X^T (K + \lambda I)^{-1} y",
            en=r"$X^T (X X^T + \lambda I)$ is $(X^T X + \lambda I) X^T$, so the first inverse cancels.",
            zh=r"$X^T (X X^T + \lambda I)$ 等于 $(X^T X + \lambda I) X^T$，于是前一个逆被消去。",
        ),
    ],
    slips=[
        slip(
            r"X^T K^{-1} y",
            en="The penalty is dropped. That fits every sample exactly, noise and all.",
            zh="丢掉了正则化项，结果连噪声一起精确拟合了每个样本。",
        )
    ],
    numbers={"X": [[1, 1]], "y": [3], "lambda_": 1},
)


@kernel_ridge.by_running(
    en="Fit ridge regression on explicit features.", zh="在显式特征上拟合岭回归。", lambda_=(0.3, 2), m=(2, 3)
)
def fitted_on_features(lambda_: float, m: int, rng: np.random.Generator) -> Case:
    X, y = quadratic_features(rng.normal(size=(m, 2))), rng.normal(size=m)
    return Case(ridge(X, y, lambda_), X=X, y=y)


representer.formula(
    en=r"So is logistic regression with a penalty, for the labels $\pm 1$. With $w = X^T \alpha$, its objective needs "
    "only the kernel matrix.",
    zh=r"带正则化项的对数几率回归（标记取 $\pm 1$）也是一例。代入 $w = X^T \alpha$ 后，它的目标函数只用到核矩阵。",
    inherit=False,
    given=[FEATURES, r"\alpha \in \mathbb{R}^m"],
    where=[r"w = X^T \alpha", "K = X X^T"],
    chain=[
        r"\sum_{i=1}^{m} \ln\left(1 + e^{-y_i (X_{i,:} w + b)}\right) + \frac{\lambda}{2} \|w\|^2",
        step(
            r"= \sum_{i=1}^{m} \ln\left(1 + e^{-y_i (K_{i,:} \alpha + b)}\right) + \frac{\lambda}{2} \alpha^T K \alpha",
            en="These are the first two statements, with $u = 0$.",
            zh="这就是前两个命题在 $u = 0$ 时的情形。",
        ),
    ],
)
