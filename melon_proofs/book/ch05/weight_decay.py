"""Regularising a network."""

from functools import partial

import numpy as np

from melon_proofs.book.ch05.networks import network_of
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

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
        "With the penalty, the gradient gains a term along $w$, so each step also shrinks the weights. Here $g_k$ is "
        "what backpropagation gives "
        r"for sample $k$. Note that $\lambda$ weights the error: a larger $\lambda$ means less regularisation.",
        "加上惩罚项后，梯度多出沿 $w$ 的一项，于是每一步都会把权重缩小一点。"
        "$g_k$ 是 BP 算法对第 $k$ 个样本求得的梯度。"
        r"注意 $\lambda$ 是误差项的权重：$\lambda$ 越大，正则化越弱。",
    ),
    source=Source(section="5.3"),
    keywords=[
        ("weight decay", "权重衰减"),
        ("regularisation", "正则化"),
        ("accumulated error", "累积误差"),
        ("overfitting", "过拟合"),
    ],
    opening=[
        definition(
            r"E = \frac{1}{m} \sum_{k=1}^{m} E_k \tag{5.16}",
            en="Accumulated backpropagation makes one update for all samples, down the slope of their mean error.",
            zh="累积 BP 算法读完全部样本才更新一次，它最小化的是累积误差。",
        )
    ],
    given=[r"w \in \mathbb{R}^n", r"E_k : \mathbb{R}^n \to \mathbb{R}", r"0 < \lambda < 1"],
    where=[
        r"E = \lambda \frac{1}{m} \sum_{k=1}^{m} E_k(w) + (1 - \lambda) \sum_{i=1}^{n} w_i^2 \tag{5.17}",
        r"g_k = \nabla_w E_k(w)",
    ],
    chain=[
        r"\nabla_w E",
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
