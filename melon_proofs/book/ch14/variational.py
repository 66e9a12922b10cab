"""Variational inference: the lower bound, and the best factor of a mean field."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import entropy
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step


def lower_bound(joint: Floats, guess: Floats) -> float:
    """The expected log of the joint table under the guess, plus the guess's entropy."""
    return float(np.average(np.log(joint), weights=guess)) + entropy(guess)


def best_factor(joint: Floats, others: Floats) -> Floats:
    """Climb the bound over the distributions of the row, by sharing out the chance of two rows at a time."""
    factor = np.full(len(joint), 1 / len(joint))

    def loss(pair: list[int], shares: Floats) -> Any:
        trials = np.tile(factor, (len(shares), 1))
        trials[:, pair] = factor[pair].sum() * np.column_stack([shares, 1 - shares])
        guesses = trials[:, :, None] * others
        return (guesses * np.log(guesses / joint)).sum(axis=(1, 2))

    for pair in [list(pair) for pair in combinations(range(len(joint)), 2)] * 10:
        share = lowest_point(partial(loss, pair), 1e-9, 1 - 1e-9)
        factor[pair] = factor[pair].sum() * np.array([share, 1 - share])
    return factor


EACH = r"\sum_{z=1}^{K} "
BOUND = EACH + r"q_z \ln \frac{p_z}{q_z}"
EVIDENCE = r"\ln \sum_{k=1}^{K} p_k"
DIVERGENCE = EACH + r"q_z \ln \frac{q_z}{r_z}"
POSTERIOR = r"r_z = \frac{p_z}{\sum_{k=1}^{K} p_k}"
SMALL = {"p": [0.1, 0.3], "q": [0.5, 0.5]}
GUESS: dict[str, Any] = {
    "en": "Take guesses on the way from the posterior to a random one. "
    "Add each one's entropy to its expected log joint chance.",
    "zh": "在从后验分布到随机分布的途中取若干个 $q$，把它的熵与对数联合概率的期望相加。",
}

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
        r"For the observed $x$, write $p_z$ for $p(x, z)$ and $r_z$ for the posterior. Then $\mathcal{L}(q)$, the "
        r"first line, and the KL divergence of $q$ from the posterior add up to $\ln p(x)$, whatever $q$ is.",
        r"对观测到的 $x$，记 $p(x, z)$ 为 $p_z$，后验概率为 $r_z$。无论 $q$ 是什么，第一行的 $\mathcal{L}(q)$ 加上 $q$ "
        r"与后验分布的 KL 散度，总等于 $\ln p(x)$。",
    ),
    source=Source(section="14.5.2", equations="14.32-14.34"),
    given=["p_z > 0", "q_z > 0", EACH + "q_z = 1"],
    where=[POSTERIOR],
    chain=[
        BOUND,
        step(
            "= " + EACH + r"q_z \left(\ln\left(\sum_{k=1}^{K} p_k\right) - \ln \frac{q_z}{r_z}\right)",
            en="The joint chance is the posterior times $p(x)$.",
            zh="联合概率等于后验概率乘以 $p(x)$。",
        ),
        step(
            f"= {EVIDENCE} - {DIVERGENCE}",
            en="The first term does not depend on $z$, and the $q_z$ add up to 1.",
            zh="第一项与 $z$ 无关，而各 $q_z$ 之和为 1。",
        ),
    ],
    slips=[
        slip(
            f"{EVIDENCE} - " + EACH + r"r_z \ln \frac{r_z}{q_z}",
            en="The divergence is taken the other way round.",
            zh="把 KL 散度的两个分布写反了。",
        )
    ],
    numbers=SMALL,
)
below = elbo.formula(
    en=r"A divergence is never negative, so $\mathcal{L}(q)$ is a lower bound.",
    zh=r"散度非负，所以 $\mathcal{L}(q)$ 是一个下界。",
    chain=[
        BOUND,
        step(
            r"\le \ln " + EACH + r"q_z \frac{p_z}{q_z}",
            en="The logarithm is concave (Jensen's inequality).",
            zh="对数函数是凹函数（Jensen 不等式）。",
        ),
        step("= " + EVIDENCE, en="Cancel.", zh="约分。"),
    ],
    numbers=SMALL,
)
touches = elbo.formula(
    en="The posterior itself meets the bound.",
    zh="取后验分布本身时，等号成立。",
    inherit=False,
    given=["p_z > 0"],
    where=[POSTERIOR],
    chain=[
        EACH + r"r_z \ln \frac{p_z}{r_z}",
        step("= " + EVIDENCE, en="Every ratio is $p(x)$.", zh="每个比值都等于 $p(x)$。"),
    ],
    numbers={"p": SMALL["p"]},
)


