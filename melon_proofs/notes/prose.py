"""What the words around a formula hint at. These tables are all that the checker knows of English and Chinese."""

import re


def _cues(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})|{chinese}", re.IGNORECASE)


# In the clause before a lone relation: it is laid down, not claimed.
SUPPOSING = _cues(
    r"if\b|iff\b|when|suppos|assum|let\b|set(?:ting)?\b|solv|satisf|such that|subject to|so that|constrain"
    r"|conditions?\b|equation|requir|defin|call|denot|where\b|provided|given\b|unless|case|choos|want|need|must"
    r"|impos|until|whether|test|hypothes|means\b|said to|updat|model|equality|equat|initiali",
    "若|如果|当|令|设|满足|假定|使|方程|条件|约束|称|解|定义|其中|要求|记|(?<![提获读])取(?![对值出得])|是指|只要|须|欲|要证|等价于|更新|判断|检验|等号",
)
CONCLUDING = _cues(
    r"so\b|thus|hence|therefore|then\b|gives?\b|yields?\b|we (?:have|get|obtain|find)|follows|becomes|is equal",
    "所以|于是|因此|从而|故|可得|得到|则|可知|推出",
)
WORKING_OUT = _cues(
    r"expand|factor|simplif|identity|cancel|multipl|rewrit|complet|collect",
    "展开|化简|恒等|约分|分解|配方|整理|通分|公因",
)
# Before or after a step: it is false on purpose.
DENYING = _cues(
    r"contradict|absurd|wrong|incorrect|mistak|fallac|not (?:true|valid|hold|equal|the case)|(?:in|un)valid|false\b"
    r"|does(?:n't| not) hold|typo|erratum|errata|na[iï]vely|tempt|exercise|is it true|disprove",
    "矛盾|反证|不成立|错误的|有误|勘误|笔误|误写|写错|不正确|不对|并不等于|不等于",
)
# Near a step: its arithmetic is not that of the real numbers.
OTHER_ARITHMETIC = _cues(
    r"modulo|mod\b|binary|boolean|xor\b|floating.point|overflow|underflow|convention|einstein|repeated ind|broadcast"
    r"|element.?wise|imaginary|complex number|up to (?:a |an )?(?:additive |multiplicative )?constant"
    r"|up to (?:a )?(?:scal|factor)|proportional|ignor|neglect"
    r"|omit|drop(?:ping|ped)?\b|taylor|approximat|first.order"
    r"|only (?:the )?terms|terms (?:that|which) (?:do not |don't )?depend|wraps? a?round",
    "模2|取模|二进制|布尔|异或|浮点|溢出|约定|爱因斯坦|广播|按元素|逐元素|虚数|复数|忽略|略去|省略|舍去|去掉|丢掉|无关|泰勒|近似|正比|只保留|常数项",
)

SYMMETRIC = _cues(
    r"symmetric|covariance|hessian|gram\b|laplacian|scatter|definite|kernel matri|diagonal",
    "对称|协方差|散度矩阵|正定|拉普拉斯|核矩阵|对角|度量矩阵|亲和矩阵",
)
WHOLE = _cues(r"integer|natural number|whole number", "整数|自然数")
IDEMPOTENT = _cues(r"idempotent|project|centering matri|hat matri", "幂等|投影|中心矩阵")
COMMUTING = _cues(r"commut|diagonal", "可交换|对角")
ORTHONORMAL = _cues(
    r"orthonormal|orthogonal|unitary|unit (?:vector|length|norm)|singular vector|eigenvector|rotation|svd\b",
    "正交|单位向量|单位化|奇异|特征向量|特征值分解",
)
INDEPENDENT = _cues(
    r"independen|i\.?i\.?d|uncorrelated|markov|na[iï]ve bayes|factori[sz]|graphical model|d-separat|bayes(?:ian)? net",
    "独立|不相关|马尔可夫|马尔科夫|朴素|贝叶斯网|概率图|齐次",
)
CENTRED = _cues(
    r"cent(?:er|r)(?:ed|ing)|zero.mean|mean (?:of )?(?:zero|0)|standardi[sz]ed|unbiased",
    "中心化|零均值|均值为\\s*[0零]|期望为\\s*[0零]|去均值|标准化|无偏",
)
NORMALISED = _cues(
    r"sums? (?:up )?to (?:one|1|unity)|adds? up to (?:one|1)|normali[sz]"
    r"|probabilit|distribution|convex combination|one-hot|mixing|simplex",
    "和为\\s*[1一]|和等于\\s*[1一]|归一|规范化|概率|分布|混合系数|凸组合|独热",
)
LABELS = _cues(
    r"label|binary|class|bernoulli|indicator|sign\b|rademacher", "标记|标签|二分类|类别|取值|伯努利|正一|正例|反例"
)

_CLAUSE = 60  # characters
_SENTENCE_END = re.compile(r"[。！？!?；]|\.(?:\s|$)|(?<![,，\s])\s*\n\s*\n")
_CONNECTIVE = re.compile(r"(?:[\s,，、;；()（）]|and\b|or\b|且|和|与|及|或)*")
_EXPLAINING = re.compile(r"[\s,，.。]*(?:where|with|for|here|in which|其中|这里|式中)", re.IGNORECASE)


def last_sentence(prose: str) -> str:
    """The sentence that leads into the formula after this prose, or that ends right before it."""
    return _SENTENCE_END.split(prose.rstrip().rstrip(".。:："))[-1]


def around(sentence: str, after: str) -> str:
    """The words that speak of a formula. Notes often have no full stops, so a line break or a length ends them too."""
    following = _SENTENCE_END.split(after.lstrip().lstrip(".。"))[0].split("\n")[0]
    return f"{sentence[-_CLAUSE * 2 :]} {following[:_CLAUSE]}"


def ends_sentence(prose: str) -> bool:
    return _SENTENCE_END.search(prose) is not None


def is_connective(prose: str) -> bool:
    """Whether the prose only joins two formulas in a list."""
    return _CONNECTIVE.fullmatch(prose) is not None


def explains(prose: str) -> bool:
    """Whether the prose starts to say what the letters of the formula before it mean."""
    return _EXPLAINING.match(prose) is not None
