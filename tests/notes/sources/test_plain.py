import pytest

FOUND = [
    ("大小便为 3*4*3+1=37", ["3*4*3+1=37"]),
    ("总计进行了10*10=100次训练", ["10*10=100"]),
    ("共有３＊４＝１２种（２＋２＝４）", ["3*4=12", "2+2=4"]),
    ("So 2^10 = 1,024.", ["2^{10} = 1024"]),
    ("- (1+2)*3 = 9, and 30/100=30%", ["(1+2)*3 = 9", r"30/100=30\%"]),
    ("精度=1-0.3=0.7", ["1-0.3=0.7"]),
    ("1. 2*(-3)=-6", ["2*(-3)=-6"]),
    ("总共有\\( 3*4*4 = 48 \\)种", ["3*4*4 = 48"]),
    ("$$\n\n\\begin{aligned}\n\na=b\n\n\\end{aligned}\n\n$$", [r"\begin{aligned} a=b \end{aligned}"]),
    ("    indented $a=b$", ["a=b"]),
    (r"\sum_i x_i = n \bar x", [r"\sum_i x_i = n \bar x"]),
    (r"We see that x + \frac{1}{2} = y + 1 holds here", [r"x + \frac{1}{2} = y + 1"]),
    (r"所以 \frac{1}{2}+1+1=2.5 成立", [r"\frac{1}{2}+1+1=2.5"]),
    (r"P=\frac{\text{对的 个数}}{m}", [r"P=\frac{\text{对的 个数}}{m}"]),
    ("\\frac{a}{b} = c +\n\\frac{d}{e}\n= \\frac12", [r"\frac{a}{b} = c + \frac{d}{e} = \frac12"]),
    ("\\frac{a}{b} = c\n+ 1\n= d", [r"\frac{a}{b} = c + 1 = d"]),
    ("\\frac{a}{b} = c\n====\n- a point", [r"\frac{a}{b} = c"]),
    # Copied from a web page.
    ("=\\frac{a}{2}\n=2a", [r"=\frac{a}{2}"]),
    ("P\n=\nT\nP\nP=\\frac{TP}{TP+FP}\nP=TP+FPTP", [r"P=\frac{TP}{TP+FP}"]),
    ("\\frac{1}{2}+\\frac{1}{3}=\\frac{5}{6}\n21+31=65", [r"\frac{1}{2}+\frac{1}{3}=\frac{5}{6}"]),
    ("\\begin{aligned} \\frac12+1=1.5 \\end{aligned}\n21+1=1.5", [r"\begin{aligned} \frac12+1=1.5 \end{aligned}"]),
    ("2^3+1=9\n23+1=9", ["2^3+1=9"]),
    (r"是 1 2 + 1 = 1.5 \frac{1}{2}+1=1.5 21+1=1.5,所以", [r"\frac{1}{2}+1=1.5"]),
    (r"是 1 + 1 2 = 1.5 1 + \frac{1}{2} = 1.5 1+21=1.5。", [r"1 + \frac{1}{2} = 1.5"]),
    (r"- P ( X ∣ Y ) P(X \mid Y) P(X∣Y):条件概率", [r"P(X \mid Y)"]),
    (r"- d y d x \frac{dy}{dx} dxdy: 导数", [r"\frac{dy}{dx}"]),
]
LEFT = [
    "P=TP+FPTP",
    "E = a / m E=a/m E=a/m",
    "2 3 + 1 = 9 2^3+1=9 23+1=9",
    "21\u200b+31\u200b=65\u200b",
    "21=0.5",
    "x+3*4=12",
    "x - 3*4=12",
    "2+3=5x",
    "2+3=5 + x",
    "2+3=5 x",
    "log 2 + 1 = 1.69",
    "sqrt(4)+1=3",
    "sqrt (4)+1=3",
    "f(1+2=4)",
    "C(5,2)+1=11",
    "5!/3+1=41",
    "√4+1=3",
    "3²+1=10",
    "1+2+...+9+10=55",
    "1+2+…+9+10=55",
    "0,5+0,5=1",
    "2+2=1 (mod 3)",
    "7/2=3余1",
    "300*400=12万",
    "300*4000=1.2 million",
    "10乘2+1=21",
    "2的3+1=16",
    "half of 4+4=4",
    "1+2+\n3+4=10",
    "3*4=10\n+2",
    "2023-01-05=1",
    "3*4!=12",
    "1+1>=1",
    r"C:\Users\me\notes.txt",
]


@pytest.mark.parametrize(("text", "expected"), FOUND)
def test_latex_and_arithmetic_are_found(formulas, text, expected):
    assert formulas("a.txt", text) == expected


@pytest.mark.parametrize("text", LEFT)
def test_debris_and_pieces_of_formulas_are_left(formulas, text):
    assert formulas("a.txt", text) == []


def test_latex_that_is_tangled_with_debris_is_refused(regions):
    (region,) = regions("a.txt", r"1 2 = 0.5 \frac{1}{2}=0.5")
    assert "cannot be told" in str(region.refusal)


def test_lines_and_headings(regions):
    first, second = regions("a.txt", "共 1+1=2 个\n2.1 新概念\n\\beta>1")
    assert [(r.line, r.heading, r.display) for r in (first, second)] == [(1, False, False), (3, True, True)]
