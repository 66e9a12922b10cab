"""The pieces of LaTeX that the pages on AdaBoost share."""

from typing import Any

MEAN = r"\mathbb{E}_{x \sim \mathcal{D}}"
MEAN_NOW = r"\mathbb{E}_{x \sim \mathcal{D}_t}"
EACH = r"\sum_{x \in D} "
LABEL = r"f(x) \in \{-1, 1\}"
NEW_LEARNER = [LABEL, r"h_t(x) \in \{-1, 1\}"]
ANY_LEARNER = [LABEL, r"h(x) \in \{-1, 1\}"]
ERROR = r"\epsilon_t = P_{x \sim \mathcal{D}_t}(f(x) \ne h_t(x))"
IMPERFECT = r"0 < \epsilon_t < 1"
TWO_TERMS = r"e^{-\alpha_t} (1 - \epsilon_t) + e^{\alpha_t} \epsilon_t"
BEST_ALPHA = r"\frac{1}{2} \ln \frac{1 - \epsilon_t}{\epsilon_t}"

FOUR_SAMPLES = {"f": [1, 1, -1, -1], "h": [[1, 1, -1, 1]], "P": [0.25] * 4, "alpha": [1], "t": 1}
A_FIFTH_WRONG = {"epsilon": [0.2], "t": 1}
ADABOOST = ["AdaBoost", "Boosting"]
BOOST: dict[str, Any] = {
    "en": "Boost stumps on data set 3.0α for 11 rounds.",
    "zh": "在西瓜数据集 3.0α 上把决策树桩提升 11 轮。",
}
