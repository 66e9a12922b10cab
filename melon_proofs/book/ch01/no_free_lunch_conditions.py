"""What No Free Lunch needs: all targets alike, and a loss that favours neither answer."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.book.ch01.learners import Learner, always_one, always_zero, copying, negating
from melon_proofs.book.ch01.no_free_lunch import (
    HYPOTHESES,
    POINTS,
    SPLIT_TARGETS,
    UNSEEN,
    off_training,
    rising_chances,
    training_set,
)
from melon_proofs.book.ch01.targets import all_targets, mistakes
from melon_proofs.claims import Case, Claim, Source, erratum, in_prose, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import Rows

SIZES = sweep(range(2, 7), deep=range(2, 15), most=16)
TIE_BROKEN = in_prose(
    rf"\mathbb{{E}}_f[E_{{ote}}(\mathfrak{{L}}_a \mid X, f)] = 0 < {UNSEEN} "
    r"= \mathbb{E}_f[E_{ote}(\mathfrak{L}_b \mid X, f)]",
    en=r"So in this world the copier $\mathfrak{L}_a$ beats its opposite $\mathfrak{L}_b$, if unseen points occur.",
    zh=r"所以在这个世界里，只要会遇到没见过的点，照抄的算法 $\mathfrak{L}_a$ 就胜过唱反调的算法 $\mathfrak{L}_b$。",
)

uniform = Claim(
    "ch01.nfl-needs-uniform",
    en="No Free Lunch needs all targets to be equally likely",
    zh="没有免费的午餐：前提是目标函数均匀分布",
    question=(
        "If all learners tie, why learn at all? They tie when every target is as likely as any other. What happens in "
        "a more orderly world, where all points have one label $c$, which is 0 or 1 with equal chance?",
        "既然所有算法都一样，还学什么呢？它们打成平手，前提是每个目标函数的可能性相同。"
        "如果世界更有规律，所有点的标记都是同一个 $c$，而 $c$ 等可能地取 0 或 1，结果会怎样？",
    ),
    says=(
        r"A learner that answers the opposite of a training label says $1 - c$. This is its expected error on the "
        r"points of $\mathcal{X}$ outside the training set $X$, where $x$ has the chance $P(x)$.",
        r"与训练标记唱反调的算法会回答 $1 - c$。下面是它在 $\mathcal{X}$ 中训练集 $X$ 以外的点上的期望误差，"
        r"其中 $P(x)$ 是 $x$ 出现的概率。",
    ),
    source=Source(section="1.4", notes="A 1.3; B 1.4"),
    keywords=[
        ("No Free Lunch", "没有免费的午餐"),
        "NFL",
        ("uniform distribution", "均匀分布"),
        ("inductive bias", "归纳偏好"),
    ],
    given=[POINTS],
    chain=[
        rf"\frac{{1}}{{2}} \sum_{{c=0}}^{{1}} {UNSEEN} \mathbb{{I}}(1 - c \ne c)",
        step("= " + UNSEEN, en="It is wrong at every point, on both targets.", zh="对两个目标函数，它在每个点上都错。"),
    ],
    slips=[
        slip(
            r"\frac{1}{2} " + UNSEEN,
            en="Learners are taken to tie in any world, each being wrong half of the time.",
            zh="以为无论目标函数怎样分布，各算法都打成平手，各错一半。",
        )
    ],
)
copier = uniform.formula(
    en="A learner that copies a training label says $c$. Its bias suits this world, and it does as well as can be.",
    zh="照抄训练标记的算法会回答 $c$。它的偏好与这个世界相符，表现好到了极点。",
    chain=[
        rf"\frac{{1}}{{2}} \sum_{{c=0}}^{{1}} {UNSEEN} \mathbb{{I}}(c \ne c)",
        step("= 0", en="It is never wrong.", zh="它从不出错。"),
    ],
    closing=[TIE_BROKEN],
)
uniform.concludes(TIE_BROKEN)


def errors_in_a_constant_world(learner: Learner, points: int) -> Iterator[Case]:
    targets = all_targets(points)
    occurs = targets.all(axis=1) | ~targets.any(axis=1)
    for trained in range(1, points):
        wrong = mistakes(learner, targets, trained)[occurs]
        error = off_training(wrong.sum(axis=0).tolist(), trained) / len(wrong)
        yield Case(error, visited=len(wrong), X=training_set(points, trained), P=rising_chances(points))


@uniform.by_enumeration(en="Train it on the targets that occur.", zh="在会出现的目标函数上训练它。", points=SIZES)
def negating_a_label(points: int) -> Iterator[Case]:
    return errors_in_a_constant_world(negating(0), points)


@copier.by_enumeration(en="Train it on the targets that occur.", zh="在会出现的目标函数上训练它。", points=SIZES)
def copying_a_label(points: int) -> Iterator[Case]:
    return errors_in_a_constant_world(copying(0), points)


any_loss = Claim(
    "ch01.nfl-any-loss",
    en="No Free Lunch with another loss",
    zh="换一种损失，仍然没有免费的午餐",
    question=(
        r"No Free Lunch counts mistakes. Let it cost $\ell(a, b)$ to answer $a$ when the truth is $b$. Do all "
        "learners still have the same total over all targets?",
        r"没有免费的午餐定理数的是错误次数。若真相为 $b$ 而回答 $a$ 的损失是 $\ell(a, b)$，"
        "各算法在所有目标函数上的总损失还相同吗？",
    ),
    says=(
        r"Yes, if each answer's two losses have the same sum $c$. A target is its labels $g$ on the training set $X$ "
        r"and its labels $u$ on the rest of $\mathcal{X}$. The learner sees $g$, and answers $h$ with chance "
        r"$P(h \mid g)$; the point $x$ has the chance $P(x)$.",
        r"只要每种回答的两个损失之和都等于 $c$，就仍然相同。目标函数由训练集 $X$ 上的标记 $g$ 和 $\mathcal{X}$ 其余部分"
        r"的标记 $u$ 组成。算法看到 $g$，以概率 $P(h \mid g)$ 给出 $h$；点 $x$ 出现的概率是 $P(x)$。",
    ),
    source=Source(section="1.4", exercise="1.4"),
    keywords=[
        ("No Free Lunch", "没有免费的午餐"),
        "NFL",
        ("loss function", "损失函数"),
        ("performance measure", "性能度量"),
    ],
    given=[
        POINTS,
        *SPLIT_TARGETS,
        HYPOTHESES,
        r"\sum_h P(h \mid g) = 1",
        r"\ell(0, 0) + \ell(0, 1) = c",
        r"\ell(1, 0) + \ell(1, 1) = c",
    ],
    chain=[
        rf"\sum_g \sum_u \sum_h {UNSEEN} \ell(h(x), u(x)) P(h \mid g)",
        step(
            rf"= \sum_g {UNSEEN} \sum_h P(h \mid g) \sum_u \ell(h(x), u(x))",
            en="Sum over $u$ first. The learner never sees it.",
            zh="先对 $u$ 求和，算法看不到它。",
        ),
        step(
            rf"= \sum_g {UNSEEN} \sum_h P(h \mid g) \cdot 2^{{|\mathcal{{X}}|-|X|-1}} (\ell(h(x), 0) + \ell(h(x), 1))",
            en="Half of the labellings $u$ give $x$ the label 0, and half give it 1.",
            zh="各种标记方式 $u$ 中，一半把 $x$ 标为 0，一半标为 1。",
        ),
        step(
            rf"= \sum_g {UNSEEN} \sum_h P(h \mid g) \cdot 2^{{|\mathcal{{X}}|-|X|-1}} c",
            en="The bracket is $c$ whichever answer $h$ gives. Only here is the condition on the loss used.",
            zh="无论 $h$ 怎样回答，括号里都是 $c$。对损失的要求只用在这一步。",
        ),
        step(
            rf"= 2^{{|\mathcal{{X}}|-1}} c {UNSEEN}",
            en="The learner's chances add up to 1, and there are $2^{|X|}$ labellings $g$.",
            zh="算法的各个概率之和为 1，而 $g$ 共有 $2^{|X|}$ 种。",
        ),
    ],
    slips=[
        slip(
            rf"2^{{|\mathcal{{X}}|}} c {UNSEEN}",
            en="$c$ is charged for each target. It is the loss on a pair of them.",
            zh="对每个目标函数都算了一次 $c$。$c$ 是一对目标函数的损失之和。",
        )
    ],
)
any_loss.concludes(any_loss)


def total_loss(loss: Rows, hypotheses: Rows, targets: Rows, trained: int) -> Fraction:
    """Of answering each target with the hypothesis in the same row."""
    return off_training(loss[hypotheses, targets].sum(axis=0).tolist(), trained)


@any_loss.by_enumeration(
    en="Make up a loss and a randomised learner, and add its losses over every target and every hypothesis.",
    zh="随机造一个损失函数和一个随机化的算法，对每个目标函数和每个假设累加损失。",
    points=sweep(range(2, 6), deep=range(2, 8), most=8),
)
def random_learners(points: int, rng: np.random.Generator) -> Iterator[Case]:
    functions = all_targets(points).astype(np.int64)
    for trained, c in product(range(1, points), (3, 7)):
        loss = np.array([[first, c - first] for first in rng.integers(c + 1, size=2)])
        # For each labelling of the training set, 100 tickets are shared out at random among the hypotheses.
        tickets = rng.multinomial(100, rng.dirichlet(np.ones(len(functions)), size=2**trained))
        losses = sum(tickets[f[:trained] @ 2 ** np.arange(trained)] @ loss[functions, f] for f in functions)
        total = off_training(np.asarray(losses).tolist(), trained) / 100
        yield Case(total, visited=len(functions) ** 2, c=c, X=training_set(points, trained), P=rising_chances(points))


unequal = any_loss.fact(
    en="Without that condition the learner matters. Let a missed 1 cost 5, a false 1 cost 1, and a right answer "
    "nothing. Take four points with the chances 0.1 to 0.4, the first two for training. Always answering 0 costs 28 "
    "in all, and always answering 1 only 28/5.",
    zh="没有这个条件，算法就有了高下。设漏掉一个 1 损失 5，误报一个 1 损失 1，答对没有损失。"
    "取概率为 0.1 到 0.4 的四个点，前两个用于训练。总猜 0 的总损失是 28，总猜 1 却只有 28/5。",
    expected=(28, Fraction(28, 5)),
    slips=[
        slip(
            (Fraction(84, 5), Fraction(84, 5)),
            en="The learners are taken to tie under any loss at all.",
            zh="以为在任何损失下各算法都打成平手。",
            erratum=erratum(
                "caveat",
                at=("Exercise 1.4", "习题 1.4"),
                printed=(
                    "Exercise 1.4 asks for the theorem under another performance measure.",
                    "习题 1.4 要求证明：换用其他性能度量，定理仍成立。",
                ),
                correct=(
                    r"It needs $\ell(0, 0) + \ell(0, 1) = \ell(1, 0) + \ell(1, 1)$. Otherwise the total depends on "
                    "the learner.",
                    r"这需要 $\ell(0, 0) + \ell(0, 1) = \ell(1, 0) + \ell(1, 1)$，否则总损失与算法有关。",
                ),
            ),
        )
    ],
)


@unequal.by_enumeration(en="Charge the two learners on every target.", zh="在每个目标函数上计算这两种算法的损失。")
def lopsided_loss() -> Case:
    loss, targets = np.array([[0, 5], [1, 0]]), all_targets(4)
    answers = [learner(targets[:, :2], 4).astype(np.int64) for learner in (always_zero, always_one)]
    return Case([total_loss(loss, h, targets.astype(np.int64), 2) for h in answers], visited=2 * len(targets))
