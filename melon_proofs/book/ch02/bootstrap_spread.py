"""What holds of the bootstrap on average need not hold of one resample."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.book.ch02.bootstrap import MISSED, chance_of_missing
from melon_proofs.book.ch02.resampling import left_out
from melon_proofs.claims import Case, Claim, Source, erratum, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_resamples

thirty = Claim(
    "ch02.bootstrap-thirty-percent",
    en="When the bootstrap leaves out over 30%",
    zh="自助法何时留出 30% 以上",
    question=(
        "A bootstrap resample of $m$ samples misses a given one with chance $(1 - 1/m)^m$. From which $m$ on is that "
        "over 30%, and does each resample then leave out over 30% of the data?",
        "对 $m$ 个样本做自助采样，某个样本不被采到的概率是 $(1 - 1/m)^m$。"
        "$m$ 多大时它超过 30%？那时是否每次采样都会留出 30% 以上的数据？",
    ),
    says=("The chance grows with $m$.", "这个概率随 $m$ 增大。"),
    source=Source(section="2.2.3", notes="A 2.2.3"),
    keywords=[("bootstrapping", "自助法"), ("out-of-bag", "包外样本"), ("AM-GM inequality", "均值不等式")],
    given=[r"m \in \mathbb{N}", r"m \ge 1"],
    chain=[
        MISSED,
        step(
            r"< \left(\frac{m \left(1 - \frac{1}{m}\right) + 1}{m+1}\right)^{m+1}",
            en="Take $m$ copies of $1 - 1/m$ and one 1. Numbers that are not all equal have a smaller product than "
            "as many copies of their mean (the AM-GM inequality).",
            zh="取 $m$ 个 $1 - 1/m$ 和一个 1。不全相等的非负数，其乘积小于同样多个平均值的乘积（均值不等式）。",
        ),
        step(
            r"= \left(1 - \frac{1}{m+1}\right)^{m+1}",
            en="The numerator is $m$. This is the chance for $m + 1$ samples.",
            zh="分子等于 $m$。这正是 $m + 1$ 个样本时的概率。",
        ),
    ],
    numbers={"m": 3},
)


@thirty.by_enumeration(
    en="List every resample, and count those without the first sample.",
    zh="列出所有采样结果，数出其中不含第一个样本的。",
    measures=MISSED,
    m=sweep(range(1, 7), deep=range(1, 9), most=8),
)
def listed_resamples(m: int) -> Case:
    return Case(chance_of_missing(m), visited=m**m)


above = thirty.formula(
    en="So it is over 30% for every $m$ above 3,",
    zh="所以只要 $m$ 大于 3，概率就超过 30%；",
    given=[r"m > 3"],
    chain=[
        MISSED,
        step(r"\ge \frac{81}{256}", en="It is least at $m = 4$.", zh="它在 $m = 4$ 时最小。"),
        step(r"> \frac{3}{10}", en="810 is more than 768.", zh="交叉相乘，810 大于 768。"),
    ],
    slips=[
        slip(
            MISSED + r" > \frac{3}{10}",
            given=[r"m \in \mathbb{N}", r"m \ge 3"],
            en="Three samples are taken to be enough.",
            zh="以为 3 个样本就够了。",
        )
    ],
    numbers={"m": 4},
)
thirty.concludes(above)
thirty.formula(
    en="and for no other $m$.",
    zh="其余的 $m$ 则都达不到。",
    given=[r"m \le 3"],
    chain=[
        MISSED,
        step(r"\le \frac{8}{27}", en="It is greatest at $m = 3$.", zh="它在 $m = 3$ 时最大。"),
        step(r"< \frac{3}{10}", en="80 is less than 81.", zh="交叉相乘，80 小于 81。"),
    ],
    numbers={"m": 3},
)


def resamples_by_share_left_out(m: int) -> Counter[Fraction]:
    return Counter(Fraction(missing, m) for missing in left_out(all_resamples(m)).sum(axis=1).tolist())


seldom = thirty.fact(
    en="That is an average. With four samples, 21/32 of the resamples leave out no more than 30%.",
    zh="这只是平均值。4 个样本时，有 21/32 的采样结果留出的比例不超过 30%。",
    expected=Fraction(21, 32),
    slips=[
        slip(
            0,
            en="Each resample leaves out over 30%, so none falls short. Yet drawing a, b, c, d leaves out nothing.",
            zh="以为每次采样都留出 30% 以上，没有例外。可是依次抽到 a、b、c、d，就一个也没留下。",
            erratum=erratum(
                "notes",
                at="A 2.2.3",
                printed=(
                    "Note A concludes that the bootstrap ends with over 30% of the data outside the training set.",
                    "笔记 A 的结论是：用自助法，最终会有 30% 以上的数据不在训练集中。",
                ),
                correct=(
                    "For $m > 3$ the expected share is over 30%. A single resample may leave out less, or nothing.",
                    "$m > 3$ 时，留出比例的期望超过 30%；单次采样可能留出更少，甚至一个也不留。",
                ),
            ),
        )
    ],
)


@seldom.by_enumeration(en="List the resamples of four samples.", zh="列出 4 个样本的所有采样结果。")
def resamples_of_four() -> Case:
    ways = resamples_by_share_left_out(4)
    short = sum(count for share, count in ways.items() if share <= Fraction(3, 10))
    return Case(Fraction(short, ways.total()), visited=ways.total())


@thirty.table(en="Four samples", zh="4 个样本", columns=[("share left out", "留出比例"), ("resamples", "采样结果数")])
def shares_of_four() -> list[tuple[Fraction, int]]:
    return sorted(resamples_by_share_left_out(4).items())


ratio = Claim(
    "ch02.bootstrap-class-ratio",
    en="The bootstrap changes the class ratio",
    zh="自助法会改变类别比例",
    question=(
        "Of $m$ samples, $a$ are positive. How many positives does a bootstrap resample hold?",
        "$m$ 个样本中有 $a$ 个正例。自助采样的结果里会有多少个正例？",
    ),
    says=(
        r"The number is binomial, $\mathrm{Bin}(m, p)$. To get exactly $k$, choose which $k$ draws are positive, fill "
        "each of them in $a$ ways and each of the others in $m - a$ ways, and divide by the number of resamples.",
        r"正例个数服从二项分布 $\mathrm{Bin}(m, p)$。要恰有 $k$ 个正例，先选定是哪 $k$ 次抽到正例，"
        "这几次各有 $a$ 种取法，其余各有 $m - a$ 种取法，再除以采样结果的总数。",
    ),
    source=Source(section="2.2.3", notes="B 2.2.3"),
    keywords=[("bootstrapping", "自助法"), ("binomial distribution", "二项分布"), ("class ratio", "类别比例")],
    given=[r"m, a, k \in \mathbb{N}", r"0 < a < m", r"k \le m"],
    where=[r"p = \frac{a}{m}"],
    chain=[
        r"\binom{m}{k} \frac{a^k (m-a)^{m-k}}{m^m}",
        step(
            r"= \binom{m}{k} \left(\frac{a}{m}\right)^k \left(\frac{m-a}{m}\right)^{m-k}",
            en="Give each draw one of the factors $m$ in the denominator.",
            zh="把分母中的 $m$ 个因子 $m$ 分给每次抽取。",
        ),
        step(r"= \binom{m}{k} p^k (1-p)^{m-k}", en="$p$ is the share of positives.", zh="$p$ 是正例所占的比例。"),
    ],
    slips=[slip(r"p^k (1-p)^{m-k}", en="Only one order of the draws is counted.", zh="只算了一种抽取顺序。")],
    numbers={"m": 4, "a": 2, "k": 2},
)
ratio.concludes(ratio)


def resamples_by_positives(m: int, a: int) -> Counter[int]:
    """The first `a` samples are the positive ones."""
    return Counter((all_resamples(m) < a).sum(axis=1).tolist())


@ratio.by_enumeration(
    en="Count the positives in every resample.",
    zh="数出每种采样结果中的正例。",
    m=sweep(range(2, 7), deep=range(2, 8), most=7),
)
def counted_positives(m: int) -> Iterator[Case]:
    for a in range(1, m):
        ways = resamples_by_positives(m, a)
        for k, count in sorted(ways.items()):
            yield Case(Fraction(count, ways.total()), visited=count, a=a, k=k)


kept = ratio.fact(
    en="Two positives and two negatives come back as two and two with chance 3/8.",
    zh="2 个正例加 2 个反例，采样后仍是 2 比 2 的概率为 3/8。",
    expected=Fraction(3, 8),
    slips=[
        slip(1, en="The ratio is taken to be kept, as in stratified sampling.", zh="以为比例会像分层采样那样保持不变。")
    ],
)


@kept.by_enumeration(en="List the resamples of four samples.", zh="列出 4 个样本的所有采样结果。")
def two_and_two() -> Case:
    ways = resamples_by_positives(4, 2)
    return Case(Fraction(ways[2], ways.total()), visited=ways.total())


@ratio.table(
    en="Two positives and two negatives",
    zh="2 个正例和 2 个反例",
    columns=[("positives drawn", "抽到的正例数"), ("resamples", "采样结果数")],
)
def positives_of_four() -> list[tuple[int, int]]:
    return sorted(resamples_by_positives(4, 2).items())