@elbo.by_running(**GUESS, K=[2, 3, 5])
@below.by_running(**GUESS, K=[2, 3, 5])
def guesses(K: int, rng: np.random.Generator) -> Iterator[Case]:
    joint = probability_table(rng, 3, K)[0]
    for reach in (0, 0.1, 1):
        guess = (1 - reach) * joint / joint.sum() + reach * probability_table(rng, K)
        yield Case(lower_bound(joint, guess), tight=reach == 0, p=joint, q=guess)


@touches.by_running(en="Search for the guess with the highest bound.", zh="用数值搜索求使下界最大的分布。", K=[2, 3])
def best_guess(K: int, rng: np.random.Generator) -> Case:
    joint = probability_table(rng, 3, K)[0]
    return Case(lower_bound(joint, best_factor(joint[:, None], np.ones(1))), p=joint)


@elbo.figure(
    en="Two hidden values with the joint chances 0.1 and 0.3. The gap is the divergence, and closes at the posterior.",
    zh="隐变量有两个取值，联合概率为 0.1 和 0.3。两条线的差距就是 KL 散度，在后验分布处为 0。",
)
def gap(canvas: Canvas) -> None:
    joint, shares = np.array(SMALL["p"]), np.linspace(0.01, 0.99, 50)
    bounds = [lower_bound(joint, np.array([share, 1 - share])) for share in shares]
    canvas.axes.axhline(np.log(joint.sum()), color="grey", linestyle="--", label="ln p(x)")
    canvas.axes.plot(shares, bounds, label=canvas.say("lower bound", "下界"))
    canvas.axes.fill_between(
        shares, bounds, np.log(joint.sum()), alpha=0.15, label=canvas.say("KL divergence", "KL 散度")
    )
    canvas.axes.set_xlabel(canvas.say("guessed chance of the first value", "第一个取值的近似概率"))
    canvas.axes.legend(loc="lower left")


OVER_J, OVER_K = r"\sum_{j=1}^{J} ", r"\sum_{k=1}^{K} "
OWN_PART = OVER_J + r"q_j (g_j - \ln q_j)"
LOG_TOTAL = r"\ln \sum_{l=1}^{J} e^{g_l}"
FACTOR = ["q_j > 0", OVER_J + "q_j = 1"]
OTHERS = ["p_{jk} > 0", "r_k > 0", OVER_K + "r_k = 1"]
MEAN_LOG = "g_j = " + OVER_K + r"r_k \ln p_{jk}"
BEST = r"s_j = \frac{e^{g_j}}{\sum_{l=1}^{J} e^{g_l}}"
SQUARE = {"p": [[0.1, 0.4], [0.1, 0.1]], "r": [0.5, 0.5]}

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
        "This variable is $j$ with chance $q_j$. The others have their setting $k$ with chance $r_k$, and the joint "
        "chance with the data is $p_{jk}$. The bound sees the others only through $g_j$, the expected log joint "
        "chance, and a constant.",
        "该变量取 $j$ 的概率是 $q_j$，其余变量取第 $k$ 种组合的概率是 $r_k$，它们与观测数据的联合概率是 $p_{jk}$。"
        "除一个常数外，其余变量只通过 $g_j$（对数联合概率的期望）影响下界。",
    ),
    source=Source(section="14.5.2", equations="14.35-14.40"),
    given=[*FACTOR, *OTHERS],
    where=[MEAN_LOG],
    chain=[
        OVER_J + OVER_K + r"q_j r_k \ln \frac{p_{jk}}{q_j r_k}",
        step(
            "= " + OVER_J + OVER_K + r"q_j r_k (\ln p_{jk} - \ln q_j - \ln r_k)",
            en="Split the logarithm.",
            zh="把对数拆开。",
        ),
        step(
            f"= {OWN_PART} - " + OVER_K + r"r_k \ln r_k",
            en="A factor that stands only in front adds up to 1.",
            zh="只出现在系数中的因子，求和后为 1。",
        ),
    ],
    numbers={**SQUARE, "q": [0.5, 0.5]},
)


