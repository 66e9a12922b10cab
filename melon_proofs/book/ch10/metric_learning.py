"""A learned distance."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.claims import Case, Claim, Source, slip, step

PROJECTED = r"\|P^T x - P^T y\|^2"

mahalanobis = Claim(
    "ch10.mahalanobis",
    en="A Mahalanobis distance is Euclidean after a linear map",
    zh="马氏距离是线性变换之后的欧氏距离",
    question=(
        "Metric learning measures squared distance by $(x - y)^T M (x - y)$, with $M = P P^T$. Why is that never "
        "negative, and why does a thin $P$ reduce the dimension?",
        "度量学习用 $(x - y)^T M (x - y)$ 作为距离的平方，其中 $M = P P^T$。它为什么非负？$P$ 的列数较少时，"
        "为什么就实现了降维？",
    ),
    says=(
        "It is the ordinary squared distance between the points $P^T x$ and $P^T y$, which have only $k$ coordinates.",
        "它就是 $P^T x$ 与 $P^T y$ 之间普通距离的平方，而这两个点只有 $k$ 个坐标。",
    ),
    source=Source(section="10.6", equations="10.34"),
    given=[r"x, y \in \mathbb{R}^d", r"P \in \mathbb{R}^{d \times k}"],
    where=["M = P P^T"],
    chain=[
        "(x - y)^T M (x - y)",
        step(
            r"= \left(P^T (x - y)\right)^T \left(P^T (x - y)\right)",
            en="Give one factor of $M$ to each side.",
            zh="把 $M$ 的两个因子分给左右两边。",
        ),
        step(
            "= " + PROJECTED, en="A vector times itself is its squared length.", zh="向量与自身的内积是其长度的平方。"
        ),
        step(r"\ge 0", en="A square is not negative.", zh="平方非负。"),
    ],
    slips=[
        slip(
            r"= \|M x - M y\|^2",
            en="The points are mapped by $M$. That applies the metric twice.",
            zh="用 $M$ 去变换样本，相当于把度量用了两次。",
        ),
    ],
    numbers={"x": [3, 1], "y": [1, 2], "P": [[1, 0], [1, 2]]},
)


@mahalanobis.by_running(
    en="Weigh the gaps in each pair of coordinates by an entry of $M$.",
    zh="用 $M$ 的元素给每一对坐标差的乘积加权。",
    measures=PROJECTED,
    k=[1, 2, 3],
)
@mahalanobis.by_running(en="A point is at distance 0 from itself.", zh="一个点到自身的距离为 0。", k=[2])
def weighted_gaps(k: int, rng: np.random.Generator) -> Iterator[Case]:
    P, x = rng.normal(size=(3, k)), rng.normal(size=3)
    for y in (x, *rng.normal(size=(3, 3))):
        yield Case((P @ P.T * np.outer(x - y, x - y)).sum(), x=x, y=y, P=P, tight=y is x)
