"""The expected squared error, split into bias, variance and noise."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

NOISE = (-2, -2, 4)  # equally likely, with mean 0
PARTS = r"(\bar f - y)^2 + E[(f - \bar f)^2] + E[\epsilon^2]"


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
        r"Fix an input whose true value is $y$. The prediction $f$ varies with the training set, and the test label "
        r"is $y + \epsilon$. Where does the expected squared error come from?",
        r"固定一个真实值为 $y$ 的输入。预测值 $f$ 随训练集而变，测试标记是 $y + \epsilon$。"
        "期望平方误差由哪几部分构成？",
    ),
    says=(
        r"From three things: the mean prediction $\bar f$ misses $y$, the prediction scatters about its mean, and the "
        "label is noisy. The noise must have mean 0, and be uncorrelated with the prediction.",
        r"由三部分构成：平均预测 $\bar f$ 偏离 $y$，预测值围绕其均值波动，以及标记本身有噪声。"
        "这要求噪声的均值为 0，且与预测值不相关。",
    ),
    source=Source(section="2.5", equations="2.37-2.42"),
    given=[r"E[\epsilon] = 0", r"E[f \epsilon] = 0"],
    where=[r"\bar f = E[f]"],
    chain=[
        r"E[(f - y - \epsilon)^2]",
        step(
            r"= E[(f - y)^2] - 2 E[f \epsilon] + 2 y E[\epsilon] + E[\epsilon^2]",
            en="Split off the noise, and multiply out.",
            zh="把噪声分出来，再展开平方。",
        ),
        step(
            r"= E[(f - y)^2] + E[\epsilon^2]",
            en="The two conditions remove the middle.",
            zh="由两个条件，中间两项为 0。",
        ),
        step(
            r"= (\bar f - y)^2 + 2 (\bar f - y) E[f - \bar f] + E[(f - \bar f)^2] + E[\epsilon^2]",
            en=r"Add and subtract $\bar f$, and multiply out again.",
            zh=r"加上再减去 $\bar f$，再次展开。",
        ),
        step("= " + PARTS, en="Deviations from a mean average to 0.", zh="离差的期望为 0。"),
    ],
    slips=[
        slip(
            PARTS,
            given=[r"E[\epsilon] = 0"],
            en="A training label is used again as the test label. Its noise is then inside the prediction.",
            zh="把训练标记又用作测试标记，这时噪声已经进入了预测值。",
        ),
        slip(r"(\bar f - y)^2 + E[(f - \bar f)^2]", en="The noise is forgotten.", zh="漏掉了噪声。"),
    ],
    numbers={"P": [Fraction(1, 4)] * 4, "f": [1, 1, 5, 5], "epsilon": [-1, 1, -1, 1], "y": 2},
)


@decomposition.by_enumeration(
    en="Predict with a shrunken mean of $m$ noisy labels. Go through every training set and test label.",
    zh="用 $m$ 个带噪声标记的均值乘以收缩系数作为预测，遍历所有训练集和测试标记。",
    m=sweep([1, 2], deep=[1, 2, 3, 4]),
)
def every_training_set(m: int) -> Iterator[Case]:
    for y, shrink in ((3, Fraction(1)), (3, Fraction(1, 2)), (-5, Fraction(2, 3))):
        f, epsilon = zip(*outcomes(y, m, shrink), strict=True)
        chances = [Fraction(1, len(f))] * len(f)
        yield Case(mean_squared_error(y, m, shrink), P=chances, f=f, epsilon=epsilon, y=y, visited=len(f))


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
