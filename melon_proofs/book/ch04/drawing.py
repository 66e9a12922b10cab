"""A decision tree as a picture."""

from collections.abc import Sequence

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, VALUES
from melon_proofs.book.ch04.trees import Path, Tree, label
from melon_proofs.book.datasets import Row
from melon_proofs.claims import Canvas


def draw_tree(canvas: Canvas, tree: Tree, training: Sequence[Row], cut: Sequence[Path] = ()) -> None:
    """The nodes in `cut` get a dashed red border."""
    axes, places = canvas.axes, _places(tree)
    depth = max(map(len, places))
    for path, x in places.items():
        if path in tree:
            text, colour = canvas.say(tree[path], ATTRIBUTES[tree[path]]) + "?", "white"
        elif label(tree, path, training) == RIPE:
            text, colour = canvas.say("ripe", "好瓜"), "#cde8c9"
        else:
            text, colour = canvas.say("unripe", "坏瓜"), "#e4e4e4"
        border = {"edgecolor": "C3", "linestyle": "--", "linewidth": 2} if path in cut else {"edgecolor": "grey"}
        box = {"boxstyle": "round", "facecolor": colour, **border}
        axes.text(x, -len(path), text, ha="center", va="center", size=9, bbox=box)
        if path:
            parent = places[path[:-1]]
            value = canvas.say(VALUES[tree[path[:-1]]][path[-1]].replace(" ", "\n"), path[-1])
            axes.plot([parent, x], [1 - len(path), -len(path)], color="grey", linewidth=0.8)
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
            down = 0.66 if list(VALUES[tree[path[:-1]]]).index(path[-1]) == 1 else 0.4  # staggered, to leave room
            spot = parent + down * (x - parent), 1 - len(path) - down
            axes.text(*spot, value, ha="center", va="center", size=8, bbox=backing)
    canvas.figure.set_size_inches(max(6, 0.7 * (len(places) - len(tree))), 0.7 + 1.1 * depth)
    axes.set_ylim(-depth - 0.2, 0.2)
    axes.set_axis_off()


def _places(tree: Tree) -> dict[Path, float]:
    """The leaves stand side by side, and a parent midway above its children."""
    places: dict[Path, float] = {}

    def place(path: Path) -> float:
        children = [place((*path, value)) for value in VALUES[tree[path]]] if path in tree else []
        places[path] = (children[0] + children[-1]) / 2 if children else sum(other not in tree for other in places)
        return places[path]

    place(())
    return places
