"""The exponential loss, and the weight that it makes AdaBoost give to a learner."""

from collections.abc import Iterator
from math import log

import numpy as np

from melon_proofs.book.ch08.boosting import best_alpha, boosted_melons, exponential_loss
from melon_proofs.book.ch08.notation import (
    A_FIFTH_WRONG,
    ADABOOST,
    BEST_ALPHA,
    ERROR,
    FOUR_SAMPLES,
    IMPERFECT,
    LABEL,
    MEAN,
    MEAN_NOW,
    NEW_LEARNER,
    TWO_TERMS,
)
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

HALF_LOG_ODDS = r"\frac{1}{2} \ln \frac{p}{1 - p}"
TWO_LABELS = np.array([1.0, -1.0])

minimiser = Claim(
    "ch08.exp-loss-minimiser",
    en="The exponential loss leads to the Bayes decision",
    zh="最小化指数损失可得贝叶斯最优判别",
    question=(
        "AdaBoost lowers the loss $e^{-f H}$ of its vote $H$ on a sample with the label $f$, and not the error rate. "
        "Does it still aim at the right classifier?",
        "对标记为 $f$ 的样本，AdaBoost 降低的是其输出 $H$ 的损失 $e^{-f H}$，而不是错误率。这样得到的分类器还对吗？",
    ),
    opening=[
        definition(
            r"H(x) = \sum_{t=1}^{T} \alpha_t h_t(x) \tag{8.4}",
            en="The ensemble is an additive model, which gains one term in each round. Each learner says −1 or +1, so "
            "$H(x)$ is a real number: its sign is the answer, and its size the confidence.",
            zh="集成是一个加性模型，每轮增加一项。各基学习器输出 −1 或 +1，所以 $H(x)$ 是实数：符号表示预测结果，"
            "绝对值表示把握的大小。",
        ),
        definition(
            r"\ell_{\exp}(H \mid \mathcal{D}) = "
            + MEAN
            + r"\left[e^{-f(x) H(x)}\right] = \sum_{x \in D} \mathcal{D}(x) e^{-f(x) H(x)} \tag{8.5}",
            en=r"The exponential loss is under 1 for a right vote and over 1 for a wrong one, the more so the surer "
            r"the vote. It is averaged over the data set $D$, in which $x$ has the weight $\mathcal{D}(x)$.",
            zh=r"预测正确时指数损失小于 1，错误时大于 1，把握越大，偏离 1 越远。它在数据集 $D$ 上取加权平均，"
            r"样本 $x$ 的权重是 $\mathcal{D}(x)$。",
        ),
    ],
    says=(
        r"Split the loss by the label. In the example, $\mathbb{P}$ lists the weights of the samples.",
        r"先按标记把损失分成两部分。算例中的 $\mathbb{P}$ 列出各样本的权重。",
    ),
    source=Source(section="8.2"),
    keywords=[
        *ADABOOST,
        ("exponential loss", "指数损失函数"),
        ("additive model", "加性模型"),
        ("surrogate loss", "替代损失函数"),
    ],
    given=[LABEL],
    chain=[
        MEAN + r"\left[e^{-f(x) H(x)}\right]",
        step(
            "= " + MEAN + r"\left[e^{-H(x)} \mathbb{I}(f(x) = 1) + e^{H(x)} \mathbb{I}(f(x) = -1)\right]",
            en="Just one of the two indicators is 1, and it picks the right exponent.",
            zh="两个指示函数中恰有一个为 1，它选出相应的指数。",
        ),
    ],
    numbers={"f": [1, -1], "H": [1, 2], "P": [0.75, 0.25]},
)
slope = minimiser.formula(
    en=r"The same input may come with either label. Let input $x_i$ have the weight $\mathcal{D}_i$, the vote "
    r"$H_i = H(x_i)$, and the chance $p_i = P(f(x_i) = 1 \mid x_i)$. Each indicator then averages to the chance of its "
    r"label. Differentiate by the vote at one input. The book leaves out the positive factor $\mathcal{D}_j$, which "
    r"moves no zero.",
    zh=r"同一个输入可能带有不同的标记。设输入 $x_i$ 的权重为 $\mathcal{D}_i$，输出为 $H_i = H(x_i)$，"
    r"并记 $p_i = P(f(x_i) = 1 \mid x_i)$，则两个指示函数的期望就是两种标记的概率。现在对某一个输入处的输出求偏导。"
    r"正因子 $\mathcal{D}_j$ 不影响零点，书中把它略去了。",
    inherit=False,
    given=[r"\mathcal{D}_i > 0", r"0 \le p_i \le 1", r"1 \le j \le m"],
    where=[r"\ell = \sum_{i=1}^{m} \mathcal{D}_i \left(e^{-H_i} p_i + e^{H_i} (1 - p_i)\right)"],
    chain=[
        r"\frac{1}{\mathcal{D}_j} \frac{\partial \ell}{\partial H_j}",
        step(
            r"= \frac{\partial}{\partial H_j} \left(e^{-H_j} p_j + e^{H_j} (1 - p_j)\right)",
            en="The votes at the other inputs do not move, so only term $j$ is left.",
            zh="其他输入处的输出保持不变，所以只剩下第 $j$ 项。",
        ),
        step(
            r"= -e^{-H_j} p_j + e^{H_j} (1 - p_j) \tag{8.6}",
            en="The derivative of $e^{-H}$ is $-e^{-H}$, and that of $e^{H}$ is $e^{H}$.",
            zh="$e^{-H}$ 的导数是 $-e^{-H}$，$e^{H}$ 的导数是 $e^{H}$。",
        ),
    ],
    slips=[
        slip(
            "e^{-H_j} p_j + e^{H_j} (1 - p_j)", en="The inner derivative, −1, is lost.", zh="漏掉了内层函数的导数 −1。"
        )
    ],
    numbers={"D": [0.5, 0.5], "p": [0.8, 0.3], "H": [0, 1], "j": 1},
)
solved = minimiser.formula(
    en="Set that to 0 and move one term across, which gives the condition below. From here on, $H$ and $p$ belong to "
    "one input.",
    zh="令导数为 0 并移项，就得到下面的条件。以下的 $H$ 和 $p$ 都针对同一个输入。",
    inherit=False,
    given=["0 < p < 1", "e^{H} (1 - p) = e^{-H} p"],
    chain=[
        "H",
        step(r"= \frac{1}{2} \ln e^{2 H}", en="The logarithm undoes the exponential.", zh="对数与指数互为反函数。"),
        step(
            r"= \frac{1}{2} \ln \frac{e^{H} (1 - p)}{e^{-H} (1 - p)}",
            en="Write $e^{2H}$ as a fraction whose top is the left side of the condition.",
            zh="把 $e^{2H}$ 写成分式，使分子恰为条件的左边。",
        ),
        step(
            "= " + HALF_LOG_ODDS + r" \tag{8.7}",
            en="Put in the right side, and cancel $e^{-H}$.",
            zh="换成条件的右边，再约去 $e^{-H}$。",
        ),
    ],
    numbers={"p": 0.8, "H": log(2)},
)
minimiser.formula(
    en="That point is the minimum.",
    zh="这个驻点就是最小值点。",
    inherit=False,
    given=["0 < p < 1"],
    chain=[
        r"\arg\min_{H} \left(e^{-H} p + e^{H} (1 - p)\right)",
        step(
            "= " + HALF_LOG_ODDS,
            en="The second derivative is the loss itself, which is positive. So the loss is convex.",
            zh="二阶导数就是损失本身，恒为正，所以损失是凸函数。",
        ),
    ],
    slips=[
        slip(
            r"\ln \frac{p}{1 - p}",
            en="The half is dropped, as in logistic regression.",
            zh="照搬对数几率回归，漏掉了二分之一。",
        )
    ],
)
decision = minimiser.formula(
    en="The sign of the best vote is the likelier label, which is the Bayes decision. So the smooth exponential loss "
    "may stand in for the error rate.",
    zh="最优输出的符号就是后验概率较大的标记，即贝叶斯最优判别。所以可以用光滑的指数损失代替 0/1 损失。",
    inherit=False,
    given=["0 < p < 1", r"p \ne \frac{1}{2}"],
    chain=[
        r"\operatorname{sign}\left(" + HALF_LOG_ODDS + r"\right)",
        step(
            r"= \begin{cases} 1 & p > 1 - p \\ -1 & p < 1 - p \end{cases}",
            en="A logarithm is positive just when its argument exceeds 1.",
            zh="对数为正，当且仅当真数大于 1。",
        ),
        step(
            r"= \arg\max_{y \in \{-1, 1\}} \left(p \, \mathbb{I}(y = 1) + (1 - p) \, \mathbb{I}(y = -1)\right) "
            r"\tag{8.8}",
            en=r"The bracket is $P(f(x) = y \mid x)$, and each case names the label for which it is larger.",
            zh=r"括号里就是 $P(f(x) = y \mid x)$，两种情形给出的都是使它较大的标记。",
        ),
    ],
)
minimiser.concludes(decision)


