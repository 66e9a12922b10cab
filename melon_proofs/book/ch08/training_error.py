"""How fast AdaBoost's training error falls."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch08.boosting import boosted_melons, exponential_loss
from melon_proofs.book.ch08.notation import ADABOOST, IMPERFECT, LABEL, MEAN
from melon_proofs.claims import Canvas, Case, Claim, Source, in_prose, slip, step

MISTAKES = r"P_{x \sim \mathcal{D}}(f(x) H(x) \le 0)"
LOSS = MEAN + r"\left[e^{-f(x) H(x)}\right]"
NORMALISERS = r"\prod_{t=1}^{T} 2 \sqrt{\epsilon_t (1 - \epsilon_t)}"
RATE = r"\exp\left(-2 \sum_{t=1}^{T} \gamma_t^2\right)"

bound = Claim(
    "ch08.training-bound",
    en="AdaBoost's training error falls exponentially",
    zh="AdaBoost 的训练误差按指数速度下降",
    question=(
        "Each learner is only a little better than a coin. How fast does their vote come to fit the training set? "
        "(This is a standard consequence of the book's equations. We could not confirm that the book states it.)",
        "每个基学习器只比随机猜测略好，它们的投票能以多快的速度拟合训练集？（这是书中公式的一个常见推论，"
        "我们未能确认书中是否给出。）",
    ),
    says=(
        r"The training error is at most the exponential loss, even if a tied vote counts as wrong. In the example, "
        r"$\mathbb{P}$ lists the weights of the samples.",
        r"即使把平票算作错误，训练误差也不超过指数损失。算例中的 $\mathbb{P}$ 列出各样本的权重。",
    ),
    source=Source(section="8.2"),
    keywords=[*ADABOOST, ("training error bound", "训练误差界"), ("weak learner", "弱学习器")],
    given=[LABEL],
    chain=[
        MISTAKES,
        step(
            "= " + MEAN + r"[\mathbb{I}(f(x) H(x) \le 0)]",
            en="A chance is the mean of an indicator.",
            zh="概率就是指示函数的期望。",
        ),
        step(
            r"\le " + LOSS,
            en="A wrong vote has a loss of at least 1, and a right one a loss above 0.",
            zh="答错时损失至少为 1，答对时损失也大于 0。",
        ),
    ],
    numbers={"f": [1, 1, -1, -1], "P": [0.25] * 4, "H": [1, 1, -1, 1]},
)


@bound.by_running(
    en="Count the mistakes after each round on data set 3.0α. Before the first, every vote is a tie.",
    zh="在西瓜数据集 3.0α 上数出每一轮之后的错误。第一轮之前全是平票。",
)
def mistakes_by_round() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for done, votes in enumerate([rounds[0].votes, *(now.next_votes for now in rounds)]):
        yield Case(np.mean(np.sign(votes) != labels), tight=done == 0, P=rounds[0].weights, f=labels, H=votes)


product = bound.formula(
    en=r"Write $L_t$ for the loss after $t$ rounds. The page before shows that round $t$ has the normaliser "
    r"$Z_t = L_t / L_{t-1}$. So the final loss is the product of the normalisers.",
    zh=r"记 $t$ 轮之后的损失为 $L_t$。上一页已得出，第 $t$ 轮的规范化因子是 $Z_t = L_t / L_{t-1}$，"
    r"所以最终的损失等于各规范化因子之积。",
    given=[r"\mathcal{D}(x) > 0", r"\sum_{x \in D} \mathcal{D}(x) = 1"],
    where=[r"L_t = \sum_{x \in D} \mathcal{D}(x) \exp\left(-f(x) \sum_{s=1}^{t} \alpha_s h_s(x)\right)"],
    chain=[
        r"\prod_{t=1}^{T} \frac{L_t}{L_{t-1}}",
        step(
            r"= \frac{L_T}{L_0}", en="Each numerator cancels the next denominator.", zh="每个分子都与下一个分母相消。"
        ),
        step(
            "= L_T",
            en="Before the first round every vote is 0, so the loss is 1.",
            zh="第一轮之前输出都是 0，所以损失是 1。",
        ),
    ],
    slips=[
        slip(
            r"\frac{L_T}{L_{T-1}}", en="Only the last round's normaliser is kept.", zh="只保留了最后一轮的规范化因子。"
        )
    ],
    numbers={"f": [1, -1], "D": [0.75, 0.25], "size_D": 2, "alpha": [1], "h": [[1, 1]], "T": 1},
)
theorem = in_prose(
    MISTAKES + r" \le \prod_{t=1}^{T} Z_t \le " + RATE + r" \le e^{-2 T \delta^2}",
    en=r"Join the three chains. If every edge is at least $\delta$, the training error after $T$ rounds falls "
    r"exponentially. With $m$ samples of equal weight, it is 0 once $T > \ln m / (2 \delta^2)$.",
    zh=r"把三段推导连起来：若每轮的优势都不小于 $\delta$，则 $T$ 轮之后的训练误差按指数速度下降。对 $m$ 个等权的样本，"
    r"只要 $T > \ln m / (2 \delta^2)$，训练误差就是 0。",
)
rate = bound.formula(
    en=r"With the weight of 8.11, $Z_t = 2 \sqrt{\epsilon_t (1 - \epsilon_t)}$. Call $\gamma_t$ the edge of learner "
    r"$t$ over a coin, and let no edge be less than $\delta$.",
    zh=r"取式 8.11 的权重时，$Z_t = 2 \sqrt{\epsilon_t (1 - \epsilon_t)}$。"
    r"把 $\gamma_t$ 称为第 $t$ 个基学习器相对于随机猜测的优势，并设 $\delta$ 是各轮优势的下界。",
    inherit=False,
    given=[IMPERFECT, r"\delta > 0", r"\epsilon_t \le \frac{1}{2} - \delta"],
    where=[r"\gamma_t = \frac{1}{2} - \epsilon_t"],
    chain=[
        NORMALISERS,
        step(
            r"= \prod_{t=1}^{T} \sqrt{1 - 4 \gamma_t^2}",
            en=r"$\epsilon_t$ and $1 - \epsilon_t$ are $\frac{1}{2} \mp \gamma_t$.",
            zh=r"$\epsilon_t$ 和 $1 - \epsilon_t$ 分别是 $\frac{1}{2} \mp \gamma_t$。",
        ),
        step(
            r"\le \prod_{t=1}^{T} e^{-2 \gamma_t^2}",
            en=r"Use $1 - u \le e^{-u}$ under each root.",
            zh=r"在每个根号内利用 $1 - u \le e^{-u}$。",
        ),
        step("= " + RATE, en="Add the exponents.", zh="指数相加。"),
        step(
            r"\le e^{-2 T \delta^2}",
            en=r"Each of the $T$ edges is at least $\delta$.",
            zh=r"$T$ 轮的优势都不小于 $\delta$。",
        ),
    ],
    slips=[slip(r"\le e^{-2 T \delta}", en="The edge is not squared.", zh="漏掉了优势的平方。")],
    numbers={"epsilon": [0.2, 0.4], "delta": 0.1},
    closing=[theorem],
)
bound.concludes(theorem)


@bound.by_running(en="Find the loss as the product of the normalisers.", zh="用规范化因子之积求出损失。", measures=LOSS)
def loss_by_normalisers() -> Case:
    labels, rounds = boosted_melons()
    return Case(np.prod([now.normaliser for now in rounds]), P=rounds[0].weights, f=labels, H=rounds[-1].next_votes)


@product.by_running(en="Multiply the normalisers of the rounds so far.", zh="把已有各轮的规范化因子相乘。")
@rate.by_running(
    en="Compare that product with the errors of the rounds.", zh="把这个乘积与各轮的错误率对照。", measures=NORMALISERS
)
def multiplied_normalisers() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for done in (rounds[:count] for count in (1, 2, 5, 11)):
        alphas, answers = [now.alpha for now in done], np.array([now.answers for now in done])
        loss = np.prod([now.normaliser for now in done])
        yield Case(
            loss,
            D=rounds[0].weights,
            size_D=len(labels),
            f=labels,
            alpha=alphas,
            h=answers,
            T=len(done),
            epsilon=[now.error for now in done],
        )


@bound.table(
    en="The first rounds on data set 3.0α",
    zh="西瓜数据集 3.0α 上的前几轮",
    columns=[
        "$t$",
        r"$\epsilon_t$",
        r"$\alpha_t$",
        ("training error", "训练误差"),
        r"$\prod_s Z_s$",
        r"$\exp(-2 \sum_s \gamma_s^2)$",
    ],
)
def first_rounds() -> Iterator[tuple[object, ...]]:
    labels, rounds = boosted_melons()
    losses = np.cumprod([now.normaliser for now in rounds])
    bounds = np.exp(-2 * np.cumsum([(0.5 - now.error) ** 2 for now in rounds]))
    for t, now in enumerate(rounds[:5]):
        mistakes = np.mean(labels * now.next_votes <= 0)
        yield t + 1, *(f"{x:.3f}" for x in (now.error, now.alpha, mistakes, losses[t], bounds[t]))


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
