"""Harmless words, a later section and a renamed letter change no verdict."""

import random

import pytest

# Each is written in the letters ⟨a⟩ and ⟨b⟩, after a lead-in, with the verdict of its last step.
NOTES = [
    ("{lead} $$(⟨a⟩+⟨b⟩)^2 = ⟨a⟩^2 + ⟨b⟩^2$$", "refuted"),
    ("{lead} $$(⟨a⟩-⟨b⟩)^2 = ⟨a⟩^2 + 2⟨a⟩ ⟨b⟩ + ⟨b⟩^2$$", "refuted"),
    ("{lead} $$(⟨a⟩+⟨b⟩)^2 = ⟨a⟩^2 + 2⟨a⟩ ⟨b⟩ + ⟨b⟩^2$$", "tested"),
    (r"{lead} $$\frac{{d}}{{d⟨a⟩}} ⟨b⟩ ⟨a⟩^3 = 2⟨b⟩ ⟨a⟩^2$$", "refuted"),
    ("{lead} $$⟨a⟩ = 3⟨b⟩ + 1$$", "given"),
    ("{lead} $$2⟨a⟩ + 3⟨b⟩ = 7⟨a⟩ ⟨b⟩$$ so $$⟨a⟩ (7⟨b⟩ - 2) = 3⟨b⟩$$", "tested"),
    ("{lead} $$2⟨a⟩ + 3⟨b⟩ = 7⟨a⟩ ⟨b⟩$$ so $$⟨a⟩ (7⟨b⟩ + 2) = 3⟨b⟩$$", "refuted"),
]
HARMLESS = [
    "In our model, the square is",
    "On the test set, the result is",
    "With false negatives FN, the recall is",
    "When training, we look at",
    "Let us look at",
    "This condition number matters. Note",
    "The solver is called twice. Note",
    "当然，平方是",
    "很容易理解，平方是",
    "在测试集上，相当多的样本都给出",
    "命令行的设计很简单。注意",
]
LATER = [
    "See part (c), and $⟨a⟩$ above.",
    "Let $⟨b⟩ = 0$ and $⟨a⟩ = 0$.",
    "Suppose that $⟨a⟩$ and $⟨b⟩$ are orthogonal.",
    "This is wrong, and holds only up to a constant: $⟨a⟩ ⟨b⟩ = 0$.",
    "其中 $⟨a⟩ = 0$，$⟨b⟩$ 是对称矩阵。",
]
LETTERS = ["a", "b", "c", "u", "v", "w", "x", "z", r"\alpha ", r"\beta ", r"\theta "]
notes = pytest.mark.parametrize(("note", "verdict"), NOTES)


def written(note, lead="Note", letters=("a", "b")):
    return note.format(lead=lead).replace("⟨a⟩", letters[0]).replace("⟨b⟩", letters[1])


def outcomes(found):
    return [(step.verdict, step.suspect is not None) for step in found]


@notes
def test_harmless_words_change_no_verdict(steps, note, verdict):
    plain = outcomes(steps(written(note)))
    assert plain[-1] == (verdict, False)
    for lead in HARMLESS:
        assert outcomes(steps(written(note, lead))) == plain, lead


@notes
def test_a_later_section_changes_no_verdict(steps, note, verdict):
    plain = steps(written(note))
    for later in LATER:
        assert steps(written(f"{note}\n\n## Next\n\n{later}"))[: len(plain)] == plain, later


@notes
def test_a_renamed_letter_changes_no_verdict(steps, note, verdict):
    plain, draws = outcomes(steps(written(note))), random.Random(note)
    for letters in (draws.sample(LETTERS, 2) for _ in range(3)):
        assert outcomes(steps(written(note, letters=letters))) == plain, letters
