"""Which letter authors are likely to mean as what, where nothing declares it. Indices are in latex/names.py."""


def _letters(plain: str, greek: str = "") -> frozenset[str]:
    return frozenset([*plain, *("\\" + name for name in greek.split())])


# Functions
FUNCTIONS = _letters("fghFGHJL", "phi varphi psi Phi Psi ell Gamma sigma")
FUNCTIONS_OR_FACTORS = _letters("JLHF")  # as in L(y - x)
ITERATED = _letters("fgT")  # f^2(x) may be f(f(x))
SPECTRA = _letters("", "lambda sigma")  # with a subscript, of a matrix
PRIMED_DISTRIBUTIONS = _letters("pqP", "pi") | {r"\mathcal{D}"}  # p'(x) is another distribution, and no derivative

# Vectors and matrices
VECTORS = ("x", "w", "z", "v", "u", r"\theta", r"\mu", r"\beta", r"\phi", r"\varphi", "g", "h", "a", "b", "y")
SURE_VECTORS = VECTORS.index(r"\beta")  # the likeliest come first; those before this are vectors even before a dot
COEFFICIENTS = _letters("cn", "lambda eta gamma epsilon varepsilon tau rho")  # in front of a factor, never vectors
MATRICES = _letters("ABXWUVQSH", "Sigma Lambda")
MATRICES_IN_PRODUCTS = _letters("ABW", "Sigma Lambda")  # beside another capital, with no other sign of a matrix
BESIDE_IDENTITY = _letters("ABHKMPQWX", "Sigma Lambda")  # with other capitals, I may be income or the infected
MATRICES_OR_NUMBERS = _letters("CLKZ")
CAPITAL_PARTNERS = {"N": "M", "T": "S"}  # the first is a number, unless it is multiplied by the second
CAPITAL_NUMBERS = frozenset(CAPITAL_PARTNERS)
INDEXED_ABOVE = _letters("xyzwhDuvba")  # as in z^l

# Subscripts and counts
RUNNING_INDICES = _letters("ij")  # a fact about x_i is meant for every i
WHOLE_NUMBERS = _letters("ijknm")
FURTHER_INDICES = _letters("lh")  # these pick entries too
INDICES_ABOVE = _letters("ijlv")
MEMBERS_ABOVE = _letters("ijklt")  # in notes, e^i may be the i-th error
MEMBER_NUMBERS = _letters("ijt")  # x^{(t)} is a member of a family, and I_t no identity
TIMES = _letters("ijkmnsth", "tau")  # what a rate or a covariance may be a function of
LABELS = _letters("bw")  # S_b and S_w are names
SIZES = _letters("nmNMTKdL")
SAMPLE_SIZES = _letters("nNm")
SAMPLED = _letters("xyXY")  # what runs in a sum that shows no index at all
DIMENSIONS = _letters("ndDpN")
ARRAY_SIZES = _letters("nmdNK")  # under a bold 1
FINITELY_VALUED = _letters("clas")  # classes, labels, actions and states
NORM_ORDERS = _letters("pqr")
CHOSEN_FROM, CHOSEN = _letters("nN"), _letters("krijx")  # in a binomial

# Calculus
VARIABLES = (  # the likeliest first
    *("x", r"\theta", "w", r"\beta", r"\mu", "z", "t", "u", "y", r"\lambda", "p", r"\phi", r"\sigma", r"\tau"),
    *(r"\alpha", "v", "W", r"\Sigma"),
)
SMALL = (r"\epsilon", r"\varepsilon", r"\delta", "h", r"\eta")
LARGE = ("n", "N", "m", "T", "k", "d")
LOSSES = ("L", "J", "E", "C", r"\ell")  # these are numbers, even among matrices
GENERIC_FUNCTIONS = _letters("fghuvwxyz")
PEERS = ("xyz", "uv", "pq", "fg", "XY", "UV", "AB")  # where one of these varies, so do the others

# Sets and chance
RANDOM_VARIABLES = _letters("XYZ")
SETS_IN_BARS = _letters("CDHSTV")
SETS_AS_EXPONENTS = _letters("XSABD")

EVENTS = _letters("ABC")  # a bar on one may be its complement

WEIGHTS = _letters("wpfnr", "alpha gamma pi omega")  # in a sum, they may make a mean a weighted one

# Numbers
UNITS = _letters("kKMGTB")

# Complex numbers
IMAGINARY_UNITS = ("i", "j", r"\imath", r"\jmath")
COMPLEX_NUMBERS = _letters("zw")
