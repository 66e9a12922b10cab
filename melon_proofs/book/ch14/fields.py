"""Markov random fields and conditional random fields."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.claims import Case, Claim, Source, definition, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

OVER_A, OVER_B = r"\sum_{x_A'} ", r"\sum_{x_B'} "
OF_A, OF_B = r"\psi_{AC}(x_A, x_C)", r"\psi_{BC}(x_B, x_C)"
ANY_A, ANY_B = r"\psi_{AC}(x_A', x_C)", r"\psi_{BC}(x_B', x_C)"
GIVEN_C = OVER_A + OVER_B + "P(x_A', x_B', x_C)"
A_ALONE, B_ALONE = rf"\frac{{{OF_A}}}{{{OVER_A} {ANY_A}}}", rf"\frac{{{OF_B}}}{{{OVER_B} {ANY_B}}}"
POTENTIALS = {"psi_AC": [[1, 2], [3, 1]], "psi_BC": [[2, 1], [3, 1]], "Z": 26, "x_A": 2, "x_B": 1, "x_C": 1}
MARKOV = ("Markov property", "马尔可夫性")

separation = Claim(
    "ch14.mrf-separation",
    en="Separation in a Markov random field",
    zh="马尔可夫随机场的全局马尔可夫性",
    question=(
        "In an undirected graph, every path from $x_A$ to $x_B$ passes through $x_C$. Why are the two independent once "
        "$x_C$ is known?",
        "在无向图中，从 $x_A$ 到 $x_B$ 的每条路径都经过 $x_C$。为什么给定 $x_C$ 后两者独立？",
    ),
    says=(
        "No clique holds both $x_A$ and $x_B$, so the joint chance has two factors. The first line is "
        r"$P(x_A, x_B \mid x_C)$: the joint chance over that of $x_C$.",
        r"没有哪个团同时含有 $x_A$ 和 $x_B$，所以联合概率分解为两个因子。第一行是 $P(x_A, x_B \mid x_C)$，"
        "即联合概率除以 $x_C$ 的边际概率。",
    ),
    source=Source(section="14.2"),
    keywords=[
        ("Markov random field", "马尔可夫随机场"),
        "MRF",
        MARKOV,
        ("potential function", "势函数"),
        ("clique", "团"),
        ("Markov blanket", "马尔可夫毯"),
    ],
    opening=[
        definition(
            r"P(x) = \frac{1}{Z} \prod_{Q \in \mathcal{C}} \psi_Q(x_Q) \tag{14.2}",
            en=r"A clique is a set of nodes that are all joined. Each has a potential $\psi_Q \ge 0$, and $Z$ makes "
            "the chances add up to 1.",
            zh=r"两两相连的一组结点称为团。每个团有一个势函数 $\psi_Q \ge 0$，规范化因子 $Z$ 使概率之和为 1。",
        ),
        definition(
            r"P(x) = \frac{1}{Z^*} \prod_{Q \in \mathcal{C}^*} \psi_Q(x_Q) \tag{14.3}",
            en="A clique's potential can be absorbed into that of a larger one, so the maximal cliques are enough.",
            zh="一个团的势函数可以并入包含它的更大的团，所以只用极大团就够了。",
        ),
    ],
    where=[rf"P(x_A, x_B, x_C) = \frac{{1}}{{Z}} {OF_A} {OF_B} \tag{{14.4}}"],
    chain=[
        rf"\frac{{P(x_A, x_B, x_C)}}{{{GIVEN_C}}}",
        step(
            rf"= \frac{{{OF_A} {OF_B}}}{{{OVER_A} {OVER_B} {ANY_A} {ANY_B}}}",
            en="Put in 14.4. $Z$ cancels.",
            zh="代入式 14.4，约去 $Z$。",
        ),
        step(
            rf"= {A_ALONE} \cdot {B_ALONE} \tag{{14.5}}",
            en="The first potential does not depend on $x_B'$, nor the second on $x_A'$. So the double sum is a "
            "product of two sums.",
            zh="第一个势函数与 $x_B'$ 无关，第二个与 $x_A'$ 无关，所以二重求和等于两个和的乘积。",
        ),
    ],
    numbers=POTENTIALS,
)
alone = separation.formula(
    en=r"For $P(x_A \mid x_C)$, sum out $x_B$ too.",
    zh=r"求 $P(x_A \mid x_C)$ 时，分子还要对 $x_B$ 求和。",
    chain=[
        rf"\frac{{{OVER_B} P(x_A, x_B', x_C)}}{{{GIVEN_C}}}",
        step(
            rf"= {A_ALONE} \tag{{14.6}}",
            en="The sum of the second potential now stands above and below, and cancels.",
            zh="第二个势函数之和同时出现在分子和分母中，可以约去。",
        ),
    ],
    slips=[
        slip(
            rf"\frac{{{OF_A}}}{{Z}}",
            en="The constant of the whole field is used. A conditional chance needs its own.",
            zh="用了整个随机场的规范化因子。条件概率需要重新规范化。",
        )
    ],
    numbers={"psi_AC": [[1, 2], [3, 1]], "psi_BC": [2, 3], "Z": 26, "x_A": 2, "x_C": 1},
)
independent = separation.formula(
    en=r"The same holds for $x_B$. So the first line, $P(x_A, x_B \mid x_C)$, is a product. In particular, given its "
    "neighbours (its Markov blanket), a node is independent of all the rest.",
    zh=r"对 $x_B$ 同理。所以第一行的 $P(x_A, x_B \mid x_C)$ 是两个条件概率之积。特别地，"
    "给定一个结点的所有邻居（马尔可夫毯），它就与其余结点独立。",
    where=[rf"P(x_A \mid x_C) = {A_ALONE}", rf"P(x_B \mid x_C) = {B_ALONE}"],
    chain=[
        rf"\frac{{P(x_A, x_B, x_C)}}{{{GIVEN_C}}}",
        step(
            r"= P(x_A \mid x_C) P(x_B \mid x_C) \tag{14.7}",
            en="These are the two factors of 14.5.",
            zh="它们正是式 14.5 的两个因子。",
        ),
    ],
    numbers=POTENTIALS,
    closing=[
        definition(
            r"\psi_Q(x_Q) = e^{-H_Q(x_Q)} \tag{14.8}",
            en="A potential is usually written as an exponential, which keeps it positive.",
            zh="势函数通常写成指数形式，这样它总是正的。",
        ),
        definition(
            r"H_Q(x_Q) = \sum_{u, v \in Q, \, u \ne v} \alpha_{uv} x_u x_v + \sum_{v \in Q} \beta_v x_v \tag{14.9}",
            en="A common choice has a term for each pair of nodes, and one for each node.",
            zh="一种常见的取法是：每对结点对应一项，每个结点再对应一项。",
        ),
    ],
)
separation.concludes(independent)
CONDITION: dict[str, Any] = {
    "en": "Build the whole joint table from random potentials, and condition it.",
    "zh": "由随机的势函数构造完整的联合概率表，再求条件概率。",
}


@separation.by_running(**CONDITION, value="both")
@alone.by_running(**CONDITION, value="first")
@independent.by_running(**CONDITION, value="both")
def conditioned_fields(rng: np.random.Generator) -> Iterator[Case]:
    psi_AC, psi_BC = rng.uniform(0.2, 3, (3, 2)), rng.uniform(0.2, 3, (2, 2))
    field = np.einsum("ac,bc->abc", psi_AC, psi_BC)
    given_c = field / field.sum(axis=(0, 1))
    for (a, b, c), both in np.ndenumerate(given_c):
        at = {"x_A": a + 1, "x_B": b + 1, "x_C": c + 1}
        yield Case(both=both, first=given_c[a, :, c].sum(), psi_AC=psi_AC, psi_BC=psi_BC, Z=field.sum(), **at)


ANY_LABEL = r"\sum_{l=1}^{K} "

conditional = Claim(
    "ch14.crf",
    en="In a chain CRF, a label depends only on its neighbours",
    zh="链式条件随机场中，标记只依赖于相邻的标记",
    question=(
        "A conditional random field models the labels $y$ given the observations $x$, and never $x$ itself. Why does "
        "the formula for a chain have the Markov property that defines such a field?",
        "条件随机场只对给定观测 $x$ 时的标记 $y$ 建模，而不对 $x$ 建模。"
        "为什么链式条件随机场的表达式满足定义所要求的马尔可夫性？",
    ),
    says=(
        "Fix $x$ and all labels but $y_v$. If $y_v = k$, the features of the move into it add up to $a_k$, those of "
        "the move out to $b_k$, and its own to $s_k$. All the others add up to $c$. The first line is the chance of "
        "$y_v = k$ given all the rest. The last involves only the two neighbours, which is 14.10.",
        "固定 $x$ 以及 $y_v$ 以外的所有标记。$y_v = k$ 时，记转入它的转移特征的加权和为 $a_k$，转出的为 $b_k$，"
        "它自己的状态特征为 $s_k$，其余各项之和为 $c$。第一行是给定其余一切时 $y_v = k$ 的概率；"
        "最后一行只与两个相邻的标记有关，这就是式 14.10。",
    ),
    source=Source(section="14.3"),
    keywords=[
        ("conditional random field", "条件随机场"),
        "CRF",
        MARKOV,
        ("feature function", "特征函数"),
        ("discriminative model", "判别式模型"),
    ],
    opening=[
        definition(
            r"P(y_v \mid x, y_{V \setminus \{v\}}) = P(y_v \mid x, y_{n(v)}) \tag{14.10}",
            en="In a conditional random field, knowing all the other labels tells no more about $y_v$ than knowing its "
            "neighbours $n(v)$.",
            zh="条件随机场要求：已知其余所有标记，并不比只知道邻接结点 $n(v)$ 的标记提供更多关于 $y_v$ 的信息。",
        ),
        definition(
            r"P(y \mid x) = \frac{1}{Z} \exp\left(\sum_j \sum_{i=1}^{n-1} \lambda_j t_j(y_{i+1}, y_i, x, i) + \sum_k "
            r"\sum_{i=1}^{n} \mu_k s_k(y_i, x, i)\right) \tag{14.11}",
            en="On a chain, features $t_j$ look at two adjacent labels and features $s_k$ at one. Each is usually 1 if "
            "some pattern is there, and else 0.",
            zh="在链式结构上，转移特征函数 $t_j$ 考察相邻的两个标记，状态特征函数 $s_k$ 考察单个标记。"
            "它们通常在某种模式出现时取 1，否则取 0。",
        ),
    ],
    given=[r"1 \le k \le K", "Z > 0"],
    chain=[
        r"\frac{\frac{1}{Z} \exp(c + a_k + b_k + s_k)}{" + ANY_LABEL + r"\frac{1}{Z} \exp(c + a_l + b_l + s_l)}",
        step(
            r"= \frac{\exp(a_k + b_k + s_k)}{" + ANY_LABEL + r"\exp(a_l + b_l + s_l)}",
            en="The factor $e^c / Z$ is the same for every label, and cancels.",
            zh="因子 $e^c / Z$ 对每种标记都相同，可以约去。",
        ),
    ],
    slips=[
        slip(
            r"\frac{\exp(a_k + s_k)}{" + ANY_LABEL + r"\exp(a_l + s_l)}",
            en="Only the label before is heard. The graph has no direction, so the one after counts too.",
            zh="只考虑了前一个标记。图是无向的，后一个标记同样起作用。",
        )
    ],
    numbers={"a": [1, 0], "b": [0, 2], "s": [1, 0], "c": 3, "Z": 500, "k": 1},
)


@conditional.by_running(
    en="Score every labelling of a chain of five, and condition the middle label on all the others.",
    zh="对长度为五的链上的每一种标记序列打分，再求中间标记在给定其余标记时的条件概率。",
    K=[2, 3],
)
def whole_chains(K: int, rng: np.random.Generator) -> Iterator[Case]:
    moves, own, y = rng.normal(size=(K, K)), rng.normal(size=(5, K)), all_vectors(5, range(K))
    weights = np.exp(moves[y[:, :-1], y[:, 1:]].sum(axis=1) + own[range(5), y].sum(axis=1)).reshape([K] * 5)
    for first, before, after, last in rng.integers(K, size=(3, 4)):
        left = weights[first, before, :, after, last]
        for k, chance in enumerate(left / left.sum(), 1):
            yield Case(chance, k=k, a=moves[before], b=moves[:, after], s=own[2])
