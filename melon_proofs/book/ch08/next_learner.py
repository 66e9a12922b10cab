"""Which learner AdaBoost should add next."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch08.boosting import exponential_loss
from melon_proofs.book.ch08.notation import ADABOOST, ANY_LEARNER, EACH, MEAN, MEAN_NOW
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Case, Claim, Source, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

OLD = "e^{-f(x) H_{t-1}(x)}"
WRONG = r"\mathbb{I}(f(x) \ne h(x))"
APPROXIMATE = MEAN + r"\left[" + OLD + r" \cdot \left(1 - f(x) h(x) + \frac{1}{2}\right)\right]"
AGREEMENT = MEAN + r"\left[" + OLD + r" f(x) h(x)\right]"
POSITIVE = r"\mathcal{D}(x) > 0"
REWEIGHTED = [
    r"L = \sum_{z \in D} \mathcal{D}(z) e^{-f(z) H_{t-1}(z)}",
    r"\mathcal{D}_t(x) = \frac{\mathcal{D}(x) " + OLD + "}{L}",
]
NEW_LOSS = EACH + r"\mathcal{D}(x) e^{-f(x) (H_{t-1}(x) + \alpha h(x))}"
NEW_ERROR = EACH + r"\mathcal{D}_t(x) " + WRONG
BY_ERROR = r"L \cdot \left(e^{-\alpha} + (e^{\alpha} - e^{-\alpha}) " + NEW_ERROR + r"\right)"
SECOND_ROUND = {
    "f": [1, 1, -1, -1],
    "h": [1, 1, -1, 1],
    "H": [[0, 0, 0, 0]],
    "t": 2,
    "x": [1, 2, 3, 4],
    "P": [0.25] * 4,
}

learner = Claim(
    "ch08.best-learner",
    en="The best next learner has the least weighted error",
    zh="最优的下一个基学习器使加权错误率最小",
    question=(
        "After $t - 1$ rounds the ensemble is $H_{t-1}$. Which learner $h$, added to it, lowers the exponential loss "
        "most?",
        "经过 $t - 1$ 轮得到集成 $H_{t-1}$。再加入哪一个学习器 $h$，能使指数损失下降最多？",
    ),
    says=(
        r"The book adds $h$ with the weight 1, and starts from $\ell_{\exp}(H_{t-1} + h \mid \mathcal{D})$. In the "
        r"examples, $\mathbb{P}$ lists the weights of the samples.",
        r"书中以权重 1 加入 $h$，从 $\ell_{\exp}(H_{t-1} + h \mid \mathcal{D})$ 出发。"
        r"算例中的 $\mathbb{P}$ 列出各样本的权重。",
    ),
    source=Source(section="8.2"),
    keywords=[
        *ADABOOST,
        ("forward stagewise fitting", "前向分步算法"),
        ("Taylor expansion", "泰勒展开"),
        ("gradient boosting", "梯度提升"),
    ],
    given=ANY_LEARNER,
    chain=[
        MEAN + r"\left[e^{-f(x) (H_{t-1}(x) + h(x))}\right]",
        step(
            "= " + MEAN + r"\left[" + OLD + r" e^{-f(x) h(x)}\right] \tag{8.12}",
            en="Split the exponential. Only its second factor depends on $h$.",
            zh="把指数拆开，只有第二个因子与 $h$ 有关。",
        ),
    ],
    slips=[
        slip(
            APPROXIMATE,
            en="The approximation below is read as an identity. It only picks the same learner.",
            zh="把下面的近似当成了恒等式。两者只是选出的学习器相同。",
        )
    ],
    numbers=SECOND_ROUND,
)
learner.formula(
    en="The book replaces that factor by its Taylor polynomial, at $z = f(x) h(x)$.",
    zh="书中把这个因子换成它的二阶泰勒多项式，其中 $z = f(x) h(x)$。",
    inherit=False,
    given=[r"z \to 0"],
    chain=[
        "e^{-z}",
        step(
            r"= 1 - z + \frac{z^2}{2} + O(z^3)",
            en="At 0, the function and its first two derivatives are 1, −1 and 1.",
            zh="在 0 处，函数值及其一阶、二阶导数依次为 1、−1、1。",
        ),
    ],
)
learner.formula(
    en="So the loss is roughly this.",
    zh="于是损失近似为下式。",
    chain=[
        MEAN + r"\left[" + OLD + r" \cdot \left(1 - f(x) h(x) + \frac{f(x)^2 h(x)^2}{2}\right)\right]",
        step("= " + APPROXIMATE + r" \tag{8.13}", en="The square of ±1 is 1.", zh="±1 的平方都是 1。"),
    ],
    numbers=SECOND_ROUND,
)
learner.formula(
    en="The ideal learner $h_t$ minimises it.",
    zh="理想的基学习器 $h_t$ 使它最小。",
    chain=[
        r"\arg\min_{h} " + APPROXIMATE,
        step(
            r"= \arg\min_{h} \left(\frac{3}{2} " + MEAN + r"\left[" + OLD + r"\right] - " + AGREEMENT + r"\right)",
            en="Multiply out, and take the mean of each term.",
            zh="乘开，再逐项求期望。",
        ),
        step(
            r"= \arg\max_{h} " + AGREEMENT,
            en="The first term has no $h$. Dropping the minus sign turns the minimum into a maximum.",
            zh="第一项与 $h$ 无关；去掉负号，最小化就变成最大化。",
        ),
        step(
            r"= \arg\max_{h} "
            + MEAN
            + r"\left[\frac{"
            + OLD
            + "}{"
            + MEAN
            + r"\left["
            + OLD
            + r"\right]} f(x) h(x)\right] \tag{8.14}",
            en="Divide by the present loss. It is positive and has no $h$, so the best $h$ stays the same.",
            zh="除以当前的损失。它是与 $h$ 无关的正数，不改变最优的 $h$。",
        ),
    ],
)
learner.formula(
    en=r"Call the present loss $L$, and write the mean as a sum. The factors before $f(x) h(x)$ are positive and add "
    r"up to 1, so they are a new distribution $\mathcal{D}_t$: each sample's share of the loss.",
    zh=r"把当前的损失记为 $L$，并把期望写成求和。$f(x) h(x)$ 前面的系数都是正数且总和为 1，"
    r"构成一个新的分布 $\mathcal{D}_t$，即各样本在损失中所占的份额。",
    given=[POSITIVE],
    where=[REWEIGHTED[0], REWEIGHTED[1] + r" \tag{8.15}"],
    chain=[
        r"\arg\max_{h} " + EACH + r"\mathcal{D}(x) \frac{" + OLD + "}{L} f(x) h(x)",
        step(
            r"= \arg\max_{h} " + EACH + r"\mathcal{D}_t(x) f(x) h(x) \tag{8.16}",
            en="This sum is $" + MEAN_NOW + "[f(x) h(x)]$.",
            zh="这个和式就是 $" + MEAN_NOW + "[f(x) h(x)]$。",
        ),
    ],
)
agreement = learner.formula(
    en="The product of a label and an answer tells whether they differ.",
    zh="标记与预测的乘积可以表示两者是否不同。",
    chain=[
        "f(x) h(x)",
        step(
            "= 1 - 2 " + WRONG + r" \tag{8.17}",
            en="Both sides are 1 if the two agree, and −1 if not.",
            zh="两者一致时两边都是 1，否则都是 −1。",
        ),
    ],
    numbers={"f": 1, "h": -1},
)
learner.formula(
    en=r"So $h_t$ is the learner with the least error under $\mathcal{D}_t$. That is why each round trains on those "
    r"weights, or on a resample drawn by them.",
    zh=r"所以 $h_t$ 就是在分布 $\mathcal{D}_t$ 下错误率最小的学习器。正因如此，每一轮都按这组权重训练，"
    r"或者按它重采样之后再训练。",
    chain=[
        r"\arg\max_{h} " + MEAN_NOW + "[f(x) h(x)]",
        step(
            r"= \arg\max_{h} \left(1 - 2 " + MEAN_NOW + "[" + WRONG + r"]\right)",
            en="Put in 8.17. The mean of 1 is 1.",
            zh="代入式 8.17；常数 1 的期望还是 1。",
        ),
        step(
            r"= \arg\min_{h} " + MEAN_NOW + "[" + WRONG + r"] \tag{8.18}",
            en="Drop the 1, and divide by −2, which turns the maximum into a minimum.",
            zh="去掉常数 1，再除以 −2，最大化就变成最小化。",
        ),
    ],
)
exact = learner.formula(
    en=r"Neither the approximation nor the weight 1 is needed. With any weight $\alpha$, the new loss is exactly this.",
    zh=r"其实既不必作近似，也不必把权重定为 1。对任意的权重 $\alpha$，新的损失可以精确地写出。",
    given=[POSITIVE],
    where=REWEIGHTED,
    chain=[
        NEW_LOSS,
        step(
            r"= L " + EACH + r"\mathcal{D}_t(x) e^{-f(x) \alpha h(x)}",
            en=r"Put the old factor into the weights. This sum is the loss of 8.9, so the same $\alpha$ is best for "
            r"both.",
            zh=r"把原有的因子并入权重。这个和式正是式 8.9 的损失，所以两者的最优 $\alpha$ 相同。",
        ),
        step(
            r"= L " + EACH + r"\mathcal{D}_t(x) \left(e^{-\alpha} + (e^{\alpha} - e^{-\alpha}) " + WRONG + r"\right)",
            en=r"A right answer costs $e^{-\alpha}$. A wrong one costs $e^{\alpha}$, which is that plus the "
            r"difference.",
            zh=r"答对的损失是 $e^{-\alpha}$；答错的损失是 $e^{\alpha}$，即在此之上再加两者之差。",
        ),
        step("= " + BY_ERROR, en="The weights add up to 1.", zh="权重之和为 1。"),
    ],
)
same_learner = learner.formula(
    en="So every positive weight leads to the same learner.",
    zh="所以只要权重为正，选出的学习器都相同。",
    given=[POSITIVE, r"\alpha > 0"],
    where=REWEIGHTED,
    chain=[
        r"\arg\min_{h} " + NEW_LOSS,
        step(r"= \arg\min_{h} " + BY_ERROR, en="Use the exact form.", zh="代入上面的精确表达式。"),
        step(
            r"= \arg\min_{h} " + NEW_ERROR,
            en=r"Nothing else holds $h$, and $L$ and $e^{\alpha} - e^{-\alpha}$ are positive.",
            zh=r"其余部分都与 $h$ 无关，且 $L$ 和 $e^{\alpha} - e^{-\alpha}$ 都是正数。",
        ),
    ],
)
learner.concludes(same_learner)
learner.formula(
    en="That learner is also the direction in which the loss falls fastest. Gradient boosting takes this view, with "
    "any smooth loss.",
    zh="这个学习器也是损失下降最快的方向。梯度提升正是从这个角度出发，把它推广到任意光滑的损失函数。",
    chain=[
        r"\left. \frac{\partial}{\partial \alpha} " + NEW_LOSS + r" \right|_{\alpha = 0}",
        step(
            "= -" + EACH + r"\mathcal{D}(x) " + OLD + " f(x) h(x)",
            en="Each exponent brings down $-f(x) h(x)$. The sum is the one that 8.14 maximises.",
            zh="每个指数求导都带出因子 $-f(x) h(x)$，所得的和式正是式 8.14 要最大化的量。",
        ),
    ],
)


def all_learners(alpha: float, rng: np.random.Generator) -> Iterator[tuple[Any, Floats, Floats, dict[str, Any]]]:
    """The new loss, the first weights, the present weights, and the other inputs."""
    labels, weights, votes = np.array([1.0, -1, -1, 1]), probability_table(rng, 4), rng.normal(size=4).round(1)
    losses = weights * np.exp(-labels * votes)
    for answers in all_vectors(4, (-1, 1)):
        loss = exponential_loss(weights, labels, votes + alpha * answers)
        yield loss, weights, losses / losses.sum(), {"f": labels, "h": answers, "H": [votes], "t": 2}


@learner.by_enumeration(
    en="Add each of the 16 learners on four samples to a random ensemble.",
    zh="把四个样本上的全部 16 个学习器逐一加入一个随机的集成。",
)
def with_weight_one(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(loss, P=first, x=[1, 2, 3, 4], **inputs) for loss, first, _, inputs in all_learners(1, rng))


@exact.by_enumeration(
    en="Add each of the 16 with other weights.", zh="以其他权重逐一加入这 16 个学习器。", alpha=[0.3, 2]
)
def with_other_weights(alpha: float, rng: np.random.Generator) -> Iterator[Case]:
    return (Case(loss, D=first, D_t=now, size_D=4, **inputs) for loss, first, now, inputs in all_learners(alpha, rng))


@agreement.by_enumeration(en="Try the four pairs.", zh="逐一检查四种组合。", complete=True)
def four_pairs() -> Iterator[Case]:
    return (Case(f * h, f=f, h=h) for f, h in all_vectors(2, (-1, 1)).tolist())
