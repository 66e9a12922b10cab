"""What the commands of common packages mean, written as macros of the plain LaTeX that the formula reader knows."""

# Each with its parameters, which are dropped, and the environment that it comes to.
_ENVIRONMENTS = {
    "empheq": ("o m", "align"),
    "IEEEeqnarray": ("o m", "eqnarray"),
    "IEEEeqnarray*": ("o m", "eqnarray"),
    "IEEEeqnarraybox": ("o o m", "aligned"),
    "dmath": ("o", "equation"),
    "dmath*": ("o", "equation"),
    "dgroup": ("o", "gather"),
    "dgroup*": ("o", "gather"),
    "darray": ("o", "align"),
    "darray*": ("o", "align"),
    "xalignat": ("m", "align"),
    "xalignat*": ("m", "align"),
    "xxalignat": ("m", "align"),
    "multlined": ("o o", "gathered"),
}
_ENVIRONMENTS |= dict.fromkeys(("dcases", "dcases*", "cases*", "rcases", "drcases"), ("", "cases"))

# In force in every note, since none of these names has another common meaning.
STANDARD = "".join(
    rf"\NewDocumentEnvironment{{{name}}}{{{parameters}}}{{\begin{{{plain}}}}}{{\end{{{plain}}}}}"
    for name, (parameters, plain) in _ENVIRONMENTS.items()
) + (
    r"""
\def\ensuremath#1{\ifmmode#1\else\(#1\)\fi} \newcommand\footnote[2][]{\ifmmode\else (#2)\fi} \def\index#1{}
\newcommand\footnotemark[1][]{} \def\setlength#1#2{} \def\mathpunct#1{#1} \NewDocumentCommand\mathmakebox{o o m}{#3}
\newcommand\tcboxmath[2][]{#2} \let\tcbhighmath\tcboxmath \NewDocumentCommand\ArrowBetweenLines{s o}{\Rightarrow}
\newcommand\pause[1][]{} \NewDocumentCommand\onslide{d<> g}{\IfValueT{#2}{#2}} \let\uncover\onslide
\let\visible\onslide \let\alert\onslide \let\UnexpandedOnly\only
\NewDocumentCommand\only{d<> g}{\IfValueT{#2}{\IfToLastSlideTF{#1}{#2}{\ifmmode\UnexpandedOnly\else#2\fi}}}
\def\xspace{} \def\AtBeginDocument#1{#1} \def\AtEndOfPackage#1{#1} \def\AtEndOfClass#1{#1}
\def\qedhere{} \def\qed{} \def\allowdisplaybreaks{} \newcommand\displaybreak[1][]{} \def\noalign#1{}
\def\lefteqn#1{#1} \newcommand\shoveleft[2][]{#2} \newcommand\shoveright[2][]{#2} \newcommand\MoveEqLeft[1][]{}
\def\displaylines#1{\begin{gathered}#1\end{gathered}} \def\eqalign#1{\begin{aligned}#1\end{aligned}}
\def\Aboxed#1{#1} \newcommand\mathllap[2][]{#2} \newcommand\mathrlap[2][]{#2} \newcommand\cramped[2][]{#2}
\newcommand\smashoperator[2][]{#2} \def\adjustlimits{} \def\delimsize{} \def\raisetag#1{} \def\numberthis{}
\def\vdotswithin#1{\vdots} \NewDocumentCommand\shortvdotswithin{s m}{\vdots\\} \def\splitfrac#1#2{#1#2}
\def\splitdfrac#1#2{#1#2} \def\mleft{\left} \def\mright{\right} \def\stepcounter#1{} \def\addtocounter#1#2{}
\def\IEEEnonumber{\@ifstar{}{}} \let\IEEEyesnumber\IEEEnonumber \let\IEEEyessubnumber\IEEEnonumber
\let\IEEEnosubnumber\IEEEnonumber \def\IEEEeqnarraynumspace{} \def\IEEEQEDhere{} \def\IEEEQEDhereeqn{}
\def\IEEEeqnarraymulticol#1#2#3{#3} \NewDocumentCommand\IEEEstrut{o o o}{}
\NewDocumentEnvironment{numcases}{m}{\begin{equation}#1\begin{cases}}{\end{cases}\end{equation}}
\NewDocumentEnvironment{subnumcases}{m}{\begin{equation}#1\begin{cases}}{\end{cases}\end{equation}}
\newcommand\bbox[2][]{#2} \def\class#1#2{#2} \def\cssId#1#2{#2} \def\htmlClass#1#2{#2} \def\htmlId#1#2{#2}
\def\newtoggle#1{\settoggle{#1}{false}} \let\newbool\newtoggle \let\newboolean\newtoggle \let\togglefalse\newtoggle
\def\toggletrue#1{\settoggle{#1}{true}} \let\booltrue\toggletrue \let\boolfalse\newtoggle \let\setbool\settoggle
\let\setboolean\settoggle \let\ifbool\iftoggle \def\nottoggle#1#2#3{\iftoggle{#1}{#3}{#2}} \let\notbool\nottoggle
\let\ifblank\IfBlankTF \let\ifstrempty\IfBlankTF
"""
)

