"""An edit that makes a step hold by accident is no ground."""

import pytest

from melon_proofs.notes.policy import suspects

ACCIDENTS = [
    r"Suppose it grows like $$E(n_t) = n_0 e^{\beta_1t}, \qquad t=1, 2, 3, \dots$$ Taking logs,"
    r" $$\log E(n_t) = \log n_0 + \beta_1 t.$$ A model is $$\log n_t = \log n_0 + \beta_1 t + \varepsilon_t$$"
    "\n\n## Next\n\n"
    r"It differs: $$E(\log n_t) \leq \log E(n_t)$$",
    r"Let $X$ be a random vector. A symmetric matrix is equal to its transpose."
    r" Because it is symmetric, i.e. $\mathrm{Cov}(X,Y) = \mathrm{Cov}(Y,X)$, we are done.",
    r"So $$b (w^1)^T w^1 = b$$",
    r"So $$\lim_{h \to 0} \frac{a h + \text{further terms in } h}{h} = a$$",
]


@pytest.mark.parametrize("note", ACCIDENTS)
def test_it_is_no_suspect_though_an_edit_makes_it_hold(steps, monkeypatch, note):
    assert not any(step.suspect for step in steps(note))
    monkeypatch.setattr(suspects, "is_accident", lambda typo: False)
    assert any(step.suspect for step in steps(note))
