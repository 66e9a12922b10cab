"""Filling in missing labels softly, by a Gaussian mixture."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch09.em_statements import (
    DENSITY,
    SHAPES,
    SUM,
    TWO_POINTS,
    add_convergence,
    add_slopes,
    allowed_components,
    random_mixture,
)
from melon_proofs.book.ch09.mixtures import Mixture, joint
from melon_proofs.claims import Claim, Source

mixture = Claim(
    "ch13.ssl-gmm",
    en="A Gaussian mixture with some labelled points",
    zh="含有标记样本的高斯混合模型",
    question=(
        "Each class is one Gaussian. A labelled point adds to the log-likelihood $LL$ only through its own class, "
        "and an unlabelled "
        r"one through all. How does that change EM? Watch one class, with weight $\alpha$ and density $N_j$ at $x_j$. "
        "Let $t_j$ be 0 if $x_j$ has "
        r"another label, and 1 otherwise. Let $r_j$ be what the other classes add, which is 0 if $x_j$ has this label. "
        r"Then $\gamma_j$ is the usual posterior for an unlabelled point, and just 1 or 0 for a labelled one.",
        "每个类对应一个高斯成分。有标记样本只通过它所属的类计入对数似然 $LL$，未标记样本则通过所有的类。"
        "EM 算法会因此有何变化？"
        r"只看一个类，其混合系数为 $\alpha$，在 $x_j$ 处的密度为 $N_j$。若 $x_j$ 被标记为别的类，"
        "令 $t_j$ 为 0，否则为 1。"
        r"$r_j$ 是其余各类的贡献，若 $x_j$ 被标记为本类则为 0。这样，$\gamma_j$ 对未标记样本是通常的后验概率，"
        "对有标记样本就是 1 或 0。",
    ),
    source=Source(section="13.2", equations="13.4-13.8"),
    given=[*SHAPES, r"r_j \ge 0", r"t_j \in \{0, 1\}"],
    where=[DENSITY, r"\gamma_j = \frac{t_j \alpha N_j}{t_j \alpha N_j + r_j}"],
)


def partly_labelled(rng: np.random.Generator) -> Iterator[tuple[Mixture, Any, Any, dict[str, Any]]]:
    allowed = allowed_components(np.array([0, 1, 2, 0, 1]), labelled=3)
    for dimension in (2, 3):
        model, points = random_mixture(rng, 3, dimension), rng.normal(size=(5, dimension))
        yield model, points, allowed, {"r": joint(model, points, allowed)[:, 1:].sum(axis=1), "t": allowed[:, 0]}


add_slopes(mixture, SUM + r"\ln(t_j \alpha N_j + r_j)", partly_labelled, {**TWO_POINTS, "r": [0, 0.2], "t": [1, 1]})
add_convergence(mixture, labelled=9)
