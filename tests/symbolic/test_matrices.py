from tests.symbolic.twins import changing, each, needing

SQUARE = (r"A, B, C \in \mathbb{R}^{n \times n}", r"x, b \in \mathbb{R}^n")
SMALL = (r"A, B \in \mathbb{R}^{3 \times 3}",)
DATA = (r"X \in \mathbb{R}^{m \times d}", r"w \in \mathbb{R}^d", r"y \in \mathbb{R}^m")
SAMPLES = (r"x_i \in \mathbb{R}^d", r"w \in \mathbb{R}^d")


@each(
    changing(r"(AB)^T = B^T A^T", "B^T A^T", "A^T B^T", *SQUARE),
    changing(r"\operatorname{tr}(ABC) = \operatorname{tr}(CAB)", "CAB", "CBA", *SQUARE),
    changing(r"\operatorname{tr}(AB) = \operatorname{tr}(BA)", "BA", "B^TA", *SMALL),
    changing(r"\|y - Xw\|^2 = y^Ty - 2 w^T X^T y + w^T X^T X w", "-", "+", *DATA),
    changing(r"x^T (A - A^T) x = 0", "-", "+", *SQUARE),
    needing(r"A + A^T = 2A", "A = A^T", *SQUARE),
    needing(r"\|(1-t) x\| = (1-t) \|x\|", "t < 1", *SQUARE),
    needing(
        r"\|W W^T X - X\|_F^2 = \operatorname{tr}(X X^T) - \operatorname{tr}(W^T X X^T W)",
        "W^T W = I",
        r"X \in \mathbb{R}^{d \times m}",
        r"W \in \mathbb{R}^{d \times k}",
    ),
    needing(r"X X^T X w = \lambda X w", r"X^T X w = \lambda w", *DATA),
    changing(r"(w; b)^T (x; 1) = w^T x + b", "+", "-", r"w, x \in \mathbb{R}^d", r"b \in \mathbb{R}"),
    changing(
        r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}^{-1}"
        r" = \frac{1}{ad-bc} \begin{pmatrix} d & -b \\ -c & a \end{pmatrix}",
        "-c",
        "c",
    ),
    changing(
        r"(g; h)^T \begin{pmatrix} A & B^T \\ B & C \end{pmatrix} (g; h) = g^T A g + 2 h^T B g + h^T C h",
        "2 h",
        "h",
        r"g \in \mathbb{R}^l",
        r"h \in \mathbb{R}^u",
        r"A \in \mathbb{R}^{l \times l}",
        r"B \in \mathbb{R}^{u \times l}",
        r"C \in \mathbb{R}^{u \times u}",
    ),
    changing(r"w^T X^T X w = \lambda w^T w", r"\lambda", r"\lambda^2", *DATA, r"X^T X w = \lambda w"),
    needing(r"B^T A A^T B = B^T B C", "A A^T B = B C", *SQUARE),
)
def test_products(twins):
    twins.check()


@each(
    changing(r"(AB)^{-1} = B^{-1} A^{-1}", "B^{-1} A^{-1}", "A^{-1} B^{-1}", *SQUARE),
    changing(r"(A^T)^{-1} = (A^{-1})^T", "(A^{-1})^T", "A^{-1}", *SQUARE),
    changing(r"(A^{-1})^{-1} = A", "A", "A^T", *SQUARE),
    changing(r"(A+B)^{-1} A = I - (A+B)^{-1} B", "(A+B)^{-1} B", "B (A+B)^{-1}", *SQUARE),
    changing(r"X^T X (X^T X)^{-1} X^T y = X^T y", "X^T y", "2 X^T y", *DATA),
    changing(r"(X^T X + \lambda I)^{-1} X^T y = X^T (X X^T + \lambda I)^{-1} y", "+", "-", *DATA),
    changing(r"A^{-1} - B^{-1} = A^{-1} (B - A) B^{-1}", "B - A", "A - B", *SQUARE),
    changing(r"(A + x b^T)^{-1} = A^{-1} - \frac{A^{-1} x b^T A^{-1}}{1 + b^T A^{-1} x}", "1 +", "1 -", *SQUARE),
    changing(r"\det(AB) = \det A \det B^T", r"\det A \det", r"\det A + \det", *SQUARE),
    changing(r"\det(cA) = c^n \det A", "c^n", "c", *SQUARE),
    changing(r"\det(A^{-1}) = \frac{1}{\det A}", "{1}", "{-1}", *SQUARE),
    changing(r"\det(X^T X) = \det(X^T X)", "X^T X", "X X^T", *DATA),
    changing(r"\det(A + B) = \det(B^T + A^T)", "B^T", "B", *SMALL),
    changing(r"(I - aA)^{-1} b = b + a A (I - aA)^{-1} b", "b +", "b -", *SQUARE),
    needing(r"A A^T x = x", "A^T A = I", *SQUARE),
    changing(r"W W^T W = W", "W W^T W = W", "W W^T = I", r"W \in \mathbb{R}^{d \times k}", "W^T W = I"),
    needing(r"\sum_{l=1}^k \det S_l > 0", r"S_i \succ 0", r"S_i \in \mathbb{R}^{d \times d}"),
)
def test_inverses_and_determinants(twins):
    twins.check()


