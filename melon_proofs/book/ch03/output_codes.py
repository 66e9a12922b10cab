"""Many classes, by error-correcting output codes."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.claims import Case, Cases, Claim, Source, erratum, slip, step
from melon_proofs.numeric.arrays.enumeration import Rows, all_compositions, all_vectors

CODE = ("000000000", "000111111", "111000111", "111111000")


def codewords() -> Rows:
    return np.array([[int(bit) for bit in word] for word in CODE])


def hamming(first: Rows, second: Rows) -> Any:
    return (first != second).sum(axis=-1)


def least_distance(code: Rows) -> int:
    return int(min(hamming(first, second) for first, second in combinations(code, 2)))


BITS = r"a_i, b_i, r_i \in \{0, 1\}"
WRONG_BITS = r"\sum_{i=1}^{n} |r_i - a_i|"

ecoc = Claim(
    "ch03.ecoc-distance",
    en="How many errors an output code corrects",
    zh="纠错输出码能纠正几位错误",
    question=(
        "Each class gets a codeword, one classifier predicts each bit, and the nearest codeword wins. How many "
        "classifiers may be wrong before the class is?",
        "给每个类别一个编码，每一位由一个分类器预测，离预测结果最近的编码胜出。最多允许几个分类器出错，"
        "类别仍不会判错？",
    ),
    says=(
        r"If any two codewords differ in at least $d$ bits, up to $\lfloor (d-1)/2 \rfloor$ may. Let $a$ be the true "
        "codeword, $b$ another at the distance $d$, and $r$ the prediction. Then $r$ is farther from $b$ than from "
        "$a$. A more distant codeword only allows more errors.",
        r"若任意两个编码至少有 $d$ 位不同，则允许错 $\lfloor (d-1)/2 \rfloor$ 位。设 $a$ 是正确的编码，"
        "$b$ 是与它相距 $d$ 的编码，$r$ 是预测结果，那么 $r$ 离 $b$ 比离 $a$ 远。距离更大的编码只会容许更多错误。",
    ),
    source=Source(section="3.5", exercise="3.7"),
    keywords=[
        "ECOC",
        ("error-correcting output code", "纠错输出码"),
        ("Hamming distance", "海明距离"),
        ("multiclass learning", "多分类学习"),
    ],
    given=[BITS, WRONG_BITS + r" \le \frac{d-1}{2}"],
    where=[r"d = \sum_{i=1}^{n} |a_i - b_i|"],
    chain=[
        r"\sum_{i=1}^{n} |r_i - b_i| - " + WRONG_BITS,
        step(
            r"\ge d - 2 " + WRONG_BITS,
            en="Where $a$ and $b$ differ, $r$ differs from one of them. This is the triangle inequality.",
            zh="在 $a$ 与 $b$ 不同的位上，$r$ 必与其中之一不同。这就是三角不等式。",
        ),
        step(r"\ge d - (d - 1)", en="Use the limit on the errors.", zh="代入对错误位数的限制。"),
        step("= 1", en="So the true codeword is strictly nearer.", zh="所以正确的编码严格地更近。"),
    ],
    slips=[
        slip(
            "1",
            given=[BITS, WRONG_BITS + r" \le \frac{d}{2}"],
            en="$d/2$ errors are allowed. That can end in a tie.",
            zh="允许了 $d/2$ 位错误，这时可能出现平局。",
        )
    ],
    numbers={"a": [0, 0, 0], "b": [1, 1, 1], "r": [0, 1, 0]},
)
ecoc.concludes(ecoc)


@ecoc.by_enumeration(
    en="Try every prediction for codewords of up to five bits.", zh="对至多 5 位的编码，尝试所有预测结果。"
)
def every_prediction() -> Iterator[Cases]:
    for n, d in ((1, 1), (2, 2), (3, 3), (4, 3), (4, 4), (5, 5)):
        a, r = np.arange(n)[None] % 2, all_vectors(n)
        b = a ^ (np.arange(n) < d)
        flipped_towards_b = hamming(r, a) + hamming(r, b) == d
        tight = flipped_towards_b & (2 * hamming(r, a) + 1 == d)
        yield Cases(hamming(r, b) - hamming(r, a), a=a, b=b, r=r, tight=tight)


best_code = ecoc.fact(
    en="For 4 classes and 9 bits, the largest possible $d$ is 6. The code in the table reaches it, and corrects any 2 "
    "errors but not every 3.",
    zh="4 个类别、码长为 9 时，$d$ 最大为 6。表中的编码达到了这个值，它能纠正任意 2 位错误，但不能保证纠正 3 位。",
    expected={"largest": 6, "reached": 6, "corrected": 2},
    slips=[
        slip(
            {"largest": 4},
            en="That is what the seven different columns give. Columns may repeat, and the three balanced ones, three "
            "times each, do better.",
            zh="这是 7 个互不相同的列给出的距离。列是可以重复的，把 3 个均衡的列各用 3 次效果更好。",
            erratum=erratum(
                "notes",
                printed=("A public solution says that the best distance is 4.", "有一份公开的习题解答说最优距离是 4。"),
                correct=("It is 6.", "应为 6。"),
                at=("a public solution to exercise 3.7", "习题 3.7 的一份公开解答"),
            ),
        )
    ],
)


@best_code.by_enumeration(
    en="Neither the order of the columns nor flipping one changes a distance. So try every choice of nine from the "
    "columns that start with 0. Then decode every 9-bit word.",
    zh="调换各列的顺序或把某列取反都不改变距离，所以只需从首位为 0 的列中以所有方式选 9 列。然后对每个 9 位串解码。",
)
def every_code() -> Case:
    columns, repeats = all_vectors(4)[:8], all_compositions(9, parts=8)
    parted = np.array([columns[:, one] != columns[:, other] for one, other in combinations(range(4), 2)], dtype=int)
    distances = np.sort(hamming(all_vectors(9)[:, None], codewords()), axis=1)
    # A word is decoded safely only for the one codeword that is strictly nearest, so never for the runner-up.
    found = {
        "largest": (repeats @ parted.T).min(axis=1).max(),
        "reached": least_distance(codewords()),
        "corrected": distances[:, 1].min() - 1,
    }
    return Case(found, visited=len(repeats) + len(distances))


@ecoc.table(en="A best code", zh="一种最优编码", columns=[("class", "类别"), ("codeword", "编码")])
def the_code() -> Iterator[tuple[int, str]]:
    return enumerate(CODE, 1)
