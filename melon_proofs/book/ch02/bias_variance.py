"""The expected squared error, split into bias, variance and noise."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

NOISE = (-2, -2, 4)  # equally likely, with mean 0
VARIANCE = r"\mathbb{E}[(f - \bar f)^2]"
PARTS = VARIANCE + r" + (\bar f - y)^2 + \mathbb{E}[(y_D - y)^2]"


def outcomes(y: int, m: int, shrink: Fraction) -> Iterator[tuple[Fraction, int]]:
    """For every training set of m noisy labels and every test label: the prediction, and the test label's noise."""
    for *training, test in product(NOISE, repeat=m + 1):
        yield shrink * Fraction(sum(y + noise for noise in training), m), test


def mean_squared_error(y: int, m: int, shrink: Fraction) -> Fraction:
    errors = [(prediction - (y + noise)) ** 2 for prediction, noise in outcomes(y, m, shrink)]
    return Fraction(sum(errors), len(errors))


decomposition = Claim(
    "ch02.bias-variance",
    en="Error is bias squared plus variance plus noise",
    zh="泛化误差等于偏差、方差与噪声之和",
    question=(
        r"Fix an input whose true value is $y$. The prediction $f$, the book's $f(x; D)$, varies with the training set "
        r"$D$. The input's label $y_D$ is off by some noise $\delta$. Where does the expected squared error come from?",
        r"固定一个真实值为 $y$ 的输入。预测值 $f$（即书中的 $f(x; D)$）随训练集 $D$ 而变，"
        r"该输入在数据集中的标记 $y_D$ 带有噪声 $\delta$。期望平方误差由哪几部分构成？",
    ),
    says=(
        r"From three things: the mean prediction $\bar f$ misses $y$, the prediction scatters about its mean, and the "
        "label is noisy. Each expectation is over the data sets. The noise must have mean 0, and be uncorrelated with "
        "the prediction, as it is if the two are independent.",
        r"由三部分构成：期望预测 $\bar f$ 偏离 $y$，预测值围绕其期望波动，以及标记本身有噪声。"
        "下面的期望都是对数据集求的。这要求噪声的期望为 0，且与预测值不相关（二者独立时即是如此）。",
    ),
    source=Source(section="2.5"),
    keywords=[
        ("bias-variance decomposition", "偏差-方差分解"),
        ("bias", "偏差"),
        ("variance", "方差"),
        ("noise", "噪声"),
        ("generalisation error", "泛化误差"),
    ],
    given=[r"\mathbb{E}[\delta] = 0", r"\mathbb{E}[f \delta] = 0"],
    where=[
        r"y_D = y + \delta",
        r"\bar f = \mathbb{E}[f] \tag{2.37}",
        rf"\mathrm{{var}} = {VARIANCE} \tag{{2.38}}",
        r"\varepsilon = \sqrt{\mathbb{E}[(y_D - y)^2]} \tag{2.39}",
        r"\mathrm{bias} = |\bar f - y| \tag{2.40}",
    ],
    chain=[
        r"\mathbb{E}[(f - y_D)^2]",
        step(
            r"= \mathbb{E}[(f - \bar f + \bar f - y_D)^2]",
            en=r"Subtract and add $\bar f$.",
            zh=r"减去再加上 $\bar f$。",
        ),
        step(
            "= " + VARIANCE + r" + \mathbb{E}[(\bar f - y_D)^2] + 2 \mathbb{E}[(f - \bar f) (\bar f - y_D)]",
            en="Multiply out the square. The expectation of a sum is the sum of the expectations.",
            zh="展开平方。和的期望等于期望的和。",
        ),
        step(
            "= " + VARIANCE + r" + \mathbb{E}[(\bar f - y_D)^2] + 2 (\bar f - y) \mathbb{E}[f - \bar f] "
            r"- 2 \mathbb{E}[f \delta] + 2 \bar f \mathbb{E}[\delta]",
            en=r"In the cross term put $y_D = y + \delta$. The constants $\bar f$ and $y$ come out.",
            zh=r"在交叉项中代入 $y_D = y + \delta$，常量 $\bar f$ 和 $y$ 可以提到期望之外。",
        ),
        step(
            "= " + VARIANCE + r" + \mathbb{E}[(\bar f - y_D)^2]",
            en=r"$f - \bar f$ averages to 0, since $\bar f$ is its mean. The conditions on the noise remove the rest.",
            zh=r"$\bar f$ 是 $f$ 的期望，所以 $f - \bar f$ 的期望为 0；由噪声的两个条件，后两项也为 0。",
        ),
        step(
            "= " + VARIANCE + r" + \mathbb{E}[(\bar f - y + y - y_D)^2]",
            en="Subtract and add $y$.",
            zh="减去再加上 $y$。",
        ),
        step(
            "= " + VARIANCE + r" + (\bar f - y)^2 + \mathbb{E}[(y - y_D)^2] + 2 (\bar f - y) \mathbb{E}[y - y_D]",
            en=r"Multiply out again. $\bar f - y$ is a constant, and so is its own expectation.",
            zh=r"再次展开。$\bar f - y$ 是常量，其期望就是它本身。",
        ),
        step("= " + PARTS + r" \tag{2.41}", en="The noise has mean 0.", zh="噪声的期望为 0。"),
        step(
            r"= \mathrm{bias}^2 + \mathrm{var} + \varepsilon^2 \tag{2.42}",
            en="Name the three terms.",
            zh="代入三个量的定义。",
        ),
    ],
    slips=[
        slip(
            PARTS,
            given=[r"\mathbb{E}[\delta] = 0"],
            en="A training label is used again as the test label. Its noise is then inside the prediction.",
            zh="把训练标记又用作测试标记，这时噪声已经进入了预测值。",
        ),
        slip(VARIANCE + r" + (\bar f - y)^2", en="The noise is forgotten.", zh="漏掉了噪声。"),
    ],
    numbers={"P": [Fraction(1, 4)] * 4, "f": [1, 1, 5, 5], "delta": [-1, 1, -1, 1], "y": 2},
)


