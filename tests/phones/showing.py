"""Many play pages, cheaply: a game with no panel or server, and one open page for each size.

The pages come from the real templates, and are put up by the real scripts.
"""

from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import font_roboto
from msgspec.structs import replace

from companion.games import new_timeline
from companion.languages import language
from companion.live.tabletop import Tabletop
from companion.messages import ENGLISH
from companion.record import Record
from companion.remote.phone import Viewer
from companion.remote.table import Remote
from companion.remote.taps import Tap, id_of_old_move
from display.phones import assets
from display.phones.drawing import definitions
from display.phones.live import Broadcast
from display.phones.pages import fragment
from tests.games import other_setup
from tests.lotus.computer_turns import plan
from tests.phones.fitting import SIZES, faults_of

LONG_NAMES = (
    *("Wilhelmina-Marie", "Maximilian Alexander", "Bartholomew Jnr", "Małgorzata Wiśniewska"),
    *(f"Konstantina the {n}th" for n in range(5, 13)),
)
_FONTS = Path(font_roboto.font_files["Roboto"]).parent
_SHOW = f"html => import('{assets.ADDRESS}/page.js').then((page) => page.show(html))"
_IDS = count()


def pad_game(players, **title):
    """A new game of a made-up title."""
    setup = other_setup(players, **title)
    return new_timeline(replace(setup, players=LONG_NAMES[:players]))


class Game:
    """A timeline on the table, and one phone, which logs for `seats` or else for anyone."""

    def __init__(self, store, timeline, seats=()):
        self._table = Tabletop(store, lambda: 0)
        self.match = self._table.resume(store.games.add(Record(timeline)))
        self._remote = Remote(self._table)
        self.sit(seats)

    def sit(self, seats=(), watching=False):
        role = "watching" if watching else "" if seats else "anyone"
        self._viewer = Viewer("phone", role=role, game=self.match.uid, seats=tuple(seats))
        self._look()

    def _look(self):
        self._snapshot = self._remote.snapshot()
        self.view = self._snapshot.view(self._viewer)

    def play(self, move):
        self.match.play(move)
        self._look()

    def plan(self, moves):
        plan(self.match, moves)
        self._look()
        return self

    def tap(self, option, do="choose", **rest):
        tap = Tap(self.match.uid, f"t{next(_IDS)}", do, option, self.view.question_id, **rest)
        answer = self._remote.tap(self._viewer, tap)
        self._look()
        return answer

    def choose(self, *options):
        for option in options:
            answer = self.tap(option)
            assert not answer.refused, (option, ENGLISH.say(answer.words))
        return self

    def open_old_move(self, at):
        return self.tap(id_of_old_move(at, self.match.timeline.lines[at].move), "old")

    def html(self, code):
        page = Broadcast(self._snapshot).content("play", self._viewer, language(code))
        return page.html + definitions(page.art)


def _serve(route):
    """Answer the page's requests from the files, so that nothing leaves the browser."""
    path = PurePosixPath(urlsplit(route.request.url).path)
    if path.name == "phone.js":  # it would follow a device's stream
        route.fulfill(body="", content_type="text/javascript")
    elif path.suffix:
        route.fulfill(path=(_FONTS if path.suffix == ".ttf" else assets.FOLDER) / path.name)
    else:
        inside = '<div class="screen"></div>'
        frame = fragment("frame", ENGLISH, page="play", inside=inside, shut_out=False)
        route.fulfill(body=frame.html, content_type="text/html")


class Screens:
    """An open play page at each size. `errors` gathers those of their scripts.

    Unless they are `painted`, pages are laid out but wholly clear, which is much less work.
    """

    def __init__(self, browser, sizes=SIZES, painted=False):
        self._context, self.pages, self.errors = browser.new_context(), {}, []
        self._context.route("**/*", _serve)
        for width, height in sizes:
            page = self.pages[width, height] = self._context.new_page()
            page.on("pageerror", self.errors.append)
            page.set_viewport_size({"width": width, "height": height})
            page.goto("http://127.0.0.1/")  # never asked: `_serve` answers everything
            page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
            if not painted:
                page.evaluate("document.body.style.opacity = 0")

    def show(self, game, code, size=SIZES[0]):
        page = self.pages[size]
        page.evaluate(_SHOW, game.html(code))
        return page

    def faults(self, game, code, size=SIZES[0]):
        """Show the game's page in one language and size, and return what does not fit."""
        return faults_of(self.show(game, code, size), size[1] < 640 or _may_scroll(game.view))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._context.close()


def _may_scroll(view):
    """What a change leads to has no limit."""
    return type(view.prompt.subject).__name__ == "Amendment"
