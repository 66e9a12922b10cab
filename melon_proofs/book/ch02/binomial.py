"""From the errors on a test set to the true error rate: the binomial likelihood and the binomial test."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch02.significance import error_count_chances
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, printed, slip, step, sweep

LIKELIHOOD = r"\binom{m}{k} \epsilon^k (1 - \epsilon)^{m-k}"
PEAK = r"\binom{m}{k} \left(\frac{k}{m}\right)^k \left(1 - \frac{k}{m}\right)^{m-k}"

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
        r"$\epsilon = k/m$. Compare the logarithm of the chance at any $\epsilon$ with its value there.",
        r"$\epsilon = k/m$。把任意 $\epsilon$ 处概率的对数与该处的值作比较。",
    ),
    source=Source(section="2.4.1", equations="2.26"),
    given=[r"k, m \in \mathbb{N}^+", "k < m", r"0 < \epsilon < 1"],
    chain=[
        rf"\ln\left({LIKELIHOOD}\right)",
        step(
            rf"= \ln\left({PEAK}\right) + k \ln \frac{{m \epsilon}}{{k}} "
            r"+ (m - k) \ln \frac{m (1 - \epsilon)}{m - k}",
            en="Add and subtract the value at $k/m$.",
            zh="加上再减去 $k/m$ 处的值。",
        ),
        step(
            rf"\le \ln\left({PEAK}\right) + k \left(\frac{{m \epsilon}}{{k}} - 1\right) "
            r"+ (m - k) \left(\frac{m (1 - \epsilon)}{m - k} - 1\right)",
            en=r"$\ln t \le t - 1$, twice. Equality needs $\epsilon = k/m$.",
            zh=r"两次使用 $\ln t \le t - 1$，等号仅在 $\epsilon = k/m$ 时成立。",
        ),
        step(rf"= \ln\left({PEAK}\right)", en="The last two terms cancel.", zh="后两项相互抵消。"),
    ],
    slips=[
        slip(
            r"\ln\left(\binom{m}{k} \left(\frac{k+1}{m+2}\right)^k \left(1 - \frac{k+1}{m+2}\right)^{m-k}\right)",
            en="The peak is put at $(k+1)/(m+2)$. That is the mean under a uniform prior.",
            zh="以为最大值在 $(k+1)/(m+2)$ 处。那是均匀先验下的后验均值。",
        )
    ],
    numbers={"m": 10, "k": 3, "epsilon": Fraction(1, 2)},
)


@likeliest.by_running(
    en=r"List the patterns of errors, add up their chances on a grid of $\epsilon$, and mark the largest.",
    zh=r"列出所有对错模式，在 $\epsilon$ 的网格上累加其概率，并标出最大者。",
    m=sweep([2, 3, 4, 6], deep=[2, 3, 4, 6, 12]),
)
def scanned_rates(m: int) -> Iterator[Case]:
    rates = np.arange(1, 12) / 12
    for k, chances in enumerate(error_count_chances(m, rates)[1:-1], 1):
        for rate, chance in zip(rates, chances, strict=True):
            yield Case(np.log(chance), k=k, epsilon=rate, tight=chance == chances.max())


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
        r"At the rate $\epsilon_0$, this is the chance of more than $c$ errors. It falls as $c$ grows. The critical "
        r"value is $\bar\epsilon = c/m$ for the smallest $c$ that brings it under $\alpha$.",
        r"错误率为 $\epsilon_0$ 时，分错多于 $c$ 个的概率如下，它随 $c$ 增大而减小。"
        r"取使它小于 $\alpha$ 的最小的 $c$，临界值就是 $\bar\epsilon = c/m$。",
    ),
    source=Source(section="2.4.1", equations="2.27"),
    given=[r"m, c \in \mathbb{N}", "c < m", r"0 < \epsilon_0 < 1"],
    chain=[
        TAIL,
        step(
            r"= 1 - \sum_{i=0}^{c} " + TERM,
            en="By the binomial theorem, all the chances add up to 1.",
            zh="由二项式定理，全部概率之和为 1。",
        ),
    ],
    numbers={"m": 10, "c": 5, "epsilon_0": RATE},
)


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