_BRACKETS = {"abs": "| |", "norm": r"\| \|", "pqty": "( )", "bqty": "[ ]", "Bqty": r"\{ \}"}
_PHYSICS = "".join(
    rf"\NewDocumentCommand\{name}{{s t\big t\Big t\bigg t\Bigg m}}{{\left{pair.split()[0]}#6\right{pair.split()[1]}}}"
    for name, pair in _BRACKETS.items()
)
_PHYSICS += r"""
\let\vqty\abs \let\absolutevalue\abs
\NewDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}} \let\quantity\qty
\NewDocumentCommand\order{s m}{O\left(#2\right)} \NewDocumentCommand\eval{s m}{\left.#2\right|} \let\evaluated\eval
\NewDocumentCommand\comm{s m m}{\left((#2)(#3)-(#3)(#2)\right)} \let\commutator\comm
\NewDocumentCommand\vb{s m}{\mathbf{#2}} \NewDocumentCommand\va{s m}{\vec{#2}}
\NewDocumentCommand\vu{s m}{\hat{\mathbf{#2}}} \let\vectorbold\vb \let\vectorarrow\va \let\vectorunit\vu
\def\vdot{\cdot} \let\dotproduct\vdot \def\grad{\nabla} \let\gradient\grad \def\laplacian{\nabla^2}
\def\trace{\operatorname{tr}} \def\erf{\operatorname{erf}} \def\flatfrac#1#2{\frac{#1}{#2}}
\NewDocumentCommand\dd{o g}{\,\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{ #2}} \let\differential\dd
\NewDocumentCommand\dv{s o m g}{
  \frac{\mathrm{d}\IfValueT{#2}{^{#2}}\IfValueT{#4}{ #3}}{\mathrm{d}\IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\pdv{s o m g g}{\IfValueTF{#5}{\frac{\partial^2 #3}{\partial #4\partial #5}}{
  \frac{\partial\IfValueT{#2}{^{#2}}\IfValueT{#4}{ #3}}{\partial\IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}}
\let\derivative\dv \let\partialderivative\pdv \let\pderivative\pdv
\def\pmqty#1{\begin{pmatrix}#1\end{pmatrix}} \def\bmqty#1{\begin{bmatrix}#1\end{bmatrix}}
\def\vmqty#1{\begin{vmatrix}#1\end{vmatrix}} \let\mdet\vmqty \let\smdet\vmqty
\NewDocumentCommand\mqty{s g d() o d||}{\IfValueT{#2}{\begin{matrix}#2\end{matrix}}\IfValueT{#3}{\pmqty{#3}}
  \IfValueT{#4}{\bmqty{#4}}\IfValueT{#5}{\vmqty{#5}}}
\let\smqty\mqty \let\matrixquantity\mqty
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad} \let\qqtext\qq \def\qc{,\quad} \let\qcomma\qc
"""
_PHYSICS += "".join(
    rf"\def\q{word}{{\qq{{{word}}}}}"
    for word in ("if", "then", "else", "otherwise", "unless", "given", "using", "assume", "since", "let", "for", "and")
)

# In force once a note loads them, since authors also use these names for macros of their own.
PACKAGES = {
    "physics": _PHYSICS,
    "commath": r"""
\DeclarePairedDelimiter\abs|| \DeclarePairedDelimiter\norm\|\| \DeclarePairedDelimiter\del()
\DeclarePairedDelimiter\sbr[] \DeclarePairedDelimiter\cbr\{\} \def\dif{\,\mathrm{d}}
\NewDocumentCommand\od{o m m}{\frac{\mathrm{d}\IfValueT{#1}{^{#1}}#2}{\mathrm{d}#3\IfValueT{#1}{^{#1}}}}
\NewDocumentCommand\pd{o m m}{\frac{\partial\IfValueT{#1}{^{#1}}#2}{\partial#3\IfValueT{#1}{^{#1}}}}
""",
}
