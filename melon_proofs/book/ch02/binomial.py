"""From the errors on a test set to the true error rate: the binomial likelihood and the binomial test."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch02.significance import error_count_chances
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, in_prose, printed, slip, step, sweep

LIKELIHOOD = r"\binom{m}{k} \epsilon^k (1 - \epsilon)^{m-k}"
POWERS = r"\binom{m}{k} \epsilon^{k-1} (1 - \epsilon)^{m-k-1}"

likeliest = Claim(
    "ch02.binomial-mle",
    en="The test error is the likeliest true error",
    zh="测试错误率是泛化错误率的极大似然估计",
    question=(
        r"A learner with the true error rate $\epsilon$ gets $k$ of $m$ independent test samples wrong. Which "
        r"$\epsilon$ makes that outcome most likely?",
        r"泛化错误率为 $\epsilon$ 的学习器在 $m$ 个独立的测试样本中分错了 $k$ 个。$\epsilon$ 取何值时，"
        "这个结果出现的概率最大？",
    ),
    says=(
        r"The test error rate is $\hat\epsilon$, so $k$ is the book's $\hat\epsilon \times m$. Choose which $k$ "
        r"samples are wrong, and multiply the chances of all $m$: that is $P$, the book's "
        r"$P(\hat\epsilon; \epsilon)$. Follow its slope in $\epsilon$.",
        r"测试错误率为 $\hat\epsilon$，$k$ 就是书中的 $\hat\epsilon \times m$。先选定分错的是哪 $k$ 个，"
        r"再把 $m$ 个样本各自的概率相乘，得到 $P$，即书中的 $P(\hat\epsilon; \epsilon)$。对 $\epsilon$ 求导。",
    ),
    source=Source(section="2.4.1"),
    keywords=[
        ("binomial distribution", "二项分布"),
        ("maximum likelihood", "极大似然估计"),
        "MLE",
        ("test error rate", "测试错误率"),
    ],
    given=[r"k, m \in \mathbb{N}^+", "k < m", r"0 < \epsilon < 1"],
    where=[r"\hat\epsilon = \frac{k}{m}", rf"P = {LIKELIHOOD} \tag{{2.26}}"],
    chain=[
        r"\frac{\partial P}{\partial \epsilon}",
        step(
            r"= \binom{m}{k} \left(k \epsilon^{k-1} (1 - \epsilon)^{m-k} "
            r"- (m - k) \epsilon^k (1 - \epsilon)^{m-k-1}\right)",
            en=r"Use the product rule. The derivative of $1 - \epsilon$ brings the minus sign.",
            zh=r"用乘积法则求导，负号来自 $1 - \epsilon$ 的导数。",
        ),
        step(
            rf"= {POWERS} \left(k (1 - \epsilon) - (m - k) \epsilon\right)",
            en="Take out the lower power of each factor.",
            zh="提出两个因子各自较低的幂。",
        ),
        step(
            rf"= {POWERS} m (\hat\epsilon - \epsilon)",
            en=r"The terms in $k \epsilon$ cancel. Every factor but the last is positive.",
            zh=r"含 $k \epsilon$ 的两项抵消。除最后一个因子外，其余都是正的。",
        ),
    ],
    slips=[
        slip(
            r"\frac{\partial^2 P}{\partial \epsilon^2} \le 0",
            en="The chance is taken to be concave. It has one peak, but bends upwards in its tails.",
            zh="以为这个概率是凹函数。它只有一个峰，但在两侧的尾部是向上弯的。",
            erratum=erratum(
                "notes",
                at=("Pumpkin-book, on 2.26", "南瓜书对式 2.26 的解释"),
                printed=(
                    "From the sign of the slope, the likelihood is said to be concave.",
                    "由一阶导数的符号断定似然函数是凹函数。",
                ),
                correct=(
                    "The sign shows only that it rises and then falls, which is all that the maximum needs.",
                    "导数的符号只说明它先增后减，而这对求最大值已经足够。",
                ),
            ),
        )
    ],
    numbers={"m": 10, "k": 3, "epsilon": Fraction(1, 2)},
)
peak = likeliest.formula(
    en=r"So the chance rises while $\epsilon$ is under $\hat\epsilon$, and falls after it.",
    zh=r"所以 $\epsilon$ 小于 $\hat\epsilon$ 时概率递增，大于 $\hat\epsilon$ 时递减。",
    chain=[
        r"\arg\max_{\epsilon} P",
        step(r"= \hat\epsilon", en="The slope changes sign only there.", zh="导数只在这一点变号。"),
    ],
    slips=[
        slip(
            r"\frac{k+1}{m+2}",
            en="That is the mean under a uniform prior, and not the peak.",
            zh="这是均匀先验下的后验均值，不是最大值点。",
        )
    ],
)
likeliest.concludes(peak)
SIZES = sweep([2, 3, 4, 6], deep=[2, 3, 4, 6, 12])


@likeliest.by_running(
    en=r"List the patterns of errors, add up their chances, and nudge $\epsilon$.",
    zh=r"列出所有对错模式，累加其概率，再微调 $\epsilon$。",
    m=SIZES,
)
def nudged_rates(m: int) -> Iterator[Case]:
    for rate in (0.15, 0.4, 0.9):
        slopes = gradient(lambda at: error_count_chances(m, at), rate)
        yield from (Case(slopes[k], k=k, epsilon=rate) for k in range(1, m))


@peak.by_running(
    en=r"Add up those chances on a grid of $\epsilon$, and take the largest.",
    zh=r"在 $\epsilon$ 的网格上累加这些概率，取最大者。",
    m=SIZES,
)
def scanned_rates(m: int) -> Iterator[Case]:
    def likeliest_rate(k: int) -> float:
        return lowest_point(lambda rates: -error_count_chances(m, rates)[k], 0, 1)

    return (Case(likeliest_rate(k), k=k) for k in range(1, m))


likeliest.formula(
    en=r"The ends are simpler. With no error the chance is $(1 - \epsilon)^m$, which is largest at $\epsilon = 0$. "
    r"With $m$ errors, put $1 - \epsilon$ for $\epsilon$.",
    zh=r"两端的情形更简单。没有错误时概率为 $(1 - \epsilon)^m$，在 $\epsilon = 0$ 处最大；"
    r"全部分错时，把 $\epsilon$ 换成 $1 - \epsilon$ 即可。",
    inherit=False,
    given=[r"m \in \mathbb{N}^+", r"0 \le \epsilon \le 1"],
    chain=[r"(1 - \epsilon)^m", step(r"\le 1", en="The base is between 0 and 1.", zh="底数介于 0 和 1 之间。")],
)


@likeliest.figure(en="The chance of 3 errors in 10 peaks at 0.3.", zh="10 个样本中分错 3 个的概率在 0.3 处最大。")
def the_likelihood(canvas: Canvas) -> None:
    rates = np.linspace(0, 1, 81)
    canvas.axes.plot(rates, error_count_chances(10, rates)[3])
    canvas.axes.axvline(0.3, color="grey", linestyle="--")
    canvas.axes.set(xlabel=canvas.say("true error rate ε", "泛化错误率 ε"), ylabel=canvas.say("chance", "概率"))


RATE, LEVEL = Fraction(3, 10), Fraction(1, 20)
TERM = r"\binom{m}{i} \epsilon_0^i (1 - \epsilon_0)^{m-i}"
TAIL = r"\sum_{i=c+1}^{m} " + TERM

critical = Claim(
    "ch02.binomial-critical",
    en="The critical value of the binomial test",
    zh="二项检验的临界值",
    question=(
        r"To test that the true error rate is at most $\epsilon_0$, how many errors on $m$ samples may be seen before "
        r"the hypothesis is rejected at the level $\alpha$?",
        r"要在显著度 $\alpha$ 下检验“泛化错误率不大于 $\epsilon_0$”，$m$ 个样本中最多允许分错几个而不拒绝该假设？",
    ),
    says=(
        r"Reject when the number of errors $X$ exceeds some $c$. At the rate $\epsilon_0$, that happens wrongly with "
        "this chance.",
        r"当分错的个数 $X$ 超过某个 $c$ 时就拒绝。错误率为 $\epsilon_0$ 时，误拒的概率如下。",
    ),
    source=Source(section="2.4.1"),
    keywords=[
        ("binomial test", "二项检验"),
        ("hypothesis test", "假设检验"),
        ("critical value", "临界值"),
        ("significance level", "显著度"),
    ],
    given=[r"m, c \in \mathbb{N}", "c < m", r"0 < \epsilon_0 < 1", r"X \sim \mathrm{Bin}(m, \epsilon_0)"],
    chain=[
        "P(X > c)",
        step(
            r"= 1 - \sum_{i=0}^{c} " + TERM,
            en="Take away the chances of 0 to $c$ errors.",
            zh="从 1 中减去分错 0 到 $c$ 个的概率。",
        ),
        step(
            "= " + TAIL,
            en="By the binomial theorem, all the chances add up to 1.",
            zh="由二项式定理，全部概率之和为 1。",
        ),
    ],
    numbers={"m": 10, "c": 5, "epsilon_0": RATE},
)
CRITICAL_VALUE = in_prose(
    r"\bar\epsilon = \min \epsilon \quad \text{s.t.} \quad \sum_{i=\epsilon m+1}^{m} " + TERM + r" < \alpha \tag{2.27}",
    en=r"A larger $c$ drops terms from the sum, but also rejects fewer false hypotheses. So take the smallest $c$ that "
    r"brings the sum under $\alpha$, and write it as a rate, $\epsilon = c/m$.",
    zh=r"$c$ 越大，和式的项越少，但原假设不成立时也越难拒绝它。所以取使和式小于 $\alpha$ 的最小的 $c$，"
    r"并把它写成错误率 $\epsilon = c/m$。",
)
critical.formula(
    en=r"The hypothesis allows lower rates too. The chance grows with the rate, so $\epsilon_0$ is the worst case.",
    zh=r"原假设也允许更低的错误率。但这个概率随错误率增大，所以 $\epsilon_0$ 就是最坏的情形。",
    inherit=False,
    given=[r"m, c \in \mathbb{N}", "c < m", r"0 < \epsilon_0 < 1"],
    where=[r"t(i) = i \binom{m}{i} \epsilon_0^{i-1} (1 - \epsilon_0)^{m-i}"],
    chain=[
        r"\frac{\partial}{\partial \epsilon_0} " + TAIL,
        step(
            r"= \sum_{i=c+1}^{m} \left(t(i) - (m - i) \binom{m}{i} \epsilon_0^i (1 - \epsilon_0)^{m-i-1}\right)",
            en="Use the product rule on each term.",
            zh="对每一项用乘积法则。",
        ),
        step(
            r"= \sum_{i=c+1}^{m} (t(i) - t(i + 1))",
            en=r"$(m - i) \binom{m}{i} = (i + 1) \binom{m}{i+1}$.",
            zh=r"$(m - i) \binom{m}{i} = (i + 1) \binom{m}{i+1}$。",
        ),
        step(
            r"= \sum_{i=c+1}^{m} t(i) - \sum_{i=c+2}^{m+1} t(i)",
            en="Part the two sums, and shift the index of the second.",
            zh="拆成两个和，并平移第二个和的下标。",
        ),
        step("= t(c + 1) - t(m + 1)", en="All but the ends cancel.", zh="除两端以外，各项相互抵消。"),
        step(
            "= t(c + 1)",
            en="There is no way to choose $m + 1$ of $m$.",
            zh="从 $m$ 个中选不出 $m + 1$ 个，后一项为 0。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    numbers={"m": 3, "c": 1, "epsilon_0": Fraction(1, 2)},
    closing=[CRITICAL_VALUE],
)
critical.concludes(CRITICAL_VALUE)


def tail(m: int, rate: Any, count: int) -> Any:
    return sum(error_count_chances(m, rate)[count + 1 :])


@critical.by_enumeration(
    en="List the patterns of errors, and add up the chances of those with too many.",
    zh="列出所有对错模式，把错误过多的那些的概率加起来。",
    m=sweep([2, 5, 10], deep=range(1, 15)),
)
def listed_tails(m: int) -> Iterator[Case]:
    return (Case(tail(m, RATE, c), c=c, epsilon_0=RATE, visited=2**m) for c in range(m))


ten = critical.fact(
    en=r"For $m = 10$, $\epsilon_0 = 0.3$ and $\alpha = 0.05$, the critical value is 0.5. Reject only above it: that "
    "wrongly rejects with the chance 0.0473. Rejecting at 0.5 too would make that 0.150.",
    zh=r"$m = 10$、$\epsilon_0 = 0.3$、$\alpha = 0.05$ 时，临界值为 0.5。只有超过它才拒绝，这样误拒的概率是 0.0473；"
    "若等于 0.5 时也拒绝，误拒的概率就成了 0.150。",
    expected={"critical": Fraction(1, 2), "size": printed("0.0473"), "size with equality": printed("0.150")},
    slips=[
        slip(
            {"critical": printed("0.150")},
            en=r"The old form takes a maximum, and its sum mixes up $\epsilon$ and $\epsilon_0$. It would reject "
            "error rates far below the one being tested.",
            zh=r"旧式子取最大值，且求和中的 $\epsilon$ 与 $\epsilon_0$ 位置互换。"
            "它会连远低于被检验值的错误率也拒绝掉。",
            erratum=erratum(
                "reprint",
                at="2.27",
                printed=(
                    r"The largest $\epsilon$ with $\sum_{i=\epsilon_0 m+1}^{m} \binom{m}{i} \epsilon^i "
                    r"(1-\epsilon)^{m-i} < \alpha$.",
                    r"满足 $\sum_{i=\epsilon_0 m+1}^{m} \binom{m}{i} \epsilon^i (1-\epsilon)^{m-i} < \alpha$ "
                    r"的最大的 $\epsilon$。",
                ),
                correct=(
                    r"The smallest $\epsilon$ with $\sum_{i=\epsilon m+1}^{m} " + TERM + r" < \alpha$ and $\epsilon m$ "
                    "whole. Pumpkin-book reports this.",
                    r"满足 $\sum_{i=\epsilon m+1}^{m} "
                    + TERM
                    + r" < \alpha$ 且 $\epsilon m$ 为整数的最小的 $\epsilon$。"
                    "南瓜书指出了这一点。",
                ),
            ),
        ),
        slip(
            {"size with equality": printed("0.0473")},
            en="An error rate equal to the critical value is rejected too, and the level is taken to stay the same.",
            zh="测试错误率等于临界值时也拒绝，却以为显著度不变。",
            erratum=erratum(
                "caveat",
                at="2.27",
                printed=("The test error is compared with the critical value.", "把测试错误率与临界值作比较。"),
                correct=("Reject only when it is strictly larger.", "只有严格大于临界值时才能拒绝。"),
            ),
        ),
    ],
)


def critical_count(m: int, rate: Fraction, level: Fraction) -> int:
    return next(count for count in range(m + 1) if tail(m, rate, count) < level)


@ten.by_enumeration(en="List the 1,024 patterns of errors.", zh="列出全部 1024 种对错模式。")
def ten_samples() -> Case:
    count = critical_count(10, RATE, LEVEL)
    sizes = {"size": tail(10, RATE, count), "size with equality": tail(10, RATE, count - 1)}
    return Case({"critical": Fraction(count, 10), **sizes}, visited=2**10)


old = critical.fact(
    en="On the same numbers the old form gives 0.150. That it is near the size above is a coincidence.",
    zh="对同样的数据，旧式子给出 0.150。它与上面的误拒概率相近纯属巧合。",
    expected=printed("0.150"),
)


@old.by_enumeration(
    en="The tail grows with the rate, so close in on the largest such rate from both sides, by halving.",
    zh="尾部概率随错误率增大，所以可用二分法从两侧逼近满足条件的最大错误率。",
    complete=True,
)
def old_form() -> Iterator[Case]:
    low, high = Fraction(0), Fraction(1)
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if tail(10, middle, 3) < LEVEL else (low, middle)
    return (Case(end) for end in (low, high))


@critical.figure(
    en="Ten samples at the rate 0.3. The red counts, 6 and more, are rejected.",
    zh="错误率为 0.3 的 10 个样本。红色部分（分错 6 个及以上）是拒绝域。",
)
def the_tail(canvas: Canvas) -> None:
    count = critical_count(10, RATE, LEVEL)
    colours = ["C3" if errors > count else "C0" for errors in range(11)]
    canvas.axes.bar(range(11), error_count_chances(10, float(RATE)), color=colours)
    canvas.axes.set(xticks=range(11), xlabel=canvas.say("errors", "误分类样本数"), ylabel=canvas.say("chance", "概率"))
