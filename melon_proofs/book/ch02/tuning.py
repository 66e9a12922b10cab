"""Choosing a setting on a validation set, and then training on all the data."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from statistics import mean

from melon_proofs.book.ch02.holdout_estimates import LABELS, MEAN_LABEL, URNS, deviation
from melon_proofs.claims import Case, Claim, Source, printed, slip, step, sweep

SETTINGS = (Fraction(1), Fraction(1, 2))
COIN = (0, 1)


def trained(setting: Fraction, labels: Sequence[int]) -> Fraction:
    """The model is one number: the mean label, shrunk by the setting."""
    return setting * Fraction(sum(labels), len(labels))


def loss(model: Fraction, labels: Sequence[int]) -> Fraction:
    return mean((model - label) ** 2 for label in labels)


def expected_loss(setting: Fraction, urn: Sequence[int], n: int) -> Fraction:
    return mean(loss(trained(setting, labels), urn) for labels in product(urn, repeat=n))


tuning = Claim(
    "ch02.tuning",
    en="Tune on a part, then retrain on all the data",
    zh="先用部分数据调参，再用全部数据重新训练",
    question=(
        "To tune a setting, each candidate is trained on $n$ of the $m$ samples and scored on the rest, the validation "
        "set. Why is the winner then trained again on all $m$, and why is its score not to be reported?",
        "调参时，每个候选设置都用 $m$ 个样本中的 $n$ 个来训练，用其余样本（验证集）来打分。"
        "为什么选定之后还要用全部 $m$ 个样本重新训练？为什么不能直接报告它的得分？",
    ),
    says=(
        r"Take a learner that predicts $\lambda$ times the mean of its labels $Y_i$; $\lambda$ is its setting. Its "
        r"expected squared loss is a new label's own noise, $\sigma^2$, plus the prediction's mean squared distance "
        r"from the labels' expectation $\mu$.",
        r"设学习器以标记 $Y_i$ 的均值的 $\lambda$ 倍作为预测，$\lambda$ 就是要调的参数。"
        r"平方损失的期望等于新标记自身的噪声 $\sigma^2$，加上预测值与标记的期望 $\mu$ 之差的平方的期望。",
    ),
    source=Source(section="2.2.4", notes="B 2.2.4"),
    keywords=[
        ("parameter tuning", "调参"),
        ("validation set", "验证集"),
        ("hyperparameter", "超参数"),
        ("final model", "最终模型"),
        ("grid search", "网格搜索"),
    ],
    given=[r"n \in \mathbb{N}^+", r"\sigma > 0", *LABELS],
    chain=[
        rf"\sigma^2 + \mathbb{{E}}\left[\left(\lambda \cdot {MEAN_LABEL} - \mu\right)^2\right]",
        step(
            rf"= \sigma^2 + (\lambda - 1)^2 \mu^2 + \lambda^2 \mathrm{{Var}}\left({MEAN_LABEL}\right)",
            en="A mean square is the squared mean plus the variance.",
            zh="平方的期望等于期望的平方加上方差。",
        ),
        step(
            r"= \sigma^2 + (\lambda - 1)^2 \mu^2 + \frac{\lambda^2 \sigma^2}{n}",
            en="A mean of $n$ independent labels has $1/n$ of the variance of one.",
            zh="$n$ 个独立标记的均值，其方差是单个标记的 $1/n$。",
        ),
    ],
    numbers={"n": 2, "lambda_": Fraction(1, 2), "mu": Fraction(1, 2), "sigma": Fraction(1, 2)},
)
GAIN = "L(n) - L(m)"
retraining = tuning.formula(
    en="Call that $L(n)$. For any fixed setting of this learner, retraining on all the samples lowers it.",
    zh="把它记作 $L(n)$。对这个学习器的任何一个固定的设置，用全部样本重新训练都会使它减小。",
    inherit=False,
    given=[r"n, m \in \mathbb{N}^+", "n < m", r"\lambda > 0", r"\sigma > 0"],
    where=[r"L(t) = \sigma^2 + (\lambda - 1)^2 \mu^2 + \frac{\lambda^2 \sigma^2}{t}"],
    chain=[
        GAIN,
        step(
            r"= \frac{\lambda^2 \sigma^2 (m - n)}{n m}",
            en="Only the variance depends on the number of samples.",
            zh="只有方差一项与样本数有关。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    slips=[
        slip(
            GAIN + " = 0",
            en="The model that won is handed over as it is, as if the validation samples had nothing to teach.",
            zh="把胜出的模型直接交付，好像验证集里的样本没有可学的东西。",
        )
    ],
    numbers={"n": 2, "m": 4, "lambda_": Fraction(1, 2), "mu": Fraction(1, 2), "sigma": Fraction(1, 2)},
)
tuning.concludes(retraining)


@tuning.by_enumeration(
    en="Train on every set of 0/1 labels, and score on every new label.",
    zh="在每一组 0/1 标记上训练，再对每个新标记计算损失。",
    n=sweep([1, 2, 3], deep=[1, 2, 3, 4, 5], most=6),
)
def listed_losses(n: int) -> Iterator[Case]:
    for urn, setting in product(URNS, (Fraction(1, 3), Fraction(3, 2))):
        mu, sigma = mean(map(Fraction, urn)), deviation(urn)
        yield Case(expected_loss(setting, urn, n), visited=len(urn) ** n, lambda_=setting, mu=mu, sigma=sigma)


@retraining.by_enumeration(
    en="Do so at both sizes, and subtract.",
    zh="对两种规模分别计算，再相减。",
    measures=GAIN,
    m=sweep([2, 3, 5], deep=range(2, 9), most=10),
)
def listed_gains(m: int) -> Iterator[Case]:
    for n, setting in product(range(1, m), SETTINGS):
        gain = expected_loss(setting, COIN, n) - expected_loss(setting, COIN, m)
        yield Case(gain, visited=2**m, n=n, lambda_=setting, mu=Fraction(1, 2), sigma=deviation(COIN))


workflow = tuning.fact(
    en=r"Here is the whole procedure, on four tosses of a fair coin. Train with $\lambda = 1$ and $\lambda = 1/2$ on "
    "two, and let the other two choose, with 1/2 at a tie. "
    "On average the winner's score there is lower than its true loss, because it "
    "was chosen for being low. Retraining on all four lowers the true loss. An honest score needs a further test set.",
    zh=r"以抛 4 次均匀硬币为例，走一遍完整的流程：用两个样本分别按 $\lambda = 1$ 和 $\lambda = 1/2$ 训练，"
    "由另外两个来选择（打平时取 1/2）。"
    "平均而言，胜出者在验证集上的损失低于它的真实损失，因为它正是由于损失低才被选中的；"
    "用全部 4 个样本重新训练，真实损失会下降。要得到可信的得分，还需要另一个测试集。",
    expected={"validation": printed("0.273"), "true loss": printed("0.336"), "retrained": printed("0.334")},
    slips=[
        slip(
            {"true loss": printed("0.273")},
            en="The winner's score on the validation set is taken for its true loss.",
            zh="把胜出者在验证集上的损失当成了它的真实损失。",
        )
    ],
)


@workflow.by_enumeration(en="Tune and retrain on each of the 16 data sets.", zh="对 16 个数据集逐一调参并重新训练。")
def every_data_set() -> Case:
    outcomes = []
    for labels in product(COIN, repeat=4):
        training, validation = labels[:2], labels[2:]
        score, best = min((loss(trained(setting, training), validation), setting) for setting in SETTINGS)
        outcomes.append((score, loss(trained(best, training), COIN), loss(trained(best, labels), COIN)))
    means = map(mean, zip(*outcomes, strict=True))
    return Case(dict(zip(("validation", "true loss", "retrained"), means, strict=True)), visited=len(outcomes))


grid = tuning.formula(
    en="Tuning is costly. With $d$ settings of $c$ candidates each, every combination is a model to train.",
    zh="调参的开销很大。若有 $d$ 个参数，每个有 $c$ 个候选值，每种组合都要训练一个模型。",
    inherit=False,
    given=[r"c, d \in \mathbb{N}^+"],
    chain=[r"\prod_{j=1}^{d} c", step("= c^d", en="The choices multiply.", zh="各参数的选法相乘。")],
    slips=[slip("c d", en="Each setting is tuned by itself.", zh="只算了逐个参数单独调的次数。")],
    numbers={"c": 5, "d": 3},
)


@grid.by_enumeration(en="List the combinations.", zh="列出所有组合。", c=[2, 3, 5], d=[1, 2, 3])
def listed_combinations(c: int, d: int) -> Case:
    combinations = set(product(range(c), repeat=d))
    return Case(len(combinations), visited=len(combinations))
