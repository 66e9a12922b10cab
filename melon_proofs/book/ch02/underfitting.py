"""Underfitting: a model that is too simple for the pattern."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Source, printed, slip, step, sweep

MEAN = r"\frac{1}{m} \sum_{i=1}^{m}"
SPREAD = MEAN + r" (y_i - \bar y)^2"
TRAINING, NEW = np.arange(-3, 4.0), np.arange(-2.5, 3)
NOISE = np.array([1, -1, 1, -1, 1, -1, 1]) / 2


def fitted(degree: int) -> Any:
    """The polynomial of least squared error on a noisy parabola."""
    return np.polynomial.Polynomial.fit(TRAINING, TRAINING**2 + NOISE, degree)


def errors(degree: int) -> tuple[float, float]:
    """On the training set, and against the parabola itself at new inputs."""
    model = fitted(degree)
    return np.mean((model(TRAINING) - TRAINING**2 - NOISE) ** 2), np.mean((model(NEW) - NEW**2) ** 2)


underfitting = Claim(
    "ch02.underfitting",
    en="Too simple a model errs even on its training set",
    zh="欠拟合：模型太简单，连训练集都学不好",
    question=(
        "An overfitted model does well on its training set and badly on new samples. What goes wrong when a model is "
        "too simple, and can better training mend it?",
        "过拟合的模型在训练集上表现好，在新样本上表现差。模型太简单时又会怎样？多加训练能弥补吗？",
    ),
    says=(
        "Take the simplest model, which answers one constant $c$ whatever the input. However $c$ is chosen, its "
        "training error is at least the spread of the labels $y_i$, even if the inputs decide them completely.",
        "取最简单的模型：不管输入是什么，都回答同一个常数 $c$。即使标记 $y_i$ 完全由输入决定，"
        "无论怎样选 $c$，训练误差都不会小于标记的方差。",
    ),
    source=Source(section="2.1", notes="A 2.1; B 2.1"),
    keywords=[("underfitting", "欠拟合"), ("training error", "训练误差"), ("model capacity", "学习能力")],
    where=[r"\bar y = \frac{1}{m} \sum_{j=1}^{m} y_j"],
    chain=[
        MEAN + " (y_i - c)^2",
        step(
            "= " + SPREAD + r" + 2 (\bar y - c) " + MEAN + r" (y_i - \bar y) + (\bar y - c)^2",
            en=r"Subtract and add the mean label $\bar y$, and multiply out.",
            zh=r"减去再加上标记的均值 $\bar y$，展开平方。",
        ),
        step("= " + SPREAD + r" + (\bar y - c)^2", en="Deviations from a mean add up to 0.", zh="离差之和为 0。"),
        step(r"\ge " + SPREAD, en="Training can remove only the last term.", zh="训练至多只能消去最后一项。"),
    ],
    slips=[
        slip(
            MEAN + r" (y_i - \bar y)^2 = 0",
            en="Enough training is taken to bring any model's training error to 0.",
            zh="以为只要训练充分，任何模型的训练误差都能降到 0。",
        )
    ],
    numbers={"y": [1, 2, 6], "c": 2},
)
underfitting.concludes(underfitting)


@underfitting.by_enumeration(
    en="Try a grid of constants on all small sets of labels, and mark the best.",
    zh="对所有小的标记集合，试遍网格上的常数，并标出最好的一个。",
    m=sweep([1, 2, 3], deep=[1, 2, 3, 4], most=5),
)
def every_constant(m: int) -> Iterator[Case]:
    for y in product((0, 1, 3), repeat=m):
        constants = [Fraction(top, m) for top in range(3 * m + 1)]
        scores = {c: Fraction(sum((label - c) ** 2 for label in y), m) for c in constants}
        yield from (Case(score, y=y, c=c, tight=score == min(scores.values())) for c, score in scores.items())


three_fits = underfitting.fact(
    en="Fit seven noisy points of a parabola with a line, a parabola and a curve of degree 6. These are each one's "
    "errors on the training set and at new inputs. The line underfits: both are large. The last overfits: only the "
    "second has grown.",
    zh="分别用直线、抛物线和 6 次曲线拟合抛物线上的 7 个带噪声的点，它们的训练误差和在新输入上的误差如下。"
    "直线欠拟合，两种误差都大；6 次曲线过拟合，只有后一种误差变大。",
    expected={
        "line": printed("13.39", "7.56"),
        "parabola": printed("0.22", "0.01"),
        "degree 6": printed("0.00", "1.34"),
    },
)


@three_fits.by_running(en="Fit each by least squares.", zh="用最小二乘法分别拟合。")
def three_degrees() -> dict[str, tuple[float, float]]:
    return {"line": errors(1), "parabola": errors(2), "degree 6": errors(6)}


@underfitting.figure(en="The three fits", zh="三种拟合")
def the_fits(canvas: Canvas) -> None:
    x = np.linspace(-3, 3, 121)
    for degree, style in ((1, "--"), (2, "-"), (6, ":")):
        canvas.axes.plot(x, fitted(degree)(x), style, label=canvas.say(f"degree {degree}", f"{degree} 次"))
    canvas.axes.plot(TRAINING, TRAINING**2 + NOISE, "ko", label=canvas.say("training set", "训练集"))
    canvas.axes.set(xlabel="x", ylabel="y")
    canvas.axes.legend()