@slope.by_running(
    en="List each input with both labels, and nudge its vote.", zh="把每个输入连同两种标记列出，再微调它的输出。"
)
def nudged_votes(rng: np.random.Generator) -> Iterator[Case]:
    D, p, H = probability_table(rng, 3), rng.random(3), rng.normal(size=3)
    weights, labels = np.r_[D * p, D * (1 - p)], TWO_LABELS.repeat(3)
    slopes = gradient(lambda votes: exponential_loss(weights, labels, np.tile(votes, 2)), H)
    return (Case(found, D=D, p=p, H=H, j=j) for j, found in enumerate(slopes / D, 1))


@solved.by_running(
    en="Search for the vote with the least loss.", zh="用数值搜索求损失最小的输出。", p=[0.05, 0.2, 0.45, 0.55, 0.9]
)
def best_vote(p: float) -> Case:
    return Case(best_alpha(np.array([p, 1 - p]), TWO_LABELS, np.ones(2)))


@minimiser.figure(
    en="The expected loss. Its lowest point moves right as $p$ grows.", zh="期望损失。$p$ 越大，最低点越靠右。"
)
def valleys(canvas: Canvas) -> None:
    votes = np.linspace(-2, 2, 81)
    for p in (0.2, 0.5, 0.9):
        losses = exponential_loss(np.array([p, 1 - p]), TWO_LABELS, votes[:, None])
        canvas.axes.plot(votes, losses, "o-", markevery=[int(losses.argmin())], label=f"p = {p}")
    canvas.axes.set(xlabel=canvas.say("vote, H", "输出 H"), ylabel=canvas.say("expected loss", "期望损失"), ylim=(0, 3))
    canvas.axes.legend()


