"""Restricted Boltzmann machines: their conditionals, and the gradient that contrastive divergence approximates."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch03.logistic import SIGMOID
from melon_proofs.book.ch05.machines import after_gibbs_step, given_row, joint_table
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

SHAPES = [r"W \in \mathbb{R}^{d \times q}", r"a \in \mathbb{R}^d", r"c \in \mathbb{R}^q"]
VISIBLE, HIDDEN = r"v \in \{0,1\}^d", r"h \in \{0,1\}^q"
ENERGY = "E(v, h) = -v^T W h - a^T v - c^T h"
OVER_HIDDEN, OVER_VISIBLE = r"\sum_{s \in \{0,1\}^q}", r"\sum_{u \in \{0,1\}^d}"
TINY = {"W": [[1], [-1]], "a": [0, 0], "c": [0], "v": [1, 1]}


def random_machine(rng: np.random.Generator) -> dict[str, Any]:
    return {"W": rng.normal(size=(3, 2)), "a": rng.normal(size=3), "c": rng.normal(size=2)}


conditionals = Claim(
    "ch05.rbm-conditionals",
    en="The units of an RBM layer are conditionally independent",
    zh="受限玻尔兹曼机同层神经元条件独立",
    question=(
        "A restricted Boltzmann machine has $d$ visible and $q$ hidden binary units, with links only between the "
        "layers. A state has a chance proportional to $e^{-E}$. Given the visible layer, how is the hidden one drawn?",
        "受限玻尔兹曼机有 $d$ 个显层、$q$ 个隐层二值神经元，只在两层之间有连接。状态的概率正比于 $e^{-E}$。"
        "已知显层，怎样对隐层采样？",
    ),
    says=(
        r"One unit at a time. $P(h \mid v)$ is a product with a factor for each unit, and $z_j$ is what unit $j$ "
        "receives.",
        r"逐个神经元采样即可。$P(h \mid v)$ 是一个乘积，每个神经元对应一个因子；$z_j$ 是神经元 $j$ 收到的输入。",
    ),
    source=Source(section="5.5.6"),
    keywords=[
        "RBM",
        ("restricted Boltzmann machine", "受限玻尔兹曼机"),
        ("Boltzmann machine", "Boltzmann 机"),
        ("energy function", "能量函数"),
    ],
    opening=[
        definition(
            r"E(s) = -\sum_{i=1}^{n-1} \sum_{j=i+1}^{n} w_{ij} s_i s_j - \sum_{i=1}^{n} \theta_i s_i \tag{5.20}",
            en="The energy of a Boltzmann machine has a term for each link, counted once, and one for each unit.",
            zh="Boltzmann 机的能量由两部分组成：每条边一项（各算一次），每个结点一项。",
        ),
        definition(
            r"P(s) = \frac{e^{-E(s)}}{\sum_t e^{-E(t)}} \tag{5.21}",
            en="The lower its energy, the likelier a state. In a restricted machine $s$ is $(v; h)$, the links that "
            "are left form the matrix $W$, and the thresholds are $a$ and $c$.",
            zh="状态的能量越低，出现的概率越大。在受限的情形，$s$ 分成 $(v; h)$，留下的连接权组成矩阵 $W$，"
            "两层的阈值记作 $a$ 和 $c$。",
        ),
    ],
    given=[*SHAPES, VISIBLE, HIDDEN],
    where=[
        ENERGY,
        SIGMOID,
        r"z_j = c_j + \sum_{i=1}^{d} v_i W_{ij}",
        rf"P(h \mid v) = \frac{{e^{{-E(v, h)}}}}{{{OVER_HIDDEN} e^{{-E(v, s)}}}}",
    ],
    chain=[
        r"P(h \mid v)",
        step(
            r"= \frac{\prod_{j=1}^{q} e^{z_j h_j}}{" + OVER_HIDDEN + r" \prod_{j=1}^{q} e^{z_j s_j}}",
            en="The factor $e^{a^T v}$ cancels. What is left of the exponent has one term for each hidden unit.",
            zh="因子 $e^{a^T v}$ 上下约去，指数中剩下的部分每个隐层神经元各占一项。",
        ),
        step(
            r"= \prod_{j=1}^{q} \frac{e^{z_j h_j}}{1 + e^{z_j}}",
            en="Multiplying out the brackets $1 + e^{z_j}$ gives one term for each hidden state.",
            zh="把各个 $1 + e^{z_j}$ 相乘展开，每种隐层状态恰好对应一项。",
        ),
        step(
            r"= \prod_{j=1}^{q} \left(h_j \sigma(z_j) + (1 - h_j) (1 - \sigma(z_j))\right) \tag{5.23}",
            en=r"Try $h_j = 1$ and $h_j = 0$. By the next statement, factor $j$ is $P(h_j \mid v)$.",
            zh=r"分别代入 $h_j = 1$ 和 $h_j = 0$。由下一个命题，第 $j$ 个因子就是 $P(h_j \mid v)$。",
        ),
    ],
    numbers={**TINY, "h": [1]},
)
conditionals.concludes(conditionals)


@conditionals.by_running(en="List all 32 states of a 3 + 2 machine.", zh="列出 3 + 2 个神经元的全部 32 种状态。")
def hidden_given_visible(rng: np.random.Generator) -> Iterator[Case]:
    machine = random_machine(rng)
    for (row, column), chance in np.ndenumerate(given_row(joint_table(**machine))):
        yield Case(chance, v=all_vectors(3)[row], h=all_vectors(2)[column], **machine)


one_unit = conditionals.formula(
    en=r"Each factor is that unit's own distribution. For $P(h_j = 1 \mid v)$, add up the states in which it is on.",
    zh=r"每个因子正是该神经元自己的分布。把它取 1 的那些状态加起来，就得到 $P(h_j = 1 \mid v)$。",
    given=[r"1 \le j \le q"],
    chain=[
        rf"\frac{{{OVER_HIDDEN} s_j e^{{-E(v, s)}}}}{{{OVER_HIDDEN} e^{{-E(v, s)}}}}",
        step(
            r"= \frac{\partial}{\partial c_j} \ln " + OVER_HIDDEN + " e^{-E(v, s)}",
            en="A short cut: differentiating by $c_j$ brings down the factor $s_j$.",
            zh="一条捷径：对 $c_j$ 求导，恰好带下因子 $s_j$。",
        ),
        step(
            r"= \frac{\partial}{\partial c_j} \left(a^T v + \sum_{k=1}^{q} \ln(1 + e^{z_k})\right)",
            en="The sum is a product, as above, and its logarithm is a sum.",
            zh="同上，这个和可以写成乘积，取对数后变成求和。",
        ),
        step(r"= \sigma(z_j)", en="Only $z_j$ holds $c_j$.", zh="只有 $z_j$ 含 $c_j$。"),
    ],
    slips=[
        slip(
            r"\sigma(-z_j)",
            en="The sign of the energy is lost: a state of low energy is the likely one.",
            zh="弄错了能量的符号：能量低的状态概率才大。",
        )
    ],
    numbers={**TINY, "h": [1], "j": 1},
)


@one_unit.by_running(en="Add up the listed states.", zh="把列出的状态的概率相加。")
def chance_of_being_on(rng: np.random.Generator) -> Iterator[Case]:
    machine = random_machine(rng)
    for (row, unit), chance in np.ndenumerate(given_row(joint_table(**machine)) @ all_vectors(2)):
        yield Case(chance, v=all_vectors(3)[row], j=unit + 1, **machine)


other_way = conditionals.formula(
    en=r"The energy treats the layers alike, so $P(v \mid h)$ is a product too, and unit $i$ is on with the chance "
    r"$\sigma(t_i)$.",
    zh=r"能量函数对两层是对称的，所以 $P(v \mid h)$ 也是乘积，神经元 $i$ 取 1 的概率为 $\sigma(t_i)$。",
    inherit=False,
    given=[*SHAPES, VISIBLE, HIDDEN],
    where=[
        ENERGY,
        r"t_i = a_i + \sum_{j=1}^{q} W_{ij} h_j",
        rf"P(v \mid h) = \frac{{e^{{-E(v, h)}}}}{{{OVER_VISIBLE} e^{{-E(u, h)}}}}",
    ],
    chain=[
        r"P(v \mid h)",
        step(
            r"= \prod_{i=1}^{d} \frac{e^{t_i v_i}}{1 + e^{t_i}} \tag{5.22}",
            en=r"The same steps, with the layers exchanged. Factor $i$ is $P(v_i \mid h)$.",
            zh=r"步骤同上，把两层对调。第 $i$ 个因子就是 $P(v_i \mid h)$。",
        ),
    ],
    numbers={**TINY, "h": [1]},
)


@other_way.by_running(en="List all 32 states.", zh="列出全部 32 种状态。")
def visible_given_hidden(rng: np.random.Generator) -> Iterator[Case]:
    machine = random_machine(rng)
    for (column, row), chance in np.ndenumerate(given_row(joint_table(**machine).T)):
        yield Case(chance, v=all_vectors(3)[row], h=all_vectors(2)[column], **machine)


DATA_TERM = rf"\frac{{v_i}}{{F}} {OVER_HIDDEN} s_j e^{{-E(v, s)}}"

likelihood = Claim(
    "ch05.rbm-gradient",
    en="The gradient behind contrastive divergence",
    zh="对比散度背后的梯度",
    question=(
        r"Contrastive divergence adds $\eta (v h^T - v' h'^T)$ to the weights of a restricted Boltzmann machine. Is "
        "that the gradient of the log-likelihood?",
        r"对比散度算法把受限玻尔兹曼机的连接权加上 $\eta (v h^T - v' h'^T)$。这就是对数似然的梯度吗？",
    ),
    says=(
        r"The chance of the data $v$ is $F / Z$. The true gradient is the mean of $v_i h_j$ with $v$ held at the data, "
        r"less its mean when the machine runs freely. As a matrix: $v E[h \mid v]^T - E[v h^T]$.",
        r"数据 $v$ 的概率是 $F / Z$。真正的梯度等于显层固定为数据时 $v_i h_j$ 的均值，减去模型自由运行时它的均值；"
        r"写成矩阵就是 $v E[h \mid v]^T - E[v h^T]$。",
    ),
    source=Source(section="5.5.6"),
    keywords=["RBM", "CD", ("contrastive divergence", "对比散度"), ("restricted Boltzmann machine", "受限玻尔兹曼机")],
    opening=[
        definition(
            r"\Delta w = \eta (v h^T - v' h'^T) \tag{5.24}",
            en="From a sample $v$, draw $h$, then $v'$, then $h'$, by (5.23) and (5.22). The update is this.",
            zh="从样本 $v$ 出发，按式 (5.23) 和 (5.22) 依次采样得到 $h$、$v'$、$h'$，更新量如下。",
        )
    ],
    given=[*SHAPES, VISIBLE, r"1 \le i \le d", r"1 \le j \le q"],
    where=[ENERGY, f"F = {OVER_HIDDEN} e^{{-E(v, s)}}", f"Z = {OVER_VISIBLE} {OVER_HIDDEN} e^{{-E(u, s)}}"],
    chain=[
        r"\frac{\partial}{\partial W_{ij}} \ln \frac{F}{Z}",
        step(
            r"= \frac{1}{F} \frac{\partial F}{\partial W_{ij}} - \frac{1}{Z} \frac{\partial Z}{\partial W_{ij}}",
            en="The logarithm of a ratio is a difference. Both parts depend on the weights.",
            zh="商的对数是对数之差，两部分都与连接权有关。",
        ),
        step(
            rf"= {DATA_TERM} - \frac{{1}}{{Z}} {OVER_VISIBLE} {OVER_HIDDEN} u_i s_j e^{{-E(u, s)}}",
            en="In $-E$, the weight $W_{ij}$ multiplies the two units that it joins. Divided by $F$ or $Z$, "
            "the exponentials are the conditional and the joint chance.",
            zh="在 $-E$ 中，$W_{ij}$ 的系数是它两端神经元之积。指数项除以 $F$ 或 $Z$，就是条件概率或联合概率。",
        ),
    ],
    slips=[slip(DATA_TERM, en="$Z$ is taken for a constant.", zh="把规范化因子 $Z$ 当成了常数。")],
    numbers={**TINY, "i": 1, "j": 1},
)
likelihood.concludes(likelihood)


@likelihood.by_running(
    en="Nudge each weight, list the states again, and watch the chance of $v$.",
    zh="微调每个连接权，重新列出所有状态，观察 $v$ 的概率。",
)
def nudged_likelihood(rng: np.random.Generator) -> Iterator[Case]:
    machine = random_machine(rng)
    slopes = gradient(lambda W: np.log(joint_table(W, machine["a"], machine["c"]).sum(axis=1)), machine["W"])
    for (row, i, j), slope in np.ndenumerate(slopes):
        if row in (3, 4):
            yield Case(slope, v=all_vectors(3)[row], i=i + 1, j=j + 1, **machine)


one_step = likelihood.fact(
    en=r"The update gets $v'$ and $h'$ from one Gibbs step, not from the free machine, so even its mean only "
    r"approximates the gradient. Take one unit in each layer, $W = \ln 3$, $a = c = 0$ and the data $v = 1$. "
    "The gradient is 1/4, and the mean update is 15/64.",
    zh=r"更新式中的 $v'$、$h'$ 只经过一步吉布斯采样，并非来自自由运行的模型，所以即使取均值也只是梯度的近似。"
    r"取每层一个神经元，$W = \ln 3$，$a = c = 0$，数据 $v = 1$：梯度是 1/4，而更新量的均值是 15/64。",
    expected={"gradient": Fraction(1, 4), "mean update": Fraction(15, 64)},
    slips=[
        slip(
            {"mean update": Fraction(1, 4)},
            en="The update is taken for an unbiased estimate of the gradient.",
            zh="把更新量当成了梯度的无偏估计。",
            erratum=erratum(
                "caveat",
                printed=(r"The update is $\eta (v h^T - v' h'^T)$.", r"更新量为 $\eta (v h^T - v' h'^T)$。"),
                correct=(
                    "That is the algorithm, but it only approximates the gradient of the log-likelihood.",
                    "算法确实如此，但它只是对数似然梯度的近似。",
                ),
                at="5.24",
            ),
        )
    ],
)


@one_step.by_enumeration(en="Follow every path of the Gibbs step, in fractions.", zh="用分数算遍吉布斯采样的每条路径。")
def paths_of_one_step() -> Case:
    joint = np.array([[1, 1], [1, 3]]) * Fraction(1, 6)
    at_the_data = given_row(joint)[1, 1]
    moves = {"gradient": at_the_data - joint[1, 1], "mean update": at_the_data - after_gibbs_step(joint, 1)[1, 1]}
    return Case(moves, visited=8)