@each(
    changing(r"\frac{d}{dx} \sigma(x) = \sigma(x)(1 - \sigma(x))", "1 -", "1 +"),
    changing(r"\frac{d}{dx} x^x = x^x (\ln x + 1)", " + 1", "", "x > 0"),
    changing(r"\frac{\partial}{\partial x_j} \sum_{i=1}^m c_i x_i = c_j", "c_j", r"\sum_{i=1}^m c_i", r"1 \le j \le m"),
    changing(
        r"\frac{\partial s_i}{\partial z_j} = s_i (\delta_{ij} - s_j)",
        "- s_j",
        "- s_i",
        r"s_i = \frac{e^{z_i}}{\sum_{k=1}^K e^{z_k}}",
    ),
    changing(r"\nabla_w \|y - Xw\|^2 = 2 X^T (Xw - y)", "Xw - y", "y - Xw", *DATA),
    changing(r"\nabla_w^2 \|y - Xw\|^2 = 2 X^T X", "2 X", "X", *DATA),
    needing(r"\nabla_x (x^T A x) = 2 A x", "A = A^T", *SQUARE),
    changing(r"\nabla_x \|x\| = \frac{x}{\|x\|}", "{x}", "{2x}", *SQUARE),
    changing(r"\nabla_A \operatorname{tr}(A B A^T) = A (B + B^T)", "B + B^T", "2B", *SQUARE),
    changing(r"\frac{\partial \ln \det A}{\partial A} = (A^{-1})^T", "(A^{-1})^T", "0", *SMALL),
    changing(r"\nabla_A \ln \det A = (A^{-1})^T", "(A^{-1})^T", "A^{-1}", *SQUARE),
    changing(r"\nabla_A (\operatorname{tr}(A^T A) - 3) = 2A", "2A", "0", *SMALL),
    changing(r"\nabla_A (b^T A^{-1} x) = -(A^{-1})^T b x^T (A^{-1})^T", "b x^T", "x b^T", *SQUARE),
    changing(r"\nabla_w \sum_{i=1}^m \ln(1 + e^{w^T x_i}) = \sum_{i=1}^m x_i \sigma(w^T x_i)", "w^T", "-w^T", *SAMPLES),
    changing(
        r"\nabla_w^2 \sum_{i=1}^m \ln(1 + e^{w^T x_i}) = \sum_{i=1}^m x_i x_i^T \sigma(w^T x_i) (1 - \sigma(w^T x_i))",
        "1 -",
        "1 +",
        *SAMPLES,
    ),
    changing(
        r"\frac{d}{dx} (f(x) g(x)) = f'(x) g(x) + f(x) g'(x)",
        "+",
        "-",
        r"f : \mathbb{R} \to \mathbb{R}",
        r"g : \mathbb{R} \to \mathbb{R}",
    ),
    changing(r"\frac{d}{dx} |x| = \operatorname{sign}(x)", "(x)", "(-x)"),
)
def test_derivatives(twins):
    twins.check()
