"""Returns, values and policies."""

from melon_proofs.notes.evidence.known.rows import Known, written
from melon_proofs.reasons.formulas import Formulas

ROWS = (
    Known(
        Formulas.TEMPORAL_DIFFERENCE(), r"temporal.difference|\bTD\b|q.learning|sarsa|时序差分",
        (*"QVqv", r"\delta"), (),
        written(r"v + a \cdot (r + g w - v)", r"v + a \cdot (r + w - v)", r"v + a \cdot (g - v)", "r + g w - v"),
        is_loose=True, looks=r"r/R \gamma Q/V/q/v Q/V/q/v",
    ),
    Known(
        Formulas.Q_TARGET(), r"\bDQN|q.learning|\bTD.target|Q ?学习", ("y", "Y"), (), written("r + g q"),
        unless="opponent|对手", is_loose=True, shows=r"r/R \gamma",
    ),
    Known(
        Formulas.RETURN(), r"\breturn|回报", ("G", "U"), (), written("r + g q"), is_loose=True,
        shows=r"r/R \gamma G/U",
    ),
    Known(
        Formulas.UPPER_CONFIDENCE(), r"\bUCB|upper.confidence|置信上界|上置信", ("a", "A", "I"), ("ucb",),
        written(*(rf"q + {c} \sqrt{{\frac{{{k} \ln t}}{{b}}}}" for c in ("", "c") for k in ("", "2"))),
        is_loose=True,
    ),
    Known(Formulas.ADVANTAGE(), "advantage|优势函数", ("A",), (), written("q - v"), is_loose=True),
    Known(
        Formulas.RETURN(), r"\breturn|回报", ("G", "U", "R"), (),
        written("r + g a + g^2 b"), is_loose=True, shows=r"r/R \gamma \gamma",
    ),
    Known(
        Formulas.BELLMAN(), "bellman|贝尔曼", ("V", "v", "Q", "q"), (),
        written(
            r"r + g \sum_i p_i v_i", r"\sum_i p_i \cdot (r_i + g v_i)", r"\sum_i p_i \cdot (r + g v_i)", "r + g p v",
            "(1 - g p)^{-1} r",
        ),
        is_loose=True, shows=r"\gamma", looks=r"r/R \gamma \sum p/P/T V/v",
    ),
    Known(
        Formulas.RUNNING_MEAN(), "increment|running (mean|average)|增量", ("Q", "V", r"\mu", "m"), (),
        written(r"q + \frac{1}{k} (r - q)", r"q + \frac{1}{k + 1} (r - q)"), is_loose=True,
    ),
    Known(
        Formulas.ELIGIBILITY(), "eligibility|资格迹", ("e", "E", "z"), (),
        written("g l z + d", "g l z + 1", "g l z"), is_loose=True, shows=r"\gamma/\lambda \gamma/\lambda",
    ),
    Known(
        Formulas.ADVANTAGE_RECURSION(), r"\bGAE\b|generali[sz]ed advantage|广义优势", ("A",), (),
        written("d + g l a"), is_loose=True, shows=r"\delta \gamma/\lambda \gamma/\lambda",
    ),
    Known(
        Formulas.GREEDY_CHANCE(), "greedy|贪心|贪婪", (r"\pi", "P", "p"), (),
        written(r"1 - a + \frac{a}{k}"), is_loose=True, shows=r"1 \epsilon/\varepsilon \epsilon/\varepsilon",
    ),
    Known(
        Formulas.POLICY_RATIO(), r"\bPPO\b|\bTRPO\b|proximal policy|近端策略", ("r", r"\rho"), (),
        written(r"\frac{p}{q}"), is_loose=True, shows=r"\frac \pi old", lacks=r"\frac old",
    ),
    Known(
        Formulas.SOFT_VALUE(), r"\bSAC\b|soft actor|maximum.entropy|最大熵", ("y", "V"), (),
        written(r"r + g \cdot (q - a \ln p)", r"r + g \cdot (1 - d) (q - a \ln p)", r"q - a \ln p"), is_loose=True,
        shows=r"Q \alpha log/ln \pi",
    ),
)  # fmt: skip
