"""All that the checker knows of English."""

from melon_proofs.notes.language.frames import BITS, COLUMNS, NATS, ROWS, Grammar, Law, Mood, Operation, Property
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.spaces import Noun

_NAMES = r"⟨X⟩(?:\s*(?:,|,?\s*and)\s*⟨X⟩)*"
_NO_MODIFIER = r"of|for|with|in|on|to|from|by|that|which|whose|if|when|not|no|never|nor|is|are|or"
_MODIFIERS = rf"(?:(?:⟨S⟩|(?!(?:{_NO_MODIFIER})\b)[a-z-]+)\s+){{0,5}}"
_NOUNS = r"(?:matri(?:x|ces)|vectors?|numbers?|integers?|constants?|scalars?|reals?|(?:random )?variables?)"
_NO_CLASS = r"(?<!sample ⟨X⟩ is )(?<!example ⟨X⟩ is )(?<!instance ⟨X⟩ is )"  # a positive sample has that label
_OF_NUMBERS = r"(?=\s*(?:$|[,:;)]|⟨X⟩|and\b|number|constant|scalar|real|integer))"
# "x and A is symmetric" speaks of A alone.
_SUBJECT = rf"⟨X⟩(?=\s+(?:is|has|denotes|an?)\b)|{_NAMES}(?=\s+(?:are|be|being|have|denote)\b)"
_NO_OBJECT = r"(?<!\b(?:of|at|to|in|on) )(?<!of ⟨X⟩ and )(?<!between ⟨X⟩ and )(?<!between )"  # of a preposition
_COPULA = r"(?:is|are|be|being|denotes?|ha(?:s|ve)|(?=an?\b))"
_BY = r"(?: (?:with respect to|w\.?r\.?t\.?) (?P<variable>⟨X⟩))?"
_RESULT = r"(?P<result>⟨F⟩)(?!\s*(?:times|plus|minus|divided|multiplied|at|when|if|for)\b)"
_KIND = (
    r"(?P<kind>(?:(?!(?:not|log|multi|approx|asympt|given|negative|with|mean|variance|on|over)\w*\b)[a-z.-]+,? ){0,9})"
)
_CDF = r"(?:c\.?d\.?f\.?|(?:cumulative )?distribution function)"
_PARAMETERS = (
    r"(?:(?:with |having )?(?:an? |the |common )*(?=mean|expect|variance|standard dev)"
    r"(?:(?:mean|expectation|expected value) (?P<mean>⟨I⟩)(?:,? and |, )?)?"
    r"(?:(?:finite |common )?variance (?P<variance>⟨I⟩)|standard deviation (?P<deviation>⟨I⟩))?"
    r"|with (?:parameters?|rate(?: parameter)?|success probability) (?P<first>⟨I⟩)(?: and (?P<second>⟨I⟩))?"
    r"|(?:on|over) (?:the interval )?(?P<interval>⟨I⟩))"
)
_UNCONSTRAINED = r"(?:dependent(?! var)|correlated|mutually exclusive|general|any real)"
_PHRASE_ENDS = r"(?=\s*(?:$|[.,:;)]|(?:and|with|of|in|on|for|that|which|whose|such|then|so|where)\b))"
# These say nothing of a letter that a reading does not allow for already.
_UNREMARKABLE = (
    r"(?:an?|any|some|two|three|also|both|all|just|real|valued|fixed|given|(?:un)?known|arbitrary|general|finite|square"
    r"|random|column|row|non-?zero|non-?singular|invertible|differentiable|continuous|smooth|defined|distinct|different"
    r"|new|initial|original|optimal|current|(?:hyper-?)?parameters?|functions?|dimensional|independent|latent|observed"
    rf"|{_NOUNS})\b"
)
_NO_ADJECTIVE = "(?<!normal)(?<!exponential)(?<!uniform)"  # by themselves these name no law
_LAWS = {
    Law.STANDARD_NORMAL: "standard normal",
    Law.NORMAL: "normal|gaussian",
    Law.POISSON: "poisson",
    Law.BERNOULLI: "bernoulli",
    Law.BINOMIAL: "binomial",
    Law.EXPONENTIAL: "exponential",
    Law.UNIFORM: "uniform",
}


