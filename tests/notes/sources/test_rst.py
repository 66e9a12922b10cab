import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So :math:`a=b` and `c=d`:math:, not `e=f` or ``:math:`g=h```.", ["a=b", "c=d"]),
        ("So :math:`\\alpha =\n\\beta`.", [r"\alpha = \beta"]),
        (".. math:: a=b", ["a=b"]),
        (".. math:: a=b\n   :label: one\n\nWords.", ["a=b"]),
        (".. math::\n   a=b", ["a=b"]),
        (".. math::\n   :label: one\n\n   a &= b \\\\\n     &= c\n\n   d=e\n", [r"a &= b \\ &= c", "d=e"]),
        (".. math::\n  :nowrap:\n\n  \\begin{align}\n\n  a=b\\end{align}", [r"\begin{align} a=b\end{align}"]),
        (".. math::\n\n   \\begin{algorithmic} set $a=b$ \\end{algorithmic}", ["a=b"]),
        (".. note:: So :math:`a=b`.\n\n   .. only:: html\n\n      .. math::\n\n\t c=d", ["a=b", "c=d"]),
        (".. prf:theorem:: Sum\n   :label: one\n\n   - :math:`a=b`", ["a=b"]),
        (".. a comment :math:`a=b`\n\n   .. math:: c=d\n\n:math:`e=f`", ["e=f"]),
        ("Code::\n\n   :math:`a=b`\n\n.. code-block:: rst\n\n   .. math:: c=d\n\n:math:`a=b`", ["a=b"]),
        (".. default-role:: math\n\nSo `a=b`, `link`_ and :ref:`c`.", ["a=b"]),
        (".. |x| replace:: :math:`a=b`\n\nSo |x|.", ["a=b"]),
        (
            "=========== =\n:math:`a=b` x\n=========== =\n\nterm\n   :math:`c=d`\n\n.. [1] :math:`e=f`",
            ["a=b", "c=d", "e=f"],
        ),
        (":math:`\\def\\n{7}` :math:`\\n=7`", ["7=7"]),
        ("Title :math:`a=b`\n====\n\nWords\n  more\n back :math:`c=d`", ["a=b", "c=d"]),
    ],
)
def test_math_is_found(formulas, text, expected):
    assert formulas("a.rst", text) == expected


def test_the_cells_of_a_grid_table_are_found_where_they_are(regions):
    rule = "+-------------+-------------+\n"
    rows = "| one         | :math:`a=b` |\n| :math:`c=d` | two         |\n"
    found = regions("a.rst", rule + rows + rule)
    assert [(region.latex, *region.start) for region in found] == [("a=b", 2, 23), ("c=d", 3, 9)]


@pytest.mark.parametrize("directive", ["include:: ../private.rst", "raw:: html\n   :file: ../private.rst"])
def test_no_directive_reads_outside_the_tree(write, regions, directive):
    write("private.rst", ":math:`secret=1`")
    (region,) = regions("book/a.rst", f".. {directive}\n\n:math:`a=b`")
    assert "secret" not in region.latex + region.before
