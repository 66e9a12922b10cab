"""All that the checker knows of Chinese. A character is a cue only where it is a word of its own."""

from melon_proofs.notes.language.frames import BITS, COLUMNS, NATS, ROWS, Grammar, Law, Mood, Operation, Property
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.spaces import Noun

_NAMES = r"⟨X⟩(?:\s*[,，、和与及]\s*⟨X⟩)*"
_MODIFIERS = r"(?:⟨S⟩|⟨X⟩\s*[阶维]|[^不非的，,：:⟨*⟩]|(?<=\s)的){0,10}"
_STARTS = r"(?:^|(?<=[\s，,：:（(则并再且可先又们妨就若果即]))"
_MOMENTS = (
    r"(?=均值|期望|数学期望|方差|标准差)(?:(?:均值|(?:数学)?期望)均?[为是]\s*(?P<mean>⟨I⟩)[\s，,、且]*)?"
    r"(?:方差均?[为是]\s*(?P<variance>⟨I⟩)|标准差均?[为是]\s*(?P<deviation>⟨I⟩))?"
)
_QUALITIES = r"[奇偶素质]数|(?:[奇偶凸凹]|线性|周期|单调)函数|幂零|[上下]三角|(?:随机|置换|旋转|反射|正规|对合|酉)矩?阵"
_LAWS = {
    Law.STANDARD_NORMAL: "标准正态",
    Law.NORMAL: "(?:正态|高斯)",
    Law.POISSON: "泊松",
    Law.BERNOULLI: "(?:伯努利|两点)",
    Law.BINOMIAL: "二项",
    Law.EXPONENTIAL: "指数",
    Law.UNIFORM: "均匀",
}


def _calling(noun: str, adjective: str = "(?!)") -> tuple[str, ...]:
    return (
        rf"(?P<names>{_NAMES})\s*[均都]?(?:[是为]{_MODIFIERS}(?:{noun})|{adjective})(?=\s*(?:$|[。.，,；;：:)）且时则]))",
        rf"(?:{noun})\s*(?P<names>⟨X⟩(?:\s*[,，、和与及]\s*⟨X⟩(?!\s*[是为表]))*)",
    )


def _lines(line: str) -> tuple[str, ...]:
    return (
        rf"(?P<matrix>⟨X⟩)\s*的每一?{line}都?(?:[是为]|表示|代表|对应)(?:一个)?(?:样本|\s*⟨I⟩)",
        rf"⟨I⟩\s*(?:[是为]|表示)(?:矩阵)?\s*(?P<matrix>⟨X⟩)\s*的第\s*⟨X⟩\s*{line}",
    )


