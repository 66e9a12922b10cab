"""The rules by which classifiers vote."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from melon_proofs.claims import Case, Claim, Source, definition, slip, step

TOTAL = r"\sum_{k=1}^{N} v_k"

rules = Claim(
    "ch08.voting-rules",
    en="An absolute majority is also a plurality",
    zh="绝对多数票的胜者也是相对多数票的胜者",
    question=(
        "$T$ classifiers choose among $N$ classes, and $h_i^j(x)$ is what classifier $i$ gives to the class $c_j$. "
        "There are three ways to count. Can they name different winners?",
        "$T$ 个分类器在 $N$ 个类别中作选择，$h_i^j(x)$ 是第 $i$ 个分类器在类别 $c_j$ 上的输出。计票方法有三种，"
        "它们会选出不同的类别吗？",
    ),
    opening=[
        definition(
            r"H(x) = \begin{cases} c_j & \sum_{i=1}^{T} h_i^j(x) > 0.5 \sum_{k=1}^{N} \sum_{i=1}^{T} h_i^k(x) \\ "
            r"\text{reject} & \text{otherwise} \end{cases} \tag{8.24}",
            en="Majority voting asks for more than half of all the votes, and else gives no answer.",
            zh="绝对多数投票法要求得票过半，否则拒绝预测。",
        ),
        definition(
            r"H(x) = c_{\arg\max_j \sum_{i=1}^{T} h_i^j(x)} \tag{8.25}",
            en="Plurality voting takes the class with the most votes.",
            zh="相对多数投票法选择得票最多的类别。",
        ),
        definition(
            r"H(x) = c_{\arg\max_j \sum_{i=1}^{T} w_i h_i^j(x)} \tag{8.26}",
            en="Weighted voting first gives each classifier a weight. These are not negative, and add up to 1.",
            zh="加权投票法先给各分类器加权，权重非负且总和为 1。",
        ),
    ],
    says=(
        r"Let $v_k = \sum_i h_i^k(x)$ be the votes for class $k$. If class $j$ has more than half, every other class "
        r"$l$ has fewer than $j$. So the first two rules agree whenever the first answers.",
        r"记类别 $k$ 的得票为 $v_k = \sum_i h_i^k(x)$。若类别 $j$ 得票过半，则其他任何类别 $l$ 的得票都比它少。"
        r"所以只要第一种方法不拒绝预测，前两种方法的结果就相同。",
    ),
    source=Source(section="8.4.2"),
    keywords=[
        ("majority voting", "绝对多数投票法"),
        ("plurality voting", "相对多数投票法"),
        ("weighted voting", "加权投票法"),
        ("hard voting", "硬投票"),
        ("soft voting", "软投票"),
    ],
    given=[r"v_k \ge 0", r"1 \le j \le N", r"1 \le l \le N", r"l \ne j", r"v_j > \frac{1}{2} " + TOTAL],
    chain=[
        "v_l",
        step(
            "= " + TOTAL + r" - v_j - \sum_{k=1}^{N} v_k \, \mathbb{I}(k \ne j) \, \mathbb{I}(k \ne l)",
            en="From all the votes, take those for $j$ and those for the remaining classes.",
            zh="从总票数中减去类别 $j$ 的得票，再减去其余各类的得票。",
        ),
        step(r"\le " + TOTAL + " - v_j", en="No class has fewer than 0 votes.", zh="各类的得票都非负。"),
        step("< v_j", en="The total is less than $2 v_j$.", zh="总票数小于 $2 v_j$。"),
    ],
    numbers={"v": [3, 1, 1], "j": 1, "l": 2},
)
rules.concludes(rules)


@rules.by_enumeration(
    en="Count every ballot of five voters on three classes.", zh="对五个分类器在三个类别上的各种投票逐一计票。"
)
def all_ballots() -> Iterator[Case]:
    for ballot in combinations_with_replacement((1, 2, 3), 5):
        tally = Counter(ballot)
        (winner, _), *losers = tally.most_common()
        for loser, votes in losers:
            yield Case(votes, v=[tally[k] for k in (1, 2, 3)], j=winner, l=loser)


soft = rules.fact(
    en="A hard vote gives 1 to one class, and a soft vote gives each class its chance. These may disagree: three "
    "classifiers give class 1 the chances 0.9, 0.4 and 0.4, and class 2 the rest. The winners are as follows.",
    zh="硬投票只给一个类别投 1，软投票则给每个类别投出相应的概率，两者的结果可能不同。"
    "设三个分类器给类别 1 的概率是 0.9、0.4、0.4，其余给类别 2，则胜出的类别如下。",
    expected={"hard": 2, "soft": 1},
    slips=[
        slip(
            {"soft": 2},
            en="The classifiers are counted, though one of them is much surer.",
            zh="只数了分类器的个数，没有考虑其中一个的把握大得多。",
        )
    ],
)


@soft.by_enumeration(en="Count both ways.", zh="用两种方法分别计票。")
def both_counts() -> dict[str, int]:
    tenths = np.array([[9, 1], [4, 6], [4, 6]])
    return {"hard": int(np.bincount(tenths.argmax(axis=1)).argmax()) + 1, "soft": int(tenths.sum(axis=0).argmax()) + 1}