def _calling(one: str, several: str, adjective: str = "(?!)") -> tuple[str, ...]:
    """As in "A is a matrix", "the matrix A" and "the matrices A and B"."""
    return (
        rf"{_NO_OBJECT}(?P<names>{_SUBJECT})\s+{_COPULA}\s*{_MODIFIERS}(?:{one}|{several}|{adjective}){_PHRASE_ENDS}",
        rf"\b(?:{one})\s+(?P<names>⟨X⟩)",
        rf"\b(?:{several})\s+(?P<names>⟨X⟩(?:\s*(?:,|,?\s*and)\s*⟨X⟩(?!\s+(?:is|has|denotes|an?|the)\b))*)",
    )


def _regime(words: str) -> tuple[str, ...]:
    size = rf"(?:very |sufficiently )?(?:{words})"
    return (
        rf"\b(?:for|and) {size} (?:values of )?(?P<names>{_NAMES})",
        rf"{_NO_OBJECT}(?P<names>{_NAMES}) (?:is|are|gets|becomes) {size}",
    )


def _lines(line: str) -> tuple[str, ...]:
    vectors = r"(?:(?!of\b|not\b)[a-z-]+ ){0,3}(?:⟨I⟩|(?:sample|example|observation|(?:data )?point)s?\b)"
    return (
        rf"\b{line}s? of (?P<matrix>⟨X⟩) (?:is|are|holds?|contains?) {vectors}",
        rf"⟨I⟩ (?:is|are|denotes?|be) the (?:⟨X⟩ ?-?th )?{line}s? of (?P<matrix>⟨X⟩)",
        rf"(?P<matrix>⟨X⟩),? (?:has|with|whose) (?:the )?{line}s (?:are )?{vectors}",
    )


