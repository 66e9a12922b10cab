"""Backpropagation: the slope of the sigmoid, the two layers of updates, and weight decay."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from melon_proofs.book.ch03.logistic import SIGMOID, sigmoid
from melon_proofs.book.ch05.networks import network_of, random_network
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

SHAPES = [
    r"x \in \mathbb{R}^d",
    r"v \in \mathbb{R}^{d \times q}",
    r"\gamma \in \mathbb{R}^q",
    r"w \in \mathbb{R}^{q \times l}",
    r"\theta, y \in \mathbb{R}^l",
    r"1 \le h \le q",
]
NETWORK = [
    SIGMOID,
    r"b_h = \sigma\left(\sum_{i=1}^{d} v_{ih} x_i - \gamma_h\right)",
    r"\hat y_j = \sigma\left(\sum_{h=1}^{q} w_{hj} b_h - \theta_j\right)",
    r"E = \frac{1}{2} \sum_{j=1}^{l} (\hat y_j - y_j)^2",
    r"g_j = \hat y_j (1 - \hat y_j) (y_j - \hat y_j)",
]
# Both sigmoids get the input 0, so every number can be followed by hand.
TINY = {"x": [2], "v": [[1]], "gamma": [2], "w": [[2]], "theta": [1], "y": [1], "h": 1}


def nudged(part: str, indices: str, rng: np.random.Generator) -> Iterator[Case]:
    """A case for each entry of one part of a random network, whose axes the formula indexes by these letters."""
    for inputs, hidden, outputs in ((2, 3, 2), (3, 2, 3)):
        network, x, y = random_network(rng, inputs, hidden, outputs), rng.normal(size=inputs), rng.random(outputs)
        for place, slope in np.ndenumerate(network.downhill(part, x, y)):
            at = {letter: index + 1 for letter, index in zip(indices, place, strict=True)}
            yield Case(slope).with_inputs({"x": x, "y": y, **vars(network), **at})


derivative = Claim(
    "ch05.sigmoid-derivative",
    en="The slope of the sigmoid",
    zh="Sigmoid 函数的导数",
    question=(
        "Training needs the slope of every unit. Must the exponential be computed again to get it?",
        "训练时需要每个神经元的导数。为此还得再算一遍指数函数吗？",
    ),
    says=("No: the slope follows from the unit's output alone.", "不必：只用神经元的输出就能得到导数。"),
    source=Source(section="5.3", equations="5.9"),
    where=[SIGMOID],
    chain=[
        r"\frac{d}{dz} \sigma(z)",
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
        step(r"= \sigma(z) (1 - \sigma(z))", en="Recognise the sigmoid twice.", zh="两个因子都能用 Sigmoid 表示。"),
    ],
    slips=[
        slip(
            "z (1 - z)",
            en="The input stands where the output should. Code often names both `x`.",
            zh="把输出写成了输入。代码里二者常常都叫 `x`。",
        ),
        slip(
            r"-\sigma(z) (1 - \sigma(z))",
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


output = Claim(
    "ch05.bp-output",
    en="Backpropagation: the output layer",
    zh="BP 算法：输出层",
    question=(
        r"A network turns $d$ inputs into $q$ hidden values $b_h$, and those into $l$ outputs $\hat y_j$. Its error on "
        "one sample is $E$. Which way should the weight $w_{hj}$, from hidden unit $h$ to output $j$, be moved?",
        r"网络把 $d$ 个输入变成 $q$ 个隐层值 $b_h$，再变成 $l$ 个输出 $\hat y_j$，它在一个样本上的误差是 $E$。"
        "隐层神经元 $h$ 到输出 $j$ 的连接权 $w_{hj}$ 该往哪个方向调？",
    ),
    says=(
        r"Downhill. The update is the learning rate $\eta$ times this.",
        r"往误差下降的方向。更新量是下式乘以学习率 $\eta$。",
    ),
    source=Source(section="5.3", equations="5.3, 5.4, 5.10-5.12"),
    given=[*SHAPES, r"1 \le j \le l"],
    where=NETWORK,
    chain=[
        r"-\frac{\partial E}{\partial w_{hj}}",
        step(
            r"= (y_j - \hat y_j) \frac{\partial \hat y_j}{\partial w_{hj}}",
            en="This weight reaches only output $j$, so one square changes. Its 2 cancels the half.",
            zh="这个权重只影响第 $j$ 个输出，所以只有一个平方项会变；求导得到的 2 与二分之一抵消。",
        ),
        step(
            r"= (y_j - \hat y_j) \hat y_j (1 - \hat y_j) b_h",
            en="The slope of the sigmoid, times the slope of its input, in which $w_{hj}$ multiplies $b_h$.",
            zh="Sigmoid 的导数乘以其输入的导数；在输入中，$w_{hj}$ 的系数是 $b_h$。",
        ),
        step(
            "= g_j b_h", en="All that belongs to output $j$ is named $g_j$.", zh="把只与输出 $j$ 有关的部分记作 $g_j$。"
        ),
    ],
    slips=[
        slip(
            r"(y_j - \hat y_j) b_h",
            en="The slope of the sigmoid is left out. That is right for cross-entropy, but not for squared error.",
            zh="漏掉了 Sigmoid 的导数。这对交叉熵成立，对均方误差不成立。",
        )
    ],
    numbers={**TINY, "j": 1},
)


@output.by_running(en="Nudge each weight, and run the network forward.", zh="微调每个权重，再做前向计算。")
def nudged_output_weights(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("w", "hj", rng)


output_threshold = output.formula(
    en="A threshold is the weight of an input that is always $-1$.",
    zh="阈值相当于一个恒为 $-1$ 的输入的权重。",
    chain=[
        r"-\frac{\partial E}{\partial \theta_j}",
        step("= -g_j", en="The same steps, with $-1$ in the place of $b_h$.", zh="步骤同上，把 $b_h$ 换成 $-1$。"),
    ],
    slips=[slip("g_j", en="The threshold is treated as a bias, which is added.", zh="把减去的阈值当成了加上的偏置。")],
    numbers={**TINY, "j": 1},
)


@output_threshold.by_running(en="Nudge each threshold.", zh="微调每个阈值。")
def nudged_output_thresholds(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("theta", "j", rng)


hidden = Claim(
    "ch05.bp-hidden",
    en="Backpropagation: the hidden layer",
    zh="BP 算法：隐层",
    question=(
        "A hidden unit has no target of its own. How does the weight $v_{ih}$, from input $i$ to hidden unit $h$, "
        "learn its share of the error $E$?",
        "隐层神经元没有自己的目标值。输入 $i$ 到隐层神经元 $h$ 的连接权 $v_{ih}$ 怎样得知自己该为误差 $E$ 负多少责任？",
    ),
    says=(
        "The signals $g_j$ of the outputs flow backwards, along the same weights that carried $b_h$ forwards.",
        "各输出的梯度项 $g_j$ 沿着当初向前传递 $b_h$ 的那些连接反向传回。",
    ),
    source=Source(section="5.3", equations="5.13-5.15"),
    given=[*SHAPES, r"1 \le i \le d"],
    where=[*NETWORK, r"e_h = b_h (1 - b_h) \sum_{j=1}^{l} w_{hj} g_j"],
    chain=[
        r"-\frac{\partial E}{\partial v_{ih}}",
        step(
            r"= \sum_{j=1}^{l} g_j w_{hj} \frac{\partial b_h}{\partial v_{ih}}",
            en="This weight moves $b_h$ alone, but $b_h$ feeds every output. Raising the input of output $j$ lowers "
            "$E$ at the rate $g_j$, and $b_h$ enters that input with the weight $w_{hj}$.",
            zh="这个权重只改变 $b_h$，而 $b_h$ 通向每个输出。输出 $j$ 的输入增大时，$E$ 以速率 $g_j$ 下降，"
            "而 $b_h$ 在该输入中的系数是 $w_{hj}$。",
        ),
        step(
            r"= \sum_{j=1}^{l} g_j w_{hj} b_h (1 - b_h) x_i",
            en="The slope of the hidden sigmoid, times the slope of its input, in which $v_{ih}$ multiplies $x_i$.",
            zh="隐层 Sigmoid 的导数乘以其输入的导数；在输入中，$v_{ih}$ 的系数是 $x_i$。",
        ),
        step("= e_h x_i", en="All but $x_i$ is named $e_h$.", zh="把 $x_i$ 以外的部分记作 $e_h$。"),
    ],
    slips=[
        slip(
            r"b_h (1 - b_h) x_i \sum_{j=1}^{l} g_j",
            en="The signals come back without their weights.",
            zh="梯度项传回时没有乘以连接权。",
        )
    ],
    numbers={**TINY, "i": 1},
)


@hidden.by_running(en="Nudge each weight, and run the network forward.", zh="微调每个权重，再做前向计算。")
def nudged_hidden_weights(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("v", "ih", rng)


hidden_threshold = hidden.formula(
    en="The threshold of a hidden unit is again the weight of an input $-1$.",
    zh="隐层的阈值同样相当于输入 $-1$ 的权重。",
    chain=[
        r"-\frac{\partial E}{\partial \gamma_h}",
        step("= -e_h", en="The same steps, with $-1$ in the place of $x_i$.", zh="步骤同上，把 $x_i$ 换成 $-1$。"),
    ],
    numbers={**TINY, "i": 1},
)


@hidden_threshold.by_running(en="Nudge each threshold.", zh="微调每个阈值。")
def nudged_hidden_thresholds(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("gamma", "h", rng)


decay = Claim(
    "ch05.weight-decay",
    en="Regularisation makes weights decay",
    zh="正则化使权重衰减",
    question=(
        "To curb overfitting, the mean error on $m$ samples is mixed with the sum of the squares of all weights and "
        "thresholds. What does that do to the gradient?",
        "为了抑制过拟合，把 $m$ 个样本上的平均误差与所有连接权、阈值的平方和加权相加。梯度会怎样变化？",
    ),
    says=(
        r"It gains a term along $w$, so each step also shrinks the weights. Here $g_k$ is what backpropagation gives "
        r"for sample $k$. Note that $\lambda$ weights the error: a larger $\lambda$ means less regularisation.",
        r"梯度多出沿 $w$ 的一项，于是每一步都会把权重缩小一点。$g_k$ 是 BP 算法对第 $k$ 个样本求得的梯度。"
        r"注意 $\lambda$ 是误差项的权重：$\lambda$ 越大，正则化越弱。",
    ),
    source=Source(section="5.3", equations="5.16, 5.17"),
    given=[r"w \in \mathbb{R}^n", r"E_k : \mathbb{R}^n \to \mathbb{R}", r"0 < \lambda < 1"],
    where=[r"g_k = \nabla_w E_k(w)"],
    chain=[
        r"\nabla_w \left(\lambda \frac{1}{m} \sum_{k=1}^{m} E_k(w) + (1 - \lambda) \sum_{i=1}^{n} w_i^2\right)",
        step(
            r"= \frac{\lambda}{m} \sum_{k=1}^{m} g_k + (1 - \lambda) \nabla_w \sum_{i=1}^{n} w_i^2",
            en="The gradient of a sum is the sum of the gradients, and constants come out.",
            zh="和的梯度等于梯度之和，常数可以提出。",
        ),
        step(
            r"= \frac{\lambda}{m} \sum_{k=1}^{m} g_k + 2 (1 - \lambda) w",
            en="Each $w_i$ stands in one square, whose slope is $2 w_i$.",
            zh="每个 $w_i$ 只出现在一个平方项中，导数为 $2 w_i$。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1 - \lambda}{m} \sum_{k=1}^{m} g_k + 2 \lambda w",
            en=r"$\lambda$ is put on the penalty, as most other books have it.",
            zh=r"照多数其他教材的习惯，把 $\lambda$ 放在了惩罚项上。",
        )
    ],
    numbers={"w": [1, -2], "g": [[4, 0], [0, 8]], "lambda_": 0.75},
)


@decay.by_running(
    en="Nudge each of the nine parameters of a small network, and watch the regularised error.",
    zh="逐个微调一个小网络的九个参数，观察正则化后的误差。",
    lambda_=(0.2, 0.9),
    m=(1, 3),
)
def nudged_objective(lambda_: float, m: int, rng: np.random.Generator) -> Case:
    def error(x: Floats, y: Floats, parameters: Floats) -> float:
        return network_of(parameters, 2, 2, 1).error(x, y)

    errors, w = [partial(error, rng.normal(size=2), rng.random(1)) for _ in range(m)], rng.normal(size=9)

    def objective(parameters: Floats) -> float:
        return float(lambda_ * np.mean([each(parameters) for each in errors]) + (1 - lambda_) * parameters @ parameters)

    return Case(gradient(objective, w), w=w, g=[gradient(each, w) for each in errors])
