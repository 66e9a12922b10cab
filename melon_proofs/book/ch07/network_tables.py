"""Learning a network's tables by counting."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import conditional_table
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

CELLS = r"\sum_{j=1}^{J} \sum_{k=1}^{K} "
AT_FREQUENCIES = "f B - " + CELLS + r"n_{jk} \ln \frac{n_{jk}}{m_j}"

network = Claim(
    "ch07.network-mle",
    en="A network's best tables are the frequencies",
    zh="贝叶斯网的最优参数就是经验频率",
    question=(
        "A network with $B$ parameters (the book's $|B|$) has the score $f B$ minus its log-likelihood, and a lower "
        "score is better. Once the graph is fixed, which conditional tables are best?",
        "一个贝叶斯网有 $B$ 个参数（即书中的 $|B|$），其评分是 $f B$ 减去对数似然，越小越好。网络结构固定后，"
        "条件概率表取什么值最好？",
    ),
    says=(
        r"List the rows of all the tables: row $j$ is one variable with one setting of its parents. It occurs $m_j$ "
        r"times, $n_{jk}$ of them with the value $k$, to which it gives the chance $\theta_{jk}$. A value that never "
        r"occurs has no term. The score is least at $\theta_{jk} = n_{jk} / m_j$.",
        r"把所有条件概率表的行排在一起：第 $j$ 行对应某个变量及其父结点的一种取值。它在数据中出现 $m_j$ 次，"
        r"其中该变量取 $k$ 的有 $n_{jk}$ 次，表中给出的概率是 $\theta_{jk}$。从未出现的取值没有对应的项。评分在 "
        r"$\theta_{jk} = n_{jk} / m_j$ 时最小。",
    ),
    source=Source(section="7.5.2"),
    keywords=[("Bayesian network", "贝叶斯网"), ("score function", "评分函数"), "AIC", "BIC", "MDL"],
    opening=[
        definition(
            r"s(B \mid D) = f(\theta) |B| - LL(B \mid D) \tag{7.28}",
            en="The score is the length of a description: first of the network's parameters, then of the data.",
            zh="评分是编码长度：先描述网络的参数，再描述数据。",
        ),
        definition(
            r"LL(B \mid D) = \sum_{i=1}^{m} \log P_B(x_i) \tag{7.29}",
            en="By (7.26), the log-likelihood adds up logarithms of entries of the tables.",
            zh="由式 (7.26)，对数似然是条件概率表中各项的对数之和。",
        ),
    ],
    given=["n_{jk} > 0", r"\theta_{jk} > 0", r"\sum_{k=1}^{K} \theta_{jk} = 1"],
    where=[r"m_j = \sum_{k=1}^{K} n_{jk}"],
    chain=[
        "f B - " + CELLS + r"n_{jk} \ln \theta_{jk}",
        step(
            "= " + AT_FREQUENCIES + " + " + CELLS + r"n_{jk} \ln \frac{n_{jk}}{m_j \theta_{jk}}",
            en="Add and take away the score at the frequencies. The penalty depends on the graph alone.",
            zh="加上再减去取经验频率时的评分。惩罚项只与网络结构有关。",
        ),
        step(
            r"\ge " + AT_FREQUENCIES + " + " + CELLS + r"(n_{jk} - m_j \theta_{jk})",
            en=r"Use $\ln t \ge 1 - 1/t$, which is exact at $t = 1$.",
            zh=r"利用 $\ln t \ge 1 - 1/t$，$t = 1$ 时取等号。",
        ),
        step(
            "= " + AT_FREQUENCIES,
            en="In each row, both parts of the last sum come to $m_j$.",
            zh="对每一行，最后一个和式的两部分都等于 $m_j$。",
        ),
    ],
    slips=[
        slip(
            r"\ge f B - " + CELLS + r"n_{jk} \ln \frac{n_{jk} + 1}{m_j + K}",
            en="Laplace's estimates are taken to be best. They guard against unseen values, at some cost in "
            "likelihood.",
            zh="以为拉普拉斯修正后的估计评分最好。它能应付未出现的取值，代价是似然略有降低。",
        )
    ],
    numbers={"n": [[3, 1]], "theta": [[0.5, 0.5]], "f": 1, "B": 1},
)
network.formula(
    en=r"A multiplier $\lambda$ for one row's constraint finds that point. The slope of the Lagrangian is "
    r"$n_k / \theta_k - \lambda$, which is 0 at this $\theta_k$.",
    zh=r"这个点可以用拉格朗日乘子法找到。只看一行，给它的约束配上乘子 $\lambda$，"
    r"则偏导数为 $n_k / \theta_k - \lambda$，令它为 0 得到下面的 $\theta_k$。",
    inherit=False,
    given=["n_k > 0", r"1 \le k \le K", r"\lambda > 0", r"\sum_{l=1}^{K} \theta_l = 1"],
    where=[r"\theta_k = \frac{n_k}{\lambda}"],
    chain=[
        r"\theta_k",
        step(
            r"= \frac{n_k}{\sum_{l=1}^{K} n_l} \tag{7.32}",
            en=r"The row adds up to 1, so $\lambda$ is its total count. This is the frequency "
            r"$\hat P_D(x_i \mid \pi_i)$.",
            zh=r"这一行之和为 1，所以 $\lambda$ 等于总次数。结果就是经验分布 $\hat P_D(x_i \mid \pi_i)$。",
        ),
    ],
    numbers={"n": [3, 1], "lambda_": 4, "k": 1},
)
network.concludes(network)


def random_samples(rng: np.random.Generator) -> Any:
    """Samples of three binary variables, in which every setting occurs."""
    return np.repeat(all_vectors(3), rng.integers(1, 9, 8), axis=0)


def rows_used(samples: Any) -> Any:
    """For the graph a → b → c: the row of the five that gives each variable of each sample its chance."""
    return np.column_stack([np.zeros(len(samples), dtype=int), 1 + samples[:, 0], 3 + samples[:, 1]])


def surprise(samples: Any, tables: Floats) -> float:
    return float(-np.log(tables[rows_used(samples), samples].prod(axis=1)).sum())


def searched_tables(samples: Any) -> Floats:
    """Each row in turn gets the chances that make the samples likeliest."""

    def best_chance(values: Any) -> float:
        return lowest_point(lambda p: -np.log(np.where(values[:, None], p, 1 - p)).sum(axis=0), 1e-6, 1 - 1e-6)

    ones = np.array([best_chance(samples[rows_used(samples) == row]) for row in range(5)])
    return np.column_stack([1 - ones, ones])


@network.by_running(
    en="Score the network a → b → c sample by sample, with random tables and with those that a numerical search finds.",
    zh="对网络 a → b → c 逐个样本计算评分：先用随机的概率表，再用数值搜索得到的概率表。",
)
def scored_networks(rng: np.random.Generator) -> Iterator[Case]:
    for price in (1, 2.5):
        samples, counts = random_samples(rng), np.zeros((5, 2), dtype=int)
        np.add.at(counts, (rows_used(samples), samples), 1)
        for place, tables in enumerate([searched_tables(samples), *conditional_table(rng, 5, 5, 2)]):
            yield Case(5 * price + surprise(samples, tables), tight=place == 0, n=counts, theta=tables, f=price, B=5)


criteria = network.formula(
    en=r"With $m$ samples and the log-likelihood $L$, the price $f = 1$ gives the book's AIC, and "
    r"$f = \frac{1}{2} \ln m$ its BIC. Each is half of what statistics texts and libraries report, so they choose the "
    r"same graph.",
    zh=r"设样本数为 $m$，对数似然为 $L$。取 $f = 1$ 得到书中的 AIC，取 $f = \frac{1}{2} \ln m$ 得到书中的 BIC。"
    r"它们都是统计学教材和软件所用数值的一半，选出的网络结构相同。",
    inherit=False,
    opening=[
        definition(
            r"\operatorname{AIC}(B \mid D) = |B| - LL(B \mid D) \tag{7.30}",
            en="One unit of length for each parameter gives AIC.",
            zh="每个参数的编码长度取 1，得到 AIC。",
        ),
        definition(
            r"\operatorname{BIC}(B \mid D) = \frac{\log m}{2} |B| - LL(B \mid D) \tag{7.31}",
            en="A length that grows with the number of samples gives BIC.",
            zh="让编码长度随样本数增长，得到 BIC。",
        ),
    ],
    given=[r"m \ge 1"],
    chain=[
        r"\left(B - L, \frac{\ln m}{2} B - L\right)",
        step(
            r"= \frac{1}{2} \left(2 B - 2 L, B \ln(m) - 2 L\right)",
            en="In the bracket stand the usual AIC and BIC.",
            zh="括号里是通常的 AIC 和 BIC。",
        ),
    ],
    slips=[
        slip(
            r"\left(2 B - 2 L, B \ln(m) - 2 L\right)",
            en="The book's scores are taken for the usual ones.",
            zh="把书中的评分当成了通常的 AIC 和 BIC。",
            erratum=erratum(
                "caveat",
                printed=("Equations 7.30 and 7.31 are called AIC and BIC.", "式 7.30 和 7.31 称为 AIC 和 BIC。"),
                correct=("They are half of the usual AIC and BIC.", "它们是通常的 AIC 和 BIC 的一半。"),
                at="7.30",
            ),
        )
    ],
    numbers={"B": 5, "L": -30, "m": 17},
)


@criteria.by_running(
    en="Fit the network, and charge each free entry of its tables at both prices.",
    zh="拟合该网络，再按两种单价为概率表中的每个自由参数计费。",
    recomputes=True,
)
def charged_networks(rng: np.random.Generator) -> Iterator[Case]:
    for samples in (random_samples(rng) for _ in range(3)):
        tables = searched_tables(samples)
        free, cost = tables[:, 1:].size, surprise(samples, tables)
        yield Case(
            [cost + free * price for price in (1, np.log(np.sqrt(len(samples))))], B=free, L=-cost, m=len(samples)
        )
