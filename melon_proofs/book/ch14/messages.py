"""Exact inference: variable elimination and belief propagation."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from melon_proofs.book.ch14.inference import Potentials, beliefs, listed_marginals
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, in_prose, slip, step, sweep

OVER_I, OVER_J, OVER_K, OVER_L = (rf"\sum_{{{index}=1}}^{{{size}}} " for index, size in ("iN", "jJ", "kK", "lL"))
NOISY = [[0.9, 0.1], [0.2, 0.8]]

ALL_BUT_LAST = r"\sum_{x_4} \sum_{x_3} \sum_{x_2} \sum_{x_1} "
EXACT = [("exact inference", "精确推断"), ("marginal distribution", "边际分布")]

elimination = Claim(
    "ch14.variable-elimination",
    en="Variable elimination",
    zh="变量消去",
    question=(
        "A network has the edges 1 → 2 → 3, 3 → 4 and 3 → 5. The chance of a value of $x_5$ is a sum over the four "
        "other variables. Must we go through all their combinations?",
        "某网络的边为 1 → 2 → 3、3 → 4 和 3 → 5。求 $x_5$ 取某个值的概率，要对其余四个变量求和。"
        "必须遍历它们的所有组合吗？",
    ),
    says=(
        "No. The joint chance is a product with a factor for each node, given its parent. So $P(x_5)$ is the first "
        "line.",
        "不必。联合概率是各结点在给定父结点时的条件概率之积，所以 $P(x_5)$ 就是第一行。",
    ),
    source=Source(section="14.4.1"),
    keywords=[("variable elimination", "变量消去"), *EXACT],
    chain=[
        ALL_BUT_LAST + r"P(x_1) P(x_2 \mid x_1) P(x_3 \mid x_2) P(x_4 \mid x_3) P(x_5 \mid x_3) \tag{14.14}",
        step(
            r"= \sum_{x_3} P(x_5 \mid x_3) \sum_{x_4} P(x_4 \mid x_3) \sum_{x_2} P(x_3 \mid x_2) \sum_{x_1} P(x_1) "
            r"P(x_2 \mid x_1) \tag{14.15}",
            en="Move each factor out of the sums over variables that it does not hold.",
            zh="把每个因子提到与它无关的求和号外面。",
        ),
    ],
)
by_messages = elimination.formula(
    en="Now work from the inside out. Each finished sum $m_{ij}$ is a message: it has lost $x_i$, and is a table over "
    "$x_j$. Let $x_1$ to $x_4$ have the values $i$, $j$, $k$ and $l$. The table of $x_1$ is $p$, and those of $x_2$, "
    "$x_3$ and $x_4$ are $A$, $B$ and $C$, with a row for each value of the parent. The wanted value of $x_5$ has the "
    "chance $d_k$.",
    zh="再由内向外计算。每个算完的和 $m_{ij}$ 是一条消息：其中已不含 $x_i$，只是 $x_j$ 的函数。"
    "设 $x_1$ 到 $x_4$ 的取值为 $i$、$j$、$k$、$l$。$x_1$ 的概率表是 $p$，$x_2$、$x_3$、$x_4$ 的条件概率表是 $A$、$B$、"
    "$C$，每行对应父结点的一个取值。$x_5$ 取所求值的条件概率是 $d_k$。",
    given=[OVER_L + "C_{kl} = 1"],
    where=[
        "m_{12}(j) = " + OVER_I + "p_i A_{ij}",
        "m_{23}(k) = " + OVER_J + "B_{jk} m_{12}(j)",
        "m_{43}(k) = " + OVER_L + "C_{kl}",
    ],
    chain=[
        OVER_L + OVER_K + OVER_J + OVER_I + "p_i A_{ij} B_{jk} C_{kl} d_k",
        step(
            "= " + OVER_L + OVER_K + OVER_J + "B_{jk} C_{kl} d_k m_{12}(j)",
            en="Only two factors hold $x_1$. Their sum is a message to $x_2$.",
            zh="只有两个因子含 $x_1$，对它求和，得到传给 $x_2$ 的消息。",
        ),
        step("= " + OVER_L + OVER_K + "C_{kl} d_k m_{23}(k)", en="Do the same with $x_2$.", zh="同样消去 $x_2$。"),
        step(
            "= " + OVER_K + r"d_k m_{23}(k) \cdot m_{43}(k) \tag{14.16}",
            en="And with $x_4$. This last sum is the message $m_{35}(x_5)$.",
            zh="再消去 $x_4$。剩下的这个和就是消息 $m_{35}(x_5)$。",
        ),
        step(
            "= " + OVER_K + "d_k m_{23}(k)",
            en="The message from $x_4$ is 1: a child that is not observed tells nothing.",
            zh="来自 $x_4$ 的消息等于 1：未被观测的子结点不提供任何信息。",
        ),
    ],
    slips=[
        slip(
            OVER_K + "d_k m_{43}(k)",
            en="The wrong message is dropped. The one from the parent is not 1.",
            zh="略去的消息不对。来自父结点的消息并不等于 1。",
        )
    ],
    numbers={"p": [0.5, 0.5], "A": NOISY, "B": NOISY, "C": NOISY, "d": [0.9, 0.2]},
)
elimination.concludes(by_messages)
elimination.formula(
    en="A message along an arrow is a marginal: $m_{12}$ is $P(x_2)$, and in the same way $m_{23}$ is $P(x_3)$.",
    zh="顺着箭头传递的消息就是边际概率：$m_{12}$ 是 $P(x_2)$，同理 $m_{23}$ 是 $P(x_3)$。",
    chain=[
        r"\sum_{x_1} P(x_1) P(x_2 \mid x_1)",
        step(r"= \sum_{x_1} P(x_1, x_2)", en="The product is a joint chance.", zh="两者之积是联合概率。"),
        step("= P(x_2)", en="Sum out $x_1$.", zh="对 $x_1$ 求和。"),
    ],
)


@by_messages.by_enumeration(
    en="Build the whole joint table of a random network, and add up its entries.",
    zh="构造随机网络的完整联合概率表，再把各项相加。",
)
def whole_tables(rng: np.random.Generator) -> Iterator[Case]:
    for one, two, three, four, five in [(2, 2, 2, 2, 2), (2, 3, 4, 5, 3), (4, 3, 2, 3, 2)]:
        p = probability_table(rng, one)
        A, B, C, D = (
            conditional_table(rng, *shape) for shape in [(one, two), (two, three), (three, four), (three, five)]
        )
        for table, d in zip(np.einsum("i,ij,jk,kl,kn->nijkl", p, A, B, C, D), D.T, strict=True):
            yield Case(table.sum(), visited=table.size, p=p, A=A, B=B, C=C, d=d)


@elimination.figure(en="Messages flow towards the variable that is asked about.", zh="消息朝着所求的变量传递。")
def flow(canvas: Canvas) -> None:
    places = {1: (0.05, 0.5), 2: (0.35, 0.5), 3: (0.65, 0.5), 4: (0.95, 0.85), 5: (0.95, 0.15)}
    axes, gaps = canvas.axes, {"shrinkA": 13, "shrinkB": 13, "arrowstyle": "->"}
    for node, place in places.items():
        axes.text(*place, f"x{node}", ha="center", va="center", bbox={"boxstyle": "circle", "facecolor": "white"})
    for sender, receiver in [(1, 2), (2, 3), (4, 3), (3, 5)]:
        axes.annotate("", places[max(sender, receiver)], places[min(sender, receiver)], arrowprops=gaps)
        bent = {**gaps, "color": "C3", "linestyle": "--", "connectionstyle": "arc3,rad=0.35"}
        axes.annotate("", places[receiver], places[sender], arrowprops=bent)
    axes.plot([], [], "k-", label=canvas.say("edge", "边"))
    axes.plot([], [], "C3--", label=canvas.say("message", "消息"))
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.legend(loc="upper left")
    axes.set_axis_off()
    canvas.figure.set_size_inches(6, 2.4)


FROM_2, FROM_4 = r"\sum_{x_2} \psi_{23}(x_2, x_3) ", r"\sum_{x_4} \psi_{34}(x_3, x_4) "
ALIKE = [[2, 1], [1, 2]]
TO_5 = r"\sum_{x_3} \psi_{35}(x_3, x_5) "

propagation = Claim(
    "ch14.belief-propagation",
    en="Belief propagation is exact on a tree",
    zh="信念传播在树上是精确的",
    question=(
        "Variable elimination finds one marginal. Can its messages be used again, to find them all?",
        "变量消去一次只求出一个边际分布。能否重复利用其中的消息，把所有边际分布都求出来？",
    ),
    says=(
        "Drop the arrows of the same network, so that each edge is a clique. Elimination works as before, but no "
        "message is now known to be 1. The first line is $P(x_5)$.",
        "去掉同一个网络中的箭头，每条边就是一个团。变量消去照样进行，只是不再有哪条消息必然等于 1。第一行是 $P(x_5)$。",
    ),
    source=Source(section="14.4.2"),
    keywords=[
        ("belief propagation", "信念传播"),
        ("sum-product algorithm", "和积算法"),
        ("message passing", "消息传递"),
        *EXACT,
    ],
    where=[
        r"P(x_1, x_2, x_3, x_4, x_5) = \frac{1}{Z} \psi_{12}(x_1, x_2) \psi_{23}(x_2, x_3) \psi_{34}(x_3, x_4) "
        r"\psi_{35}(x_3, x_5) \tag{14.17}",
        r"m_{12}(x_2) = \sum_{x_1} \psi_{12}(x_1, x_2)",
        "m_{23}(x_3) = " + FROM_2 + "m_{12}(x_2)",
        "m_{43}(x_3) = " + FROM_4,
        "m_{35}(x_5) = " + TO_5 + "m_{23}(x_3) m_{43}(x_3)",
    ],
    chain=[
        ALL_BUT_LAST + "P(x_1, x_2, x_3, x_4, x_5)",
        step(
            r"= \frac{1}{Z} " + TO_5 + FROM_4 + FROM_2 + "m_{12}(x_2)",
            en="Move each potential out of the sums that it does not depend on, and do the innermost.",
            zh="把每个势函数提到与它无关的求和号外面，先算最内层的和。",
        ),
        step(
            r"= \frac{1}{Z} " + TO_5 + "m_{23}(x_3) m_{43}(x_3)",
            en="The sums over $x_2$ and $x_4$ share no variable but $x_3$, so they are two factors.",
            zh="对 $x_2$ 和对 $x_4$ 的求和除 $x_3$ 外没有公共变量，所以是两个因子。",
        ),
        step(r"= \frac{1}{Z} m_{35}(x_5) \tag{14.18}", en="This is the last message.", zh="这就是最后一条消息。"),
    ],
    numbers={"psi_12": ALIKE, "psi_23": ALIKE, "psi_34": ALIKE, "psi_35": ALIKE[0], "Z": 162},
)
propagation.formula(
    en="For $P(x_3)$, two of those messages serve again. Only the one from $x_5$ is new.",
    zh="求 $P(x_3)$ 时，其中两条消息可以直接重用，只有来自 $x_5$ 的消息需要新算。",
    where=[r"m_{53}(x_3) = \sum_{x_5} \psi_{35}(x_3, x_5)"],
    chain=[
        r"\sum_{x_5} \sum_{x_4} \sum_{x_2} \sum_{x_1} P(x_1, x_2, x_3, x_4, x_5)",
        step(
            r"= \frac{1}{Z} m_{23}(x_3) m_{43}(x_3) m_{53}(x_3)",
            en="In a tree the branches at a node share no variable, so their sums come apart.",
            zh="树中一个结点的各分支没有公共变量，所以求和可以拆开。",
        ),
    ],
)


@propagation.by_running(
    en="Build the whole joint table from random potentials, and add up its entries.",
    zh="由随机的势函数构造完整的联合概率表，再把各项相加。",
)
def whole_fields(rng: np.random.Generator) -> Iterator[Case]:
    for states in (2, 3):
        psi_12, psi_23, psi_34, psi_35 = rng.integers(1, 5, (4, states, states))
        table = np.einsum("ab,bc,cd,ce->eabcd", psi_12, psi_23, psi_34, psi_35)
        for part, to_value in zip(table / table.sum(), psi_35.T, strict=True):
            yield Case(part.sum(), psi_12=psi_12, psi_23=psi_23, psi_34=psi_34, psi_35=to_value, Z=table.sum())


exact = propagation.fact(
    opening=[
        definition(
            r"m_{ij}(x_j) = \sum_{x_i} \psi(x_i, x_j) \prod_{k \in n(i) \setminus j} m_{ki}(x_i) \tag{14.19}",
            en="All those messages follow one rule. Node $i$ passes on to $j$ what it has heard from its other "
            "neighbours. "
            "A leaf has none, and its product is 1.",
            zh="这些消息遵循同一条规则：结点 $i$ 把从其他邻居处收到的消息传给 $j$。叶结点没有其他邻居，连乘项为 1。",
        )
    ],
    en="Pass the messages from the leaves to a root, and then back. That gives every marginal. This is tested with "
    "random potentials, on every shape of tree with up to five nodes.",
    zh="先从叶结点向根结点传递消息，再从根结点传回叶结点，就得到了所有的边际分布。这一点用随机的势函数，"
    "在不超过五个结点的各种形状的树上作了检验。",
    closing=[
        in_prose(
            r"P(x_i) \propto \prod_{k \in n(i)} m_{ki}(x_i) \tag{14.20}",
            en="On any tree, as for $x_3$ above, a marginal is the product of all that the node receives. The factor "
            "that "
            "is left out is $1/Z$.",
            zh="与上面的 $x_3$ 一样，在任何树上，边际分布都正比于该结点收到的所有消息之积，略去的因子是 $1/Z$。",
        )
    ],
    always=lambda loops, gap: loops > 0 or gap < 1e-12,
    slips=[
        slip(
            lambda gap: gap < 1e-6,
            en="Passing messages until they settle gives the true marginals on any graph.",
            zh="在任何图上，把消息传递到收敛，都能得到真实的边际分布。",
        )
    ],
)
propagation.concludes(exact.closing[0])


def compared(potentials: Potentials, rounds: int) -> Case:
    truth = listed_marginals(potentials, 3)
    gap = abs(beliefs(potentials, 3, rounds) - truth).max()
    return Case(visited=3 ** len(truth), edges=list(potentials), loops=len(potentials) - len(truth) + 1, gap=gap)


@exact.by_running(
    en="Pass the messages, and compare every marginal with the one from the whole joint table.",
    zh="传递消息，再把每个边际分布与完整联合概率表给出的结果比较。",
    nodes=sweep(range(2, 6), deep=range(2, 8), most=7),
)
def all_trees(nodes: int, rng: np.random.Generator) -> Iterator[Case]:
    for parents in product(*map(range, range(1, nodes))):
        yield compared({(parent, child): rng.uniform(0.1, 3, (3, 3)) for child, parent in enumerate(parents, 1)}, nodes)


@exact.by_running(
    en="Do the same on a triangle, where a node's own message comes back to it.",
    zh="在三角形上作同样的比较，此时结点自己发出的消息会绕回来。",
)
def triangle() -> Case:
    return compared(dict.fromkeys([(0, 1), (1, 2), (2, 0)], 1 + np.diag([3.0, 2, 1])), 50)
