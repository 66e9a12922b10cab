"""The LaTeX that is read, and the one spelling that each thing is given."""


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {other: usual for usual, others in table.items() for other in others.split()}


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho "
    "sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega "
    "ell hbar imath jmath"
)
GREEK_VARIANTS = {rf"\var{name}": "\\" + name for name in ("epsilon", "theta", "pi", "rho", "sigma", "phi")}
SYNONYMS = _spellings(
    {
        r"\le": r"\leq \leqslant \leqq <= ≤ ⩽",
        r"\ge": r"\geq \geqslant \geqq >= ≥ ⩾",
        r"\ne": r"\neq ≠",
        "<": r"\lt",
        ">": r"\gt",
        ":=": r"\triangleq \coloneqq \coloneq \Coloneqq \doteq \eqqcolon =: ≜ ≔ ≝",
        "=": "==",
        r"\approx": r"\simeq \cong \thickapprox \approxeq ≈ ≃ ≅",
        r"\equiv": "≡",
        r"\propto": r"\varpropto ∝",
        r"\sim": r"\thicksim ∼",
        r"\pm": r"\plusmn ±",
        r"\mp": "∓",
        r"\ll": "≪",
        r"\gg": "≫",
        r"\succ": "≻",
        r"\notin": "∉",
        r"\cup": r"\sqcup ∪",
        r"\cap": "∩",
        r"\circ": "∘",
        r"\otimes": "⊗",
        r"\oplus": "⊕",
        r"\forall": "∀",
        r"\int": r"\intop \smallint ∫",
        r"\sqrt": "√",
        r"\langle": r"\lang ⟨ 〈",
        r"\rangle": r"\rang ⟩ 〉",
        r"\lfloor": "⌊",
        r"\rfloor": "⌋",
        r"\lceil": "⌈",
        r"\rceil": "⌉",
        r"\ell": "ℓ",
        r"\mu": "µ",
        r"\epsilon": "ϵ",
        r"\phi": "ϕ",
        r"\dagger": r"\dag †",
        r"\bmod": r"\mod",
        "(": r"\lparen \lgroup",
        ")": r"\rparen \rgroup",
        "_": r"\_",
        r"\leftarrow": r"\gets \longleftarrow ←",
        r"\to": r"\rightarrow \longrightarrow \mapsto \longmapsto \searrow \nearrow \rarr → ⟶ ↦",
        r"\Rightarrow": r"\Longrightarrow \implies \Leftrightarrow \Longleftrightarrow \iff \Leftarrow \Longleftarrow "
        r"\leftrightarrow \therefore \because \longleftrightarrow \impliedby \rArr ⟹ ⟺ ⇒ ⇔ ∴ ∵",
        r"\subseteq": r"\subset ⊆ ⊂",
        r"\supseteq": r"\supset",
        r"\succeq": r"\succcurlyeq ⪰",
        r"\preceq": r"\preccurlyeq ⪯",
        r"\perp": r"\bot \upmodels \Perp ⊥ ⫫",
        r"\in": r"\isin ∈",
        r"\cdot": r"\bullet \cdotp \centerdot \sdot · ⋅ ∙ •",
        r"\times": "×",
        r"\odot": "⊙",
        "*": r"\ast \star ∗",
        "/": r"\div ÷",
        "-": "− – ‐ —",
        ".": "。 ?",
        ",": "、",
        ":": r"\colon",
        "'": r"\' ’ ′",
        r"\dots": r"\ldots \cdots \vdots \ddots \dotsc \dotsb \dotsm \dotsi \dotso \hdots ⋮ ⋱ ... … ⋯",
        "|": r"\vert ∣",
        r"\|": r"\Vert \parallel ‖ ∥",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\setminus": r"\backslash ∖",
        r"\wedge": r"\land ∧",
        r"\vee": r"\lor ∨",
        r"\neg": r"\lnot ¬",
        r"\frac": r"\dfrac \cfrac \tfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\infty": r"\infin ∞",
        r"\exists": r"\exist",
        r"\emptyset": r"\varnothing \empty ∅",
        r"\top": r"\intercal ⊤",
        r"\quad": r"\qquad",
        r"\\": r"\newline \cr",
        r"\%": "%",
        r"\hat": r"\widehat",
        r"\bar": r"\overline",
        r"\tilde": r"\widetilde",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\partial": "∂",
        r"\nabla": r"∇ \triangledown \bigtriangledown",
        r"\Sigma": r"\varSigma",
        r"\Phi": r"\varPhi",
        r"\Delta": r"\triangle \varDelta \bigtriangleup ∆",
        **{"\\" + name: r"\var" + name for name in ("Gamma", "Theta", "Lambda", "Xi", "Pi", "Psi", "Omega")},
        **{"\\" + name: r"\up" + name for name in ("alpha", "beta", "theta", "lambda", "pi", "sigma")},
    }
)
SIDED_BARS = {
    r"\lvert": ("|", "left"),
    r"\rvert": ("|", "right"),
    r"\lVert": (r"\|", "left"),
    r"\rVert": (r"\|", "right"),
}
FONTS = _spellings(
    {
        "bold": r"\mathbf \boldsymbol \bm \pmb \bold \mathbfit \symbf \symbfit \mathbold",
        "arrow": r"\vec \overrightarrow",
        "cal": r"\mathcal \mathscr",
        "bb": r"\mathbb \mathbbm \mathds \Bbb",
        "frak": r"\mathfrak",
    }
)
FONT_SWITCHES = {r"\bf": "bold", r"\cal": "cal", r"\rm": "", r"\it": "", r"\sf": "", r"\tt": ""}
UPRIGHT = _commands("mathrm operatorname mathop mathit mathsf mathtt")
TEXT = _commands("text textrm textit textbf textsf texttt textnormal textup mbox hbox")
ACCENTS = _commands("hat bar tilde dot ddot check breve underline overleftarrow mathring acute grave")
SIZES = _commands(
    "big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm middle left right"
)
LAYOUT = _commands(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag hline hfill small large Large "
    "normalsize footnotesize tiny enspace thinspace space mathstrut strut boxed cancel mathrel mathbin mathord "
    "mathclap mathllap mathrlap mathopen mathclose mathinner smash allowbreak bcancel xcancel scriptsize LARGE huge "
    "Huge medspace thickspace negthinspace negmedspace negthickspace nobreak hfil ensuremath relax "
    "protect boldmath unboldmath , ; : ! > /"
) | {"~", "\\ ", "\\\n", "\\\r", "\\\t"}
CURRENCIES = frozenset("€£¥￥") | _commands("$ euro pounds textdollar")
END_OF_PROOF = _commands("square blacksquare Box qed")
DROPPED_WITH_ARGUMENT = _commands(
    "tag label ref eqref color cancelto textcircled hspace vspace mspace phantom vphantom hphantom"
)