ENGLISH = Grammar(
    openers={
        Mood.EQUALITY_CASE: r"\bequality\b[^,;]{0,40}\b(?:iff?|when(?:ever)?|at|for)\b",
        Mood.MENTIONED: r"\b(?:probability|chance|event) (?:that|of)(?=\s*⟨I⟩$)"
        r"|\b(?:unless|except(?: at| for| if| when| where)?|other than|apart from)(?=\s*⟨I⟩)",
        Mood.GOAL: r"\b(?:show|prove|verify|check|confirm|demonstrate)\b[^,;]{0,30}\bthat\b|\b(?:show|prove)(?=\s*⟨F⟩)"
        r"|\b(?:show|prove|verify) that\b.{0,200}\b(?:at|is|equals|by|satisfies)(?=[\s:]*⟨F⟩$)",
        Mood.SUPPOSED: r"\b(?:iff?|when(?:ever)?|unless(?!\s*⟨I⟩)|until|whether|provided|as long as|in (?:the )?case)\b"
        r"|\b(?:for(?: all| any| every| each| some)?|at|given)(?=\s*⟨I⟩)",
        Mood.LAID_DOWN: r"\b(?:let(?! us|'s|’s)|letting|suppos(?:e|ing)|assum(?:e|ing)|defin(?:e|es|ed|ing)|denot(?:e"
        r"|ed|ing))\b"
        r"|\b(?:set(?:ting)?|put(?:ting)?|tak(?:e|ing)|choos(?:e|ing)|pick|fix|consider|try|with|using"
        r"|substituting)(?=\s*⟨F⟩)",
        Mood.EXPLAINING: r"\b(?:where|in which|here)\b",
        Mood.REQUIRED: r"\b(?:such that|subject to|s\.t\.|satisf(?:y|ies|ying)|obeys?|requir(?:e|es|ing)|said to"
        r"|is called)\b"
        r"|\b(?:solves?|solving|want|need|impose|means|constraints?|conditions?|equations?|hypothesis|update(?: rule)?)"
        r"(?: that| is| are)?(?=[\s:]*⟨F⟩)"
        r"|\b(?:for which|for what values?\b[^,;]{0,20})(?:\s*⟨X⟩)?(?: is| does| do we have)?(?=\s*⟨F⟩)"
        r"|\bto solve (?:the|this) (?:\w+ ){0,2}(?:equations?|system)\b[^;]{0,40}(?=⟨F⟩$)",
        Mood.WORKED_OUT: r"\b(?:expand|simplif|factori?[sz]?(?:ing|ed|es)|cancel|multipl(?:y|ied)|rewrit|collect"
        r"|complet|unroll)\w*"
        r"|\bidentity(?=[\s:]*⟨F⟩)",
        Mood.DERIVED: r"\b(?:so(?! that)|thus|hence|therefore|then|consequently|gives?|giving|yield(?:s|ing)?"
        r"|impl(?:ies|ying)"
        r"|we (?:\w+ )?(?:have|get|obtain|find|see|conclude|arrive)|to (?:get|obtain|find)|follows that|becomes?"
        r"|we (?:can |may )?(?:\w+ )?(?:deduce|derive)|we can (?:\w+ )?show(?=:)"
        r"|from the (?:first|second|last) equation"
        r"|(?:this|it) (?:reads|evaluates to)|develops into|substitut\w+ back|regrouping|combining(?=[^,⟨*⟩]*:)"
        r"|leads? to"
        r"|leaves|results? in|reduces to|equivalently|rearrang\w+|solving for|divid(?:e|ing)|plugging"
        r"|in other words|(?:solution|root)s?(?: is| are)?(?=[\s:]*⟨F⟩))\b"
        r"|⟨F⟩[\s,]*(?:that is|i\.e\.)(?=[\s,:]*⟨F⟩)|\b(?:since|because|using|substituting) ⟨I⟩[^,;]{0,60},(?=\s*⟨F⟩$)",
    },
    closers={},
    denial_before=r"\b(?:wrong|incorrect|tempt\w+|na[iï]ve|mistake|error|fallacy)\b.{0,30}\bto (?:write|say|think"
    r"|conclude|assume|claim)"
    r"|\b(?:common|typical|classic) (?:mistake|error)|\b(?:wrongly|incorrectly|mistakenly|erroneously|na[iï]vely)\b"
    r"|\b(?:not|never) (?:\w+ )?(?:true|the case|follow|imply|have|mean|write|conclude)\b(?: that)?(?=[\s:]*⟨F⟩)"
    r"|\bis it true\b|\bdisprove\b|\btrue or false\b|\b(?:typo|misprint|erratum|errata)\b"
    r"|\b(?:wrong|incorrect|false) (?:formula|identity|equation|statement|claim|answer|step|proof)"
    r"|\b(?:can ?not|can['’]t|must not) (?:\w+ )?(?:say|write|assume|conclude|claim)\b(?: that)?(?=[\s:]*⟨F⟩)"
    r"|\b(?:a|the) student (?:\w+ )?(?:wrote|writes|computed|computes|claims|claimed)\b"
    r"|\b(?:find|spot|correct|where is) the (?:error|mistake|flaw)|\bwhat(?: is|'s|’s) wrong\b|\bedition printed\b"
    r"|^(?:when )?(?:does|must|is)(?=\s*⟨F⟩)|\bcontradiction(?=[\s:]*⟨F⟩)",
    denial_after=r"(?:(?:which|this|that|but this) )?(?:(?:is|are|would be) (?:\w+ )?(?:false|wrong|incorrect|invalid"
    r"|absurd|impossible"
    r"|not (?:\w+ )?(?:true|valid|correct|right))|(?:(?:does|do|need|wo|ca) ?n[o'’]t|cannot) (?:\w+ )?hold|fails\b"
    r"|(?:holds|is (?:true|valid)) only\b|only holds\b|is only (?:true|valid)\b"
    r"|(?:is )?(?:a )?contradict\w+)|(?:but |which )?(?:it |this )?should (?:be|read)\b(?=\s*⟨F⟩)",
    wrong="wrong|false|incorrect|not true|invalid",
    reason=r"\b(?:since|because)\b(?:⟨X⟩|[^,⟨*⟩])*(?:,|(?=⟨F⟩$))",
    looseness=r"\bup to (?:an? |some )?(?:\w+ )?(?:constant|factor|scal|term|sign|order)|\bproportional\b"
    r"|\b(?:ignor|neglect|omit|drop|discard|absorb)\w*\b.{0,40}\b(?:constant|term|factor)|\bonly (?:the )?terms\b"
    r"|\bterms (?:that|which) (?:do not |don't )?depend"
    r"|\b(?:approximately|(?<!function )approximation|roughly|taylor|maclaurin|stirling|lineari[sz]\w+|rounded"
    r"|rounding|to (?:the )?(?:first|second|third|leading|lowest).order|small.angle|rescal(?:e|ing))\b"
    r"|\bfor (?:very |sufficiently )?(?:small|large) ⟨X⟩|⟨X⟩ is (?:very |sufficiently )?(?:small|large)\b"
    r"|\bfor (?:\w+ )?convenience\b|\bfold\w* into\b"
    r"|\b(?:add(?:ing)?|with) (?:\w+ ){0,2}(?:regulari[sz]|penalty|weight decay)"
    r"|\b(?:minimi|maximi)[sz]\w+ (?:its|the) negative\b"
    r"|\bmod(?:ulo)?\b|\bin (?:binary|octal|hex\w*|base \w+)\b|\bfinite field|\bsemiring|\bdual numbers"
    r"|^over ⟨F⟩\s*,|\bterms? (?:vanish|cancel|(?:is|are) (?:zero|0))|\bboolean\b|\binteger division"
    r"|\b(?:digit|precision) arithmetic|\b(?:single|double|half|finite).precision|\bsignificant (?:digits|figures)"
    r"|\bxor\b|\bfloating.point\b|\b(?:over|under)flow|\bby convention\b|\bin per ?cent\b|\bentry by entry\b"
    r"|\belement.?wise\b|\bbroadcast|\babuse of notation\b|\bunder the null\b|\basymptotic"
    r"|⟨F⟩\s*(?:[kmgtp]i?(?:b|flops?)|thousand|[mb]illion|trillion|th|percent|min\w*|hours?|days?|ms)\b|⟨F⟩\s*\\?%"
    r"|\b(?:treat|regard|view|held|hold|keep)\w*\b[^,]{0,40}\b(?:constant|fixed)\b",
    conventions=r"\beinstein\b|\brepeated ind(?:ex|ices)\b|\bimaginary\b|\bcomplex numbers?\b|\bmodular arithmetic\b"
    r"|\bwork\w* mod(?:ulo)? (?:\d|⟨)|\bgf\(\d"
    r"|\b(?:proof by|sake of|towards? a|for a) contradiction",
    agreements={
        NATS: r"\b(?:we use|all|always) (?:\w+ ){0,3}natural log|\blog\w* (?:is|are) (?:\w+ ){0,3}(?:natural|base.e)\b",
        BITS: r"\b(?:we use|all|always) (?:\w+ ){0,4}base.(?:2|two)\b|\blog\w* (?:is"
        r"|are) (?:\w+ ){0,3}base.(?:2|two)\b",
    },
    layouts={Wording.NUMERATOR_LAYOUT: "numerator.layout", Wording.DENOMINATOR_LAYOUT: "denominator.layout"},
    adopting=r"\b(?:we|i|these notes|this \w+) (?:(?!not|never)\w+ ){0,2}"
    r"(?:use|adopt|follow|choose|stick to|work in)s? (?:the )?",
    wordings={
        Wording.VARIES: (
            rf"\bas a function of (?P<names>{_NAMES})",
            rf"\b(?:optimi|maximi|minimi)[sz]\w+ (?:\w+ ){{0,3}}"
            rf"(?:over|with respect to|w\.?r\.?t\.?) (?P<names>{_NAMES})",
            rf"\b(?:terms|factors) (?:that |which )?(?:do not |don't |not )?(?:depend\w* on|involv\w+|independent of"
            rf"|constant in) (?P<names>{_NAMES})",
        ),
        Wording.LARGE: _regime(r"large(?!,? (?:and |but )?negative| in (?:abs|magn))"),
        Wording.VERY_NEGATIVE: _regime("large,? (?:and |but )?negative|very negative"),
        Wording.SMALL: _regime("small|tiny|(?:close to|near) (?:zero|0)"),
    },
    lines={ROWS: _lines("row"), COLUMNS: _lines("column")},
    units={NATS: r"⟨F⟩\s*nats?\b", BITS: r"⟨F⟩\s*bits?\b"},
    operations={
        Operation.STATIONARY: r"\b(?:set|setting|equat\w+)\b.{0,80}\b(?:to|equal) (?:zero|0|⟨I⟩)"
        r"|\bfirst.order condition|\bvanish|\b(?:derivative|gradient) is (?:zero|0) (?:at|when)"
        r"|\b(?:stationary|critical) point",
        Operation.DESCENT: r"^(?!.*(?:negative|likelihood|reward|maximi|ascent)).*\b(?:gradient descent|SGD)\b",
        Operation.MAXIMUM: r"\bmaximi[sz](?:ed|er|ing|es?)\b|\bmaximum\b(?!.likelihood| a post)",
        Operation.MINIMUM: r"\bminimi[sz](?:ed|er|ing|es?)\b|\bminimum\b",
        Operation.OPTIMUM: r"\boptim(?:al|um|i[sz]ing)\b|\bmaximum.(?:likelihood|a post)|\bMLEs?\b|\bMAP estimat"
        r"|\b(?:closed.form|analytic\w*|least.squares|ridge) (?:solution|estimat)",
        Operation.NEGATIVE_LOGARITHM: r"\bnegative (?:of the )?log|\bNLL\b"
        r"|\blog\w* and (?:\w+ing the sign|negat|multiplying by)",
        Operation.LOGARITHM: r"\btak\w+ (?:the |its )?(?:natural )?log|\blog.?likelihood",
        Operation.DENSITY: r"\bdensity\b|\bp\.?d\.?f\b",
        Operation.HESSIAN: r"(?<!negative )(?<!inverse )\bhessian\b",
        Operation.GRADIENT: r"(?<!negative )(?<!second )\b(?:gradient|derivative)\b(?! descent)",
        Operation.SUBSTITUTION: r"\b(?:substitut|plug|insert)\w*",
    },
    conditional=r"\b(?:iff?|otherwise|when(?:ever)?|unless|provided|in (?:the|this|that) (?:\w+ )?case|for (?:example"
    r"|instance))\b|\be\.g\.",
    contrast=r"\b(?:similarly|otherwise|equivalent to m[a-z]+i[sz]ing|likewise|analogous\w*|instead|whereas"
    r"|conversely|alternative\w*|variant|version"
    r"|modif\w+|generali[sz]\w+|other|another|opposite|corrected|same as|the \w+ ones?"
    r"|(?:any|one|each|either) of the following"
    r"|for (?:an?|the) (?:\w+ )?(?:one|case|class|example)s?)\b",
    implicitness=r"implicit|fixed.point|equilibri|steady|stationar|converge|solv|solution|satisf|identity|in.place"
    r"|overwrit",
    generality=r"\bin general\b|\bgenerally\b|\bfor (?:any|all|every|arbitrary|general)\b|\bunder the alternative\b",
    setting=r"(?:^|, (?:and |but )?)(?:at|near|for|with|without|if|when|in|on|under|to the (?:left|right))\b"
    r"(?:[^,:⟨*⟩]|⟨I⟩){1,60}?(?=,| we\b|\s*⟨F⟩$)|\botherwise\b",
    connectives=r"\bfor (?:example|instance|any|all|every|each|simplicity)\b.*|\b(?:in (?:general|particular|fact|turn"
    r"|summary|short|other words|addition|(?:matrix|vector) (?:form|notation))|we|the|this|which|it|its|and|or|are|is"
    r"|have|has|two|either|solving|factoring|that)\b",
    domain=r"\b(?:on|over) (?:the interval )?(?P<interval>⟨I⟩)",
    otherwise=r"\b(?:otherwise|elsewhere)\b",
    exception=r"\b(?:except\w*|convention\w*|by definition|base cases?|initial\w*|boundary|start\w*|special|extend\w*"
    r"|redefin\w+|overrid\w+|overwrit\w+|a second|new|different|measured|observed|actual|true value)\b",
    always=r"\b(?:always (?:true|holds|have)|well.known)(?: that| inequality| identity)?[\s:]*⟨F⟩$"
    r"|\b(?:use|using|by|recall|apply|applying) the (?:elementary |basic |standard )?inequality[\s:]*⟨F⟩$",
    quantifier=rf"\bfor (?:any|all|every) (?:(?:two|real|complex|square|positive|{_NOUNS}) )*(?P<names>{_NAMES})"
    r"(?=\s*(?:$|[,:)]|we\b|⟨F⟩))",
    restriction=r"\b(?:for|at) (?:(?:all|any|each|every) )?(?:some|at least one|even|odd)(?: index| indices)?\s*$",
    properties={
        Property.SYMMETRIC: r"(?:(?<![a-z-])|(?<=non-))(?<!skew )symmetric"
        r"|\b(?:covariance|gram|kernel|scatter|precision) matri(?:x|ces)|\bhessian"
        r"|\bpositive[ -](?:semi-?)?definite",
        Property.SKEW: r"\b(?:skew|anti)[ -]?symmetric",
        Property.DIAGONAL: r"(?<![a-z-])diagonal(?! (?:entr|element))",
        Property.ORTHOGONAL: r"(?<![a-z-])(?:ortho(?:gonal|normal)|perpendicular|unitary)(?! (?:to|proj|compl))",
        Property.UNIT: r"\bunit[ -](?:vectors?|length|norm)",
        Property.IDEMPOTENT: r"\bidempotent|\bprojection matri(?:x|ces)",
        Property.SINGULAR: r"(?<![a-z-])(?<!non )singular(?! (?:val|vec))",
        Property.COMMUTING: r"\bcommut\w+",
        Property.INDEPENDENT: r"(?<!linearly )(?<!conditionally )\bindependent(?! (?:of|given))",
        Property.IID: r"\bi\.?i\.?d\b|\bidentically distributed",
        Property.CENTRED: r"\bzero.mean|\bmean (?:of )?(?:zero|0)|\bcent(?:e?red)\b(?! (?:at|on|around))",
        Property.NORMALISED: r"\b(?:sums?|adds?) (?:up )?to (?:one|1|unity)",
        Property.POSITIVE: rf"{_NO_CLASS}(?<![a-z-])positive{_OF_NUMBERS}",
        Property.NEGATIVE: rf"{_NO_CLASS}(?<![a-z-])(?<!the )(?<!non )negative{_OF_NUMBERS}",
        Property.NON_NEGATIVE: rf"\bnon-?negative{_OF_NUMBERS}",
        Property.WHOLE: r"(?<![a-z-])(?:integers?|(?:natural|whole) numbers?)",
    },
    allusions={
        Property.SYMMETRIC: r"symmetr|covariance|laplacian|definite",
        Property.ORTHOGONAL: r"orthogonal|singular v|eigenvector|rotation|\bsvd\b",
        Property.UNIT: r"normali[sz]ed|direction",
        Property.EIGEN: r"eigen",
        Property.IDEMPOTENT: r"project|centering matri|hat matri",
        Property.INDEPENDENT: r"independen|\bi\.?i\.?d|uncorrelated|markov|na[iï]ve bayes|factori[sz]|graphical model"
        r"|bayes(?:ian)? net|\bhmm|gram model",
        Property.IID: r"\bsame (?:mean|variance|distribution)|\bsamples?\b|\bdraws?\b",
        Property.CENTRED: r"centering|standardi[sz]ed|unbiased|noise",
        Property.NORMALISED: r"normali[sz]|probabilit|distribution|convex combination|one-hot|mixing|simplex",
        Property.LABELS: r"label|binary|\bclass|bernoulli|indicator|rademacher",
        Property.EXPANSION: r"taylor|maclaurin|stirling",
        Property.NAMED_LAW: rf"(?:{'|'.join(_LAWS.values())})(?:{_NO_ADJECTIVE}| distribution)",
        Property.MATRIX: r"(?<!not )(?<!not a )\bmatri(?:x|ces)\b",
    },
    veto_before=r"(?:\b(?:not|never|whether|unless|almost|nearly|approximately|rarely|seldom|pairwise|block)\b"
    r"|\b(?:show|prove|verify|check) that(?= ⟨X⟩)|n['’]t\b|\bnon[ -](?=$))(?:(?! and (?!⟨X⟩)| but "
    r"| then )[^,;]|,\s*⟨X⟩)*$"
    r"|^given ⟨X⟩\s*,\s*⟨X⟩ and ⟨X⟩ are $"
    r"|⟨F⟩\s*, (?:and|but|which) [a-z ]+ (?:if|when) [^,]*$",
    veto_after=r" (?:rows|conditional)|(?<=orthogonal) columns",
    retractions=(
        rf"(?P<names>{_SUBJECT})\s+{_COPULA}\s*(?:an? )?{_UNCONSTRAINED}",
        rf"(?<![a-z-]){_UNCONSTRAINED} (?:(?:square|random|real) )?(?:{_NOUNS} )?(?P<names>{_NAMES})",
        rf"(?P<names>{_NAMES}) have (?:an? )?(?:positive |negative |non-?zero )?(?:correlation|covariance)\b"
        r"(?! (?:of )?(?:zero|0|matri|⟨F⟩))",
        rf"\bfor (?:any|all|every) real (?:numbers? )?(?P<names>{_NAMES})(?=\s*(?:$|[,:]))",
    ),
    reintroductions=rf"\bnow,? let (?P<names>{_NAMES})(?= be\b|\s*$)",
    retraction_of_all=r"^(?:in (?:the )?general(?: case)?|more generally)\b"
    r"|\b(?:without|drop(?:ping)?) th(?:is|e|at) (?:\w+ )?assumption|\bare (?:correlated|dependent)\b",
    task=r"(?:^|, |\band )(?:find|compute|calculate|evaluate|simplify|show|prove|verify|derive|determine|what|how)\b",
    other_case=r"^(?:otherwise|for (?:all )?the (?:remaining|rest)|in (?:all |the )*(?:other|remaining) cases?)\b",
    next_topic=r"^(?:now|next|instead)\b",
    subject_before=rf"{_NO_OBJECT}({_SUBJECT}|(?<=with ){_NAMES}(?=\s*$))\s+"
    rf"(?:{_COPULA}\s*(?:not )?{_MODIFIERS}(?:non-)?)?$",
    subject_after=rf"\s*(?:{_MODIFIERS}{_NOUNS}\s+)?({_NAMES})",
    distributions=(
        rf"{_NO_OBJECT}(?P<names>{_SUBJECT})\s+{_COPULA}\s*{_KIND}{_PARAMETERS}",
        rf"{_NO_OBJECT}(?P<names>{_SUBJECT})\s+{_COPULA}\s*(?:an? |independent |i\.?i\.?d\.? )*"
        r"(?P<kind>standard normal)",
        rf"(?P<cumulative>⟨I⟩) (?:is|be|denotes?) the {_CDF} (?:of|for) (?P<kind>[a-z ]{{0,40}})(?P<names>⟨X⟩)",
        rf"{_NO_OBJECT}(?P<names>⟨X⟩)(?P<kind>(?: (?:be|is)[a-z ]{{0,40}})?) (?:with|has"
        rf"|have) {_CDF} (?P<cumulative>⟨I⟩)",
        rf"\b(?P<kind>\w+ )?(?:random )?variables? (?P<names>{_NAMES}) (?:ha(?:s|ve) )?{_PARAMETERS}",
    ),
    laws={law: rf"(?<![a-z-])(?<!double )(?<!discrete )(?:{name})(?! process)" for law, name in _LAWS.items()},
    derivatives=(
        rf"\b(?:the|its) derivative of (?:the function )?(?P<function>⟨F⟩){_BY} is (?:just |simply )?{_RESULT}",
        rf"(?P<function>⟨F⟩),? (?:has|with|whose) (?:the )?derivative{_BY}(?: is)? {_RESULT}",
    ),
    shapes=(
        rf"{_NO_OBJECT}(?P<names>{_SUBJECT})\s+{_COPULA}\s*{_MODIFIERS}(?P<size>⟨S⟩)(?=\s*(?:{_MODIFIERS}(?:matri|vector)|$"
        rf""
        rf"|[,;]|and\b))",
        rf"(?P<size>⟨S⟩)\s+{_MODIFIERS}(?:matri(?:x|ces)|vectors?)\s+(?P<names>{_NAMES})",
    ),
    nouns={
        Noun.NUMBER: _calling("scalar|real(?: number)?", "scalars|reals|real numbers"),
        Noun.VECTOR: _calling("(?<!row )(?:eigen)?vector", "(?<!row )(?:eigen)?vectors"),
        Noun.MATRIX: _calling("matrix", "matrices", "(?<!-)invertible|non-?singular"),
        Noun.COMPLEX: _calling("(?<!more )complex(?: number)?", "complex numbers"),
        Noun.NO_NUMBER: _calling(
            "operator|quaternion|permutation|string|group element|element of a (?:group|ring)",
            "operators|quaternions|permutations|strings|group elements|elements of a (?:group|ring)|events"
            "|(?:(?<=for |two |the |any |all |are )|(?<=be ))sets",  # and not the verb
        ),
    },
    dependences=rf"{_NO_OBJECT}(?P<names>{_NAMES})\s+(?:{_COPULA}\s*{_MODIFIERS}functions? of"
    rf"|(?:both )?depends? on|(?:is|are) computed from)"
    rf"\s+(?P<variables>{_NAMES})",
    qualifiers=(
        rf"{_NO_OBJECT}(?P<names>{_SUBJECT})\s+(?:is|are|be)\s+(?:{_UNREMARKABLE}[ -])*"
        rf"(?P<words>(?!{_UNREMARKABLE}|(?:the|its|our|their|{_NO_MODIFIER})\b)[a-z-]+)"
        rf"(?:{_PHRASE_ENDS}(?<!s)(?<!\ba )|(?= (?:{_NOUNS}|functions?)\b))",
        rf"\b(?!{_UNREMARKABLE})(?P<words>[a-z-]+(?:ic|ent|ary|ar|ian|vex|ave)|even|odd|prime)"
        rf" (?:matri(?:x|ces)|functions?|numbers?|integers?) (?P<names>{_NAMES})",
    ),
    dimensions={2: r"\bin (?:two dimensions|2-?d|the plane)\b", 3: r"\bin (?:three dimensions|3-?d)\b"},
)
