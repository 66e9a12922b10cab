"""The Unicode characters for LaTeX's names."""

import unicodedata


def _table(entries: str) -> dict[str, str]:
    words = entries.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_NAMED = _table(
    """
    cdot · bullet · times × div ÷ pm ± mp ∓ ast ∗ star ⋆ odot ⊙ otimes ⊗ circ ∘ cup ∪ cap ∩ setminus ∖ backslash ∖
    land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠
    approx ≈ equiv ≡ propto ∝ sim ∼ simeq ≃ succ ≻ succeq ⪰ prec ≺ preceq ⪯ gg ≫ ll ≪ triangleq ≜ coloneqq ≔
    in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ to → rightarrow → longrightarrow → leftarrow ← gets ←
    Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ Leftrightarrow ⇔ iff ⇔ mapsto ↦ mid ∣ perp ⊥ top ⊤ intercal ⊤ prime ′
    infty ∞ infin ∞ partial ∂ nabla ∇ forall ∀ exists ∃ emptyset ∅ varnothing ∅ ell ℓ dagger †
    dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lbrace { rbrace }
    vert | lvert | rvert | Vert ‖ lVert ‖ rVert ‖ parallel ‖ | ‖ { { } } % % $ $ & & # # _ _
    epsilon ϵ varepsilon ε phi ϕ varphi φ vartheta ϑ lambda λ Lambda Λ
    """
)
_FUNCTIONS = "exp ln log lg lim max min sup inf arg det dim sin cos tan cot sec arcsin arccos arctan sinh cosh tanh Pr"
WORDS = {name: name for name in _FUNCTIONS.split(" ")} | _table("sum ∑ prod ∏ int ∫ bigcup ⋃ bigcap ⋂ bmod mod")
CHARACTERS = {"-": "−", "'": "′", "*": "∗"}
LAYOUT = {
    *("left", "right", "middle", "limits", "nolimits", "displaystyle", "textstyle", "nonumber", "rm", "bf", "!"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
}
ACCENTS = _table("hat \u0302 widehat \u0302 bar \u0304 overline \u0304 tilde \u0303 widetilde \u0303 vec \u20d7")
ENVIRONMENTS = {
    **dict.fromkeys(("bmatrix", "pmatrix", "matrix", "array"), ("[", "]")),
    "vmatrix": ("det[", "]"),
    "cases": ("{", "}"),
}
FONTS = {
    **dict.fromkeys(("mathbf", "boldsymbol", "bm", "pmb"), "BOLD"),
    **dict.fromkeys(("mathcal", "mathscr"), "SCRIPT"),
    **dict.fromkeys(("mathrm", "mathit", "mathsf", "mathtt", "underbrace", "overbrace", "boxed"), ""),
    "mathbb": "DOUBLE-STRUCK",
    "mathfrak": "FRAKTUR",
}
SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()′×∗⊤TNKMDabcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾′ˣ*ᵀᵀᴺᴷᴹᴰᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
SUBSCRIPTS = dict(zip("0123456789+−=()aehijklmnoprstuvxβ", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦ", strict=True))


def character(name: str) -> str | None:
    return _NAMED.get(name) or _lookup(f"GREEK {_case(name)} LETTER {name.upper()}")


def styled(text: str, font: str) -> str:
    """Latin letters in a mathematical font, where Unicode has it."""
    style = FONTS[font]

    def letter(plain: str) -> str:
        if not (style and plain.isascii() and plain.isalpha()):
            return plain
        name = f"{style} {_case(plain)} {plain.upper()}"
        return _lookup(f"MATHEMATICAL {name}") or _lookup(name) or plain

    return "".join(map(letter, text))


def _case(name: str) -> str:
    return "CAPITAL" if name[0].isupper() else "SMALL"


def _lookup(name: str) -> str | None:
    try:
        return unicodedata.lookup(name) if name.isascii() else None
    except KeyError:
        return None
