"""Layers, optimisers and boosting."""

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
        looks=r"\frac \mu \sqrt \sigma \epsilon/\varepsilon",
    ),
    Known(
        Formulas.BIAS_CORRECTION(), "bias.correct|偏差[修校]正", ("m", "v", "s"), (),
        written(r"\frac{m}{1 - b^t}"), looks=r"\frac m/v/s 1 \beta t",
    ),
    Known(
        Formulas.OUTPUT_SIZE(), "convolution|pooling|卷积|池化", (*"oOnNHWhw",), (),
        written(*(rf"\frac{{a {padding} - k}}{{s}} + 1" for padding in ("+ 2 p", "+ p", ""))),
        unless="transpos|deconv|转置|反卷积", is_loose=True,
    ),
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
        looks=r"\sqrt v/V/s/S/r/G \epsilon/\varepsilon",
    ),
    Known(
        Formulas.COSINE_SCHEDULE(), "cosine (anneal|sched|decay)|余弦退火", (r"\eta", r"\alpha"), (),
        written(r"a + \frac{1}{2} (b - a) (1 + \cos(\pi t / T))"), unless="warm.?up|预热", is_loose=True,
        shows="min + max min + cos", looks="min max min cos",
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
        Formulas.HE_INITIALISATION(), "kaiming|he.init|He ?初始化", (r"\sigma", r"\sigma^{2}", "Var"), (),
        written(r"\frac{2}{a}", r"\sqrt{\frac{2}{a}}"), is_loose=True, shows="n/N/fan",
    ),
    Known(
        Formulas.LABEL_SMOOTHING(), "label.smooth|标签平滑", ("y", "q", "y'", "q'"), (),
        written(r"(1 - a) y + \frac{a}{k}", "(1 - a) y + a u"), is_loose=True,
    ),
    Known(
        Formulas.DECAYED_STEP(), "weight.decay|权重衰减", WEIGHTS, (),
        written("(1 - a l) w - a g", "(1 - l) w - a g"), is_loose=True, shows=r"1 \lambda", unless="ascent|上升",
    ),
    Known(
        Formulas.RATE_DECAY(), "decay|衰减", (r"\eta", r"\alpha", r"\epsilon"), (),
        written("a e^{-l t}", r"\frac{a}{1 + l t}"), is_loose=True, shows="t",
    ),
    Known(
        Formulas.ERROR_CORRECTION(), r"\bLMS\b|delta rule|widrow", WEIGHTS, (),
        written(r"w + a \cdot (y - f) x"), is_loose=True, shows=r"+ y/t/d -",
    ),
)  # fmt: skip
