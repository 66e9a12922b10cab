import pytest

from melon_proofs import SettingsError, check
from melon_proofs.notes.policy import suspects

ROOT = r"Simplifying, $$\sqrt{x^2} + 1 = x + 1$$"


def verdicts(path):
    return [step.verdict for step in check(path, jobs=1).steps]


@pytest.mark.parametrize(("name", "head"), [("melon.toml", ""), ("pyproject.toml", "[tool.melon]\n")])
def test_settings_leave_out_paths_and_lend_macros_and_facts(write, tmp_path, name, head):
    write(name, head + "exclude = ['drafts/']\nmacros = '\\def\\two{2}'\nmacro-files = ['m.sty']\nassume = ['x > 0']")
    write("m.sty", r"\newcommand{\four}{4}")
    write("drafts/a.md", "$2 + 2 = 5$")
    note = write("ch1/a.md", "$\\two + 2 = \\four$\n\n# Later\n\n" + ROOT)
    assert verdicts(tmp_path) == verdicts(note) == ["proved", "proved"]
    assert verdicts(tmp_path / "drafts/a.md") == ["refuted"]


def test_the_nearest_settings_hold_and_none_from_outside_the_repository(write):
    write("melon.toml", r"macros = '\def\n{1}'")
    write("near/melon.toml", r"macros = '\def\n{2}'")
    write("repository/.git/HEAD", "")
    notes = [write(f"{folder}/a.md", r"$\n + 2 = 4$") for folder in ("far", "near", "repository")]
    assert verdicts(notes) == ["refuted", "proved", "unread"]


def test_a_suspect_can_be_ignored(write):
    note = write("a.md", r"The loss is $$L = \sum_{i=1}^n f(x_j)$$")
    (suspect,) = check(note).suspects
    write("melon.toml", f"ignore = ['{suspect.suspect.code}']")
    assert not check(note).suspects


def test_another_tools_broken_settings_are_not_ours(write):
    write("pyproject.toml", "[tool.other")
    assert check(write("a.md", "$1 + 1 = 2$"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("exlude = []", "exlude is no setting. Did you mean exclude"),
        ("exclude = 3", "exclude must be a string or a list"),
        ("exclude = [", "not valid TOML"),
        (r'assume = ["\lambda > 0"]', "single quotes"),
        (r'assume = ["\beta > 0"]', "single quotes"),
        (r'assume = ["\theta > 0"]', "single quotes"),
        ("assume = ['x >']", "assume cannot be read"),
        ("ignore = ['everything']", "everything is no suspect code"),
        ("macro-files = ['gone.tex']", "gone.tex, which is no file"),
        ("macro-files = ['../other.tex']", "outside the folder"),
        ("baseline = ['a', 'b']", "one path"),
    ],
)
def test_a_bad_setting_is_named(write, text, complaint):
    write("melon.toml", text)
    with pytest.raises(SettingsError, match=f"melon.toml.*{complaint}"):
        check(write("a.md", "$1 + 1 = 2$"))


@pytest.mark.parametrize("rule", suspects.RULES, ids=lambda rule: rule.code)
def test_a_suspect_of_every_rule_can_be_ignored(write, rule):
    note = write("a.md", rule.fires)
    codes = [step.suspect.code for step in check(note).suspects]
    write("melon.toml", f"ignore = {codes}")
    assert codes and not check(note).suspects