CHINESE = Grammar(
    openers={
        Mood.EQUALITY_CASE: r"(?:等号|取等)[^，,]{0,10}(?:当且仅当|条件|当)",
        Mood.MENTIONED: r"除[非了去]?(?=\s*⟨I⟩)(?<!消除)(?<!整除)(?<!相除)",
        Mood.GOAL: r"[求试欲要需]证明?|证明(?=\s*⟨I⟩)|验证(?=\s*[：:]?\s*⟨F⟩)",
        Mood.SUPPOSED: r"若(?!干)|如果|假如|只要|除非(?!\s*⟨I⟩)|直到|是否|(?<![相应适恰正])当(?![然前中作做成今时下])"
        r"|(?:对于?|对任意的?|在)(?=\s*⟨I⟩)",
        Mood.LAID_DOWN: rf"假[设定]|{_STARTS}(?:设(?![计备想])|令|记(?![住得忆录]))|定义(?![可得知域])|[记写][为作]"
        rf"|约定|已知|给定"
        r"|(?:(?<![提获读])取|考虑|将|把)(?=\s*⟨I⟩)",
        Mood.EXPLAINING: r"其中|这里|式中|此处",
        Mood.REQUIRED: r"满足|使得|是指|要求|(?:使|约束|条件|方程组?|求解|更新(?:公式|规则)?)[为是]?(?=[\s：:]*⟨F⟩)",
        Mood.WORKED_OUT: r"展开|化简|恒等|约分|因式分解|配方|整理|通分|公因|合并同类",
        Mood.DERIVED: r"所以|于是|因此|从而|因而|进而|那么|故(?!障|事)|可得|得到|解得|求得|可知|推出|推得|即得|移项"
        r"|算得|得出|求解出|推导出|代入|等价于|变为|化为|两边|[解根]为"
        r"|(?<![规法原准否正])则|[得有即](?=[\s：:]*⟨F⟩)",
    },
    closers={
        Mood.MENTIONED: "的概率(?![密分质])",
        Mood.EQUALITY_CASE: r"时[，,]?\s*(?:等号成立|取等|取得等号|上式取等)",
        Mood.SUPPOSED: r"时(?![间刻序])",
    },
    denial_before=r"误[写以认]|错写|写错|笔误|勘误|有误|错误[的地](?:写法|公式|结论|做法|认为|写)|常见的?错误"
    r"|判断(?:正误|对错)|是否(?:正确|成立)|[找指]出.{0,10}错误"
    r"|(?:不能|无法)(?:得到|推出|写成)|(?:并非|是错误?的[：:])(?=\s*⟨F⟩)",
    denial_after=r"(?:这|显然|一般|并|是|就|也)*(?:不成立|不一定成立|错误?的|不正确|不对|有误|(?:与.{0,20})?矛盾)"
    r"|应该?(?:改|更正)[为成]|(?:仅|只有?)[当在].{0,20}成立",
    wrong="错|不成立|不对",
    reason=r"(?:由于|因为)(?:⟨X⟩|[^,，⟨*⟩])*[,，]",
    looseness=r"项(?:为|等于)\s*[0零]|有限域|(?:忽略|略去|省略|舍去|去掉|丢掉|不考虑).{0,30}(?:项|常[数量]|系数|因子)"
    r"|无关的?(?:项|常[数量])"
    r"|(?:常数|系数)[^，,]{0,6}不影响|为了?[^，,]{0,4}方便|(?:加[入上]|引入)[^，,]{0,6}(?:正则|惩罚)"
    r"|只保留|常数项|泰勒|麦克劳林|斯特林|线性化|(?:很|足够|充分)[小大]时|近似|正比|四舍五入"
    r"|取模|模\s*[2二]|[二八六]进制|布尔|异或|浮点|有效数字|[单双半]精度|溢出|广播|[原零]假设|渐近|[按逐]元素|⟨F⟩\s*(?:[万亿天]|分钟|小时)"
    r"|[看视当][作为成]常[数量]",
    conventions=r"爱因斯坦|虚数|复数|模意义|反证",
    agreements={NATS: r"[均都一律]\w{0,2}自然对数", BITS: r"对数[均都]?以\s*2\s*为底"},
    layouts={Wording.NUMERATOR_LAYOUT: "分子布局", Wording.DENOMINATOR_LAYOUT: "分母布局"},
    adopting=r"(?:我们|本[文书章节]|以下|统一|一律)[^，,不]{0,6}[采使]用",
    wordings={
        Wording.VARIES: (
            rf"(?:关于|[看视当][作为成])\s*(?P<names>{_NAMES})\s*的(?:对数)?(?:似然|函数)",
            rf"与\s*(?P<names>{_NAMES})\s*[无有]关的(?:项|常[数量]|因子)",
        ),
        Wording.LARGE: (rf"(?P<names>{_NAMES})\s*(?:很|非常|足够|充分|较)大",),
        Wording.SMALL: (rf"(?P<names>{_NAMES})\s*(?:(?:很|非常|足够|充分|较)小|接近于?\s*[0零])",),
    },
    lines={ROWS: _lines("行"), COLUMNS: _lines("列")},
    units={NATS: r"⟨F⟩\s*奈特", BITS: r"⟨F⟩\s*比特"},
    operations={
        Operation.STATIONARY: r"令.{0,60}(?:为|等于)\s*(?:[0零]|⟨I⟩)|置\s*[0零]|(?:导数?|梯度)(?:为|等于)\s*[0零]|驻点",
        Operation.DESCENT: "^(?!.*(?:负|似然|最大|上升)).*梯度下降",
        Operation.MAXIMUM: r"[最极]大(?:化|值)",
        Operation.MINIMUM: r"[最极]小(?:化|值)",
        Operation.OPTIMUM: r"最优|闭式解|解析解|[最极]大(?:似然|后验)估计|最小二乘(?:估计|解)",
        Operation.NEGATIVE_LOGARITHM: r"负的?对数|对数.{0,4}(?:负号?|取反)",
        Operation.LOGARITHM: r"取(?:自然)?对数|对数似然",
        Operation.DENSITY: r"密度",
        Operation.HESSIAN: r"[海黑][森塞]",
        Operation.GRADIENT: r"(?<![负阶])(?:梯度(?!下降)|导数)",
        Operation.SUBSTITUTION: r"[代带][入回]|回代",
    },
    conditional=r"否则|若(?!干)|如果|假如|(?<![相应适恰正])当(?![然前中作做成今时下])|例如|比如",
    contrast=r"否则|等价于求?最[大小]|同理|类似|同样|反之|相反|另一|[改换][为成]|修正|推广|变[体种]|(?:以下|下列)任"
    r"|(?<![因从进])而(?![且后])",
    implicitness="隐式|不动点|均衡|平衡|稳态|收敛|求解|解得|满足|赋值",
    generality=r"一般[地的来情]|对于?任[意何]|对于?所有",
    setting=r"在(?:[^,，⟨*⟩]|⟨I⟩){1,12}处|(?:^|[，,])\s*(?:在|对于?|若|如果|当)(?:[^,，⟨*⟩]|⟨I⟩){1,20}(?=[，,])|否则",
    connectives=r"对于?(?:任[意何]|所有|一切).*|[或和且有的其]|两个|方程",
    domain=r"在(?:区间)?\s*(?P<interval>⟨I⟩)\s*[上内]",
    otherwise=r"否则|其[他它余](?:情[况形]|地方)",
    exception=r"规定|约定|补充定义|初始|初值|边界|例外|特殊|延拓|观测|实际|真实",
    always=r"(?:恒有|总有|众所周知[，,]?|(?:利用|由|根据)不等式)[\s：:]*⟨F⟩$",
    quantifier=rf"对于?(?:任[意何]|所有|一切)的?(?:正?[实整]?数|向量|矩阵)?\s*(?P<names>{_NAMES})(?=\s*(?:$|[，,：:]|[都均恒总]?(?:有|成立)))",
    restriction=r"(?:某[个些一]|存在(?:一个)?|[对当]于?(?:任意|所有)?的?[奇偶]数)\s*$",
    properties={
        Property.SYMMETRIC: r"(?<![反斜])对称|协方差矩?阵|散度矩阵|核矩阵|半?正定",
        Property.SKEW: r"[反斜]对称",
        Property.DIAGONAL: r"对角矩?阵",
        Property.ORTHOGONAL: r"正交(?!投影|补|于)|垂直(?!于)",
        Property.UNIT: r"单位[列行]?向量",
        Property.IDEMPOTENT: r"幂等|投影矩阵",
        Property.SINGULAR: r"(?<!非)奇异[矩方]阵|不可逆",
        Property.COMMUTING: r"可交换",
        Property.INDEPENDENT: r"(?<!条件)(?<!线性)独立(?!于)",
        Property.IID: r"独立同分布",
        Property.CENTRED: r"中心化|零均值|(?:均值|期望)为\s*[0零]",
        Property.NORMALISED: r"和(?:为|等于)\s*[1一]",
        Property.POSITIVE: r"正(?:实|整|常)?数",
        Property.NEGATIVE: r"(?<!非)负(?:实|整|常)?数",
        Property.NON_NEGATIVE: r"非负",
        Property.WHOLE: r"(?<!非)整数|自然数",
    },
    allusions={
        Property.SYMMETRIC: r"协方差|拉普拉斯|度量矩阵|亲和矩阵",
        Property.ORTHOGONAL: r"正交|奇异|特征向量|特征值分解",
        Property.UNIT: r"单位化|方向",
        Property.EIGEN: r"特征值",
        Property.INDEPENDENT: r"独立|不相关|马尔[可科]夫|朴素|贝叶斯网|概率图",
        Property.IID: r"同分布|采样|样本",
        Property.CENTRED: r"去均值|标准化|无偏|噪声",
        Property.NORMALISED: r"归一|规范化|概率|分布|混合系数|凸组合|独热",
        Property.LABELS: r"标记|标签|二分类|类别|伯努利|正一|正例|反例",
        Property.EXPANSION: r"泰勒|麦克劳林|斯特林",
        Property.NAMED_LAW: f"(?:{'|'.join(_LAWS.values())})(?:(?<=泊松)|(?<=伯努利)|分布)",
        Property.MATRIX: r"矩阵|方阵",
    },
    veto_before=r"(?:[不未](?![妨难失仅论同变相])|并非|没有|是否|除非|(?:证明|[求试验]证)(?=[\s：:]*⟨X⟩)|判断|两两(?=独立|$)|分块|近似|几乎)"
    r"(?:(?![且但则])[^,，；])*$|非$|^给定\s*⟨X⟩\s*时?[，,]",
    veto_after="[行]",
    retractions=(
        rf"(?P<names>{_NAMES})\s*(?:互斥|互不相容|相关(?!系))",
        rf"对于?任[意何]的?实数\s*(?P<names>{_NAMES})(?=\s*(?:$|[，,：:]|[都均恒总]?有))",
    ),
    reintroductions=rf"(?:[若现再]设?|如果)\s*(?P<names>{_NAMES})\s*服从",
    retraction_of_all=r"^(?:更?一般[地的]|一般情[况形]下)[，,]|去掉.{0,6}假设",
    task=r"(?:^|[，,])\s*(?:试?求|试?证明|计算|化简|判断|验证)",
    other_case=r"^(?:否则|[在对]?于?其[余他它]情[况形])",
    next_topic=r"^(?:下面|接下来|现在?[设假考]|再[设假考])",
    subject_before=rf"({_NAMES})\s*(?:[均都也]?[是为]{_MODIFIERS}|不?(?:相互|互相)?|彼此|两两|已经?)?\s*$",
    subject_after=rf"的?(?:矩阵|方阵|阵|向量|随机变量)?\s*({_NAMES})",
    distributions=(
        r"(?P<names>⟨X⟩)\s*(?P<kind>的)(?:累积)?分布函数(?:记?为|是)?\s*(?P<cumulative>⟨I⟩)",
        rf"(?P<names>{_NAMES})\s*(?P<kind>相互独立|独立同分布)?[，,]?\s*(?:且|其|的)*{_MOMENTS}",
        rf"(?P<names>{_NAMES})\s*[均都]?服从(?:{_MOMENTS}|参数为\s*(?P<first>⟨I⟩)(?:\s*[和与，,]\s*(?P<second>⟨I⟩))?"
        r"|(?:区间)?\s*(?P<interval>⟨I⟩)\s*上)?\s*的?(?P<kind>\w{0,4})分布",
    ),
    laws={law: f"^{name}" for law, name in _LAWS.items()},
    derivatives=(
        r"(?P<function>⟨F⟩)\s*(?:(?:对|关于)\s*(?P<variable>⟨X⟩)\s*)?的导函?数(?:[为是]|等于)[\s：:]*(?P<result>⟨F⟩)"
        r"(?!\s*[乘加减除与和时的])",
    ),
    shapes=(
        rf"(?P<names>{_NAMES})\s*[均都]?[是为](?:一个)?\s*(?P<size>⟨S⟩)\s*[阶维]?的?\w{{0,4}}(?:矩阵|方阵|向量)",
        rf"(?P<size>⟨S⟩)\s*[阶维]?的?\w{{0,4}}(?:矩阵|方阵|向量)\s*(?P<names>{_NAMES})",
    ),
    nouns={
        Noun.NUMBER: _calling("标量|实数"),
        Noun.VECTOR: _calling("(?<!行)[向矢]量"),
        Noun.MATRIX: _calling("矩阵|方阵", "可逆"),
        Noun.COMPLEX: _calling("(?<!重)复数"),
        Noun.NO_NUMBER: _calling("算子|算符|四元数|置换|字符串|事件"),
    },
    dependences=rf"(?P<names>{_NAMES})\s*[均都]?(?:[是为](?:关于)?(?=\s*{_NAMES}\s*的函数)|依赖于)\s*(?P<variables>{_NAMES})",
    qualifiers=(
        rf"(?P<names>{_NAMES})\s*[均都]?[是为]{_MODIFIERS}(?P<words>{_QUALITIES})",
        rf"(?P<words>{_QUALITIES})\s*(?P<names>{_NAMES})",
    ),
    dimensions={2: r"在?二维(?:空间|平面|情[形况])", 3: r"在?三维(?:空间|情[形况])"},
)
