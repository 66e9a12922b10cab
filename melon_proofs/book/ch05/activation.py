"""The slope of the sigmoid."""

import numpy as np

from melon_proofs.book.ch03.logistic import sigmoid
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

ACTIVATION = r"f(z) = \frac{1}{1 + e^{-z}}"

derivative = Claim(
    "ch05.sigmoid-derivative",
    en="The slope of the sigmoid",
    zh="Sigmoid 函数的导数",
    question=(
        "Training needs the slope of every unit. Must the exponential be computed again to get it?",
        "训练时需要每个神经元的导数。为此还得再算一遍指数函数吗？",
    ),
    says=("No: the slope follows from the unit's output alone.", "不必：只用神经元的输出就能得到导数。"),
    source=Source(section="5.3"),
    keywords=[("sigmoid", "Sigmoid 函数"), ("activation function", "激活函数"), ("vanishing gradient", "梯度消失")],
    where=[ACTIVATION],
    chain=[
        r"f'(z)",
        step(
            r"= \frac{e^{-z}}{(1 + e^{-z})^2}",
            en="The chain rule: $1/u$ has the slope $-1/u^2$, and $u = 1 + e^{-z}$ has the slope $-e^{-z}$.",
            zh="链式法则：$1/u$ 的导数是 $-1/u^2$，而 $u = 1 + e^{-z}$ 的导数是 $-e^{-z}$。",
        ),
        step(
            r"= \frac{1}{1 + e^{-z}} \cdot \frac{(1 + e^{-z}) - 1}{1 + e^{-z}}",
            en="Split the square, and add and take away 1 on top.",
            zh="把分母的平方拆开，分子加 1 再减 1。",
        ),
        step(r"= f(z) (1 - f(z)) \tag{5.9}", en="Recognise the sigmoid twice.", zh="两个因子都能用 Sigmoid 表示。"),
    ],
    slips=[
        slip(
            "z (1 - z)",
            en="The input stands where the output should. Code often names both `x`.",
            zh="把输出写成了输入。代码里二者常常都叫 `x`。",
        ),
        slip(
            r"-f(z) (1 - f(z))",
            en="The minus sign from the exponent is lost. A rising curve cannot have a negative slope.",
            zh="漏掉了指数上的负号。上升的曲线不会有负的导数。",
        ),
    ],
    numbers={"z": 0},
)


@derivative.by_running(
    en="Nudge the input, and watch the output.", zh="微调输入，观察输出。", z=sweep([-4, -1.5, 0, 0.5, 2, 5], most=100)
)
def slope_by_nudging(z: float) -> Case:
    return Case(float(gradient(sigmoid, z)))


@derivative.figure(
    en="The slope is at most 1/4, and vanishes on both sides: a saturated unit hardly learns.",
    zh="导数最大为 1/4，向两侧趋于 0：饱和的神经元几乎学不动。",
)
def curve_and_slope(canvas: Canvas) -> None:
    z = np.linspace(-6, 6, 121)
    canvas.axes.plot(z, sigmoid(z), label=canvas.say("sigmoid", "Sigmoid 函数"))
    canvas.axes.plot(z, canvas.evaluate(z=z), label=canvas.say("its slope", "导数"))
    canvas.axes.set(xlabel="z", yticks=[0, 0.25, 0.5, 1])
    canvas.axes.legend()
