"""The exponential loss, and the weight and the learner that it makes AdaBoost choose."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch08.boosting import best_alpha, boosted_melons, exponential_loss
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Canvas, Case, Cases, Claim, Source, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

EACH = r"\sum_{i=1}^{m} "
SAMPLES = [r"f_i, h_i \in \{-1, 1\}", "D_i > 0", EACH + "D_i = 1"]
ERROR = r"\epsilon = " + EACH + r"D_i \mathbb{I}(f_i \ne h_i)"
FOUR = {"f": [1, 1, -1, -1], "h": [1, 1, -1, 1], "D": [0.25] * 4}
HALF_LOG_ODDS = r"\frac{1}{2} \ln \frac{p}{1 - p}"
TWO_LABELS = np.array([1.0, -1.0])
SEARCH: dict[str, Any] = {"en": "Search for the vote with the least loss.", "zh": "用数值搜索求损失最小的输出。"}

minimiser = Claim(
    "ch08.exp-loss-minimiser",
    en="The exponential loss leads to the Bayes decision",
    zh="最小化指数损失可得贝叶斯最优判别",
    question=(
        "AdaBoost lowers the loss $e^{-f H}$ of its vote $H$ on a sample with the label $f$, and not the error rate. "
        "Does it still aim at the right classifier?",
        "对标记为 $f$ 的样本，AdaBoost 降低的是其输出 $H$ 的损失 $e^{-f H}$，而不是错误率。这样得到的分类器还对吗？",
    ),
    says=(
        "At an input whose label is +1 with chance $p$, the expected loss has a floor.",
        "设某个输入的标记为 +1 的概率是 $p$，则该处的期望损失有如下的下界。",
    ),
    source=Source(section="8.2", equations="8.6-8.8"),
    given=["0 < p < 1"],
    chain=[
        "p e^{-H} + (1 - p) e^{H}",
        step(
            r"= 2 \sqrt{p (1 - p)} + \left(\sqrt{p} e^{-H/2} - \sqrt{1 - p} e^{H/2}\right)^2",
            en="Complete the square. The cross term does not depend on $H$.",
            zh="配方，交叉项与 $H$ 无关。",
        ),
        step(r"\ge 2 \sqrt{p (1 - p)}", en="A square is not negative.", zh="平方非负。"),
    ],
    numbers={"p": 0.8, "H": 0},
)
reached = minimiser.formula(
    en="The floor is reached where the square is 0, at half the log odds.",
    zh="平方项为 0 时取到下界，此时输出等于对数几率的一半。",
    where=["H = " + HALF_LOG_ODDS],
    chain=[
        "p e^{-H} + (1 - p) e^{H}",
        step(
            r"= p \sqrt{\frac{1 - p}{p}} + (1 - p) \sqrt{\frac{p}{1 - p}}",
            en="$e^H$ is the root of the odds.",
            zh="$e^H$ 是几率的平方根。",
        ),
        step(r"= 2 \sqrt{p (1 - p)}", en="The two terms are equal.", zh="两项相等。"),
    ],
    slips=[
        slip(
            r"2 \sqrt{p (1 - p)}",
            where=[r"H = \ln \frac{p}{1 - p}"],
            en="The half is dropped, as in logistic regression.",
            zh="照搬对数几率回归，漏掉了二分之一。",
        )
    ],
    numbers={"p": 0.8},
)
positive = minimiser.formula(
    en="The best vote is positive where +1 is the likelier label.",
    zh="当 +1 更可能时，最优输出为正。",
    given=[r"p > \frac{1}{2}"],
    chain=[HALF_LOG_ODDS, step("> 0", en="The odds exceed 1.", zh="几率大于 1。")],
    numbers={"p": 0.8},
)
negative = minimiser.formula(
    en="It is negative where −1 is likelier. So its sign is the Bayes decision.",
    zh="当 −1 更可能时，它为负。所以它的符号就是贝叶斯最优判别。",
    given=[r"p < \frac{1}{2}"],
    chain=[HALF_LOG_ODDS, step("< 0", en="The odds are under 1.", zh="几率小于 1。")],
    numbers={"p": 0.2},
)


@minimiser.by_running(en="Try votes all round the best one.", zh="在最优输出的两侧尝试不同的输出。", p=[0.1, 0.5, 0.8])
def votes_round_the_best(p: float) -> Iterator[Case]:
    chances = np.array([p, 1 - p])
    for move in (0, -1, -0.1, 0.1, 1):
        vote = best_alpha(chances, TWO_LABELS, np.ones(2)) + move
        yield Case(exponential_loss(chances, TWO_LABELS, np.full(2, vote)), tight=move == 0, H=vote)


@reached.by_running(**SEARCH, value="loss")
@positive.by_running(**SEARCH, value="vote", measures=HALF_LOG_ODDS)
@negative.by_running(**SEARCH, value="vote", measures=HALF_LOG_ODDS)
def best_votes() -> Iterator[Case]:
    for p in (0.05, 0.2, 0.45, 0.55, 0.8, 0.9):
        chances = np.array([p, 1 - p])
        vote = best_alpha(chances, TWO_LABELS, np.ones(2))
        yield Case(p=p, vote=vote, loss=exponential_loss(chances, TWO_LABELS, np.full(2, vote)))


@minimiser.figure(
    en="The expected loss. Its lowest point moves right as $p$ grows.", zh="期望损失。$p$ 越大，最低点越靠右。"
)
def valleys(canvas: Canvas) -> None:
    votes = np.linspace(-2, 2, 81)
    for p in (0.2, 0.5, 0.9):
        losses = canvas.evaluate("p e^{-H} + (1 - p) e^{H}", p=p, H=votes)
        canvas.axes.plot(votes, losses, "o-", markevery=[int(losses.argmin())], label=f"p = {p}")
    canvas.axes.set(xlabel=canvas.say("vote, H", "输出 H"), ylabel=canvas.say("expected loss", "期望损失"), ylim=(0, 3))
    canvas.axes.legend()


TWO_TERMS = r"e^{-\alpha} (1 - \epsilon) + e^{\alpha} \epsilon"
BEST_ALPHA = r"\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}"
LEAST = r"2 \sqrt{\epsilon (1 - \epsilon)}"

weight = Claim(
    "ch08.alpha",
    en="The weight of a learner in AdaBoost",
    zh="AdaBoost 中基学习器的权重",
    question=(
        r"In one round, sample $i$ has the weight $D_i$ and the label $f_i$, and the new learner says $h_i$. Which "
        r"weight $\alpha$ should that learner get in the vote?",
        r"在某一轮中，样本 $i$ 的权重是 $D_i$，标记是 $f_i$，新的基学习器给出 $h_i$。这个学习器在投票中的权重 $\alpha$ "
        r"应取多少？",
    ),
    says=(
        r"The loss depends on the learner only through its weighted error $\epsilon$.",
        r"损失只通过加权错误率 $\epsilon$ 依赖于该学习器。",
    ),
    source=Source(section="8.2", equations="8.9-8.11"),
    given=SAMPLES,
    where=[ERROR],
    chain=[
        EACH + r"D_i e^{-\alpha f_i h_i}",
        step(
            "= " + EACH + r"D_i \left(e^{-\alpha} \mathbb{I}(f_i = h_i) + e^{\alpha} \mathbb{I}(f_i \ne h_i)\right)",
            en="$f_i h_i$ is 1 for a right answer and −1 for a wrong one.",
            zh="答对时 $f_i h_i$ 为 1，答错时为 −1。",
        ),
        step(
            "= " + TWO_TERMS,
            en=r"The wrong samples weigh $\epsilon$, and the right ones the rest.",
            zh=r"答错的样本权重之和为 $\epsilon$，其余的都答对了。",
        ),
    ],
    numbers={**FOUR, "alpha": 1},
)
floor = weight.formula(
    en=r"Whatever $\alpha$ is, the loss has a floor.",
    zh=r"无论 $\alpha$ 取何值，损失都有下界。",
    inherit=False,
    given=[r"0 < \epsilon < 1"],
    chain=[
        TWO_TERMS,
        step(
            "= " + LEAST + r" + \left(\sqrt{1 - \epsilon} e^{-\alpha/2} - \sqrt{\epsilon} e^{\alpha/2}\right)^2",
            en="Complete the square.",
            zh="配方。",
        ),
        step(r"\ge " + LEAST, en="A square is not negative.", zh="平方非负。"),
    ],
    numbers={"epsilon": 0.2, "alpha": 0},
)
normaliser = weight.formula(
    en="AdaBoost's weight makes the square 0. The loss that is left is $Z$, by which the samples' new weights are "
    "divided.",
    zh="AdaBoost 所取的权重恰使平方项为 0。剩下的损失就是 $Z$，即更新样本权重时的规范化因子。",
    inherit=False,
    given=[r"0 < \epsilon < 1"],
    where=[BEST_ALPHA],
    chain=[
        TWO_TERMS,
        step(
            r"= \sqrt{\frac{\epsilon}{1 - \epsilon}} \cdot (1 - \epsilon) + \sqrt{\frac{1 - \epsilon}{\epsilon}} \cdot "
            r"\epsilon",
            en=r"Put in $\alpha$.",
            zh=r"代入 $\alpha$。",
        ),
        step("= " + LEAST, en="The two terms are equal.", zh="两项相等。"),
    ],
    slips=[
        slip(
            LEAST,
            where=[r"\alpha = \ln \frac{1 - \epsilon}{\epsilon}"],
            en="The weight of SAMME is used, which is twice as large and goes with another update.",
            zh="用了 SAMME 算法的权重。它是这里的两倍，配套的更新公式也不同。",
        ),
        slip(
            LEAST,
            where=[r"\alpha = \frac{1}{2} \ln \frac{\epsilon}{1 - \epsilon}"],
            en="The ratio is upside down.",
            zh="把比值写反了。",
        ),
    ],
    numbers={"epsilon": 0.2},
)
AROUND: dict[str, Any] = {
    "en": "Boost stumps on data set 3.0α. In each round, add up the loss at the best weight and at others.",
    "zh": "在西瓜数据集 3.0α 上提升决策树桩。每一轮都在最优权重和其他权重处累加损失。",
}


@weight.by_running(**AROUND)
@floor.by_running(**AROUND)
def weights_round_the_best() -> Iterator[Case]:
    labels, rounds = boosted_melons()
    for now in rounds[:5]:
        for move in (0, -0.3, 1):
            loss = exponential_loss(now.weights, labels, (now.alpha + move) * now.answers)
            yield Case(
                loss, tight=move == 0, alpha=now.alpha + move, epsilon=now.error, D=now.weights, f=labels, h=now.answers
            )


@normaliser.by_running(
    en="Search for the best weight in each of 11 rounds, and add up the samples' new weights.",
    zh="在 11 轮中每轮搜索最优权重，再把样本的新权重相加。",
    value="Z",
)
@normaliser.by_running(
    en="Compare the weight that the search finds.",
    zh="比较搜索得到的权重。",
    value="found",
    measures=BEST_ALPHA.removeprefix(r"\alpha = "),
)
def searched_weights() -> Iterator[Case]:
    return (Case(Z=now.normaliser, found=now.alpha, epsilon=now.error) for now in boosted_melons()[1])


learner = Claim(
    "ch08.best-learner",
    en="The best next learner has the least weighted error",
    zh="最优的下一个基学习器使加权错误率最小",
    question=(
        "The ensemble so far gives sample $i$ the vote $H_i$. Which learner $h$, added to it, lowers the exponential "
        "loss most?",
        "当前的集成对样本 $i$ 的输出是 $H_i$。再加入哪一个学习器 $h$，能使指数损失下降最多？",
    ),
    says=(
        r"Weigh each sample by its present loss: these weights $w_i$ are the book's $\mathcal{D}_t$. The new loss "
        r"grows with the error $\epsilon$ under them, and nothing else in it depends on $h$.",
        r"按各样本当前的损失给它加权，所得的 $w_i$ 就是书中的 $\mathcal{D}_t$。新的损失随这组权重下的错误率 $\epsilon$ "
        r"增大，其余部分都与 $h$ 无关。",
    ),
    source=Source(section="8.2", equations="8.13-8.18"),
    given=SAMPLES,
    where=[r"Z = \sum_{k=1}^{m} D_k e^{-f_k H_k}", r"w_i = \frac{D_i e^{-f_i H_i}}{Z}", ERROR.replace("D_i", "w_i")],
    chain=[
        EACH + "D_i e^{-f_i (H_i + h_i)}",
        step(
            r"= Z " + EACH + "w_i e^{-f_i h_i}",
            en="Split the exponential, and put its old part into the weights.",
            zh="把指数拆开，将原有的部分并入权重。",
        ),
        step(
            r"= Z " + EACH + r"w_i (\cosh(1) - f_i h_i \sinh(1))",
            en="$f_i h_i$ has only two values, and a straight line passes through two points.",
            zh="$f_i h_i$ 只有两个取值，而过两点可以作一条直线。",
        ),
        step(
            r"= Z \cdot (e^{-1} + 2 \epsilon \sinh(1))",
            en=r"The weighted mean of $f_i h_i$ is $1 - 2 \epsilon$.",
            zh=r"$f_i h_i$ 的加权平均是 $1 - 2 \epsilon$。",
        ),
    ],
    slips=[
        slip(
            "Z " + EACH + r"w_i \left(\frac{3}{2} - f_i h_i\right)",
            en="The book's approximation by Taylor's series is read as an identity. It is another falling line, so it "
            "does pick the same learner.",
            zh="把书中的泰勒近似当成了恒等式。不过它也是一条下降的直线，所以选出的学习器相同。",
        )
    ],
    numbers={**FOUR, "H": [0] * 4},
)


@learner.by_enumeration(
    en="Add each of the 16 learners on four samples to a random ensemble.",
    zh="把四个样本上的全部 16 个学习器逐一加入一个随机的集成。",
)
def all_learners(rng: np.random.Generator) -> Iterator[Cases]:
    answers = all_vectors(4, (-1, 1))
    for labels in answers[[3, 6, 14]].astype(float):
        weights, votes = probability_table(rng, 4), rng.normal(size=4)
        yield Cases(
            exponential_loss(weights, labels, votes + answers),
            h=answers,
            f=labels[None],
            D=weights[None],
            H=votes[None],
        )


agreement = learner.formula(
    en="The last step rests on this.",
    zh="最后一步的依据如下。",
    inherit=False,
    given=[r"f, h \in \{-1, 1\}"],
    chain=[
        "f h",
        step(
            r"= 1 - 2 \mathbb{I}(f \ne h)",
            en="Both sides are 1 if the two agree, and −1 if not.",
            zh="两者一致时两边都是 1，否则都是 −1。",
        ),
    ],
)


@agreement.by_enumeration(en="Try the four pairs.", zh="逐一检查四种组合。", complete=True)
def four_pairs() -> Iterator[Case]:
    return (Case(f * h, f=f, h=h) for f, h in all_vectors(2, (-1, 1)).tolist())
