"""The Bayes decision rule."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Case, Cases, Claim, Source, definition, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

RISK = r"\sum_{k=1}^{K} p_k \sum_{i=1}^{N} h_{ki} R_{ki}"
LEAST_RISK = r"\sum_{k=1}^{K} p_k \min_{1 \le l \le N} R_{kl}"
POSTERIORS = [Fraction(1, 2), Fraction(3, 10), Fraction(1, 5)]

rule = Claim(
    "ch07.bayes-rule",
    en="The Bayes rule has the least risk",
    zh="贝叶斯判定准则的风险最小",
    question=(
        r"Saying class $i$ when the truth is class $j$ costs $\lambda_{ij}$. If all the probabilities are known, which "
        r"classifier costs least on average?",
        r"真实类别为 $j$ 而判为 $i$ 的损失是 $\lambda_{ij}$。若所有概率都已知，哪个分类器的平均损失最小？",
    ),
    says=(
        "Input $k$ has chance $p_k$, and there class $j$ has the posterior $P_{kj}$. Saying $i$ there has the "
        "conditional risk $R_{ki}$. A classifier has $h_{ki} = 1$ if it says $i$ at input $k$, and 0 if not. None does "
        "better than the Bayes rule: the first line is $R(h)$, and the last is $R(h^*)$.",
        "第 $k$ 种输入出现的概率是 $p_k$，此时类别 $j$ 的后验概率是 $P_{kj}$，判为 $i$ 的条件风险是 $R_{ki}$。"
        "分类器把输入 $k$ 判为 $i$ 时记 $h_{ki} = 1$，否则记 0。没有哪个分类器能胜过贝叶斯判定准则："
        "下面第一行是 $R(h)$，最后一行是 $R(h^*)$。",
    ),
    source=Source(section="7.1"),
    keywords=[
        ("Bayes decision rule", "贝叶斯判定准则"),
        ("conditional risk", "条件风险"),
        ("Bayes optimal classifier", "贝叶斯最优分类器"),
        ("Bayes risk", "贝叶斯风险"),
    ],
    opening=[
        definition(
            r"R(c_i \mid x) = \sum_{j=1}^{N} \lambda_{ij} P(c_j \mid x) \tag{7.1}",
            en="The conditional risk is the expected cost of saying $c_i$ at the input $x$.",
            zh="条件风险是把输入 $x$ 判为 $c_i$ 的期望损失。",
        ),
        definition(
            r"R(h) = \mathbb{E}_x[R(h(x) \mid x)] \tag{7.2}",
            en="The overall risk of a classifier $h$ is its mean over the inputs.",
            zh="分类器 $h$ 的总体风险是条件风险对输入的期望。",
        ),
        definition(
            r"h^*(x) = \arg\min_{c \in \mathcal{Y}} R(c \mid x) \tag{7.3}",
            en="The Bayes rule takes the least conditional risk at every input.",
            zh="贝叶斯判定准则在每个输入上都选条件风险最小的类别。",
        ),
    ],
    given=[r"p_k \ge 0", r"h_{ki} \ge 0", r"\sum_{i=1}^{N} h_{ki} = 1"],
    where=[r"R_{ki} = \sum_{j=1}^{N} \lambda_{ij} P_{kj}"],
    chain=[
        RISK,
        step(
            r"\ge \sum_{k=1}^{K} p_k \sum_{i=1}^{N} h_{ki} \min_{1 \le l \le N} R_{kl}",
            en="At each input, no answer costs less than the cheapest. The Bayes rule gives that very answer.",
            zh="在每个输入上，任何判断的风险都不低于最小的那个，而贝叶斯准则选的正是它。",
        ),
        step(
            "= " + LEAST_RISK,
            en="A classifier gives one answer at each input.",
            zh="分类器在每个输入上恰好给出一个判断。",
        ),
    ],
    slips=[
        slip(
            r"\ge \min_{1 \le l \le N} \sum_{k=1}^{K} p_k R_{kl}",
            en="One class is chosen for all inputs. Choosing afresh at each input does better.",
            zh="对所有输入只选了同一个类别。逐个输入分别选择，风险可以更小。",
        )
    ],
    numbers={"p": [0.5, 0.5], "P": [[0.8, 0.2], [0.4, 0.6]], "lambda_": [[0, 1], [3, 0]], "h": [[1, 0], [0, 1]]},
)


@rule.by_enumeration(
    en="On a random table of 4 inputs and 3 classes, add up the cost of all 81 classifiers. The cheapest must meet the "
    "bound.",
    zh="随机生成 4 种输入、3 个类别的联合概率表，算出全部 81 个分类器的损失。最小的一个必须恰好达到下界。",
)
def all_classifiers(rng: np.random.Generator) -> Iterator[Case | Cases]:
    answers = all_vectors(4, range(3))
    for _ in range(3):
        p, posteriors, loss = probability_table(rng, 4), conditional_table(rng, 4, 3) ** 4, rng.uniform(2, 3, (3, 3))
        posteriors, loss = posteriors / posteriors.sum(axis=1, keepdims=True), loss * (1 - np.eye(3))
        costs, h = (p[:, None] * posteriors * loss[answers]).sum(axis=(1, 2)), np.eye(3)[answers]
        yield Case(costs.min(), tight=True, h=h[costs.argmin()], p=p, P=posteriors, lambda_=loss)
        yield Cases(costs, h=h, p=p[None], P=posteriors[None], lambda_=loss[None])


CONDITIONAL_RISK = r"R(c_i \mid x) = \sum_{j=1}^{N} \lambda_{ij} P(c_j \mid x)"

posterior = Claim(
    "ch07.largest-posterior",
    en="With the 0/1 loss, say the likeliest class",
    zh="0/1 损失下应选后验概率最大的类别",
    question=(
        "If the aim is just to err as seldom as can be, what does the Bayes rule become?",
        "如果目标只是使错误率最小，贝叶斯判定准则会变成什么？",
    ),
    says=("Let every mistake cost 1, and a right answer 0.", "令每种误判的损失都是 1，判对的损失是 0。"),
    source=Source(section="7.1"),
    keywords=[
        ("posterior probability", "后验概率"),
        "MAP",
        ("Bayes' theorem", "贝叶斯定理"),
        ("generative model", "生成式模型"),
        ("discriminative model", "判别式模型"),
    ],
    given=[r"\sum_{j=1}^{N} P(c_j \mid x) = 1", r"1 \le i \le N"],
    where=[r"\lambda_{ij} = \mathbb{I}(i \ne j) \tag{7.4}", CONDITIONAL_RISK],
    chain=[
        r"R(c_i \mid x)",
        step(
            r"= \sum_{j=1}^{N} P(c_j \mid x) - P(c_i \mid x)",
            en="Every class counts once, but the one that was said.",
            zh="除了所判的那一类，其余各类的系数都是 1。",
        ),
        step(r"= 1 - P(c_i \mid x) \tag{7.5}", en="The posteriors add up to 1.", zh="后验概率之和为 1。"),
    ],
)
largest = posterior.formula(
    en="Put (7.5) into (7.3). The best classifier $h^*(x)$ is this.",
    zh="把式 (7.5) 代入式 (7.3)，得到最优分类器 $h^*(x)$。",
    inherit=False,
    chain=[
        r"\arg\min_{c \in \mathcal{Y}} (1 - P(c \mid x))",
        step(
            r"= \arg\max_{c \in \mathcal{Y}} P(c \mid x) \tag{7.6}",
            en="The more is taken away, the less is left.",
            zh="减去的越多，剩下的越少。",
        ),
    ],
)
posterior.concludes(largest)
least = posterior.formula(
    en="Even that classifier errs. With the posteriors $P_i$ at one input, this is how often.",
    zh="即使是这个分类器也会出错。若某个输入上各类的后验概率为 $P_i$，它的错误率如下。",
    inherit=False,
    chain=[
        r"\min_{1 \le i \le N} (1 - P_i)",
        step(
            r"= 1 - \max_{1 \le i \le N} P_i",
            en="It errs whenever the truth is not the likeliest class.",
            zh="只要真实类别不是最可能的那一类，它就会出错。",
        ),
    ],
    slips=[slip("0", en="The best classifier is taken to be perfect.", zh="以为最优的分类器不会出错。")],
    numbers={"P": POSTERIORS},
)


@posterior.by_enumeration(
    en="Fill an urn with three labels in every way, and count the mistakes of each answer.",
    zh="以所有可能的方式往罐子里放三个标记，数出每种判断的错误。",
    value="wrong",
)
@least.by_enumeration(en="Take the answer with the fewest mistakes.", zh="取错误最少的判断。", value="least")
def urns_of_labels() -> Iterator[Case]:
    for urn in all_vectors(3, range(3)).tolist():
        wrong = [Fraction(sum(label != said for label in urn), 3) for said in range(3)]
        shares = [Fraction(urn.count(label), 3) for label in range(3)]
        yield from (Case(wrong=wrong[said], least=min(wrong), i=said + 1, P=shares, P_x=shares) for said in range(3))


posterior.formula(
    en="A discriminative model, such as logistic regression, learns the posterior directly. A generative one learns "
    "how samples arise, and turns that round.",
    zh="判别式模型（如对数几率回归）直接学习后验概率；生成式模型先学习样本是怎样产生的，再反推后验概率。",
    inherit=False,
    chain=[
        r"P(c \mid x)",
        step(r"= \frac{P(x, c)}{P(x)}", en="The definition of a conditional chance.", zh="条件概率的定义。"),
        step(
            r"= \frac{P(c) P(x \mid c)}{P(x)} \tag{7.8}",
            en="Split the joint chance the other way: the prior times the likelihood. $P(x)$ is the same for every "
            "class.",
            zh="把联合概率按另一种次序分解为先验乘以似然。$P(x)$ 对所有类别都相同。",
        ),
    ],
)
