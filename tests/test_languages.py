"""The catalogues are whole, and each language counts, lists and dates in its own way."""

import re
from decimal import Decimal
from html import unescape
from string import Formatter

import pytest

from companion import formats
from companion.games.lotus.state import flower_name
from companion.history.listing import separator_for
from companion.languages import language
from companion.messages import all_of, figures, msg, msg_n, one_of
from display.screens.settings.stick import label_sheet
from tests import catalogues
from tests.phones.device import ROOT
from tests.phones.panel import Phone, with_phones
from tests.wordless import WORDLESS, unmarked


@pytest.fixture(scope="module")
def source():
    return {(message.id, message.context) for message in catalogues.in_source() if message.id}


def blanks(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def faults(catalogue, source):
    translated = {(message.id, message.context): message for message in catalogue if message.id}
    yield from (f"missing: {text}" for text, _ in source - translated.keys())
    yield from (f"stale: {text}" for text, _ in translated.keys() - source)
    offered = {"", *re.findall(r"\|(\w+)=", str([m.string for m in translated.values()]))}
    for message in translated.values():
        english, texts, count = message.id, [message.string], 1
        if message.pluralizable:
            english, texts, count = message.id[1], message.string, catalogue.num_plurals
        if message.fuzzy or len(texts) != count or not all(texts):
            yield f"unfinished: {english}"
            continue
        optional = {"n"} if message.pluralizable else set()  # "the last game" has no number
        for text in (form for each in texts for form in each.split("|")):
            names, wanted = ({name for name, _ in blanks(each)} for each in (text, english))
            if names | optional != wanted | optional:
                yield f"changed blank: {text}"
            if {form for _, form in blanks(text)} - offered:
                yield f"no noun has that form: {text}"


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_every_message_is_translated_with_its_blanks(code, source):
    assert not list(faults(catalogues.read(code), source)), "see docs/languages.md"


@pytest.mark.parametrize(
    ("english", "spoilt", "fault"),
    [
        ("{name} wins", "", "unfinished"),
        ("{name} wins", "Wygrywa {imię}", "changed blank"),
        ("{name} wins", "Wygrywa {name:voc}", "no noun has that form"),
        ("{n} point", ("{n} punkt", "{n} punkty"), "unfinished"),
        ("{name} wins", None, "missing"),
    ],
)
def test_a_spoilt_catalogue_is_noticed(source, english, spoilt, fault):
    catalogue = catalogues.read("pl")
    catalogue[english].string = spoilt
    if spoilt is None:
        catalogue.delete(english)
    assert [found.partition(":")[0] for found in faults(catalogue, source)] == [fault]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "0 points|1 point|22 points|A, B and C|A or B|3 Mar 2026|−13.5|1.5+2|,"),
        ("de", "0 Punkte|1 Punkt|22 Punkte|A, B und C|A oder B|3. März 2026|−13,5|1,5+2|;"),
        ("fr", "0 point|1 point|22 points|A, B et C|A ou B|3 mars 2026|−13,5|1,5+2|;"),
        ("es", "0 puntos|1 punto|22 puntos|A, B y C|A o B|3 mar 2026|−13,5|1,5+2|;"),
        ("pl", "0 punktów|1 punkt|22 punkty|A, B i C|A lub B|3 mar 2026|−13,5|1,5+2|;"),
    ],
)
def test_plurals_lists_dates_numbers_and_the_separator(code, said):
    points = (msg_n("{n} point", "{n} points", count) for count in (0, 1, 22))
    day, spoken = formats.day("2026-03-03 20:15:00"), language(code)
    phrases = *points, all_of("ABC"), one_of("AB"), day, Decimal("-13.5"), figures("1.5+2")
    assert [*map(spoken.say, phrases), separator_for(spoken)] == said.split("|")


def test_a_noun_takes_the_case_that_its_sentence_asks_for_and_a_name_is_left_alone():
    lily, name = flower_name(3), "A|loc={b}"
    sentence = msg("{name} has no guardian on the {flower}", name=name, flower=lily)
    assert language("pl").say(lily) == "Lilia"
    assert language("pl").say(sentence) == f"{name} nie ma strażnika na Lilii"
    assert language("de").say(sentence) == f"{name} hat keinen Wächter auf der Lilie"


def words_of(page):
    return unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", page))


@pytest.mark.parametrize("name", ["lotus-three-powers-03", "mandala-24-stacks-02"])
def test_phone_pages_and_labels_hold_only_messages(table, monkeypatch, name):
    lines = (ROOT / f"tests/records/{name}.txt").read_text().splitlines()
    pages = [label_sheet(WORDLESS)]
    with with_phones(table) as phones:
        phones.start()
        phone = Phone(table)
        assert "Neue Partie" in phone.ask("/new", accept_language="de-AT,en;q=0.5")[1].decode()
        monkeypatch.setattr("companion.languages.language", lambda _: WORDLESS)
        cookie = phone.cookie_for(role="anyone")
        for record in (lines, lines[: len(lines) * 2 // 3]):
            phone.start("\n".join(record))
            paths = "/ /board /menu /log /rules /history /history/1 /leaderboard /files /new"
            for path in (*paths.split(), "/new/lotus", "/new/mandala-stones", "/new/other"):
                status, page = phone.ask(path, cookie=cookie)
                assert status == 200, path
                pages.append(page.decode())
    assert not unmarked(map(words_of, pages), table.store)
