"""Backpropagation: the updates of both layers, factor by factor."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch05.activation import ACTIVATION
from melon_proofs.book.ch05.networks import random_network
from melon_proofs.claims import Case, Claim, Source, slip, step

SHAPES = [
    r"x \in \mathbb{R}^d",
    r"v \in \mathbb{R}^{d \times q}",
    r"\gamma \in \mathbb{R}^q",
    r"w \in \mathbb{R}^{q \times l}",
    r"\theta, y \in \mathbb{R}^l",
    r"1 \le h \le q",
]
LAYERS = [
    ACTIVATION,
    r"\alpha_h = \sum_{i=1}^{d} v_{ih} x_i",
    r"b_h = f(\alpha_h - \gamma_h)",
    r"\beta_j = \sum_{h=1}^{q} w_{hj} b_h",
]
OUTPUT = r"\hat y_j = f(\beta_j - \theta_j)"
ERROR = r"E_k = \frac{1}{2} \sum_{j=1}^{l} (\hat y_j - y_j)^2"
SIGNAL = r"\hat y_j (1 - \hat y_j) (y_j - \hat y_j)"
HIDDEN_SIGNAL = r"b_h (1 - b_h) \sum_{j=1}^{l} w_{hj} g_j"
OUTPUTS = r"\sum_{j=1}^{l} "

# The links of the chain rule, from the error backwards.
E_BY_Y = r"\frac{\partial E_k}{\partial \hat y_j}"
Y_BY_BETA = r"\frac{\partial \hat y_j}{\partial \beta_j}"
BETA_BY_B = r"\frac{\partial \beta_j}{\partial b_h}"
B_BY_ALPHA = r"\frac{\partial b_h}{\partial \alpha_h}"
ALPHA_BY_V = r"\frac{\partial \alpha_h}{\partial v_{ih}}"
OUTPUT_SLOPE, HIDDEN_SLOPE = r"f'(\beta_j - \theta_j)", r"f'(\alpha_h - \gamma_h)"

# Both sigmoids get the input 0, so every number can be followed by hand.
TINY = {"x": [2], "v": [[1]], "gamma": [2], "w": [[2]], "theta": [1], "y": [1], "h": 1, "eta": 0.5}


def times(*factors: str) -> str:
    return r" \cdot ".join(factors)


def nudged(part: str, indices: str, rng: np.random.Generator) -> Iterator[Case]:
    """A step downhill for each entry of one part of a random network. These letters index its axes."""
    for inputs, hidden, outputs, eta in ((2, 3, 2, 0.3), (3, 2, 3, 2)):
        network, x, y = random_network(rng, inputs, hidden, outputs), rng.normal(size=inputs), rng.random(outputs)
        for place, slope in np.ndenumerate(network.downhill(part, x, y)):
            at = {letter: index + 1 for letter, index in zip(indices, place, strict=True)}
            yield Case(eta * slope).with_inputs({"x": x, "y": y, "eta": eta, **vars(network), **at})


output = Claim(
    "ch05.bp-output",
    en="Backpropagation: the output layer",
    zh="BP 算法：输出层",
    question=(
        r"A network turns $d$ inputs into $q$ hidden values $b_h$, and those into $l$ outputs $\hat y_j$. Its error on "
        "sample $k$ is $E_k$. How should the weight $w_{hj}$, from hidden unit $h$ to output $j$, and the threshold "
        r"$\theta_j$ be moved?",
        r"网络把 $d$ 个输入变成 $q$ 个隐层值 $b_h$，再变成 $l$ 个输出 $\hat y_j$，它在第 $k$ 个样本上的误差是 $E_k$。"
        r"隐层神经元 $h$ 到输出 $j$ 的连接权 $w_{hj}$ 和阈值 $\theta_j$ 该怎样调整？",
    ),
    says=(
        r"The sample is fixed, so we write $y_j$ and $\hat y_j$ for the book's $y_j^k$ and $\hat y_j^k$. First find "
        r"$g_j$: how fast the error falls as the input $\beta_j$ of output $j$ rises. That input acts only through "
        r"$\hat y_j$.",
        r"样本是固定的，所以把书中的 $y_j^k$、$\hat y_j^k$ 简记为 $y_j$、$\hat y_j$。先求梯度项 $g_j$，"
        r"即输出神经元 $j$ 的输入 $\beta_j$ 增大时误差下降的速率。这个输入只通过 $\hat y_j$ 起作用。",
    ),
    source=Source(section="5.3"),
    keywords=[
        "BP",
        ("backpropagation", "反向传播"),
        ("error backpropagation", "误差逆传播"),
        ("chain rule", "链式法则"),
        ("neural network", "神经网络"),
        ("gradient descent", "梯度下降"),
    ],
    given=[*SHAPES, r"1 \le j \le l"],
    where=[*LAYERS, OUTPUT + r" \tag{5.3}", ERROR + r" \tag{5.4}", "g_j = -" + times(E_BY_Y, Y_BY_BETA)],
    chain=[
        "g_j",
        step(
            "= -" + times(r"\frac{1}{2}", r"2 (\hat y_j - y_j)", Y_BY_BETA),
            en=r"Of the $l$ squares in $E_k$, only one holds $\hat y_j$.",
            zh=r"$E_k$ 的 $l$ 个平方项中，只有一个含 $\hat y_j$。",
        ),
        step(
            r"= -(\hat y_j - y_j) " + OUTPUT_SLOPE,
            en=r"Differentiate (5.3). The argument of $f$ rises as fast as $\beta_j$.",
            zh=r"对式 (5.3) 求导，$f$ 的自变量对 $\beta_j$ 的导数是 1。",
        ),
        step(
            r"= -(\hat y_j - y_j) f(\beta_j - \theta_j) \left(1 - f(\beta_j - \theta_j)\right)",
            en="The sigmoid has $f' = f (1 - f)$, by (5.9).",
            zh="由式 (5.9)，Sigmoid 函数满足 $f' = f (1 - f)$。",
        ),
        step(
            "= " + SIGNAL + r" \tag{5.10}",
            en=r"That value of $f$ is the output $\hat y_j$, which the forward pass has already computed.",
            zh=r"这个函数值就是输出 $\hat y_j$，前向计算时已经得到。",
        ),
    ],
    slips=[
        slip(
            r"y_j - \hat y_j",
            en="The slope of the sigmoid is left out. That is right for cross-entropy, but not for squared error.",
            zh="漏掉了 Sigmoid 的导数。这对交叉熵成立，对均方误差不成立。",
        )
    ],
    numbers={**TINY, "j": 1},
)
output_weight = output.formula(
    en=r"Each parameter gets a change $\Delta$ added to it: a step against its slope, at the learning rate $\eta$.",
    zh=r"每个参数都加上一个更新量 $\Delta$，即以学习率 $\eta$ 沿负梯度方向走一步。",
    where=[r"\Delta w_{hj} = -\eta \frac{\partial E_k}{\partial w_{hj}}"],
    chain=[
        r"\Delta w_{hj}",
        step(
            r"= -\eta " + times(E_BY_Y, Y_BY_BETA, r"\frac{\partial \beta_j}{\partial w_{hj}}"),
            en=r"The chain rule along the one path: $w_{hj}$ moves $\beta_j$, which moves $\hat y_j$, which moves "
            "$E_k$.",
            zh=r"沿唯一的路径用链式法则：$w_{hj}$ 影响 $\beta_j$，再影响 $\hat y_j$，最后影响 $E_k$。",
        ),
        step(
            r"= -\eta " + times(E_BY_Y, Y_BY_BETA, "b_h"),
            en=r"In $\beta_j$, the weight $w_{hj}$ multiplies $b_h$.",
            zh=r"在 $\beta_j$ 中，$w_{hj}$ 的系数是 $b_h$。",
        ),
        step(
            r"= \eta g_j b_h \tag{5.11}",
            en="The first two factors, with the minus sign, are $g_j$.",
            zh="前两个因子连同负号就是 $g_j$。",
        ),
    ],
    numbers={**TINY, "j": 1},
)
output.concludes(output_weight)
output_threshold = output.formula(
    en=r"The threshold $\theta_j$ also acts only through $\hat y_j$.",
    zh=r"阈值 $\theta_j$ 同样只通过 $\hat y_j$ 起作用。",
    where=[r"\Delta \theta_j = -\eta \frac{\partial E_k}{\partial \theta_j}"],
    chain=[
        r"\Delta \theta_j",
        step(
            r"= -\eta " + times(E_BY_Y, r"\frac{\partial \hat y_j}{\partial \theta_j}"),
            en="The chain rule.",
            zh="用链式法则。",
        ),
        step(
            r"= -\eta " + times(E_BY_Y, OUTPUT_SLOPE, "(-1)"),
            en="The threshold is subtracted inside $f$, which gives the $-1$.",
            zh="阈值在 $f$ 的自变量中是被减去的，所以多出 $-1$。",
        ),
        step(
            r"= -\eta " + times(r"(\hat y_j - y_j)", r"\hat y_j (1 - \hat y_j)", "(-1)"),
            en="Put in the two slopes, as for (5.10).",
            zh="与式 (5.10) 一样，代入这两个导数。",
        ),
        step(
            r"= -\eta g_j \tag{5.12}",
            en="Compare with (5.10). So a threshold is the weight of an input that is always $-1$.",
            zh="对照式 (5.10)。可见阈值相当于一个恒为 $-1$ 的输入的权重。",
        ),
    ],
    slips=[
        slip(r"\eta g_j", en="The threshold is treated as a bias, which is added.", zh="把减去的阈值当成了加上的偏置。")
    ],
    numbers={**TINY, "j": 1},
)


@output_weight.by_running(
    en="Nudge each weight, run the network forward, and step downhill.",
    zh="微调每个权重，做前向计算，再沿下降方向走一步。",
)
def nudged_output_weights(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("w", "hj", rng)


@output_threshold.by_running(en="Nudge each threshold.", zh="微调每个阈值。")
def nudged_output_thresholds(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("theta", "j", rng)


BACK_TO_BETA = r"= -\eta " + OUTPUTS + times(E_BY_Y, Y_BY_BETA)

hidden = Claim(
    "ch05.bp-hidden",
    en="Backpropagation: the hidden layer",
    zh="BP 算法：隐层",
    question=(
        "A hidden unit has no target of its own. How does the weight $v_{ih}$, from input $i$ to hidden unit $h$, "
        "learn its share of the error $E_k$?",
        "隐层神经元没有自己的目标值。输入 $i$ 到隐层神经元 $h$ 的连接权 $v_{ih}$ 怎样得知自己该为误差 $E_k$ "
        "负多少责任？",
    ),
    says=(
        r"First find $e_h$: how fast the error falls as the input $\alpha_h$ of hidden unit $h$ rises. The signals "
        "$g_j$ of (5.10) flow backwards, along the weights that carried $b_h$ forwards. The sample's index $k$ is "
        r"left off $y_j$ and $\hat y_j$.",
        r"先求梯度项 $e_h$，即隐层神经元 $h$ 的输入 $\alpha_h$ 增大时误差下降的速率。"
        r"式 (5.10) 的各 $g_j$ 沿着当初向前传递 $b_h$ 的那些连接反向传回。$y_j$、$\hat y_j$ 省去了样本的上标 $k$。",
    ),
    source=Source(section="5.3"),
    keywords=[
        "BP",
        ("backpropagation", "反向传播"),
        ("error backpropagation", "误差逆传播"),
        ("chain rule", "链式法则"),
        ("hidden layer", "隐层"),
        ("neural network", "神经网络"),
    ],
    given=[*SHAPES, r"1 \le i \le d"],
    where=[
        *LAYERS,
        OUTPUT,
        ERROR,
        "g_j = " + SIGNAL,
        "e_h = -" + times(r"\frac{\partial E_k}{\partial b_h}", B_BY_ALPHA),
    ],
    chain=[
        "e_h",
        step(
            "= -" + OUTPUTS + times(r"\frac{\partial E_k}{\partial \beta_j}", BETA_BY_B, HIDDEN_SLOPE),
            en=r"$b_h$ feeds every $\beta_j$, so the chain rule adds up $l$ paths. The last factor is the slope of the "
            "hidden sigmoid.",
            zh=r"$b_h$ 通向每个 $\beta_j$，所以链式法则要把 $l$ 条路径相加。最后一个因子是隐层 Sigmoid 的导数。",
        ),
        step(
            "= " + OUTPUTS + "g_j w_{hj} " + HIDDEN_SLOPE,
            en=r"The first factor is $-g_j$. In $\beta_j$, $b_h$ is multiplied by $w_{hj}$.",
            zh=r"第一个因子是 $-g_j$；在 $\beta_j$ 中，$b_h$ 的系数是 $w_{hj}$。",
        ),
        step(
            "= " + HIDDEN_SIGNAL + r" \tag{5.15}",
            en="By (5.9) the slope is $b_h (1 - b_h)$. It has no $j$, so it leaves the sum.",
            zh="由式 (5.9)，该导数等于 $b_h (1 - b_h)$，它与 $j$ 无关，可以提到求和号外。",
        ),
    ],
    slips=[
        slip(
            r"b_h (1 - b_h) \sum_{j=1}^{l} g_j",
            en="The signals come back without their weights.",
            zh="梯度项传回时没有乘以连接权。",
        )
    ],
    numbers={**TINY, "i": 1},
)
hidden_weight = hidden.formula(
    en=r"The weight $v_{ih}$ reaches the error through $\alpha_h$, $b_h$, and then each $\beta_j$ and $\hat y_j$. So "
    "each path has five factors. Take them from the last to the first.",
    zh=r"$v_{ih}$ 依次经过 $\alpha_h$、$b_h$，再经过每个 $\beta_j$ 和 $\hat y_j$ 才影响到误差，所以每条路径有五个因子。"
    "下面从后往前逐个求出。",
    where=[r"\Delta v_{ih} = -\eta \frac{\partial E_k}{\partial v_{ih}}"],
    chain=[
        r"\Delta v_{ih}",
        step(
            times(BACK_TO_BETA, BETA_BY_B, B_BY_ALPHA, ALPHA_BY_V),
            en="The chain rule: multiply along a path, and add the paths.",
            zh="链式法则：同一条路径上相乘，不同路径之间相加。",
        ),
        step(
            times(BACK_TO_BETA, BETA_BY_B, B_BY_ALPHA, "x_i"),
            en=r"In $\alpha_h$, the weight $v_{ih}$ multiplies $x_i$.",
            zh=r"在 $\alpha_h$ 中，$v_{ih}$ 的系数是 $x_i$。",
        ),
        step(
            times(BACK_TO_BETA, BETA_BY_B, HIDDEN_SLOPE, "x_i"),
            en=r"$b_h$ is $f(\alpha_h - \gamma_h)$.",
            zh=r"$b_h$ 等于 $f(\alpha_h - \gamma_h)$。",
        ),
        step(
            times(BACK_TO_BETA, "w_{hj}", HIDDEN_SLOPE, "x_i"),
            en=r"In $\beta_j$, $b_h$ is multiplied by $w_{hj}$.",
            zh=r"在 $\beta_j$ 中，$b_h$ 的系数是 $w_{hj}$。",
        ),
        step(
            r"= -\eta " + OUTPUTS + times("(-g_j)", "w_{hj}", HIDDEN_SLOPE, "x_i"),
            en="The first two factors make $-g_j$, by (5.10). The output layer has already computed it.",
            zh="由式 (5.10)，前两个因子之积是 $-g_j$，输出层已经算过它了。",
        ),
        step(
            r"= \eta b_h (1 - b_h) \left(" + OUTPUTS + r"w_{hj} g_j\right) x_i",
            en="Take out what has no $j$, and use (5.9).",
            zh="提出与 $j$ 无关的因子，再用式 (5.9)。",
        ),
        step(r"= \eta e_h x_i \tag{5.13}", en="The middle is (5.15).", zh="中间部分就是式 (5.15)。"),
    ],
    numbers={**TINY, "i": 1},
)
hidden.concludes(hidden_weight)
hidden_threshold = hidden.formula(
    en=r"The threshold $\gamma_h$ acts on $b_h$ directly, so its paths have four factors.",
    zh=r"阈值 $\gamma_h$ 直接作用于 $b_h$，所以每条路径有四个因子。",
    where=[r"\Delta \gamma_h = -\eta \frac{\partial E_k}{\partial \gamma_h}"],
    chain=[
        r"\Delta \gamma_h",
        step(
            times(BACK_TO_BETA, BETA_BY_B, r"\frac{\partial b_h}{\partial \gamma_h}"),
            en="The chain rule, over the same paths.",
            zh="沿同样的路径用链式法则。",
        ),
        step(
            times(BACK_TO_BETA, BETA_BY_B, HIDDEN_SLOPE, "(-1)"),
            en="The threshold is subtracted inside $f$, which gives the $-1$.",
            zh="阈值在 $f$ 的自变量中是被减去的，所以多出 $-1$。",
        ),
        step(
            r"= -\eta " + OUTPUTS + times("g_j", "w_{hj}", "b_h (1 - b_h)"),
            en="As before, the factors are $-g_j$, $w_{hj}$ and $b_h (1 - b_h)$. Two minus signs cancel.",
            zh="与前面一样，各因子依次是 $-g_j$、$w_{hj}$ 和 $b_h (1 - b_h)$，两个负号抵消。",
        ),
        step(r"= -\eta e_h \tag{5.14}", en="The sum is (5.15).", zh="这个和就是式 (5.15)。"),
    ],
    numbers={**TINY, "i": 1},
)


@hidden_weight.by_running(
    en="Nudge each weight, run the network forward, and step downhill.",
    zh="微调每个权重，做前向计算，再沿下降方向走一步。",
)
def nudged_hidden_weights(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("v", "ih", rng)


@hidden_threshold.by_running(en="Nudge each threshold.", zh="微调每个阈值。")
def nudged_hidden_thresholds(rng: np.random.Generator) -> Iterator[Case]:
    return nudged("gamma", "h", rng)
