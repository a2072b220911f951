"""Every page as a picture, at each size: `python -m tests.phones.pictures FOLDER [LOCALE]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.storage import Store
from tests.lotus.results import result_text
from tests.phones.browser import Handset, chromium
from tests.phones.device import ROOT, Device
from tests.phones.fitting import SIZES
from tests.phones.prompts import every_prompt
from tests.phones.showing import Screens

TELEVISION = ((1920, 1080),)
_TWELVE = "".join(f"player {name}\n" for name in ("Wilhelmina-Marie", *"BCDEFGHIJKL"))
_MADE_UP_SHEET = b"Date,Ana,Ben\n03/04/2021,12,7\n05/04/2021,9,30"


def _tour(device, phone):
    """Yields a name on each page."""

    def visit(moment, *pages):
        for page in pages:
            phone.open(page)
            yield moment + page.rstrip("/").replace("/", "-")

    def begin(name, share):
        lines = (ROOT / "tests/records" / name).read_text().splitlines()
        device.start("\n".join(lines[: int(len(lines) * share)]))
        return lines[int(len(lines) * share) :]

    def play(lines):
        for line in lines:
            assert device.move(line, str(device.game()["revision"]))[0] == 200

    yield from visit("start", "/", "/new", "/new/lotus", "/new/other", "/history", "/files")
    phone.open("/new/lotus")
    phone.page.locator('[name="names[]"]').first.fill("Ana")
    phone.page.locator('[name="levels[]"]').nth(1).select_option("strong")
    yield "new-lotus-computer"
    phone.open("/files")
    sheet = {"name": "Rummy.csv", "mimeType": "text/csv", "buffer": _MADE_UP_SHEET}
    phone.page.locator('[data-upload="/files/preview"]').set_input_files(sheet)
    phone.page.wait_for_selector("#uploads button")
    yield "import-dates"
    phone.page.locator("#uploads button").first.click()
    phone.page.wait_for_selector("#uploads .primary")
    yield "import-preview"
    rest = begin("lotus-three-powers-03.txt", 0.7)
    yield from visit("seats", "/")
    phone.page.locator('[name="seats[]"]').last.click()
    phone.page.wait_for_selector(".turn")
    yield "waiting"
    yield from visit("waiting", "/menu")
    phone.page.locator('[value="anyone"]').click()
    phone.page.wait_for_selector(".turn")
    yield from visit("lotus", "/", "/log", "/rules", "/board")
    play(rest)
    yield from visit("result", "/", "/board", "/history/1")
    for name, heading in (("chances", "section.drawn"), ("swing", "section.drawn ~ .drawn")):
        phone.page.locator(heading).first.evaluate("card => card.scrollIntoView()")
        yield name
    rest = begin("mandala-24-stacks-02.txt", 0.7)
    yield from visit("mandala", "/", "/board")
    play(rest[:-3])
    yield from visit("objective", "/")
    play(rest[-3:])
    device.start(f"game other\ntitle Harbour Lights\nscoring rounds\n{_TWELVE}")
    phone.open("/")
    phone.tap("key 4", "key 2", "next", "key 7")
    yield from visit("pad", "/", "/board")
    phone.open("/")
    phone.tap("winners", "finish")
    yield from visit("evening", "/history", "/leaderboard")
    device.start(result_text({"Ana": 40, "Robot": 31, "Robot 2": 44}, {1: "easy", 2: "strong"}))
    phone.open("/player?name=Ana&title=%2Bcomputer+lotus")
    yield "player-against-computer"
    device.start("game lotus\nrules three-powers\nplayer Ana\nplayer Ben\nplayer Chloé\ncount")
    phone.open("/")
    yield "final-count"
    phone.context.set_offline(True)
    phone.page.wait_for_selector("main.cut-off")
    yield "cut-off"


def _picture_every_prompt(browser, store, folder, code):
    with Screens(browser, painted=True) as screens:
        for name, game in every_prompt(store):
            for size in SIZES:
                file = f"phone-prompt-{name.replace(' ', '-')}-{size[0]}.png"
                screens.show(game, code, size).screenshot(path=Path(folder, file))


def main(folder, locale="en-GB"):
    with TemporaryDirectory() as work, Device(Path(work, "data")) as device, chromium() as browser:
        phone = Handset(browser, device, locale=locale)
        for name in _tour(device, phone):
            for width, height in TELEVISION if name.endswith("-board") else SIZES:
                phone.page.set_viewport_size({"width": width, "height": height})
                phone.page.screenshot(path=Path(folder, f"phone-{name}-{width}.png"))
                assert phone.page.evaluate("document.documentElement.scrollWidth") == width, name
        assert not phone.faults, phone.faults
        _picture_every_prompt(browser, Store(Path(work, "prompts")), folder, locale[:2])


if __name__ == "__main__":
    main(*sys.argv[1:])