@decomposition.by_enumeration(
    en="Predict with a shrunken mean of $m$ noisy labels. Go through every training set and test label.",
    zh="用 $m$ 个带噪声标记的均值乘以收缩系数作为预测，遍历所有训练集和测试标记。",
    m=sweep([1, 2], deep=[1, 2, 3, 4]),
)
def every_training_set(m: int) -> Iterator[Case]:
    for y, shrink in ((3, Fraction(1)), (3, Fraction(1, 2)), (-5, Fraction(2, 3))):
        f, delta = zip(*outcomes(y, m, shrink), strict=True)
        chances = [Fraction(1, len(f))] * len(f)
        yield Case(mean_squared_error(y, m, shrink), P=chances, f=f, delta=delta, y=y, visited=len(f))


@decomposition.figure(
    en="That learner with two labels and $y = 3$. Trusting the data more lowers the bias and raises the variance, and "
    "the best lies between.",
    zh="上述学习器在两个标记、$y = 3$ 时的情形。越相信数据，偏差越小而方差越大，最优点在两者之间。",
)
def the_trade(canvas: Canvas) -> None:
    axes, shrinks = canvas.axes, [Fraction(step, 20) for step in range(25)]
    f = np.array([[prediction for prediction, _ in outcomes(3, 2, shrink)] for shrink in shrinks], dtype=float)
    x, errors = np.array(shrinks, dtype=float), [float(mean_squared_error(3, 2, shrink)) for shrink in shrinks]
    axes.plot(x, errors, "k", label=canvas.say("error", "泛化误差"))
    axes.plot(x, (f.mean(axis=1) - 3) ** 2, "--", label=canvas.say("bias²", "偏差²"))
    axes.plot(x, f.var(axis=1), "-.", label=canvas.say("variance", "方差"))
    axes.axhline(float(np.var(NOISE)), color="grey", linestyle=":", label=canvas.say("noise", "噪声"))
    axes.set_xlabel(canvas.say("weight on the mean of the labels", "标记均值所乘的系数"))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