@field.by_running(
    en="Multiply random factors into a whole table, and compute its bound.",
    zh="把随机的因子乘成完整的分布表，再计算它的下界。",
    J=[2, 3, 4],
)
def random_fields(J: int, rng: np.random.Generator) -> Case:
    joint, factor = probability_table(rng, 2, J, 6)[0], probability_table(rng, J)
    others = np.outer(probability_table(rng, 2), probability_table(rng, 3)).ravel()
    return Case(lower_bound(joint, np.outer(factor, others)), p=joint, q=factor, r=others)


ceiling = field.formula(
    en="Let $s_j$ be in proportion to $e^{g_j}$. The part that depends on $q$ has a ceiling.",
    zh="令 $s_j$ 正比于 $e^{g_j}$。与 $q$ 有关的部分有上界。",
    inherit=False,
    given=FACTOR,
    chain=[
        OWN_PART,
        step("= " + OVER_J + r"q_j \ln \frac{e^{g_j}}{q_j}", en="Make it one logarithm.", zh="合并成一个对数。"),
        step(
            r"\le \ln " + OVER_J + r"q_j \frac{e^{g_j}}{q_j}",
            en="Use Jensen's inequality. It is exact when all the ratios are equal, as they are at $q = s$.",
            zh="利用 Jensen 不等式。各比值都相等时取等号，$q = s$ 时正是如此。",
        ),
        step("= " + LOG_TOTAL, en="Cancel.", zh="约分。"),
    ],
    numbers={"g": [0, 1], "q": [0.5, 0.5]},
)
reached = field.formula(
    en="It meets the ceiling at $q = s$.",
    zh="它在 $q = s$ 时取到这个上界。",
    inherit=False,
    where=[BEST],
    chain=[
        OVER_J + r"s_j (g_j - \ln s_j)",
        step(
            "= " + OVER_J + "s_j " + LOG_TOTAL,
            en="Every bracket is the same number.",
            zh="每个括号都是同一个数。",
        ),
        step("= " + LOG_TOTAL, en="The $s_j$ add up to 1.", zh="各 $s_j$ 之和为 1。"),
    ],
    numbers={"g": [0, 1]},
)
best = field.formula(
    en="So the best factor is in proportion to a geometric mean of the joint chances.",
    zh="所以最优因子正比于联合概率的加权几何平均。",
    inherit=False,
    given=[*OTHERS, r"1 \le i \le J"],
    where=[MEAN_LOG, BEST],
    chain=[
        "s_i",
        step(
            r"= \frac{\prod_{k=1}^{K} p_{ik}^{r_k}}{" + OVER_J + r"\prod_{k=1}^{K} p_{jk}^{r_k}}",
            en="The exponential turns the sum of logarithms into a product.",
            zh="取指数后，对数之和变成乘积。",
        ),
    ],
    slips=[
        slip(
            r"\frac{" + OVER_K + "r_k p_{ik}}{" + OVER_J + OVER_K + "r_k p_{jk}}",
            en="The joint chance itself is averaged, and not its logarithm.",
            zh="直接对联合概率求了期望，而不是对它的对数。",
        )
    ],
    numbers={**SQUARE, "i": 1},
)
SEARCH: dict[str, Any] = {
    "en": "Search all distributions of the variable for the highest bound.",
    "zh": "在该变量的所有分布中，用数值搜索求下界的最大值。",
}


@ceiling.by_running(**SEARCH, J=[2, 3])
def searched_heights(J: int, rng: np.random.Generator) -> Iterator[Case]:
    joint, others = probability_table(rng, J, 4), probability_table(rng, 4)
    for place, factor in enumerate([best_factor(joint, others), probability_table(rng, J)]):
        height = lower_bound(joint, np.outer(factor, others)) - entropy(others)
        yield Case(height, tight=place == 0, q=factor, g=np.log(joint) @ others)


@reached.by_running(**SEARCH, J=[2, 3])
def greatest_height(J: int, rng: np.random.Generator) -> Case:
    joint, others = probability_table(rng, J, 4), probability_table(rng, 4)
    height = lower_bound(joint, np.outer(best_factor(joint, others), others)) - entropy(others)
    return Case(height, g=np.log(joint) @ others)


@best.by_running(**SEARCH, J=[2, 3], tolerance=1e-5)
def searched_factors(J: int, rng: np.random.Generator) -> Iterator[Case]:
    joint, others = probability_table(rng, J, 4), probability_table(rng, 4)
    return (Case(chance, i=i, p=joint, r=others) for i, chance in enumerate(best_factor(joint, others), 1))
