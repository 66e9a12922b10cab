"""Variational inference: the lower bound, and the best factor of a mean field."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import entropy
from melon_proofs.book.ch14.lower_bounds import best_factor, lower_bound
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

BOUND = r"\int q(z) \ln \frac{p(x, z)}{q(z)} \, dz"
AGAINST_POSTERIOR = r"\int q(z) \ln \frac{p(z \mid x)}{q(z)} \, dz"
SMALL: dict[str, Any] = {"p": [[0.1, 0.3], [0.4, 0.2]], "x": 1, "q": [0.5, 0.5]}
HALVES = [0.5, 0.5]
VARIATIONAL = ("variational inference", "变分推断")

elbo = Claim(
    "ch14.elbo",
    en="The evidence lower bound",
    zh="证据下界",
    question=(
        r"The posterior of a hidden $z$ is too hard to compute, so we guess a distribution $q$. Why does raising "
        r"$\mathcal{L}(q)$ bring the guess closer?",
        r"隐变量 $z$ 的后验分布难以计算，于是用分布 $q$ 来近似。为什么增大 $\mathcal{L}(q)$ 就能使它更接近后验？",
    ),
    says=(
        r"First, where the posterior is needed. The parameters $\Theta$ are fitted by the logarithm of 14.29.",
        r"先看为什么需要后验分布。参数 $\Theta$ 通过最大化式 14.29 的对数来估计。",
    ),
    source=Source(section="14.5.2"),
    keywords=[VARIATIONAL, "ELBO", ("evidence lower bound", "证据下界"), ("KL divergence", "KL 散度"), "EM"],
    opening=[
        definition(
            r"p(x \mid \Theta) = \prod_{i=1}^{N} \sum_{z} p(x_i, z \mid \Theta) \tag{14.29}",
            en="The $N$ observations are taken to be independent, and each may have come from any value of the hidden "
            "variable.",
            zh="$N$ 个观测被看作相互独立，每个观测都可能来自隐变量的任何一个取值。",
        )
    ],
    chain=[
        r"\ln \prod_{i=1}^{N} \sum_{z} p(x_i, z \mid \Theta)",
        step(
            r"= \sum_{i=1}^{N} \ln \sum_{z} p(x_i, z \mid \Theta) \tag{14.30}",
            en="The logarithm turns the product into a sum. It cannot enter the inner sum.",
            zh="对数把连乘变成连加，但不能进入内层的求和。",
        ),
    ],
    closing=[
        definition(
            r"\Theta^{t+1} = \arg\max_\Theta \sum_{z} p(z \mid x, \Theta^t) \ln p(x, z \mid \Theta) \tag{14.31}",
            en="EM gets round that sum with this M-step. It needs the posterior of $z$, for which $q$ will stand in. "
            "From "
            r"here on, $\Theta$ is not written.",
            zh="EM 算法用这个 M 步绕开对数里的求和。它要用到 $z$ 的后验分布，下面用 $q$ 来近似。"
            r"此后略去 $\Theta$ 不写。",
        )
    ],
)
split = elbo.formula(
    en=r"Whatever $q$ is, $\mathcal{L}$ and the divergence of $q$ from the posterior add up to one number. So to raise "
    "the first is to lower the second, and the first needs only the joint distribution.",
    zh=r"无论 $q$ 是什么，$\mathcal{L}$ 与 $q$ 相对于后验分布的 KL 散度之和都是同一个数。所以增大前者就是减小后者，"
    "而计算前者只需要联合分布。",
    where=[r"\mathcal{L} = " + BOUND + r" \tag{14.33}", r"\mathrm{KL} = -" + AGAINST_POSTERIOR + r" \tag{14.34}"],
    chain=[
        r"\ln p(x)",
        step(
            r"= \int q(z) \ln p(x) \, dz",
            en="$p(x)$ does not depend on $z$, and $q$ integrates to 1.",
            zh="$p(x)$ 与 $z$ 无关，而 $q$ 的积分为 1。",
        ),
        step(
            r"= \int q(z) \ln \frac{p(x, z) / q(z)}{p(z \mid x) / q(z)} \, dz",
            en=r"$p(x) = p(x, z) / p(z \mid x)$ for every $z$. Divide above and below by $q(z)$.",
            zh=r"对任何 $z$ 都有 $p(x) = p(x, z) / p(z \mid x)$，再把分子分母同除以 $q(z)$。",
        ),
        step(
            f"= {BOUND} - {AGAINST_POSTERIOR}", en="Split the logarithm of the quotient.", zh="商的对数等于对数之差。"
        ),
        step(r"= \mathcal{L} + \mathrm{KL} \tag{14.32}", en="Name the two parts.", zh="这两项正是上面定义的两个量。"),
    ],
    slips=[
        slip(
            r"\mathcal{L} + \int p(z \mid x) \ln \frac{p(z \mid x)}{q(z)} \, dz",
            en="The divergence is taken the other way round.",
            zh="把 KL 散度的两个分布写反了。",
        )
    ],
    numbers=SMALL,
)
below = elbo.formula(
    en=r"So $\mathcal{L}$ is a lower bound on the evidence $\ln p(x)$. The posterior meets it, as every ratio is then "
    "$p(x)$.",
    zh=r"所以 $\mathcal{L}$ 是证据 $\ln p(x)$ 的下界。$q$ 取后验分布时各比值都等于 $p(x)$，等号成立。",
    chain=[
        BOUND,
        step(
            r"\le \ln \int q(z) \frac{p(x, z)}{q(z)} \, dz",
            en="The logarithm is concave (Jensen's inequality).",
            zh="对数函数是凹函数（Jensen 不等式）。",
        ),
        step(r"= \ln p(x)", en="Cancel $q$, and integrate out $z$.", zh="约去 $q$，再对 $z$ 积分。"),
    ],
    numbers=SMALL,
)
elbo.concludes(below)


@split.by_running(en="Add up a row of a random joint table.", zh="把随机联合概率表的一行加起来。", K=[2, 3, 5])
def evidence(K: int, rng: np.random.Generator) -> Case:
    p = probability_table(rng, 3, K)
    return Case(np.log(p[0].sum()), p=p, x=1, q=probability_table(rng, K))


@below.by_running(
    en="Take random guesses, and the best that a search finds. Add each one's entropy to its expected log joint "
    "chance.",
    zh="取随机的 $q$，以及数值搜索得到的最好的 $q$，把它的熵与对数联合概率的期望相加。",
    K=[2, 3],
)
def guesses(K: int, rng: np.random.Generator) -> Iterator[Case]:
    p = probability_table(rng, 3, K)
    best = best_factor(p[0][:, None], np.ones(1))
    for guess in (best, probability_table(rng, K), probability_table(rng, K)):
        yield Case(lower_bound(p[0], guess), tight=guess is best, p=p, x=1, q=guess)


@elbo.figure(
    en="Two hidden values with the joint chances 0.1 and 0.3. The gap is the divergence, and closes at the posterior.",
    zh="隐变量有两个取值，联合概率为 0.1 和 0.3。两条线的差距就是 KL 散度，在后验分布处为 0。",
)
def gap(canvas: Canvas) -> None:
    joint, shares = np.array(SMALL["p"][0]), np.linspace(0.01, 0.99, 50)
    bounds = [lower_bound(joint, np.array([share, 1 - share])) for share in shares]
    canvas.axes.axhline(np.log(joint.sum()), color="grey", linestyle="--", label="ln p(x)")
    canvas.axes.plot(shares, bounds, label=canvas.say("lower bound", "下界"))
    canvas.axes.fill_between(
        shares, bounds, np.log(joint.sum()), alpha=0.15, label=canvas.say("KL divergence", "KL 散度")
    )
    canvas.axes.set_xlabel(canvas.say("guessed chance of the first value", "第一个取值的近似概率"))
    canvas.axes.legend(loc="lower left")


OWN_ENTROPY, OTHERS_ENTROPY = r"\int q_j(z_j) \ln q_j(z_j) \, dz_j", r"\int q_r(z_r) \ln q_r(z_r) \, dz_r"
EACH = r"\sum_{z=1}^{K} "
LOG_TOTAL = r"\ln \sum_{l=1}^{K} e^{g_l}"

field = Claim(
    "ch14.mean-field",
    en="The best factor of a mean field",
    zh="平均场中的最优因子",
    question=(
        "A mean field guesses that the hidden variables are independent. With all the other factors fixed, which "
        "distribution of one variable makes the lower bound greatest?",
        "平均场假设各隐变量相互独立。固定其余所有因子，某一个变量取什么分布能使下界最大？",
    ),
    says=(
        "Watch the factor $q_j$. Join all the other variables into $z_r$, whose distribution $q_r$ is the product of "
        r"their factors. The first line is $\mathcal{L}(q)$. The book writes $g$ as "
        r"$\mathbb{E}_{i \ne j}[\ln p(x, z)]$, and $c$ as const.",
        r"只关注因子 $q_j$，把其余变量合记为 $z_r$，其分布 $q_r$ 是其余各因子之积。第一行就是 $\mathcal{L}(q)$。"
        r"书中把 $g$ 写作 $\mathbb{E}_{i \ne j}[\ln p(x, z)]$，把 $c$ 写作 const。",
    ),
    source=Source(section="14.5.2"),
    keywords=[("mean field", "平均场"), VARIATIONAL, "ELBO"],
    opening=[
        definition(
            r"q(z) = \prod_{i=1}^{M} q_i(z_i) \tag{14.35}",
            en="The guess is a product, with one factor for each group of hidden variables.",
            zh="假设近似分布可以分解为乘积，每组隐变量对应一个因子。",
        )
    ],
    where=[
        r"g(z_j) = \int q_r(z_r) \ln p(x, z_j, z_r) \, dz_r \tag{14.38}",
        r"\tilde{p}(z_j) = \exp(g(z_j) + c) \tag{14.37}",
    ],
    chain=[
        r"\int \int q_j(z_j) q_r(z_r) \ln \frac{p(x, z_j, z_r)}{q_j(z_j) q_r(z_r)} \, dz_r \, dz_j",
        step(
            r"= \int \int q_j(z_j) q_r(z_r) \left(\ln p(x, z_j, z_r) - \ln q_j(z_j) - \ln q_r(z_r)\right) dz_r \, dz_j",
            en="Split the logarithm.",
            zh="把对数拆开。",
        ),
        step(
            rf"= \int q_j(z_j) g(z_j) \, dz_j - {OWN_ENTROPY} - {OTHERS_ENTROPY}",
            en="In the first term, integrate over $z_r$ first. In each of the other two, one factor stands only in "
            "front, and integrates to 1.",
            zh="第一项先对 $z_r$ 积分。后两项中各有一个因子只出现在系数里，积分后为 1。",
        ),
        step(
            rf"= \int q_j(z_j) \ln \tilde{{p}}(z_j) \, dz_j - {OWN_ENTROPY} - \left(c + {OTHERS_ENTROPY}\right) "
            r"\tag{14.36}",
            en=r"$g = \ln \tilde{p} - c$, and $q_j$ integrates to 1. The bracket does not depend on $q_j$: it is the "
            "book's const.",
            zh=r"代入 $g = \ln \tilde{p} - c$，而 $q_j$ 的积分为 1。括号里的量与 $q_j$ 无关，就是书中的 const。",
        ),
    ],
    numbers={"p": [[[0.1, 0.2], [0.1, 0.1]], [[0.1, 0.1], [0.1, 0.2]]], "x": 1, "q_j": HALVES, "q_r": HALVES, "c": 0},
)


@field.by_running(
    en="Multiply random factors into a whole table, and compute its bound.",
    zh="把随机的因子乘成完整的分布表，再计算它的下界。",
    K=[2, 3],
)
def random_fields(K: int, rng: np.random.Generator) -> Case:
    p, factor, others = probability_table(rng, 2, K, 3), probability_table(rng, K), probability_table(rng, 3)
    return Case(lower_bound(p[0], np.outer(factor, others)), p=p, x=1, q_j=factor, q_r=others, c=1)


field.formula(
    en=r"Let $z_j$ have $K$ values, and drop the index $j$. Choose $c$ so that $\tilde{p}$ is a distribution, here "
    "called $s$. The part of the bound that depends on the factor is then a constant, less the divergence of $q$ from "
    "$s$.",
    zh=r"设 $z_j$ 有 $K$ 个取值，并略去下标 $j$。选取 $c$ 使 $\tilde{p}$ 成为概率分布，这里记作 $s$。"
    "于是下界中与该因子有关的部分，等于一个常数减去 $q$ 相对于 $s$ 的 KL 散度。",
    inherit=False,
    given=["q_z > 0", EACH + "q_z = 1"],
    where=[r"s_z = \frac{e^{g_z}}{\sum_{l=1}^{K} e^{g_l}}"],
    chain=[
        EACH + r"q_z (g_z - \ln q_z)",
        step(
            f"= {LOG_TOTAL} - " + EACH + r"q_z \ln \frac{q_z}{s_z}",
            en=r"Write $g_z$ as $\ln s_z$ plus the logarithm of the denominator.",
            zh=r"把 $g_z$ 写成 $\ln s_z$ 加上分母的对数。",
        ),
    ],
)
ceiling = field.formula(
    en="A divergence is never negative, so that constant is a ceiling. It is met at $q = s$.",
    zh="KL 散度非负，所以这个常数是上界，且在 $q = s$ 时取到。",
    inherit=False,
    given=["q_z > 0", EACH + "q_z = 1"],
    chain=[
        EACH + r"q_z (g_z - \ln q_z)",
        step("= " + EACH + r"q_z \ln \frac{e^{g_z}}{q_z}", en="Make it one logarithm.", zh="合并成一个对数。"),
        step(
            r"\le \ln " + EACH + r"q_z \frac{e^{g_z}}{q_z}",
            en="Use Jensen's inequality. It is exact when all the ratios are equal, as they are at $q = s$.",
            zh="利用 Jensen 不等式。各比值都相等时取等号，$q = s$ 时正是如此。",
        ),
        step("= " + LOG_TOTAL, en="Cancel.", zh="约分。"),
    ],
    numbers={"g": [0, 1], "q": [0.5, 0.5]},
)
best = field.formula(
    en=r"So the best factor $q^*$ is $\tilde{p}$, with the $c$ that makes it add up to 1.",
    zh=r"所以最优因子 $q^*$ 就是 $\tilde{p}$，其中 $c$ 由概率之和为 1 确定。",
    inherit=False,
    given=[r"1 \le i \le K", "q^*_z > 0", r"\ln q^*_i = g_i + c \tag{14.39}"],
    where=["c = -" + LOG_TOTAL],
    chain=[
        "q^*_i",
        step(
            "= e^{g_i} e^c",
            en="At the value $i$, take the exponential of 14.39.",
            zh="在取值 $i$ 处，对式 14.39 两边取指数。",
        ),
        step(
            r"= \frac{e^{g_i}}{\sum_{l=1}^{K} e^{g_l}} \tag{14.40}",
            en="Added up over the values this must be 1, so $e^c$ is one over the sum.",
            zh="对所有取值求和应当得 1，所以 $e^c$ 是这个和的倒数。",
        ),
    ],
    slips=[
        slip(
            r"\frac{g_i}{\sum_{l=1}^{K} g_l}",
            en="The expected logarithms are normalised as they stand, with no exponential.",
            zh="没有取指数，直接对各个对数的期望作了规范化。",
        )
    ],
    numbers={"g": [-1, -1], "i": 1, "q_star": [0.5, 0.5]},
)
field.concludes(best)
SEARCH: dict[str, Any] = {
    "en": "Search all distributions of the variable for the highest bound.",
    "zh": "在该变量的所有分布中，用数值搜索求下界的最大值。",
}


@ceiling.by_running(**SEARCH, K=[2, 3])
def searched_heights(K: int, rng: np.random.Generator) -> Iterator[Case]:
    joint, others = probability_table(rng, K, 4), probability_table(rng, 4)
    for place, factor in enumerate([best_factor(joint, others), probability_table(rng, K)]):
        height = lower_bound(joint, np.outer(factor, others)) - entropy(others)
        yield Case(height, tight=place == 0, q=factor, g=np.log(joint) @ others)


@best.by_running(**SEARCH, K=[2, 3], tolerance=1e-5)
def searched_factors(K: int, rng: np.random.Generator) -> Iterator[Case]:
    joint, others = probability_table(rng, K, 4), probability_table(rng, 4)
    return (Case(chance, i=i, g=np.log(joint) @ others) for i, chance in enumerate(best_factor(joint, others), 1))
