"""Layers, optimisers, boosting and reinforcement learning."""

from dataclasses import replace

from melon_proofs.notes.evidence.known.rows import WEIGHTS, Known, scaled, written
from melon_proofs.reasons.formulas import Formulas

_ODDS = r"\ln\frac{1-p}{p}"
_NORMALISED = (r"\frac{x - m}{\sqrt{v + c}}", r"\frac{x - m}{\sqrt{s^2 + c}}", r"\frac{x - m}{s + c}")
_NEWTON = Known(
    Formulas.NEWTON_STEP(), "newton|牛顿", ("x", *WEIGHTS), (), written(r"x - \frac{f}{g}"),
    unless="scoring|fisher|quasi|拟牛顿",
)  # fmt: skip
ROWS = (
    Known(Formulas.BOOSTING_WEIGHT(), "boost|提升", (r"\alpha",), (), written(*scaled(_ODDS, "", r"\frac{1}{2}"))),
    Known(
        Formulas.MOVING_AVERAGE(), "adam|rmsprop|adadelta|moving average|[移滑]动平均", ("m", "v", "s", "r"), (),
        written("b m + (1 - b) g", "b m + (1 - b) g^2"), is_loose=True, lacks=r"\beta_{2}",
    ),
    Known(
        Formulas.NORMALISATION(), "(batch|layer).?norm|(批量?|层)(归一|标准|规范)化", ("x", "x'", "y", "z"),
        ("bn", "layernorm"), written(*_NORMALISED, *(f"g {form} + b" for form in _NORMALISED)),
        lacks=r"\sqrt \sigma +",  # a sigma under the root is squared
    ),
    Known(
        Formulas.TEMPORAL_DIFFERENCE(), r"temporal.difference|\bTD\b|q.learning|sarsa|时序差分",
        (*"QVqv", r"\delta"), (),
        written(r"v + a \cdot (r + g w - v)", r"v + a \cdot (r + w - v)", r"v + a \cdot (g - v)", "r + g w - v"),
        is_loose=True,
    ),
    Known(
        Formulas.BIAS_CORRECTION(), "bias.correct|偏差[修校]正", ("m", "v", "s"), (),
        written(r"\frac{m}{1 - b^t}"),
    ),
    Known(
        Formulas.OUTPUT_SIZE(), "convolution|pooling|卷积|池化", (*"oOnNHWhw",), (),
        written(*(rf"\frac{{a {padding} - k}}{{s}} + 1" for padding in ("+ 2 p", "+ p", ""))),
        unless="transpos|deconv|转置|反卷积", is_loose=True,
    ),
    Known(Formulas.ADVANTAGE(), "advantage|优势函数", ("A",), (), written("q - v"), is_loose=True),
    replace(_NEWTON, lacks=r"\nabla"),
    replace(_NEWTON, shows=r"^-1/\frac \nabla"),  # a plain factor before a gradient is a rate
    Known(
        Formulas.NORMALISATION(), "(batch|layer).?norm|(批量?|层)(归一|标准|规范)化", ("y", "z"), ("bn",),
        written("g x + b"), is_loose=True, shows=r"\gamma \hat \beta",
    ),
    Known(
        Formulas.ATTENTION(), "attention|注意力", ("A", "O", "Z"), ("attention", "attn"),
        written(*(rf"\mathrm{{softmax}}({z} / \sqrt{{d}}) v" for z in ("q k", "z"))), is_loose=True,
        shows=r"\sqrt d/D",
    ),
    Known(
        Formulas.XAVIER(), "xavier|glorot", (r"\sigma", r"\sigma^{2}", "Var", "a"), (),
        written(r"\frac{2}{a + b}", r"\sqrt{\frac{2}{a + b}}", r"\sqrt{\frac{6}{a + b}}"), is_loose=True,
        shows="n/N/fan",
    ),
    Known(
        Formulas.REPARAMETERISATION(), "reparamet|重参数", ("z", "x"), (),
        written("m + s c", "m - s c", r"m + \sqrt{v} c"),
        is_loose=True, shows=r"\mu + \sigma/\epsilon/\varepsilon \sigma/\epsilon/\varepsilon",
    ),
    Known(
        Formulas.SQUARED_GRADIENTS(), "adam", ("v", "s", "r"), (), written("b v + (1 - b) g^2"),
        unless="adamax", is_loose=True, shows=r"\beta_{2} g", is_lettered=True,
    ),
    Known(
        Formulas.SQUARED_GRADIENTS(), "adagrad", ("s", "r", "G"), (), written("s + g^2"), is_loose=True,
        shows=r"+ g/\nabla",
    ),
    Known(
        Formulas.ADAPTIVE_STEP(), r"\badam\b|adagrad|rmsprop", ("x", *WEIGHTS), (),
        written(r"w - \frac{a g}{\sqrt{v} + c}", r"w - \frac{a g}{\sqrt{v + c}}"),
        unless="adamax|ascent|maximi|上升|最大", is_loose=True, shows=r"\sqrt v/V/s/S/r/G",
    ),
    Known(
        Formulas.COSINE_SCHEDULE(), "cosine (anneal|sched|decay)|余弦退火", (r"\eta", r"\alpha"), (),
        written(r"a + \frac{1}{2} (b - a) (1 + \cos(\pi t / T))"), unless="warm.?up|预热", is_loose=True,
        shows="min + max min + cos",
    ),
    Known(
        Formulas.CLIPPING(), "clip|[裁剪][裁剪]", ("g",), (),
        written(r"\min(1, \frac{c}{|g|}) g", r"\frac{g}{\max(1, |g| / c)}"), is_loose=True,
    ),
    Known(
        Formulas.PERCEPTRON_STEP(), "perceptron|感知[机器]", ("w",), (), written("w + a y x", "w + y x"),
        is_loose=True, shows="+ y x",
    ),
    Known(
        Formulas.BOOSTING_UPDATE(), "adaboost", ("D", "w"), (),
        written(r"\frac{w e^{-a y h}}{z}", "w e^{-a y h}"), is_loose=True, shows=r"- \alpha y h/G",
    ),
    Known(
        Formulas.LEAF_WEIGHT(), "xgboost", ("w", r"\omega"), (),
        written(r"-\frac{g}{h + l}", r"-\frac{\sum_i g_i}{\sum_i h_i + l}"), unless="negative|residual|负|残差",
        is_loose=True, shows=r"g/G h/H \lambda",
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
)  # fmt: skip
