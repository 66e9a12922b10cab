"""A second copy of some unknowns, so that one relation can compare a formula at two points."""

from collections.abc import Collection
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.moving import mentions
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.walk import N, rewrite


class SecondPoint:
    """`setting` also has the copies, which meet the same conditions, and at which the `values` are defined."""

    def __init__(self, setting: Setting, names: Collection[str], *values: t.Expr) -> None:
        self.names: dict[str, str] = {}
        unknowns = dict(setting.unknowns)
        for name in (name for name in names if name in setting.unknowns):
            copy = f"{{{name}}}'" if "^" in name else name + "'"
            while copy in unknowns:
                copy += "'"
            self.names[name] = copy
            unknowns[copy] = replace(unknowns[name], keyword=unknowns[name].keyword + "_" * (len(copy) - len(name)))
        needed = [need for value in values for need in requirements(value, setting)]
        copied = [self.at(condition) for condition in (*setting.conditions, *needed) if mentions(condition, names)]
        self.setting = replace(setting, unknowns=unknowns, conditions=(*setting.conditions, *dict.fromkeys(copied)))

    def at(self, root: N) -> N:
        def rule(node: t.Node) -> t.Node:
            if isinstance(node, t.Variable | t.Call) and node.name in self.names:
                return replace(node, name=self.names[node.name])
            return node

        return rewrite(root, rule)

    def change(self, value: t.Expr) -> t.Expr:
        return t.subtract(value, self.at(value))
