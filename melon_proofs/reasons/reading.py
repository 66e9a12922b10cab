"""Why notation is given no value, or its reading is in doubt."""

from melon_proofs.reasons import Code


class Reading(Code):
    NOT_A_NUMBER = ("{role} is not a number", "{role}不是数")
    ROWS_AND_COLUMNS_MIXED = ("notes often mix rows, columns and numbers", "笔记中常把行、列与数混用")
    ENTRYWISE_EXPONENTIAL = ("the exponential is taken entry by entry", "指数按元素计算")
    POWER_OF_VECTOR = ("a power of a vector", "向量的幂")
    FRACTIONAL_POWER_OF_MATRIX = ("a fractional power of a matrix", "矩阵的分数次幂")
    COLUMNS_MULTIPLIED = ("two columns are multiplied; write a transpose or a dot", "两个列向量相乘；请写出转置或点乘")
    DOTS_BETWEEN_BLOCKS = ("dots between blocks", "分块之间有省略号")
    SUM_INDEX_UNCLEAR = ("the index of this sum is not understood", "无法理解这个求和的指标")
    SUM_RANGE_UNCLEAR = ("the range of this sum is not understood", "无法理解这个求和的范围")
    SUM_LIMITS_UNKNOWN = ("the limits of the sum over ${range}$ are not known", "对 ${range}$ 求和的上下限未知")
    NOT_AN_INDEX = ("{text} cannot be an index", "{text} 不能作指标")
    SUM_WITHOUT_INDEX = ("a sum with no index", "求和没有指标")
    RUNNING_INDEX_UNCLEAR = ("the sum does not say which index runs", "求和没有说明对哪个指标进行")
    SET_READ_AS_FINITE = ("the set is read as finite", "集合按有限集理解")
    EXTREMUM_OVER_REALS = ("a {operation}imum over all values of {name}", "对 {name} 的一切取值求 {operation}")
    NO_LOWER_LIMIT = ("the sum has no lower limit", "求和没有下限")
    NO_UPPER_LIMIT = ("the sum has no upper limit", "求和没有上限")
    SUMS_START_DIFFERENTLY = (
        "a sum with no limits starts at 1, but another starts at 0",
        "没有上下限的求和从 1 开始，另一个却从 0 开始",
    )
    READ_AS_FINITELY_VALUED = ("{name} is read as having finitely many values", "{name} 按只有有限个取值理解")
    SUM_FROM_MINUS_INFINITY = ("a sum from minus infinity", "从负无穷开始的求和")
    FUNCTION_WITH_SUBSCRIPT = ("{function} with a subscript", "{function} 带有下标")
    FUNCTION_OF_MATRIX = ("{function} of a matrix", "矩阵的 {function}")
    ENTRYWISE_FUNCTION = ("{function} is taken entry by entry", "{function} 按元素计算")
    FUNCTION_OF_NUMBER = ("{function} of a number", "数的 {function}")
    EXTREMUM_OF_UNLISTED = ("the {function} of something that is not listed", "对没有列出的对象求 {function}")
    LIST_WITHOUT_VALUE = ("the list {text} has no value", "列表 {text} 没有值")
    DOTS_IN_SEVERAL_PLACES = ("dots in more than one place", "不止一处有省略号")
    CASE_INCOMPLETE = ("each case needs a value and a condition", "每种情形都需要一个值和一个条件")
    CASES_WITHOUT_CONDITION = ("cases without a condition", "分情形的式子没有条件")
    SINGLE_BARS_ON_VECTOR = ("single bars around a vector are read as its length", "向量两侧的单竖线按长度理解")
    MATRIX_NORM_UNCLEAR = ("the norm of a matrix may be the spectral one", "矩阵的范数可能指谱范数")
    UNKNOWN_NORM = ("the norm with subscript {label}", "下标为 {label} 的范数")
    ANGLE_BRACKETS_NEED_VECTORS = ("angle brackets need two vectors", "尖括号中需要两个向量")
    DIAG_NEEDS_VECTOR = ("diag is read only of a vector", "diag 只能作用于向量")
    TOO_MANY_FACTORS = ("a product of over {limit} factors", "乘积的因子超过了 {limit} 个")
    NOT_UNDERSTOOD = ("{text} is not understood", "无法理解 {text}")
    STAR_BETWEEN_MATRICES = (
        "a star between matrices may be a convolution or an entrywise product",
        "矩阵之间的星号可能是卷积或按元素乘积",
    )
    TENSOR_MAY_BE_OUTER = ("a tensor sign between vectors may be an outer product", "向量之间的张量积符号可能指外积")
    NUMERAL_MAY_BE_CODE = (
        "digits in another base may be a code, such as two's complement",
        "其他进制的数字可能是补码等编码",
    )
    CROSS_BETWEEN_VECTORS = ("a cross between vectors may be a cross product", "向量之间的叉号可能是叉积")
    OPERATOR_WITHOUT_OPERAND = ("an operator has nothing to act on", "运算符没有作用对象")
    INVERSE_FUNCTION = ("an inverse function", "反函数")
    FUNCTION_WITHOUT_ARGUMENT = ("a function has no argument", "函数没有参数")
    SET_OPERATIONS_UNBRACKETED = (
        "unions and intersections without brackets are read from the left",
        "不带括号的并与交按从左到右理解",
    )
    UNKNOWN_SET = ("the set {text} is not understood", "无法理解集合 {text}")
    MEMBERS_UNUSED = ("the members of {name} are not used", "没有用到 {name} 的元素")
    OVERLAP_UNKNOWN = ("nothing says how the sets {name} overlap", "没有说明各集合 {name} 如何相交")
    SET_MAY_BE_IN_RANGE = (
        "the sum may be meant to reach every member of ${name}$",
        "求和范围可能包含 ${name}$ 的全部元素",
    )
    MEMBER_NOT_A_LETTER = ("only a letter can be a member of an unknown set", "只有字母才能作为未知集合的元素")
    MIXED_NUMBER = ("${text}$ may be a mixed number", "${text}$ 可能是带分数")
    PERCENT_OR_REMAINDER = ("% is read as a percentage, but may be a remainder", "% 按百分号理解，但也可能是取余")
    PERCENT_OF_TERM = ("the percentage may be one of the number before it", "这个百分数可能是指前一个数的百分比")
    MAY_BE_BOOLEAN = ("it holds in Boolean algebra, where + means or", "在布尔代数中（+ 表示或）成立")
    WHOLE_PART = ("${text}$ may be a whole or a fractional part", "${text}$ 可能是整数部分或小数部分")
    E_NOTATION = (
        r"e is read as Euler's number; write a power of ten as $2 \times 10^{{-3}}$",
        r"e 按自然常数理解；10 的幂请写成 $2 \times 10^{{-3}}$",
    )
    DEGREES_OR_RADIANS = ("the angle is read in radians, but may be in degrees", "角按弧度理解，但也可能是角度")
    TWIN_LETTERS = ("${name}$ and ${twin}$ may be one letter", "${name}$ 与 ${twin}$ 可能是同一个字母")
    CHANGE_OR_PRODUCT = (
        "${name}$ is read as one name, but may be a product",
        "${name}$ 按一个名称理解，但也可能是乘积",
    )
    WORD_OR_PRODUCT = ("{text} is read as one name, but may be a product", "{text} 按一个名称理解，但也可能是乘积")
    FACT_UNUSED = ("${fact}$ is not used", "没有用到 ${fact}$")
    USED_ONLY_AS_WRITTEN = ("${fact}$ is used only where it stands as written", "${fact}$ 只在原样出现之处使用")
    PERP_FOR_VECTORS = (
        r"$\perp$ is used only for random variables; for vectors, write $u^T v = 0$",
        r"$\perp$ 只用于随机变量；向量正交请写成 $u^T v = 0$",
    )
    MAY_BE_IMAGINARY = ("{letter} is read as a real variable", "{letter} 按实变量理解")
    CALLED_NO_NUMBER = (
        "by the text, ${name}$ is no number, vector or matrix",
        "按正文所述，${name}$ 不是数、向量或矩阵",
    )
    MAY_BE_COMPLEX = (
        "${text}$ may be about complex numbers, which are not read",
        "${text}$ 可能涉及复数，而这里不处理复数",
    )
    LETTER_BETWEEN_NUMBERS = ("the letter in ${text}$ is read as a factor", "${text}$ 中的字母按因子理解")
    MAY_BE_UNIT = ("${name}$ is read as an unknown, but may be a unit", "${name}$ 按未知量理解，但也可能是单位")
    MAY_BE_COEFFICIENT = ("${text}$ may be a binomial or a Stirling number", "${text}$ 可能是二项式系数或斯特林数")
    MAY_BE_PROCESS = ("${name}$ may be a random process", "${name}$ 可能是随机过程")
    PAIR_OR_PRODUCT = ("${text}$ may be an inner product or a commutator", "${text}$ 可能是内积或换位子")
    MAY_BE_SUMMED = ("the repeated index ${index}$ may be summed over", "重复的指标 ${index}$ 可能表示求和")
    MAY_BE_DETERMINANT = ("${name}$ may be a matrix; declare its size", "${name}$ 可能是矩阵；请声明它的大小")
    MAY_BE_COMPLEMENT = ("${name}$ may be a complement", "${name}$ 可能是补集")
    I_MAY_BE_IDENTITY = ("I is read as a number, but may be the identity matrix", "I 按数理解，但也可能是单位矩阵")
    O_MAY_BE_ZERO = ("O may be the zero matrix, which is written 0 here", "O 可能是零矩阵，这里应写作 0")
    POWER_OR_ITERATE = ("the power of ${name}$ may mean that it is applied again", "${name}$ 的幂可能表示复合")
    MULTINOMIAL_TOTAL = (
        "the parts of a multinomial coefficient must add up to its total",
        "多项式系数的各部分之和应等于总数",
    )
    TIMES_HUNDRED = ("the factor 100 may only turn a share into a percentage", "因子 100 可能只是把比例化为百分数")
    PRODUCT_OR_FUNCTION = (
        "{text} is read as a product, but may name a function",
        "{text} 按乘积理解，但也可能是函数名",
    )
    ONE_MAY_BE_IDENTITY = ("1 may be the identity matrix, which is written I here", "1 可能指单位矩阵，这里应写作 I")
    NO_COUNT = ("${name}$ is used as a count, but is said to be less than 1", "${name}$ 被用作个数，却又小于 1")
    SIGNS_MAY_BE_INDEPENDENT = (
        r"the signs $\pm$ are read as all upper or all lower",
        r"各 $\pm$ 按同取上号或同取下号理解",
    )
    MODULAR_INVERSE = ("a division under a modulus", "取模时出现了除法")
    MODULUS_CONDITIONS = (
        "a remainder may reach further, or need conditions such as a prime modulus",
        "取模的范围可能更大，或需要模为素数之类的条件",
    )
    MAY_BE_CONGRUENCE = (
        r"$\equiv$ is read as equality, but may be a congruence",
        r"$\equiv$ 按相等理解，但也可能是同余",
    )
    MAY_BE_MATRIX = ("${name}$ is read as a number, but may be a matrix", "${name}$ 按数理解，但也可能是矩阵")
    MAY_BE_MEMBER = (
        "${text}$ is read as a power, but its superscript may be an index",
        "${text}$ 按幂理解，但上标也可能是序号",
    )
    ENTRY_OF_TRANSPOSE = ("${text}$ may be an entry of the transpose", "${text}$ 可能是转置矩阵的元素")
    MAY_BE_TRANSPOSE = ("t is read as an exponent, but may mark a transpose", "t 按指数理解，但也可能是转置")
    MAY_BE_OPERATOR = ("${name}$ is read as a number, but may be an operator", "${name}$ 按数理解，但也可能是算子")
    E_MAY_BE_IDENTITY = ("E may be the identity matrix, which is written I here", "E 可能是单位矩阵，这里应写作 I")
    SIGMA_MAY_BE_DEVIATION = (
        "σ is read as the sigmoid, but may be a standard deviation",
        "σ 按 sigmoid 函数理解，但也可能是标准差",
    )
    MAY_BE_DERIVATIVE = ("${name}$ may be a derivative", "${name}$ 可能是导数")
    PRIME_UNCLEAR = (
        "${name}$ is read as a new name, but the prime may be a transpose or a complement",
        "${name}$ 按新名称理解，但撇号也可能表示转置或补集",
    )
    PLUS_MARK_UNCLEAR = (
        "${name}$ is read as a new name, but may be a positive part or a pseudoinverse",
        "${name}$ 按新名称理解，但也可能是正部或伪逆",
    )
    UNDEFINED_MEAN = ("${name}$ may be a mean, but nothing defines it", "${name}$ 可能是均值，但没有定义")
    MAY_BE_PART = (
        "${name}$ is read as an unknown of its own, but may be a part of a vector or a matrix",
        "${name}$ 按独立的未知量理解，但也可能是向量或矩阵的一部分",
    )
    TOO_MANY_PARTS = (
        "with its definitions put in, the formula has over {limit} parts",
        "代入定义后，公式超过了 {limit} 个组成部分",
    )
    DEFINITIONS_TOO_LONG = ("the definitions that it uses are too long", "所用的定义太长")
    NAME_WITHOUT_ARGUMENT = ("{function} has no argument", "{function} 没有参数")
    WITHOUT_VALUE = ("{text} has no value", "{text} 没有值")
    NOT_A_CONDITION = ("{text} is not a condition", "{text} 不是条件")
    RELATION_NOT_CHECKED = ("the relation {relation} is not checked", "不检验关系 {relation}")
    MATRIX_INEQUALITY_UNCLEAR = ("an inequality between matrices may mean definiteness", "矩阵之间的不等式可能指正定性")
    ARRAY_AGAINST_NUMBER = (
        "a number is taken for each entry of a vector or a matrix",
        "把一个数当作向量或矩阵的每个元素",
    )
    ENVIRONMENT_IN_FORMULA = ("the environment {environment} inside a formula", "公式内部出现了 {environment} 环境")
    NO_SINGLE_NUMBER = ("{sign} gives no single number", "{sign} 不给出唯一的数")
    TOO_MANY_DIGITS = ("a number of more than {limit} digits", "数字超过了 {limit} 位")
    ARGUMENTS_UNCLEAR = ("the arguments of {name} are not understood", "无法理解 {name} 的参数")
    USED_AS_FUNCTION = ("{name} is used as a function", "{name} 被用作函数")
    FUNCTIONS_UNKNOWN = ("nothing says which functions {name} runs over", "没有说明 {name} 取遍哪些函数")
    SIGMA_UNDEFINED = ("σ is not defined, and may not be the sigmoid", "σ 没有定义，未必是 sigmoid 函数")
    OPERATOR_WITHOUT_VALUE = ("{name} is given no value here", "这里不计算 {name} 的值")
    DEFINITION_MISFITS = ("the definition of ${name}$ does not fit these arguments", "${name}$ 的定义与这些参数不符")
    DELTA_UNCLEAR = ("δ may not be Kronecker's", "δ 未必是克罗内克符号")
    DEFINITION_UNUSABLE = ("the definition of ${name}$ could not be used", "无法使用 ${name}$ 的定义")
    DEFINITION_CIRCULAR = (
        "the definition of {name} depends on itself, or on too many others",
        "{name} 的定义依赖于自身，或依赖于太多其他定义",
    )
    NO_SUCH_ENTRY = ("these subscripts name no entry", "这些下标不指向任何元素")
    INDEX_UNCLEAR = ("the index of ${name}$ is not understood", "无法理解 ${name}$ 的下标")
    SCRIPT_ON_NOTHING = ("a script with nothing under it", "上下标没有依附的对象")
    PRIME_ON_BRACKET = ("a prime on a bracket does not say by what to differentiate", "括号上的撇号没有说明对什么求导")
    PRIME_AS_TRANSPOSE = ("the prime is read as a transpose", "撇号按转置理解")
    MARK_ON_BRACKET = ("the superscript {mark} on a bracket", "括号带有上标 {mark}")
    FUNCTION_AS_VALUE = ("the function {name} is used as a value", "函数 {name} 被用作数值")
    DEFINITION_MAY_COVER = ("a definition may be meant for ${name}$ too", "某个定义可能也适用于 ${name}$")
    DEFINITION_MAY_BE_GENERAL = (
        "the definition of {name} may be meant for other members too",
        "{name} 的定义可能也适用于其他项",
    )
    FUNCTION_USED_BARE = ("the function ${name}$ is used with no argument", "函数 ${name}$ 没有带参数")
    DOMAIN_UNCLEAR = ("the set of ${name}$ is not understood", "无法理解 ${name}$ 所属的集合")
    DOMAIN_UNUSED = ("the set of ${name}$ is not used", "没有用到 ${name}$ 所属的集合")
    CONDITION_UNCLEAR = ("the condition {condition} is not understood: {why}", "无法理解条件 {condition}：{why}")
    CONDITION_UNUSABLE = ("the condition {condition} could not be used", "无法使用条件 {condition}")
    ONLY_AT_NAMED_ARGUMENTS = ("${fact}$ is used only at the arguments that it names", "${fact}$ 只用于它所写明的参数")
    ONLY_AT_NAMED_INDICES = ("{fact} is used only at the indices that it names", "{fact} 只用于它所写明的下标")
    DEFINITIONS_TOO_DEEP = ("with its definitions put in, the formula is nested too deeply", "代入定义后，公式嵌套太深")
    NO_SHAPES_FIT = ("no shapes were found that fit", "找不到相容的形状")
    STATES_NO_CONDITION = ("{relation} states no condition", "{relation} 不构成条件")
    STEP_TOO_LARGE = (
        "with its conditions, the step has over {limit} parts",
        "连同条件在内，这一步超过了 {limit} 个组成部分",
    )
    SHAPES_DIFFER = ("the shapes {first} and {second} differ", "形状 {first} 与 {second} 不同")
    NEEDS_SQUARE = ("{role} needs a square matrix, not {shape}", "{role}需要方阵，而不是 {shape}")
    CANNOT_MULTIPLY = ("{left} cannot multiply {right}", "{left} 不能与 {right} 相乘")
    DOTS_UNCLEAR = ("the pattern of the dots is not clear", "省略号的规律不清楚")
    BLOCKS_MISFIT = ("the blocks of this matrix do not fit", "这个矩阵的分块不匹配")
    HOLDS_IF_READ_AS = ("it holds if read as ${reading}$", "若理解为 ${reading}$ 则成立")
    CONVENTION_UNAVAILABLE = (
        "it is not read in the convention that the rest of its chain needs",
        "无法按链中其余步骤所需的约定来理解这一步",
    )
    ON_ANOTHER_READING = ("on another reading: {why}", "按另一种理解：{why}")
    ON_LIKELIEST_READING = ("on the likeliest reading: {why}", "按最可能的理解：{why}")
    TOO_MANY_READINGS = ("the notation has too many readings to try them all", "记号的理解方式太多，无法逐一尝试")
