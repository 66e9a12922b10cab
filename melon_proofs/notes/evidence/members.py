"""A formula taken apart into its outline and its letters and numbers, so that it can be laid over another."""

from dataclasses import dataclass
from functools import lru_cache

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import is_offset, script_items
from melon_proofs.latex.syntax import Syntax


@dataclass(frozen=True)
class Leaf:
    text: str
    owner: str = ""  # the letter in whose script it stands

    @property
    def is_number(self) -> bool:
        return self.text.isdigit()


@dataclass(frozen=True)
class Member:
    outline: tuple[object, ...]
    leaves: tuple[Leaf, ...]


@lru_cache(maxsize=512)
def member_of(item: Syntax) -> Member:
    outline: list[object] = []
    leaves: list[Leaf] = []

    def visit(node: Syntax, owner: str) -> None:
        if isinstance(node, s.Letter | s.Digits) or (owner and isinstance(node, s.Terms) and is_offset(node)):
            outline.append("#")
            leaves.append(Leaf(s.spell(node), owner))
        elif isinstance(node, s.Script):
            visit(node.base, owner)
            own = s.spell(node.base) if isinstance(node.base, s.Letter | s.Digits | s.Word) else owner
            for mark, slots in (("_", script_items(node.lower)), ("^", (node.upper,) if node.upper else ())):
                outline.append(mark)
                for slot in slots:
                    is_pair = mark == "_" and isinstance(slot, s.Digits) and len(slot.text) == 2
                    for part in map(s.Digits, s.spell(slot)) if is_pair else (slot,):
                        visit(part, own)
        elif s.parts(node):
            outline.append((type(node), getattr(node, "name", ""), getattr(node, "signs", ())))
            for part in s.parts(node):
                visit(part, owner)
        else:
            outline.append(node)

    visit(item, "")
    return Member(tuple(outline), tuple(leaves))
