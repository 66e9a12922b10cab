"""Logistic regression: its link and its loss."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch03.logistic import SIGMOID, log_loss, sigmoid
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

SCORED = {"w": [1, 2], "x": [3, 1], "b": -3}

odds = Claim(
    "ch03.log-odds",
    en="The score of logistic regression is the log-odds",
    zh="对数几率回归的线性部分就是对数几率",
    question=(
        "Logistic regression turns a linear score $w^T x + b$ into a number $y$ between 0 and 1. What does the score "
        "itself mean?",
        r"对数几率回归把线性得分 $w^T x + b$ 变成 0 与 1 之间的数 $y$。这个得分本身是什么意思？",
    ),
    says=("It is the logarithm of the odds $y / (1 - y)$.", "它是几率 $y / (1 - y)$ 的对数。"),
    source=Source(section="3.3", exercise="3.2"),
    keywords=[
        ("logistic regression", "对数几率回归"),
        ("logit model", "逻辑回归"),
        ("log-odds", "对数几率"),
        ("sigmoid", "Sigmoid 函数"),
    ],
    given=[r"w, x \in \mathbb{R}^d"],
    where=[r"y = \frac{1}{1 + e^{-(w^T x + b)}} \tag{3.18}"],
    chain=[
        r"\ln \frac{y}{1 - y}",
        step(
            r"= \ln \frac{1}{e^{-(w^T x + b)}}",
            en="Multiply top and bottom by the denominator of $y$.",
            zh="分子分母同乘 $y$ 的分母。",
        ),
        step(r"= w^T x + b \tag{3.19}", en="The logarithm undoes the exponential.", zh="对数与指数相互抵消。"),
    ],
    slips=[slip("-(w^T x + b)", en="The odds are taken upside down.", zh="把几率的分子分母弄反了。")],
    numbers=SCORED,
)
odds.concludes(odds)
positive = odds.formula(
    en=r"The model reads $y$ as the posterior $p(y = 1 \mid x)$ of the positive class.",
    zh=r"模型把 $y$ 看作正例的后验概率 $p(y = 1 \mid x)$。",
    chain=[
        "y",
        step(
            r"= \frac{e^{w^T x + b}}{1 + e^{w^T x + b}} \tag{3.23}",
            en="Multiply top and bottom by $e^{w^T x + b}$.",
            zh="分子分母同乘 $e^{w^T x + b}$。",
        ),
    ],
    numbers=SCORED,
)
odds.formula(
    en=r"The rest is $p(y = 0 \mid x)$.",
    zh=r"剩下的就是 $p(y = 0 \mid x)$。",
    chain=[
        "1 - y",
        step(
            r"= \frac{1}{1 + e^{w^T x + b}} \tag{3.24}",
            en="Write 1 over the denominator of (3.23), and subtract.",
            zh="与式 (3.23) 通分后相减。",
        ),
    ],
    numbers=SCORED,
)


@odds.by_running(en="Take SciPy's logit of the model's output.", zh="对模型的输出求 SciPy 的 logit。", value="score")
@positive.by_running(en="Run the model.", zh="运行模型。", value="output")
def there_and_back(rng: np.random.Generator) -> Iterator[Case]:
    from scipy.special import logit

    for w, x, (b, _) in rng.normal(size=(6, 3, 2)):
        output = sigmoid(w @ x + b)
        yield Case(score=logit(output), output=output, w=w, x=x, b=b)


bulge = odds.formula(
    en="The sigmoid is not convex. A convex function never rises above a chord, and at 1 this one is above its chord "
    "from 0 to 2.",
    zh="对数几率函数不是凸函数。凸函数的图像不会高于弦，而它在 1 处高于从 0 到 2 的弦。",
    inherit=False,
    where=[SIGMOID],
    chain=[
        r"\sigma(1) - \frac{\sigma(0) + \sigma(2)}{2}",
        step("> 0", en="The curve is at 0.731, and the chord at 0.690.", zh="曲线的高度是 0.731，弦的高度是 0.690。"),
    ],
    slips=[
        slip(
            r"\le 0",
            en="The sigmoid is taken to be convex because the loss of logistic regression is.",
            zh="因为对数几率回归的损失是凸的，就以为这个函数本身也是凸的。",
        )
    ],
)


@bulge.by_running(
    en="Measure the height above the chord.",
    zh="量出曲线高出弦多少。",
    measures=r"\sigma(1) - \frac{\sigma(0) + \sigma(2)}{2}",
    recomputes=True,
)
def above_the_chord() -> Case:
    return Case(sigmoid(1) - np.interp(1, [0, 2], sigmoid(np.array([0, 2]))))


@odds.figure(en="The sigmoid, and a chord that lies below it", zh="对数几率函数，以及位于其下方的一条弦")
def the_sigmoid(canvas: Canvas) -> None:
    z, ends = np.linspace(-5, 5, 80), np.array([0, 2])
    canvas.axes.plot(z, sigmoid(z), label="σ(z)")
    canvas.axes.plot(ends, sigmoid(ends), "o--", markersize=4, label=canvas.say("chord", "弦"))
    canvas.axes.set(xlabel=canvas.say("log-odds z", "对数几率 z"), ylabel=canvas.say("probability y", "概率 y"))
    canvas.axes.legend()


SUM = r"\sum_{i=1}^{m} "
SHAPES = [r"\beta \in \mathbb{R}^d", r"\hat x_i \in \mathbb{R}^d"]
LABELS = r"y_i \in \{0, 1\}"
POSITIVE = r"p_1(x; \beta) = \frac{e^{\beta^T x}}{1 + e^{\beta^T x}}"
NEGATIVE = r"p_0(x; \beta) = \frac{1}{1 + e^{\beta^T x}}"
P_1, P_0, ODDS = r"p_1(\hat x_i; \beta)", r"p_0(\hat x_i; \beta)", r"e^{\beta^T \hat x_i}"
LOSS = SUM + r"\left(-y_i \beta^T \hat x_i + \ln\left(1 + " + ODDS + r"\right)\right)"
TWO_SAMPLES = {"x_hat": [[2, 1], [1, 1]], "y": [1, 0], "beta": [1, -1]}


def samples(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Any]]:
    for m, d in ((2, 1), (3, 2), (6, 3)):
        yield rng.normal(size=d) / 2, rng.normal(size=(m, d)), np.arange(m) % 2


loss = Claim(
    "ch03.logistic-nll",
    en="The loss of logistic regression",
    zh="对数几率回归的负对数似然",
    question=(
        "The model gives a sample the chance $p_1$ of the label 1, and $p_0$ of the label 0. How does maximising the "
        "likelihood turn into the short loss that the book minimises?",
        r"模型给出样本标记为 1 的概率 $p_1$ 和标记为 0 的概率 $p_0$。最大化似然是怎样变成书中那个简洁的最小化目标的？",
    ),
    says=(
        r"Put $\beta = (w; b)$ and $\hat x_i = (x_i; 1)$. The chance $p$ of the label that was seen picks $p_1$ or "
        r"$p_0$, and the log-likelihood $\ell$ adds up its logarithms. To maximise $\ell$ is to minimise $-\ell$, "
        r"which the book goes on to call $\ell$ too.",
        r"令 $\beta = (w; b)$，$\hat x_i = (x_i; 1)$。实际标记的概率 $p$ 按标记取 $p_1$ 或 $p_0$，"
        r"对数似然 $\ell$ 是它的对数之和。最大化 $\ell$ 就是最小化 $-\ell$，书中把后者仍记作 $\ell$。",
    ),
    source=Source(section="3.3"),
    keywords=[
        ("logistic regression", "对数几率回归"),
        ("logit model", "逻辑回归"),
        ("cross-entropy", "交叉熵"),
        ("maximum likelihood", "极大似然法"),
        ("log-likelihood", "对数似然"),
    ],
    given=[*SHAPES, LABELS],
    where=[
        POSITIVE,
        NEGATIVE,
        r"p(y \mid x; \beta) = y p_1(x; \beta) + (1 - y) p_0(x; \beta) \tag{3.26}",
        r"\ell(\beta) = " + SUM + r"\ln p(y_i \mid \hat x_i; \beta) \tag{3.25}",
    ],
    chain=[
        r"-\ell(\beta)",
        step(
            "= -" + SUM + r"\ln\left(y_i " + P_1 + " + (1 - y_i) " + P_0 + r"\right)",
            en="Put (3.26) into (3.25).",
            zh="把式 (3.26) 代入式 (3.25)。",
        ),
        step(
            "= -" + SUM + r"\ln \frac{y_i " + ODDS + " + 1 - y_i}{1 + " + ODDS + "}",
            en="$p_1$ and $p_0$ have the same denominator.",
            zh="$p_1$ 与 $p_0$ 的分母相同。",
        ),
        step(
            "= -" + SUM + r"\ln \frac{e^{y_i \beta^T \hat x_i}}{1 + " + ODDS + "}",
            en=r"For $y_i = 0$ both numerators are 1, and for $y_i = 1$ both are $e^{\beta^T \hat x_i}$. There are no "
            "other labels.",
            zh=r"$y_i = 0$ 时两个分子都是 1，$y_i = 1$ 时都是 $e^{\beta^T \hat x_i}$，而标记只有这两种。",
        ),
        step(
            "= " + LOSS + r" \tag{3.27}", en="The logarithm of a quotient is a difference.", zh="商的对数等于对数之差。"
        ),
    ],
    slips=[
        slip(
            LOSS,
            given=[*SHAPES, r"0 \le y_i \le 1"],
            en="The same form is used for fractional labels. The third step then fails.",
            zh="把同一个式子用于取小数的标记，这时第三步不再成立。",
        ),
        slip(
            SUM + r"\ln\left(1 + e^{-y_i \beta^T \hat x_i}\right)",
            en="That form is for the labels $-1$ and $+1$.",
            zh="这个式子适用于标记取 $-1$ 和 $+1$ 的情形。",
        ),
    ],
    numbers=TWO_SAMPLES,
)
loss.concludes(loss)
loss.formula(
    en="Other books pick the chance by powers, as $p_1^y p_0^{1-y}$. That needs no cases, and shows that the loss is "
    "the cross-entropy.",
    zh="其他教材常用乘方 $p_1^y p_0^{1-y}$ 来选取概率。这样不必分情况讨论，还能看出这个损失就是交叉熵。",
    inherit=False,
    given=SHAPES,
    where=[POSITIVE, NEGATIVE],
    chain=[
        "-" + SUM + r"\ln\left(" + P_1 + "^{y_i} " + P_0 + r"^{1 - y_i}\right)",
        step(
            "= -" + SUM + r"\left(y_i \ln " + P_1 + r" + (1 - y_i) \ln " + P_0 + r"\right)",
            en="The logarithm brings the powers down. This is the cross-entropy.",
            zh="取对数把指数移到前面，这就是交叉熵。",
        ),
        step(
            "= -" + SUM + r"\left(y_i \ln \frac{" + P_1 + "}{" + P_0 + r"} + \ln " + P_0 + r"\right)",
            en="Gather the terms with $y_i$.",
            zh="合并含 $y_i$ 的项。",
        ),
        step(
            "= " + LOSS,
            en=r"The log-odds are $\beta^T \hat x_i$, by (3.19). Put in $p_0$.",
            zh=r"由式 (3.19)，对数几率等于 $\beta^T \hat x_i$；再代入 $p_0$。",
        ),
    ],
    numbers=TWO_SAMPLES,
)


@loss.by_running(en="Multiply the chances of the labels seen.", zh="把各个实际标记的概率连乘起来。")
def multiplied_chances(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(log_loss(beta, x, y), beta=beta, x_hat=x, y=y) for beta, x, y in samples(rng))