LEAST = r"2 \sqrt{\epsilon_t (1 - \epsilon_t)}"

weight = Claim(
    "ch08.alpha",
    en="The weight of a learner in AdaBoost",
    zh="AdaBoost 中基学习器的权重",
    question=(
        r"In round $t$, the learner $h_t$ has been trained under the weights $\mathcal{D}_t$, and has the error "
        r"$\epsilon_t$. Which weight $\alpha_t$ should it get in the vote?",
        r"第 $t$ 轮在分布 $\mathcal{D}_t$ 下训练出基学习器 $h_t$，其错误率为 $\epsilon_t$。"
        r"它在投票中的权重 $\alpha_t$ 应取多少？",
    ),
    says=(
        r"It should minimise $\ell_{\exp}(\alpha_t h_t \mid \mathcal{D}_t)$, which is the first line. The next page "
        r"shows that this is the loss of the whole ensemble, up to a positive factor. In the example, $\mathbb{P}$ "
        r"lists the weights of the samples.",
        r"它应使第一行的 $\ell_{\exp}(\alpha_t h_t \mid \mathcal{D}_t)$ 最小。下一页将说明，"
        r"这与整个集成的损失只差一个正因子。算例中的 $\mathbb{P}$ 列出各样本的权重。",
    ),
    source=Source(section="8.2"),
    keywords=[
        *ADABOOST,
        ("learner weight", "分类器权重"),
        ("weighted error", "加权错误率"),
        ("normaliser", "规范化因子"),
    ],
    given=NEW_LEARNER,
    where=[ERROR],
    chain=[
        MEAN_NOW + r"\left[e^{-f(x) \alpha_t h_t(x)}\right]",
        step(
            "= "
            + MEAN_NOW
            + r"\left[e^{-\alpha_t} \mathbb{I}(f(x) = h_t(x)) + e^{\alpha_t} \mathbb{I}(f(x) \ne h_t(x))\right]",
            en="$f(x) h_t(x)$ is 1 for a right answer and −1 for a wrong one.",
            zh="答对时 $f(x) h_t(x)$ 为 1，答错时为 −1。",
        ),
        step(
            r"= e^{-\alpha_t} P_{x \sim \mathcal{D}_t}(f(x) = h_t(x)) + e^{\alpha_t} P_{x \sim \mathcal{D}_t}(f(x) \ne "
            r"h_t(x))",
            en="The exponentials do not depend on $x$, so they come out. The mean of an indicator is the chance of its "
            "event.",
            zh="两个指数与 $x$ 无关，可以提出；指示函数的期望就是相应事件的概率。",
        ),
        step(
            "= " + TWO_TERMS + r" \tag{8.9}",
            en=r"The wrong samples weigh $\epsilon_t$, and the right ones the rest.",
            zh=r"答错的样本权重之和为 $\epsilon_t$，其余的都答对了。",
        ),
    ],
    numbers=FOUR_SAMPLES,
)
derivative = weight.formula(
    en="Differentiate this loss by the weight.",
    zh="求这个损失对权重的导数。",
    inherit=False,
    chain=[
        r"\frac{\partial}{\partial \alpha_t} \left(" + TWO_TERMS + r"\right)",
        step(
            r"= -e^{-\alpha_t} (1 - \epsilon_t) + e^{\alpha_t} \epsilon_t \tag{8.10}",
            en=r"The learner is already trained, so $\epsilon_t$ is a constant.",
            zh=r"基学习器已经训练好，所以 $\epsilon_t$ 是常数。",
        ),
    ],
    numbers={**A_FIFTH_WRONG, "alpha": [0]},
)
stationary = weight.formula(
    en="Set the derivative to 0 and move one term across, which gives the condition below. Solve it.",
    zh="令导数为 0 并移项，得到下面的条件，再由它解出权重。",
    inherit=False,
    given=[IMPERFECT, r"e^{\alpha_t} \epsilon_t = e^{-\alpha_t} (1 - \epsilon_t)"],
    chain=[
        r"\alpha_t",
        step(
            r"= \frac{1}{2} \ln e^{2 \alpha_t}", en="The logarithm undoes the exponential.", zh="对数与指数互为反函数。"
        ),
        step(
            r"= \frac{1}{2} \ln \frac{e^{\alpha_t} \epsilon_t}{e^{-\alpha_t} \epsilon_t}",
            en=r"Write $e^{2 \alpha_t}$ as a fraction whose top is the left side of the condition.",
            zh=r"把 $e^{2 \alpha_t}$ 写成分式，使分子恰为条件的左边。",
        ),
        step(
            "= " + BEST_ALPHA + r" \tag{8.11}",
            en=r"Put in the right side, and cancel $e^{-\alpha_t}$. The weight is positive if the learner beats a "
            r"coin, and grows without bound as $\epsilon_t$ nears 0.",
            zh=r"换成条件的右边，再约去 $e^{-\alpha_t}$。基学习器优于随机猜测时权重为正；$\epsilon_t$ 趋于 0 时，"
            r"权重趋于无穷大。",
        ),
    ],
    slips=[
        slip(
            r"\ln \frac{1 - \epsilon_t}{\epsilon_t}",
            en="The weight of SAMME is used, which is twice as large and goes with another update.",
            zh="用了 SAMME 算法的权重。它是这里的两倍，配套的更新公式也不同。",
        ),
        slip(r"\frac{1}{2} \ln \frac{\epsilon_t}{1 - \epsilon_t}", en="The ratio is upside down.", zh="把比值写反了。"),
    ],
    numbers={**A_FIFTH_WRONG, "alpha": [log(2)]},
)
weight.concludes(stationary)
floor = weight.formula(
    en=r"No other weight does better. The least loss is $Z_t$, by which the samples' new weights are divided.",
    zh=r"其他权重都不会更好。损失的最小值就是 $Z_t$，即更新样本权重时的规范化因子。",
    inherit=False,
    given=[IMPERFECT],
    chain=[
        TWO_TERMS,
        step(
            "= "
            + LEAST
            + r" + \left(\sqrt{1 - \epsilon_t} \, e^{-\alpha_t/2} - \sqrt{\epsilon_t} \, e^{\alpha_t/2}\right)^2",
            en=r"Complete the square. The cross term does not depend on $\alpha_t$.",
            zh=r"配方，交叉项与 $\alpha_t$ 无关。",
        ),
        step(
            r"\ge " + LEAST,
            en="The square is 0 just when the derivative is.",
            zh="平方项非负，且恰在导数为 0 时等于 0。",
        ),
    ],
    numbers={**A_FIFTH_WRONG, "alpha": [0]},
)


