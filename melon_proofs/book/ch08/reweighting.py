"""AdaBoost from round to round: the samples' weights."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch08.boosting import boosted_melons
from melon_proofs.book.ch08.notation import (
    A_FIFTH_WRONG,
    ADABOOST,
    BEST_ALPHA,
    BOOST,
    ERROR,
    FOUR_SAMPLES,
    IMPERFECT,
    LABEL,
    MEAN_NOW,
    NEW_LEARNER,
    TWO_TERMS,
)
from melon_proofs.claims import Case, Claim, Source, slip, step

FACTOR = r"e^{-f(x) \alpha_t h_t(x)}"
SHARE = r"\frac{\mathcal{D}(x) e^{-f(x) H_t(x)}}{L_t}"
WRONG_SHARE = r"\frac{e^{\alpha_t} \epsilon_t}{" + TWO_TERMS + "}"

update = Claim(
    "ch08.weight-update",
    en="How AdaBoost reweighs the samples",
    zh="AdaBoost 的样本权重更新",
    question=(
        r"The weights $\mathcal{D}_t$ are each sample's share of the exponential loss so far. How do they follow from "
        r"those of the round before?",
        r"分布 $\mathcal{D}_t$ 是各样本在当前指数损失中所占的份额。怎样由上一轮的分布递推得到它？",
    ),
    says=(
        r"Write $L_t$ for the loss after $t$ rounds, $\mathbb{E}_{x \sim \mathcal{D}}[e^{-f(x) H_t(x)}]$. A right "
        r"answer multiplies a weight by $e^{-\alpha_t}$, and a wrong one by $e^{\alpha_t}$.",
        r"把 $t$ 轮之后的损失 $\mathbb{E}_{x \sim \mathcal{D}}[e^{-f(x) H_t(x)}]$ 记为 $L_t$。"
        r"答对的样本权重乘以 $e^{-\alpha_t}$，答错的乘以 $e^{\alpha_t}$。",
    ),
    source=Source(section="8.2"),
    keywords=[
        *ADABOOST,
        ("re-weighting", "重赋权法"),
        ("sample distribution", "样本分布"),
        ("normaliser", "规范化因子"),
    ],
    given=[LABEL, r"\mathcal{D}(x) > 0", r"x \in D", r"t \in \mathbb{N}^+"],
    where=[
        r"H_t(x) = \sum_{s=1}^{t} \alpha_s h_s(x)",
        r"L_t = \sum_{z \in D} \mathcal{D}(z) e^{-f(z) H_t(z)}",
        r"\mathcal{D}_t(x) = \frac{\mathcal{D}(x) e^{-f(x) H_{t-1}(x)}}{L_{t-1}}",
    ],
    chain=[
        r"\mathcal{D}_{t+1}(x)",
        step("= " + SHARE, en="This is 8.15, one round later.", zh="把式 8.15 中的 $t$ 换成 $t + 1$。"),
        step(
            r"= \frac{\mathcal{D}(x) e^{-f(x) H_{t-1}(x)} " + FACTOR + "}{L_t}",
            en=r"Put in $H_t = H_{t-1} + \alpha_t h_t$, and split the exponential.",
            zh=r"代入 $H_t = H_{t-1} + \alpha_t h_t$，再把指数拆开。",
        ),
        step(
            r"= \mathcal{D}_t(x) " + FACTOR + r" \frac{L_{t-1}}{L_t} \tag{8.19}",
            en=r"By 8.15, the first two factors are $\mathcal{D}_t(x) L_{t-1}$.",
            zh=r"由式 8.15，前两个因子之积等于 $\mathcal{D}_t(x) L_{t-1}$。",
        ),
    ],
    slips=[
        slip(
            r"\mathcal{D}_t(x) e^{f(x) \alpha_t h_t(x)} \frac{L_{t-1}}{L_t}",
            en="The minus sign is lost, so the right samples gain weight.",
            zh="丢了负号，答对的样本反而加重了。",
        )
    ],
)
update.concludes(update)
normaliser = update.formula(
    en="The last fraction is the same for all samples. The algorithm need not know either loss: it divides by the sum "
    "$Z_t$ of the new weights, which comes to the same.",
    zh="最后的分式对所有样本都相同。算法不必求出这两个损失，只需除以新权重之和 $Z_t$，结果是一样的。",
    chain=[
        r"\sum_{z \in D} \mathcal{D}_t(z) e^{-f(z) \alpha_t h_t(z)}",
        step(
            r"= \frac{1}{L_{t-1}} \sum_{z \in D} \mathcal{D}(z) e^{-f(z) H_t(z)}",
            en=r"Put in $\mathcal{D}_t$, and join the exponentials.",
            zh=r"代入 $\mathcal{D}_t$，合并两个指数。",
        ),
        step(r"= \frac{L_t}{L_{t-1}}", en="The sum is the new loss.", zh="这个和式就是新的损失。"),
    ],
)


@update.by_running(**BOOST, value="weight", measures=SHARE)
@normaliser.by_running(**BOOST, value="Z")
def weights_by_recursion() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for first in (0, 6):  # a run that is taken up later starts from uneven weights
        run = rounds[first:]
        alphas, answers = [now.alpha for now in run], np.array([now.answers for now in run])
        for t, now in enumerate(run[:5], 1):
            yield Case(
                weight=now.next_weights[3 * t],
                Z=now.normaliser,
                x=3 * t + 1,
                t=t,
                D=run[0].weights,
                size_D=len(labels),
                f=labels,
                h=answers,
                alpha=alphas,
            )


wrong = update.formula(
    en=r"Under the new weights, $h_t$ itself has the following error. In the example, $\mathbb{P}$ lists the old "
    r"weights.",
    zh=r"在新的分布下，$h_t$ 自己的错误率如下。算例中的 $\mathbb{P}$ 列出原来的权重。",
    inherit=False,
    given=NEW_LEARNER,
    where=[ERROR],
    chain=[
        r"\frac{"
        + MEAN_NOW
        + r"\left["
        + FACTOR
        + r" \mathbb{I}(f(x) \ne h_t(x))\right]}{"
        + MEAN_NOW
        + r"\left["
        + FACTOR
        + r"\right]}",
        step(
            "= " + WRONG_SHARE,
            en=r"The wrong samples weighed $\epsilon_t$, and each is multiplied by $e^{\alpha_t}$. The bottom is "
            r"$Z_t$, by 8.9.",
            zh=r"答错的样本原来的权重之和是 $\epsilon_t$，现在都乘以 $e^{\alpha_t}$；由式 8.9，分母就是 $Z_t$。",
        ),
    ],
    numbers=FOUR_SAMPLES,
)
half = update.formula(
    en="With AdaBoost's weight, that is no better than a coin. So the next round must find something new.",
    zh="取 AdaBoost 的权重时，它恰好与随机猜测相当。所以下一轮必须学到新的东西。",
    inherit=False,
    given=[IMPERFECT],
    where=[r"\alpha_t = " + BEST_ALPHA],
    chain=[
        WRONG_SHARE,
        step(
            r"= "
            r"\frac{\sqrt{\frac{1 - \epsilon_t}{\epsilon_t}} \cdot \epsilon_t}{\sqrt{\frac{\epsilon_t}{1 - "
            r"\epsilon_t}} \cdot (1 - \epsilon_t) + \sqrt{\frac{1 - \epsilon_t}{\epsilon_t}} \cdot \epsilon_t}",
            en=r"Half a logarithm in the exponent makes a square root.",
            zh=r"指数上是对数的一半，所以得到平方根。",
        ),
        step(
            r"= \frac{1}{2}",
            en=r"All three terms are $\sqrt{\epsilon_t (1 - \epsilon_t)}$.",
            zh=r"三项都等于 $\sqrt{\epsilon_t (1 - \epsilon_t)}$。",
        ),
    ],
    numbers=A_FIFTH_WRONG,
)


@wrong.by_running(**BOOST)
@half.by_running(**BOOST)
def errors_afterwards() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for now in rounds:
        afterwards = now.next_weights[now.answers != labels].sum()
        yield Case(afterwards, P=now.weights, f=labels, h=[now.answers], alpha=[now.alpha], epsilon=[now.error], t=1)


@update.table(
    en="The first rounds on data set 3.0α. A weight is multiplied by one of two factors, which hold the division by "
    "$Z_t$.",
    zh="西瓜数据集 3.0α 上的前几轮。每个权重乘以两个因子之一，其中已包含除以 $Z_t$。",
    columns=[
        "$t$",
        r"$\epsilon_t$",
        ("wrong melons", "答错的瓜"),
        ("factor if wrong", "答错时的因子"),
        ("factor if right", "答对时的因子"),
    ],
)
def factors() -> Iterator[tuple[object, ...]]:
    labels, rounds = boosted_melons()
    for t, now in enumerate(rounds[:3], 1):
        missed, change = now.answers != labels, now.next_weights / now.weights
        yield (
            t,
            f"{now.error:.3f}",
            set((np.flatnonzero(missed) + 1).tolist()),
            f"{change[missed][0]:.3f}",
            f"{change[~missed][0]:.3f}",
        )
