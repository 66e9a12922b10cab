"""AdaBoost from round to round: the samples' weights, and the training error."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch08.boosting import boosted_melons, exponential_loss
from melon_proofs.book.ch08.exponential_loss import BEST_ALPHA, EACH, ERROR, FOUR, SAMPLES, TWO_TERMS
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

BOOST: dict[str, Any] = {
    "en": "Boost stumps on data set 3.0α for 11 rounds.",
    "zh": "在西瓜数据集 3.0α 上把决策树桩提升 11 轮。",
}

update = Claim(
    "ch08.weight-update",
    en="How AdaBoost reweighs the samples",
    zh="AdaBoost 的样本权重更新",
    question=(
        "Each round multiplies the weight of a wrong sample up, and of a right one down. What do the weights come to "
        "mean?",
        "每一轮都把答错的样本的权重调高，把答对的调低。这些权重究竟代表什么？",
    ),
    says=(
        r"They are each sample's share of the exponential loss. That holds at the start, where the weights are $D_i$ "
        r"and every vote $H_i$ is 0. If it holds for the weights $w_i$ before a round, it holds after the learner $h$ "
        r"has joined with the weight $\alpha$:",
        r"它们是各样本在指数损失中所占的份额。开始时权重为 $D_i$，各输出 $H_i$ 都是 0，结论成立。"
        r"若它对某一轮之前的权重 $w_i$ 成立，则学习器 $h$ 以权重 $\alpha$ 加入之后仍然成立：",
    ),
    source=Source(section="8.2", equations="8.19"),
    given=[*SAMPLES, r"1 \le j \le m"],
    where=[
        r"w_i = \frac{D_i e^{-f_i H_i}}{\sum_{k=1}^{m} D_k e^{-f_k H_k}}",
        "Z = " + EACH + r"w_i e^{-\alpha f_i h_i}",
    ],
    chain=[
        r"\frac{w_j e^{-\alpha f_j h_j}}{Z}",
        step(
            r"= \frac{D_j e^{-f_j H_j} e^{-\alpha f_j h_j}}{" + EACH + r"D_i e^{-f_i H_i} e^{-\alpha f_i h_i}}",
            en="Put in the weights. Their common denominator cancels.",
            zh="代入权重，它们共同的分母可以约去。",
        ),
        step(
            r"= \frac{D_j e^{-f_j (H_j + \alpha h_j)}}{" + EACH + r"D_i e^{-f_i (H_i + \alpha h_i)}}",
            en="Add the exponents. In the bracket stands the new vote.",
            zh="指数相加，括号里正是新的集成输出。",
        ),
    ],
    slips=[
        slip(
            r"\frac{w_j e^{\alpha f_j h_j}}{Z}",
            en="The minus sign is lost, so the right samples gain weight.",
            zh="丢了负号，答对的样本反而加重了。",
        )
    ],
    numbers={**FOUR, "H": [0] * 4, "alpha": 1, "j": 4},
)


@update.by_running(**BOOST)
def weights_by_recursion() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for first in (0, 4):  # a run that is taken up later starts from uneven weights
        start = rounds[first]
        for j, now in enumerate(rounds[first:], 3):
            votes = now.votes - start.votes
            yield Case(now.next_weights[j - 1], j=j, D=start.weights, f=labels, h=now.answers, H=votes, alpha=now.alpha)


wrong = update.formula(
    en=r"Now let $D_i$ be the weights before a round, under which the learner has the error $\epsilon$. Its error "
    r"under the new weights is:",
    zh=r"现在以 $D_i$ 表示某一轮之前的权重，学习器在其下的错误率为 $\epsilon$。它在新权重下的错误率是：",
    inherit=False,
    given=SAMPLES,
    where=[ERROR],
    chain=[
        r"\frac{" + EACH + r"D_i e^{-\alpha f_i h_i} \mathbb{I}(f_i \ne h_i)}{" + EACH + r"D_i e^{-\alpha f_i h_i}}",
        step(
            r"= \frac{e^{\alpha} \epsilon}{" + TWO_TERMS + "}",
            en=r"Wrong samples are multiplied by $e^{\alpha}$, and right ones by $e^{-\alpha}$.",
            zh=r"答错的样本乘以 $e^{\alpha}$，答对的乘以 $e^{-\alpha}$。",
        ),
    ],
    numbers={**FOUR, "alpha": 1},
)
half = update.formula(
    en="With AdaBoost's weight, that is no better than a coin. So the next round must find something new.",
    zh="取 AdaBoost 的权重时，它恰好与随机猜测相当。所以下一轮必须学到新的东西。",
    inherit=False,
    given=[r"0 < \epsilon < 1"],
    where=[BEST_ALPHA],
    chain=[
        r"\frac{e^{\alpha} \epsilon}{" + TWO_TERMS + "}",
        step(
            r"= \frac{\sqrt{\epsilon (1 - \epsilon)}}{2 \sqrt{\epsilon (1 - \epsilon)}}",
            en="The wrong and the right samples now weigh the same.",
            zh="此时答错与答对的样本权重之和相等。",
        ),
        step(r"= \frac{1}{2}", en="Cancel.", zh="约分。"),
    ],
    numbers={"epsilon": 0.2},
)


@wrong.by_running(**BOOST)
@half.by_running(**BOOST)
def errors_afterwards() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for now in rounds:
        afterwards = now.next_weights[now.answers != labels].sum()
        yield Case(afterwards, D=now.weights, f=labels, h=now.answers, alpha=now.alpha, epsilon=now.error)


LOSS = EACH + "D_i e^{-f_i H_i}"
MISTAKES = EACH + r"D_i \mathbb{I}(f_i H_i \le 0)"

bound = Claim(
    "ch08.training-bound",
    en="AdaBoost's training error falls fast",
    zh="AdaBoost 训练误差的上界",
    question=(
        "Each learner is only a little better than a coin. Why does their vote fit the training set? (This is a "
        "standard consequence of the book's equations. We could not confirm that the book states it.)",
        "每个基学习器只比随机猜测略好，它们的投票为什么能拟合训练集？（这是书中公式的一个常见推论，"
        "我们未能确认书中是否给出。）",
    ),
    says=(
        "The training error is at most the exponential loss, even if a tied vote counts as wrong.",
        "即使把平票算作错误，训练误差也不超过指数损失。",
    ),
    source=Source(section="8.2"),
    given=[r"f_i \in \{-1, 1\}", "D_i > 0", EACH + "D_i = 1"],
    chain=[
        MISTAKES,
        step(
            r"\le " + LOSS,
            en="A wrong vote has a loss of at least 1, and a right one a loss above 0.",
            zh="答错时损失至少为 1，答对时损失也大于 0。",
        ),
    ],
    numbers={"f": FOUR["f"], "D": FOUR["D"], "H": [1, 1, -1, 1]},
)


@bound.by_running(
    en="Count the mistakes after each round on data set 3.0α. Before the first, every vote is a tie.",
    zh="在西瓜数据集 3.0α 上数出每一轮之后的错误。第一轮之前全是平票。",
)
def mistakes_by_round() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for done, votes in enumerate([rounds[0].votes, *(now.next_votes for now in rounds)]):
        yield Case(np.mean(np.sign(votes) != labels), tight=done == 0, D=rounds[0].weights, f=labels, H=votes)


product = bound.formula(
    en=r"Write $L(t)$ for the loss after $t$ rounds. The weights are shares of the loss, so round $t$ has the "
    r"normaliser $Z_t = L(t) / L(t - 1)$. The loss is the product of these, and each is under 1 if its learner beats a "
    r"coin.",
    zh=r"记 $t$ 轮之后的损失为 $L(t)$。样本权重是各样本在损失中的份额，所以第 $t$ 轮的规范化因子是 "
    r"$Z_t = L(t) / L(t - 1)$。损失等于这些因子之积；只要基学习器优于随机猜测，每个因子都小于 1。",
    where=[r"L(t) = " + EACH + r"D_i \exp\left(-f_i \sum_{s=1}^{t} \alpha_s h_{si}\right)"],
    chain=[
        r"\prod_{t=1}^{T} \frac{L(t)}{L(t - 1)}",
        step(
            r"= \frac{L(T)}{L(0)}", en="Each numerator cancels the next denominator.", zh="每个分子都与下一个分母相消。"
        ),
        step(
            "= " + EACH + r"D_i \exp\left(-f_i \sum_{t=1}^{T} \alpha_t h_{ti}\right)",
            en="Before the first round the loss is 1.",
            zh="第一轮之前的损失是 1。",
        ),
    ],
    slips=[
        slip(
            r"\frac{L(T)}{L(T - 1)}",
            en="Only the last round's normaliser is kept.",
            zh="只保留了最后一轮的规范化因子。",
        )
    ],
    numbers={"f": [1, -1], "D": [0.5, 0.5], "alpha": [1], "h": [[1, 1]]},
)


@bound.by_running(en="Find the loss as the product of the normalisers.", zh="用规范化因子之积求出损失。", measures=LOSS)
@product.by_running(en="Multiply the normalisers of the rounds so far.", zh="把已有各轮的规范化因子相乘。")
def multiplied_normalisers() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for done in (rounds[:count] for count in (1, 2, 5, 11)):
        alphas, answers = [now.alpha for now in done], np.array([now.answers for now in done])
        loss = np.prod([now.normaliser for now in done])
        yield Case(loss, D=rounds[0].weights, f=labels, alpha=alphas, h=answers, H=done[-1].next_votes)


@bound.table(
    en="The first rounds on data set 3.0α",
    zh="西瓜数据集 3.0α 上的前几轮",
    columns=["$t$", r"$\epsilon_t$", r"$\alpha_t$", "$Z_t$", ("mistakes of the vote", "集成答错的个数")],
)
def first_rounds() -> Iterator[tuple[object, ...]]:
    labels, rounds = boosted_melons()
    for t, now in enumerate(rounds[:5], 1):
        yield (
            t,
            *(f"{x:.3f}" for x in (now.error, now.alpha, now.normaliser)),
            int((labels * now.next_votes <= 0).sum()),
        )


@bound.figure(
    en="The loss falls in every round. The error need not, but it stays below.",
    zh="损失每一轮都下降。错误率未必如此，但始终在它下方。",
)
def squeezed(canvas: Canvas) -> None:
    labels, rounds = boosted_melons()
    votes, t = np.array([now.next_votes for now in rounds]), range(1, len(rounds) + 1)
    canvas.axes.plot(
        t, exponential_loss(rounds[0].weights, labels, votes), "o-", label=canvas.say("exponential loss", "指数损失")
    )
    canvas.axes.plot(t, (labels * votes <= 0).mean(axis=1), "s--", label=canvas.say("training error", "训练误差"))
    canvas.axes.set(xlabel=canvas.say("round", "轮次"), xticks=t)
    canvas.axes.legend()
