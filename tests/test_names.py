"""Any name: how it is tidied, who it stands for, and how it is drawn."""

import random
import unicodedata
from types import SimpleNamespace

import pygame
import pytest

from companion.errors import SetupError
from companion.names import checked_name, guest_name, is_placeholder, name_key, tidy
from companion.record import parse
from companion.storage import Store
from display.paint import typeface
from display.screens.common import keyboard

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", [f"Ana {FAMILY}", "❤️\u200d🔥", SCOTLAND, "علی\u200cرضا"])
def test_joiners_that_change_the_drawing_are_kept(name):
    assert checked_name(name) == name


def test_joiners_make_no_second_player():
    assert tidy("\u200dA\u200dna\u200c") == "Ana"
    assert name_key(FAMILY) == "👨👩👧"


def test_tidying_twice_changes_nothing():
    chance = random.Random(1)
    for _ in range(3000):
        once = tidy("".join(chance.choices("e \u0301\u200d\u200b\u200c👨\U000e0067", k=6)))
        assert tidy(once) == once


def test_a_heap_of_accents_is_refused_before_it_is_sorted(monkeypatch):
    without_composing = SimpleNamespace(category=unicodedata.category)
    monkeypatch.setattr("companion.names.unicodedata", without_composing)
    with pytest.raises(SetupError, match="at most 40"):
        checked_name("\u0301\u0316" * 60_000)


def players_after(folder, *groups):
    store = Store(folder)
    for group in groups:
        seats = "".join(f"player {name}\n" for name in group)
        store.games.add(parse(f"game lotus\nrules four-powers\n{seats}"))
    names = sorted(store.players.recent(20))
    assert store.players.count() == len(names)
    store.close()
    return names


def test_two_letter_cases_are_one_player_as_first_spelt(tmp_path):
    groups = ("Işıl", "İpek", "Σοφίας", "IAN"), ("IŞIL", "ipek", "ΣΟΦΊΑΣ", "ian"), ("ışıl", "İPEK")
    assert players_after(tmp_path, *groups) == ["IAN", "Işıl", "İpek", "Σοφίας"]


def test_players_who_are_apart_stay_apart(tmp_path):
    groups = ("Işıl", "IŞIL", "Sıla"), ("IŞIL", "Sila", "Işıl")
    assert players_after(tmp_path, *groups) == ["IŞIL", "Işıl", "Sila", "Sıla"]


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "pl"])
def test_guests_never_become_saved_players(tmp_path, language):
    assert is_placeholder(guest_name(12, language))
    assert players_after(tmp_path, ("Ana", guest_name(2, language))) == ["Ana"]


def drawn(text):
    return typeface.Typeface(24, True).render(text, (255, 255, 255))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(typeface, "FONTS", typeface.FONTS[:1])
    typeface._file_with.cache_clear()
    yield
    typeface._file_with.cache_clear()


def test_names_with_no_glyphs_look_different(no_system_fonts):
    names = "美咲", "健太", "민준", "서연", "שרה", "דוד", "علي", "عمر", "🦊", "🦉", "नाम", "राम"
    assert len({pixels(drawn(name)) for name in names}) == len(names)


def test_a_typeface_keeps_its_size_while_others_are_used():
    small, large = typeface.Typeface(15, True), typeface.Typeface(44, True)
    for face in (small, large, small):
        alone = pygame.font.Font(typeface.FONTS[0][True], face.pixels)
        assert face.width("Primrose") == alone.size("Primrose")[0]
        assert pixels(face.render("Iris", (0, 0, 0))) == pixels(alone.render("Iris", True, "black"))


needs_fonts = pytest.mark.skipif(
    not all(pair[1].exists() for pair in typeface.FONTS), reason="needs the system fonts"
)


@needs_fonts
def test_each_script_finds_its_font():
    found = [typeface._file_with(letter, True).name[:3] for letter in "żЖΩשم美あ한"]
    assert found == ["Rob"] * 3 + ["Dej"] * 2 + ["wqy"] * 3


@needs_fonts
def test_arabic_is_joined_and_hebrew_starts_on_the_right():
    assert drawn("سسس").width < 0.9 * 3 * drawn("س").width
    line = pygame.mask.from_surface(drawn("Go לי"))
    tallest = min(line.get_bounding_rects()[::-1], key=lambda letter: (letter.x < 30, letter.top))
    assert tallest.right > line.get_size()[0] - 6  # lamed, the first letter


@pytest.mark.parametrize(
    "letters",
    [
        "äöüß",
        "àâæçéèêëîïôœùûüÿ",
        "áéíñóúü",
        "ąćęłńóśźż",
        "çğıİöşü",
        "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    ],
)
def test_the_keyboard_has_each_alphabet(letters):
    assert set(letters) <= set("".join(row for page in keyboard._PAGES.values() for row in page))
