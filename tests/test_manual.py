"""The manual's links lead somewhere, and its examples work."""

import re
from pathlib import Path

import pytest

from companion import record
from companion.games import GAMES
from companion.starting import house_rules
from tests.games import other_setup, setup_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in text_of(PAGES[0])] == []


def test_every_picture_is_shown():
    text = "".join(map(text_of, PAGES))
    pictures = (ROOT / "docs/images").iterdir()
    assert [each.name for each in pictures if f"images/{each.name})" not in text] == []


def test_every_record_form_can_be_read():
    text = text_of("docs/records.md")
    assert record.parse(
        re.search(r"```record\n(.*?)```", text, re.S)[1]
    ).timeline.standing.scores == (5, 3)
    tables = re.findall(r"^\| (.*) \| Meaning \|\n((?:\|.*\n)+)", text, re.M)[1:]
    assert len(tables) == 9
    for heading, rows in tables:
        setup = setup_of("four-powers" if "Lotus" in heading else "24-stacks")
        if "other game" in heading:
            setup = other_setup(3, scoring="rounds")
        for row in rows.splitlines():
            for form in re.findall(r"`(.*?)`", row.split("|")[1]):
                move = GAMES[setup.game].parse(form, setup)
                assert GAMES[setup.game].parse(move.notate(), setup) == move


@pytest.mark.parametrize("page", ["docs/playing.md", "docs/mandala-stones.md"])
def test_the_example_rule_set_loads(page, tmp_path):
    (tmp_path / "mine.toml").write_text(re.search(r"```toml\n(.*?)```", text_of(page), re.S)[1])
    assert house_rules.read_file(tmp_path / "mine.toml")[1].house in text_of(page)


def test_every_switch_is_described():
    switches = [switch.name for game in GAMES.values() for switch in game.rule_sets.switches]
    assert [name for name in switches if f"| `{name}` |" not in text_of("docs/rules.md")] == []


def test_the_example_title_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", text_of("docs/other-games.md"), re.S)[1]
    (tmp_path / "mine.toml").write_text(example)
    title = house_rules.read_file(tmp_path / "mine.toml")[1].switches
    assert (title.scoring, title.target, title.lowest_wins) == ("rounds", 100, True)
