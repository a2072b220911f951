"""Every question fits a small phone, and its keys stay where a finger expects them."""

import re
from itertools import cycle

import pytest

from companion.languages import NAMES
from companion.storage import Store
from display.phones import assets
from tests.games import random_game, setup_of, typed
from tests.phones.fitting import SIZES, faults_of, places_of
from tests.phones.prompts import every_prompt
from tests.phones.showing import LONG_NAMES, Game, Screens

SMALL, SMALLEST = SIZES[:2]


@pytest.fixture(scope="module")
def screens(browser):
    with Screens(browser) as screens:
        yield screens
        assert screens.errors == []


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def lotus(store, rules="three-powers", moves="", names=LONG_NAMES[:4]):
    return Game(store, typed(rules, moves, names))


def test_every_question_fits(screens, store):
    """Languages and the other sizes take turns here. `make stress` tries them all."""
    codes, sizes, faults = cycle(NAMES), cycle((SMALLEST, *SIZES[1:])), {}
    for name, game in every_prompt(store):
        for size in (SMALL, next(sizes)):
            code = next(codes)
            if found := screens.faults(game, code, size):
                faults[name, code, size] = found
    assert faults == {}


def test_the_mandala_copy_begins_with_its_way_out(store):
    pages = {name: game.html("en") for name, game in every_prompt(store) if "bonus" in name}
    assert "arrows. To skip this: Menu, Stop logging" in pages["mandala first bonus"]
    assert "arrows. To skip this" not in pages["mandala bonus"]


def test_every_option_is_one_button(store):
    for name, game in every_prompt(store):
        page = game.html("en")
        if game.view.asked and 'class="turn' in page and not name.endswith("watched"):
            buttons = re.findall('data-do="choose" data-option="(.*?)"', page)
            assert sorted(buttons) == sorted(each.id for each in game.view.prompt.options), name


@pytest.mark.parametrize("size", [SMALL, SMALLEST])
def test_keys_stay_where_they_are_during_a_turn(screens, store, size):
    turns = {
        lotus(store): ("Iris", "Pass", "Done", "Lily", "Iris guardian"),
        Game(store, typed("25-stacks", "", LONG_NAMES[:4])): ("red", "blue", "stone 1"),
    }
    for game, taps in turns.items():
        first = places_of(screens.show(game, "de", size))
        for option in taps:
            now = places_of(screens.show(game.choose(option), "de", size))
            both = first.keys() & now.keys()
            assert len(both) >= 9 and [key for key in both if first[key] != now[key]] == []


def test_no_reward_lies_where_a_turns_key_was_and_its_points_come_first(screens, store):
    game = lotus(store, "four-powers", "1 play iris single single")
    turn = places_of(screens.show(game, "en"))
    reward = places_of(screens.show(game.choose("Iris"), "en"))
    takes = [place for name, place in reward.items() if name.startswith("Take")]
    assert len(takes) == 4
    for left, top, right, bottom in takes:
        assert reward["Points 5"][3] <= top
        for was in (place for name, place in turn.items() if not name.startswith("Mend")):
            assert min(right, was[2]) <= max(left, was[0]) or min(bottom, was[3]) <= max(
                top, was[1]
            )


def test_undo_shows_the_whole_name_of_whoever_moved(screens, store):
    page = screens.show(lotus(store, moves="1 pass"), "de", SMALLEST)
    name = page.locator(".undo bdi")
    assert name.text_content() == LONG_NAMES[0]
    assert name.evaluate("name => name.clientWidth >= name.scrollWidth && name.clientWidth > 90")


def test_a_page_that_scrolls_shows_it_until_its_end_is_in_view(screens, store):
    game = Game(store, random_game(setup_of("25-stacks", 4), 1, most=12))
    game.open_old_move(0)
    game.choose("who", "seat 2")
    assert screens.faults(game, "en", SMALLEST) == []
    keys = screens.pages[SMALLEST].locator(".plain-keys")
    assert "more-below" in keys.get_attribute("class")
    keys.evaluate("part => part.scrollTop = part.scrollHeight")
    screens.pages[SMALLEST].wait_for_selector(".plain-keys:not(.more-below)")


def test_a_tap_on_the_spiral_chooses_the_nearest_space(screens, store):
    game = Game(store, typed("25-stacks", "set tower 1 1 red")).choose("tower 1", "done")
    page = screens.show(game, "en", SMALL)
    page.evaluate(f"void import('{assets.ADDRESS}/taps.js').then((taps) => (window.taps = taps))")
    page.wait_for_function("window.taps")
    page.evaluate("void (window.fetch = () => new Promise(() => {}))")  # the taps stay pending
    for space in ("1", "17", "60"):
        box = page.locator(".sketch").get_by_text(space, exact=True).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2 + 6, box["y"] + box["height"] / 2 - 6)
    sent = page.evaluate("taps.pendingTaps().map((tap) => tap.option)")
    assert sent == ["near 1", "near 17", "near 60"]
    assert game.choose(*sent).view.prompt.subject.cursor == 60


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (
            ".help summary",
            "position:fixed;z-index:9;inset:0;width:50%;height:100%",
            "Pass: covered",
        ),
        ("[data-option=Pass]", "display:none", "Pass: hidden"),
        ("[data-option=Pass]", "position:fixed;top:-100px", "Pass: out of view"),
        ("[data-option=Pass]", "width:60px;height:43px", "Pass: only 60.0 by 43.0 px"),
        ("[data-option=Pass] b", "font-size:60px", "Pass: its words do not fit"),
        (".tile .score span", "font-size:200px", "0: the score does not fit its tile"),
    ],
)
def test_the_check_finds_what_is_wrong(screens, store, selector, style, fault):
    page = screens.show(lotus(store), "en")
    page.locator(selector).first.evaluate("(part, style) => part.style.cssText += style", style)
    assert fault in faults_of(page)
