from tests.symbolic.twins import changing, each, needing

WHOLE = r"n \in \mathbb{N}"
COUNTS = (r"TP, FP, FN, TN \in \mathbb{N}", r"P = \frac{TP}{TP+FP}", r"R = \frac{TP}{TP+FN}", "m = TP+FP+FN+TN")


@each(
    changing(r"(a+b)^3 = a^3 + 3a^2b + 3ab^2 + b^3", "3ab", "2ab"),
    changing(r"\frac{x^2-1}{x-1} = x+1", "+", "-"),
    changing(r"\frac{2PR}{P+R} = \frac{2TP}{m+TP-TN}", "-", "+", *COUNTS),
    changing(r"\frac{1}{1+\frac{1}{1+\frac{1}{x}}} = \frac{x+1}{2x+1}", "2x", "3x"),
    needing(r"\frac{a+d}{a+b+c+d} = \frac{2(a+d)}{m^2-m}", r"a+b+c+d = \frac{m^2-m}{2}"),
    needing(r"x^4 - y^4 = x^2 - y^2", "x^2 + y^2 = 1"),
)
def test_rational_functions(twins):
    twins.check()


@each(
    changing(r"\ln(1+e^x) - \ln(1+e^{-x}) = x", "x", "-x"),
    changing(r"\ln(e^{a+1000}+e^{b+1000}) = 1000 + \ln(e^a+e^b)", "1000", "999"),
    changing(r"\ln(xy) = \ln x + \ln y", "+", "-"),
    changing(r"\ln(x^2) = 2 \ln |x|", "2", "3"),
    changing(r"2^{\log_2 x} = x", "x", "2x"),
    changing(r"\log_2 8x = 3 + \log_2 x", "3", "4"),
    changing(r"\tanh x = \frac{2}{1+e^{-2x}} - 1", "2x", "x"),
    changing(r"\mu^x (1-\mu)^{1-x} = \exp(x \ln\mu + (1-x)\ln(1-\mu))", "1-x", "1+x", r"0<\mu<1"),
    changing(r"e^{\frac{a}{x+1}} e^{\frac{a}{x+2}} = e^{\frac{2ax+3a}{x^2+3x+2}}", "3a", "2a"),
    changing(r"p e^{-H} + (1-p) e^H = 2\sqrt{p - p^2}", r"2\sqrt", r"\sqrt", "0<p<1", r"H = \frac12 \ln\frac{p}{1-p}"),
    changing(r"\sin^2 x + \cos^2 x + \sin 2x = (\sin x + \cos x)^2", "+", "-"),
    changing(r"\exp\frac{(a+b)^2 \ln x}{a^2+2ab+b^2} = x", "x", "x^2"),
)
def test_logarithms_and_exponentials(twins):
    twins.check()


@each(
    changing(r"\sqrt{x^2-8x+16} = |4-x|", "|4-x|", "4-x", "x>0"),
    needing(r"\sqrt{x^2} = x", r"x \ge 0"),
    changing(r"\sqrt{x}\sqrt{y} = \sqrt{xy}", "xy", "x+y"),
    changing(r"\frac{1}{\sqrt{2}} + \sqrt{8} = \frac{5\sqrt{2}}{2}", "5", "3"),
    changing(r"\sqrt[3]{x^3} = x", "x", "|x|"),
    changing(r"x^{n+1} - x^n = (x-1) x^n", "x-1", "x+1", WHOLE),
    changing(r"(xy)^n = x^n y^n", "y^n", "y", WHOLE),
    changing(r"(-1)^{n+1} x^n = -(-x)^n", "-(", "(", WHOLE),
    needing(r"0^n = 0", "n > 0", WHOLE),
    needing(r"(x^2)^a = x^{2a}", "x > 0"),
    changing(r"k p^{k-1} (1-p)^{n-k} - (n-k) p^k (1-p)^{n-k-1} = p^{k-1} (1-p)^{n-k-1} (k-np)", "np", "p"),
)
def test_roots_and_powers(twins):
    twins.check()


@each(
    changing(r"\binom{n}{k} + \binom{n}{k-1} = \binom{n+1}{k}", "n+1", "n+2", r"n, k \in \mathbb{N}"),
    changing(r"\binom{n}{2} = \frac{n^2-n}{2}", "-", "+", WHOLE),
    changing(r"\frac{(n+2)!}{n!} = n^2+3n+2", "2", "1", WHOLE),
    changing(r"\frac{\Gamma(a+1)\Gamma(a+b)}{\Gamma(a)\Gamma(a+b+1)} = \frac{a}{a+b}", "{a}", "{b}", "a, b > 0"),
    changing(r"\lfloor n/2 \rfloor = n - \lceil n/2 \rceil", r"\lceil n/2 \rceil", r"\lfloor n/2 \rfloor", WHOLE),
)
def test_factorials_and_floors(twins):
    twins.check()


@each(
    changing(r"\mathbb{I}(a=b) + \mathbb{I}(a \ne b) = 1", r"\ne", ">"),
    changing(r"\mathbb{I}(a<b) + \mathbb{I}(a>b) = \mathbb{I}(a \ne b)", "a<b", r"a \le b"),
    needing(r"yh = 1 - 2\mathbb{I}(y \ne h)", r"h \in \{-1, 1\}", r"y \in \{-1, 1\}"),
    needing(r"\ln(yp + (1-y)(1-p)) = y \ln p + (1-y)\ln(1-p)", r"y \in \{0, 1\}", "0<p<1"),
    changing(r"\max(a, b) + \min(a, b) = a + b", "+", "-"),
    needing(r"\max(0, 5-x) = 5-x", r"x \le 5"),
    changing(r"\operatorname{sign}(x) |x| = x", "x", "|x|"),
    needing(r"\begin{cases} \frac{x}{x} & x \ne 0 \\ 0 & \text{otherwise} \end{cases} = 1", r"x \ne 0"),
    changing(
        r"x \cdot \begin{cases} \frac{1}{x} & x \ne 0 \\ 0 & \text{otherwise} \end{cases} = \mathbb{I}(x \ne 0)",
        r"\mathbb{I}(x \ne 0)",
        "1",
    ),
    changing(r"\operatorname{sign}(\ln\frac{p}{1-p}) = \operatorname{sign}(2p - 1)", "2p", "p", "0<p<1"),
)
def test_cases(twins):
    twins.check()