COMPARISONS = frozenset(["=", "<", ">"]) | _commands("le ge ne approx propto succ succeq prec preceq equiv")
RELATIONS = COMPARISONS | {":="} | _commands("leftarrow in notin subseteq supseteq sim perp to ll gg models")
RELATIONS |= _commands(
    "not ni subsetneq supsetneq nsubseteq lesssim gtrsim asymp nsim nmid nleq ngeq vdash uparrow downarrow"
)
ADDITIVE = frozenset("+-") | _commands("pm mp cup cap setminus oplus")
MULTIPLICATIVE = frozenset("*/") | _commands("cdot times odot circ otimes circledast bmod")
LOGICAL = _commands("wedge vee")
BIG_OPERATORS = _commands(
    "sum prod int iint iiint oint bigcup bigcap bigwedge bigvee bigoplus bigotimes bigodot coprod "
    "nabla partial neg forall exists"
)
MARKS = _commands("infty emptyset top prime dagger dots #")
TWO_ARGUMENTS = _commands("frac binom underset overset stackrel")
OPENERS = {
    "(": ")",
    "[": "]",
    "{": "}",
    r"\{": r"\}",
    r"\langle": r"\rangle",
    r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil",
    r"\left.": r"\right|",  # only where a script follows, to say where the value is taken
}
STRUCTURE = frozenset("^_'!,;:.&|") | _commands(
    r"\ | % mid quad Rightarrow sqrt choose over pmod underbrace overbrace substack"
)

# Operators that LaTeX writes with a backslash.
OPERATOR_WORDS = _words(
    "log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh det max min sup inf lim limsup liminf "
    "arg argmax argmin Pr dim deg ker gcd lcm tr Tr rank sign sgn diag"
)
BINDERS = _commands("sum prod int bigcup bigcap") | _words("max min sup inf lim argmax argmin")
# Runs of plain letters that are one name.
METRICS = _words("TP FP FN TN TPR FPR TNR FNR F1 AUC BEP MSE RMSE MAE RSS TSS ESS SSE SSR SST LL KL VC ELBO")
SHORT_WORDS = _words("mod acc err var Var cov Cov Ent std erf avg abs obj Obj new old net out val MLE MAP")
SPACED_WORDS = _words("sin cos log exp dist cost loss gain gini rank error score count const relu tanh sign mean")
INNER_WORDS = ("log", "ln", "exp")  # found even inside a run, as in ylog(p)
PROSE_WORDS = _words(
    "s.t. s.t st and or if iff for where with when then else otherwise since so i.e. e.g. bits bit nats all as"
)
