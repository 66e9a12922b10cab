"""Hidden Markov models and Markov random fields."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch14.inference import forward, path_chances, random_chain
from melon_proofs.claims import Case, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

LENGTHS = sweep([2, 3, 4], deep=range(2, 7), most=6)
STEP_ON = r"\sum_{j=1}^{N} \sum_{k=1}^{M} "
MOVES = [[0.7, 0.3], [0.4, 0.6]]
EMITS = [[0.9, 0.1], [0.2, 0.8]]
ADD_ALL: dict[str, Any] = {
    "en": "Add up the chances of all paths with all sequences of symbols.",
    "zh": "对所有状态路径和所有观测序列，把联合概率相加。",
}

hidden = Claim(
    "ch14.hmm-joint",
    en="The joint distribution of a hidden Markov model",
    zh="隐马尔可夫模型的联合分布",
    question=(
        r"A hidden Markov model gives states $y$ and symbols $x$ the chance "
        r"$P(y_1) P(x_1 \mid y_1) \prod_{t=2}^{n} P(y_t \mid y_{t-1}) P(x_t \mid y_t)$. Is that a distribution? And "
        r"can $P(x)$ be found without listing every path?",
        r"隐马尔可夫模型中，状态序列 $y$ 与观测序列 $x$ 的联合概率是 "
        r"$P(y_1) P(x_1 \mid y_1) \prod_{t=2}^{n} P(y_t \mid y_{t-1}) P(x_t \mid y_t)$。它确实是概率分布吗？"
        r"不列出所有路径，能求出 $P(x)$ 吗？",
    ),
    source=Source(section="14.1", equations="14.1"),
    given=["B_{jk} > 0", r"\sum_{k=1}^{M} B_{jk} = 1"],
)
first = hidden.formula(
    en="The chances add up to 1, by induction on the length. The first state is $j$ with chance $p_j$, and state $j$ "
    "shows symbol $k$ with chance $B_{jk}$. For the length 1:",
    zh="对长度作归纳，可知概率之和为 1。初始状态为 $j$ 的概率是 $p_j$，状态 $j$ 产生观测 $k$ 的概率是 $B_{jk}$。长度为 "
    "1 时：",
    given=["p_j > 0", r"\sum_{j=1}^{N} p_j = 1"],
    chain=[
        STEP_ON + "p_j B_{jk}",
        step(r"= \sum_{j=1}^{N} p_j", en="Every state shows some symbol.", zh="每个状态总要产生某个观测。"),
        step("= 1", en="The chain starts somewhere.", zh="初始状态总要取某个值。"),
    ],
    numbers={"p": [0.5, 0.5], "B": EMITS},
)
longer = hidden.formula(
    en="Let $w_i$ be the total chance of the sequences of some length that end in state $i$, and let $A_{ij}$ be the "
    "chance of moving from $i$ to $j$. One more step keeps the total.",
    zh="对某个长度，记以状态 $i$ 结尾的所有序列的总概率为 $w_i$，从状态 $i$ 转移到 $j$ 的概率为 $A_{ij}$。再多走一步，"
    "总和不变。",
    given=["A_{ij} > 0", r"\sum_{j=1}^{N} A_{ij} = 1", r"\sum_{i=1}^{N} w_i = 1"],
    chain=[
        r"\sum_{i=1}^{N} " + STEP_ON + "w_i A_{ij} B_{jk}",
        step(r"= \sum_{i=1}^{N} \sum_{j=1}^{N} w_i A_{ij}", en="Sum out the new symbol.", zh="对新的观测求和。"),
        step(r"= \sum_{i=1}^{N} w_i", en="Sum out the new state.", zh="对新的状态求和。"),
        step("= 1", en="The shorter sequences add up to 1.", zh="由归纳假设，较短序列的概率之和为 1。"),
    ],
    numbers={"w": [0.5, 0.5], "A": MOVES, "B": EMITS},
)


def ending_in(chain: Any, length: int) -> Any:
    states, symbols = chain.emits.shape
    return sum(
        path_chances(chain, seen).reshape(-1, states).sum(axis=0) for seen in all_vectors(length, range(symbols))
    )


@first.by_enumeration(**ADD_ALL, N=[1, 2, 3])
def single_steps(N: int, rng: np.random.Generator) -> Case:
    chain = random_chain(rng, N, 4)
    return Case(ending_in(chain, 1).sum(), visited=4 * N, p=chain.start, B=chain.emits)


@longer.by_enumeration(**ADD_ALL, n=LENGTHS)
def all_sequences(n: int, rng: np.random.Generator) -> Case:
    chain = random_chain(rng, 3, 2)
    return Case(ending_in(chain, n).sum(), visited=6**n, w=ending_in(chain, n - 1), A=chain.moves, B=chain.emits)


recursion = hidden.formula(
    en="The forward recursion is our addition. Fix the symbols, and let $W_{ki}$ be their chance so far, together with "
    "the earlier path $k$ and the present state $i$. State $j$ shows the next symbol with chance $b_j$. The chance of "
    "all these symbols and the next state $j$ needs only the sums $a_i$, and not the paths.",
    zh="前向递推是我们补充的。固定观测序列，记到目前为止的观测、此前的第 $k$ 条路径与当前状态 $i$ 的联合概率为 "
    "$W_{ki}$，状态 $j$ 产生下一个观测的概率为 $b_j$。求这些观测与下一个状态 $j$ 的联合概率，只需要各个和 $a_i$，"
    "不必记住路径。",
    inherit=False,
    given=[r"1 \le j \le N"],
    where=[r"a_i = \sum_{k=1}^{K} W_{ki}"],
    chain=[
        r"\sum_{k=1}^{K} \sum_{i=1}^{N} W_{ki} A_{ij} b_j",
        step(
            r"= b_j \sum_{i=1}^{N} A_{ij} \sum_{k=1}^{K} W_{ki}",
            en="The next step does not depend on the earlier path.",
            zh="下一步与此前的路径无关。",
        ),
        step(
            r"= b_j \sum_{i=1}^{N} a_i A_{ij}",
            en="This is the next $a_j$. The first is $p_j b_j$.",
            zh="这就是下一时刻的 $a_j$；最初的 $a_j$ 是 $p_j b_j$。",
        ),
    ],
    slips=[
        slip(
            r"b_j \sum_{i=1}^{N} a_i A_{ji}",
            en="The table of moves is read from column to row.",
            zh="把转移矩阵的行与列弄反了。",
        ),
        slip(
            r"b_j \max_{1 \le i \le N} (a_i A_{ij})",
            en="Only the best way in is kept, as in Viterbi's algorithm.",
            zh="像 Viterbi 算法那样，只保留了最好的一条来路。",
        ),
    ],
    numbers={"W": [[0.45, 0.1]], "A": MOVES, "b": [0.1, 0.8], "j": 2},
)
evidence = hidden.formula(
    en="At the end, $P(x)$ is the sum of the last $a_i$. The work grows in proportion to the length, though the number "
    "of paths grows exponentially.",
    zh="最后，$P(x)$ 就是末时刻各 $a_i$ 之和。路径的条数随长度指数增长，计算量却只与长度成正比。",
    inherit=False,
    where=[r"a_i = \sum_{k=1}^{K} W_{ki}"],
    chain=[
        r"\sum_{k=1}^{K} \sum_{i=1}^{N} W_{ki}",
        step(r"= \sum_{i=1}^{N} a_i", en="Group the paths by their last state.", zh="把路径按最后的状态分组。"),
    ],
    numbers={"W": [[0.0315, 0.108], [0.004, 0.048]]},
)
AGAINST: dict[str, Any] = {
    "en": "Add up the chances of all paths, and compare with the $a_i$ that the recursion gives.",
    "zh": "把所有路径的概率相加，与递推得到的 $a_i$ 比较。",
}


@recursion.by_enumeration(**AGAINST, n=LENGTHS)
def paths_by_last_state(n: int, rng: np.random.Generator) -> Iterator[Case]:
    chain, seen = random_chain(rng, 3, 2), rng.integers(2, size=n)
    for j, total in enumerate(path_chances(chain, seen).reshape(-1, 3).sum(axis=0), 1):
        yield Case(
            total, visited=3 ** (n - 1), j=j, a=forward(chain, seen[:-1]), A=chain.moves, b=chain.emits[:, seen[-1]]
        )


@evidence.by_enumeration(**AGAINST, n=LENGTHS)
def all_paths(n: int, rng: np.random.Generator) -> Case:
    chain, seen = random_chain(rng, 3, 2), rng.integers(2, size=n)
    return Case(path_chances(chain, seen).sum(), visited=3**n, a=forward(chain, seen))


TOTAL = r"\sum_{a=1}^{A} \sum_{b=1}^{B} J(a, b)"
FIRST_ALONE = r"\frac{\sum_{b=1}^{B} J(i, b)}{" + TOTAL + "}"
SECOND_ALONE = r"\frac{\sum_{a=1}^{A} J(a, j)}{" + TOTAL + "}"
CONDITION: dict[str, Any] = {
    "en": "Build the whole joint table from random potentials, and condition it.",
    "zh": "由随机的势函数构造完整的联合概率表，再求条件概率。",
}
POTENTIALS = {"psi": [1, 3], "phi": [2, 3], "Z": 50, "i": 2, "j": 1}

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
        r"Fix $x_C$. The joint chance $J$ is then a potential $\psi_a$ of $x_A = a$, times a potential $\phi_b$ of "
        r"$x_B = b$, over a constant. The chance of $x_A = i$ given $x_C$ needs only its own potential.",
        r"固定 $x_C$。联合概率 $J$ 等于 $x_A = a$ 的势函数 $\psi_a$ 乘以 $x_B = b$ 的势函数 $\phi_b$，再除以一个常数。"
        r"给定 $x_C$ 时，$x_A = i$ 的概率只与它自己的势函数有关。",
    ),
    source=Source(section="14.2", equations="14.4-14.7"),
    given=[r"\psi_a > 0", r"\phi_b > 0", "Z > 0", r"1 \le i \le A"],
    where=[r"J(a, b) = \frac{\psi_a \phi_b}{Z}"],
    chain=[
        FIRST_ALONE,
        step(
            r"= \frac{\psi_i \sum_{b=1}^{B} \phi_b}{\left(\sum_{a=1}^{A} \psi_a\right) \left(\sum_{b=1}^{B} "
            r"\phi_b\right)}",
            en="$Z$ cancels, and the double sum is a product of two sums.",
            zh="约去 $Z$；二重求和可以写成两个和的乘积。",
        ),
        step(r"= \frac{\psi_i}{\sum_{a=1}^{A} \psi_a}", en="The sum over $x_B$ cancels.", zh="约去对 $x_B$ 的求和。"),
    ],
    slips=[
        slip(
            r"\frac{\psi_i}{Z}",
            en="The constant of the whole field is used. A conditional chance needs its own.",
            zh="用了整个随机场的规范化因子。条件概率需要重新规范化。",
        )
    ],
    numbers={"psi": [1, 3], "phi": [2, 3], "Z": 50, "i": 2},
)
product = separation.formula(
    en="So the chance of both, given $x_C$, is the product of their chances.",
    zh="所以给定 $x_C$ 时，两者的联合概率等于各自概率之积。",
    given=[r"1 \le j \le B"],
    chain=[
        r"\frac{J(i, j)}{" + TOTAL + "}",
        step(
            r"= \frac{\psi_i}{\sum_{a=1}^{A} \psi_a} \cdot \frac{\phi_j}{\sum_{b=1}^{B} \phi_b}",
            en="Split the double sum in the same way.",
            zh="同样把二重求和拆开。",
        ),
        step(
            rf"= {FIRST_ALONE} \cdot {SECOND_ALONE}",
            en="Use the result above for each of the two.",
            zh="对两个变量分别使用上面的结果。",
        ),
    ],
    numbers=POTENTIALS,
)


@separation.by_running(**CONDITION, value="alone")
@product.by_running(**CONDITION, value="both")
def conditioned_fields(rng: np.random.Generator) -> Iterator[Case]:
    psi, phi = rng.uniform(0.2, 3, (2, 3)), rng.uniform(0.2, 3, (2, 4))
    field = np.einsum("ca,cb->cab", psi, phi)
    for c, table in enumerate(field / field.sum(axis=(1, 2), keepdims=True)):
        for (i, j), both in np.ndenumerate(table):
            yield Case(both=both, alone=table[i].sum(), i=i + 1, j=j + 1, psi=psi[c], phi=phi[c], Z=field.sum())
