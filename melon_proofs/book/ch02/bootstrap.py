"""The bootstrap: how much of the data a resample leaves out."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from melon_proofs.book.ch02.resampling import left_out, simulate_left_out
from melon_proofs.claims import Canvas, Case, Claim, Draws, Source, derived, printed, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_resamples, resamples_in_chunks

MISSED = r"\left(1 - \frac{1}{m}\right)^m"
SIZES = sweep(range(2, 9), deep=range(2, 10), most=8)


def chance_of_missing(m: int) -> Fraction:
    """Of all the resamples of m samples, the share without the first sample."""
    holding = Counter[bool]()
    for resamples in resamples_in_chunks(m):
        holds = (resamples == 0).any(axis=1)
        holding.update({True: int(holds.sum()), False: int((~holds).sum())})
    return Fraction(holding[False], holding.total())


miss = Claim(
    "ch02.bootstrap-miss",
    en="The chance that the bootstrap leaves a sample out",
    zh="自助法中样本不被采到的概率",
    question=(
        "A data set $D$ has $m$ samples. Draw one at random, copy it into $D'$, put it back, and do that $m$ times. "
        "The resample $D'$ is the training set, and the samples never drawn are the test set. How many are they?",
        "数据集 $D$ 有 $m$ 个样本。随机取一个，复制到 $D'$ 中再放回，如此重复 $m$ 次。"
        "以 $D'$ 为训练集，以从未被采到的样本为测试集。这样的样本有多少？",
    ),
    says=(
        "Watch one sample. A draw misses it in $m - 1$ of $m$ equally likely ways. The draws are independent, because "
        "each is put back, so the chance that all $m$ miss it is the product of their chances.",
        "盯住某一个样本。每次抽取有 $m$ 种等可能的结果，其中 $m - 1$ 种不是它。"
        "因为取后放回，各次抽取相互独立，所以 $m$ 次都采不到它的概率是各次概率之积。",
    ),
    source=Source(section="2.2.3", notes="A 2.2.3; B 2.2.3"),
    keywords=[("bootstrapping", "自助法"), ("sampling with replacement", "有放回采样"), ("out-of-bag", "包外样本")],
    given=[r"m \in \mathbb{N}", r"m \ge 1"],
    chain=[
        r"\prod_{i=1}^{m} \frac{m-1}{m}",
        step(r"= \left(\frac{m-1}{m}\right)^m", en="The $m$ factors are all the same.", zh="$m$ 个因子完全相同。"),
        step(
            "= " + MISSED,
            en="To miss is 1 minus the chance $1/m$ of a hit.",
            zh="采不到的概率是 1 减去采到的概率 $1/m$。",
        ),
    ],
    slips=[
        slip(
            r"\left(1 - \frac{1}{m}\right)^{m-1}",
            en="The exponent counts the other samples. It should count the draws, and there are $m$ of them.",
            zh="把指数当成了其余样本的个数。指数应是抽取的次数，共 $m$ 次。",
        )
    ],
    numbers={"m": 3},
)
miss.concludes(miss)


@miss.by_enumeration(
    en="List every resample, and count those without the first sample.",
    zh="列出所有采样结果，数出其中不含第一个样本的。",
    m=SIZES,
)
def listed_resamples(m: int) -> Case:
    return Case(chance_of_missing(m), visited=m**m)


share = miss.formula(
    en=r"The same number is the expected share of $D$ in the test set $D \setminus D'$. Let each sample count 1 if it "
    "is left out and 0 if not. Its count averages to its chance, and averages add up even when they are dependent.",
    zh=r"这个数也是测试集 $D \setminus D'$ 占 $D$ 的期望比例。样本未被采到记 1，否则记 0，"
    "其期望就是它不被采到的概率；期望总可以相加，不要求独立。",
    chain=[
        r"\frac{1}{m} \sum_{j=1}^{m} " + MISSED,
        step(
            "= " + MISSED, en="The mean of $m$ equal numbers is that number.", zh="$m$ 个相同的数，平均值就是它本身。"
        ),
    ],
    numbers={"m": 3},
)


@share.by_enumeration(
    en="Average the share that is left out over every resample.",
    zh="对所有采样结果，求未被采到的样本比例的平均值。",
    m=sweep(range(1, 7), deep=range(1, 8), most=7),
)
def listed_shares(m: int) -> Case:
    missing = left_out(all_resamples(m))
    return Case(Fraction(int(missing.sum()), missing.size), visited=len(missing))


@share.by_simulation(
    en="Draw resamples, and count the samples that each leaves out.",
    zh="随机采样，数出每次未被采到的样本。",
    m=sweep([10, 100, 1000, 10_000], deep=[10, 100, 1000, 10_000, 100_000], most=100_000),
)
def drawn_shares(m: int, rng: np.random.Generator) -> Draws:
    return Draws(simulate_left_out(m, max(4000, 1_000_000 // m), rng) / m)


three = miss.fact(
    en="Three samples have 27 resamples, of 3 draws each. The first sample is missing from 8 of them.",
    zh="3 个样本共有 27 种采样结果，每种含 3 次抽取，其中 8 种不含第一个样本。",
    expected={"resamples": 27, "draws": 3, "without the first": 8},
    slips=[
        slip(
            {"resamples": 10, "without the first": 4},
            en="The order of the draws is ignored, giving 4 out of 10. Those 10 collections are not equally likely: "
            "abc comes about in six orders, and aaa in one.",
            zh="忽略了抽取的顺序，得出 10 种中的 4 种。这 10 种组合并非等可能：abc 有六种顺序，aaa 只有一种。",
        )
    ],
)


@three.by_enumeration(en="List them.", zh="逐一列出。")
def resamples_of_three() -> Case:
    missing = left_out(all_resamples(3))
    count, draws = missing.shape
    return Case({"resamples": count, "draws": draws, "without the first": int(missing[:, 0].sum())}, visited=count)


@miss.table(
    en="The 27 resamples of the samples a, b, c. Each is followed by what it leaves out: a appears there 8 times.",
    zh="样本 a、b、c 的 27 种采样结果，箭头后是未被采到的样本：a 在其中出现 8 次。",
    columns=[("first draw a", "先抽到 a"), ("first draw b", "先抽到 b"), ("first draw c", "先抽到 c")],
)
def the_27_resamples() -> Iterator[tuple[str, ...]]:
    resamples = ["".join("abc"[draw] for draw in draws) for draws in all_resamples(3)]
    cells = [f"{drawn} → {', '.join(sorted(set('abc') - set(drawn))) or '∅'}" for drawn in resamples]
    return zip(cells[:9], cells[9:18], cells[18:], strict=True)


limit = Claim(
    "ch02.bootstrap-limit",
    en="The bootstrap leaves out about 36.8%",
    zh="自助法约有 36.8% 的样本不被采到",
    question=(
        "A bootstrap resample is $m$ draws, with replacement, from $m$ samples. It misses a given sample with chance "
        "$(1 - 1/m)^m$. In a larger data set each draw misses more easily, but there are more draws. Which wins?",
        "自助采样是从 $m$ 个样本中有放回地抽 $m$ 次，某个样本始终不被采到的概率是 $(1 - 1/m)^m$。"
        "数据集越大，单次越难采到它，抽取的次数却也越多。最终哪一方占上风？",
    ),
    says=(
        "Neither. The chance settles at a constant, so a little over a third of a large data set is left for testing.",
        "谁也没有。这个概率趋于一个常数，所以大数据集总有三分之一多一点的样本可留作测试。",
    ),
    source=Source(section="2.2.3", notes="A 2.2.3; B 2.2.3"),
    keywords=[("bootstrapping", "自助法"), ("out-of-bag estimate", "包外估计"), "0.368", ("limit", "极限")],
    chain=[
        r"\lim_{m \to \infty} " + MISSED,
        derived(en="Take the limit. It is worked by hand below.", zh="求极限，手算过程见下文。"),
        step(r"\approx 0.368 \tag{2.1}", en="$e$ is about 2.718.", zh="$e$ 约为 2.718。"),
        step(r"\approx 37\%", en="Round to a whole percent.", zh="取整到百分之一。"),
    ],
    slips=[
        slip(r"1 - \frac{1}{e}", en="That is the share that is drawn at least once.", zh="这是至少被采到一次的比例。"),
        slip(
            "1",
            en="The base tends to 1, but the exponent grows as it does, so the two cannot be taken one at a time.",
            zh="底数虽趋于 1，指数却同时在增大，不能分先后取极限。",
        ),
    ],
)
limit.concludes(limit)


@limit.by_precision(
    en="Follow the term to 50 digits along growing $m$.",
    zh="让 $m$ 不断增大，把该项算到 50 位。",
    follows=MISSED,
    digits=50,
)
def far_out() -> Iterator[Case]:
    return (Case(m=10**zeros) for zeros in (55, 60, 70))


@limit.by_simulation(
    en="Draw resamples, and compare the share left out with the term at that $m$. At $m = 100$ the margin is narrow "
    "enough to tell the term from its limit.",
    zh="随机采样，把未被采到的比例与该 $m$ 处的项比较。$m = 100$ 时，误差范围小到足以把该项与其极限区分开。",
    measures=MISSED,
    m=sweep([2, 3, 5, 10, 30, 100], deep=[2, 3, 5, 10, 30, 100, 300, 1000], most=1000),
)
def drawn_along_m(m: int, rng: np.random.Generator) -> Draws:
    return Draws(simulate_left_out(m, 200_000 if m >= 100 else 20_000, rng) / m)


limit.formula(
    en="By hand. The trouble is that $m$ stands in both the base and the exponent. A logarithm brings them together.",
    zh="手算。难点在于底数和指数里都有 $m$，取对数可以把它们放到一起。",
    chain=[
        r"\lim_{m \to \infty} " + MISSED,
        step(
            r"= \lim_{m \to \infty} \exp\left(m \ln\left(1 - \frac{1}{m}\right)\right)",
            en=r"For a positive base, $a^b = \exp(b \ln a)$.",
            zh=r"底数为正时，$a^b = \exp(b \ln a)$。",
        ),
        step(
            r"= \exp\left(\lim_{m \to \infty} m \ln\left(1 - \frac{1}{m}\right)\right)",
            en="The exponential is continuous, so the limit may move inside it.",
            zh="指数函数连续，极限可以移到它里面。",
        ),
        step(
            r"= \exp\left(\lim_{t \to 0} \frac{\ln(1 - t)}{t}\right)",
            en="Put $t = 1/m$, which tends to 0.",
            zh="令 $t = 1/m$，它趋于 0。",
        ),
        step(
            r"= \exp\left(\lim_{t \to 0} \frac{-1}{1 - t}\right)",
            en="Top and bottom both tend to 0, so differentiate each (l'Hôpital's rule).",
            zh="分子分母都趋于 0，分别求导（洛必达法则）。",
        ),
        step(r"= \exp(-1)", en="Now $t = 0$ can be put in.", zh="此时可以直接代入 $t = 0$。"),
    ],
)

GAP = r"m \left(\frac{1}{e} - " + MISSED + r"\right)"
gap = limit.formula(
    en="How soon? The term falls short of $1/e$ by about $1/(2em)$: that is, $m$ times the gap tends to $1/(2e)$.",
    zh="收敛有多快？该项比 $1/e$ 小约 $1/(2em)$，也就是说，差距的 $m$ 倍趋于 $1/(2e)$。",
    chain=[
        r"\lim_{m \to \infty} " + GAP,
        derived(
            en=r"By Taylor's series, $m \ln(1 - 1/m)$ is about $-1 - \frac{1}{2m}$. So the term is about "
            r"$\frac{1}{e}(1 - \frac{1}{2m})$.",
            zh=r"由泰勒展开，$m \ln(1 - 1/m)$ 约为 $-1 - \frac{1}{2m}$，所以该项约为 $\frac{1}{e}(1 - \frac{1}{2m})$。",
        ),
    ],
)


@gap.by_precision(en="Follow the gap along growing $m$.", zh="让 $m$ 不断增大，计算差距。", follows=GAP)
def gap_far_out() -> Iterator[Case]:
    return (Case(m=10**zeros) for zeros in (32, 36))


hundred = limit.fact(
    en="At $m = 100$ the chance is 0.3660, still a little under the limit.",
    zh="$m = 100$ 时概率为 0.3660，仍略小于极限值。",
    expected=printed("0.3660"),
    slips=[slip(printed("0.3679"), en="The limit is used for a finite data set.", zh="把极限值用在了有限的数据集上。")],
)


def resamples_by_distinct(m: int) -> Counter[int]:
    """How many resamples hold each number of distinct samples. A draw repeats a sample or adds a new one."""
    ways = Counter({0: 1})
    for _ in range(m):
        repeats = Counter({held: count * held for held, count in ways.items()})
        ways = repeats + Counter({held + 1: count * (m - held) for held, count in ways.items()})
    return ways


def mean_share_left_out(m: int) -> Fraction:
    ways = resamples_by_distinct(m)
    return sum(count * Fraction(m - held, m) for held, count in ways.items()) / Fraction(ways.total())


@hundred.by_enumeration(
    en="Count the resamples draw by draw, by how many distinct samples they hold.",
    zh="逐次抽取，按所含不同样本的个数给采样结果计数。",
)
def counted_at_a_hundred() -> Fraction:
    return mean_share_left_out(100)


@limit.table(en="The mean share left out", zh="未被采到的平均比例", columns=["$m$", ("share", "比例")])
def shares_by_size() -> list[tuple[int, str]]:
    return [(m, f"{float(mean_share_left_out(m)):.4f}") for m in (1, 2, 3, 4, 10, 30, 100)]


@limit.figure(
    en="The chance climbs to $1/e$ from below. The bars are the margins within which the simulation had to agree.",
    zh="概率从下方升向 $1/e$。误差棒是模拟结果必须落入的范围。",
)
def climb(canvas: Canvas) -> None:
    axes, points = canvas.axes, canvas.points(drawn_along_m)
    m = np.unique(np.geomspace(2, 200, 60).round())
    axes.axhline(float(canvas.evaluate()), color="grey", linestyle="--", label=canvas.say("limit 1/e", "极限 1/e"))
    axes.plot(m, canvas.evaluate(MISSED, m=m), label=canvas.say("formula", "公式"))
    sizes, means, margins = zip(*((point.at["m"], point.value, point.margin) for point in points), strict=True)
    axes.errorbar(sizes, means, margins, fmt="o", markersize=4, capsize=4, label=canvas.say("simulation", "模拟"))
    axes.set_xscale("log")
    axes.set_xticks(sizes, labels=[f"{size:g}" for size in sizes])
    axes.set(xlabel=canvas.say("samples, m", "样本数 m"), ylabel=canvas.say("share left out", "未被采到的比例"))
    axes.legend(loc="lower right")
