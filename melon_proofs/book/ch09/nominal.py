"""A distance between the values of an attribute that has no order."""

from fractions import Fraction

from melon_proofs.book.ch04.melons import counts, having, melons
from melon_proofs.claims import Claim, Source, definition, slip, step

value_difference = Claim(
    "ch09.vdm",
    en="The value difference metric",
    zh="无序属性的 VDM 距离",
    question=(
        "The values of an attribute such as the root cannot be subtracted. How far apart are two of them, $a$ and $b$?",
        "像“根蒂”这样的属性，取值之间不能相减。它的两个取值 $a$ 和 $b$ 相距多远？",
    ),
    opening=[
        definition(
            r"\mathrm{VDM}_p(a, b) = \sum_{i=1}^{k} \left|\frac{m_{u,a,i}}{m_{u,a}} - "
            r"\frac{m_{u,b,i}}{m_{u,b}}\right|^p \tag{9.21}",
            en="Two values are close if their samples spread alike over the $k$ clusters or classes. Of the $m_{u,a}$ "
            "samples whose attribute $u$ is $a$, there are $m_{u,a,i}$ in cluster $i$.",
            zh="若两个取值的样本在 $k$ 个簇（或类别）上的分布相似，就认为它们相近。"
            "属性 $u$ 取值为 $a$ 的样本有 $m_{u,a}$ 个，其中 $m_{u,a,i}$ 个在第 $i$ 簇。",
        )
    ],
    says=(
        "With two classes, let the first hold the share $r$ of the samples with the value $a$, and $s$ of those with "
        "$b$.",
        "只有两类时，设取值为 $a$ 的样本中第一类占比 $r$，取值为 $b$ 的样本中第一类占比 $s$。",
    ),
    source=Source(section="9.3"),
    keywords=["VDM", ("non-ordinal attribute", "无序属性"), ("distance measure", "距离度量")],
    given=[r"p \ge 1", r"0 \le r \le 1", r"0 \le s \le 1"],
    chain=[
        "|r - s|^p + |(1 - r) - (1 - s)|^p",
        step(
            "= 2 |r - s|^p", en="The second gap is the first with its sign turned.", zh="第二个差与第一个差互为相反数。"
        ),
    ],
    numbers={"r": Fraction(5, 8), "s": Fraction(3, 7), "p": 1},
)
roots = value_difference.fact(
    en="In data set 2.0, 5 of the 8 melons with a curly root are ripe, and 3 of the 7 with a slightly curly one. At "
    "$p = 1$, the two values are $11/28$ apart.",
    zh="西瓜数据集 2.0 中，根蒂蜷缩的 8 个瓜里有 5 个好瓜，根蒂稍蜷的 7 个瓜里有 3 个。$p = 1$ 时，"
    "这两个取值的距离是 $11/28$。",
    expected={"r": Fraction(5, 8), "s": Fraction(3, 7), "VDM": Fraction(11, 28)},
    slips=[
        slip(
            {"r": Fraction(5, 17), "s": Fraction(3, 17)},
            en="The counts are divided by all 17 melons, and not by those with that value.",
            zh="除以了全部 17 个瓜，而不是取该值的瓜数。",
        )
    ],
)
value_difference.concludes(roots)


@roots.by_enumeration(
    en="Count the ripe and unripe melons with each of the two roots.", zh="对这两种根蒂，分别数出好瓜和坏瓜。"
)
def counted_roots() -> dict[str, Fraction]:
    tallies = (counts(having(melons(), "root", root)) for root in ("蜷缩", "稍蜷"))
    first, second = ([Fraction(count, sum(tally)) for count in tally] for tally in tallies)
    return {"r": first[0], "s": second[0], "VDM": abs(first[0] - second[0]) + abs(first[1] - second[1])}