@weight.by_running(
    en="Boost stumps on data set 3.0α. In each round, add up the loss at several weights.",
    zh="在西瓜数据集 3.0α 上提升决策树桩，每一轮都在几个不同的权重处累加损失。",
    value="loss",
)
@derivative.by_running(en="Nudge the weight in those rounds.", zh="在这几轮中微调权重。", value="slope")
@floor.by_running(
    en="The weight that a search finds meets the bound.", zh="数值搜索得到的权重恰好取到下界。", value="loss"
)
def weights_round_the_best() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for now in rounds[:4]:
        for alpha in now.alpha + np.array([0, -0.3, 1]):
            below, loss, above = exponential_loss(
                now.weights, labels, np.outer(alpha + np.array([-1e-5, 0, 1e-5]), now.answers)
            )
            yield Case(
                loss=loss,
                slope=(above - below) / 2e-5,
                tight=alpha == now.alpha,
                alpha=[alpha],
                epsilon=[now.error],
                t=1,
                P=now.weights,
                f=labels,
                h=[now.answers],
            )


@stationary.by_running(
    en="Search for the best weight in each of 11 rounds.", zh="在 11 轮中，每轮都用数值搜索求最优权重。"
)
def searched_weights() -> Iterator[Case]:
    return (Case(now.alpha, epsilon=[now.error], t=1) for now in boosted_melons()[1])
