"""The stack of screens, and the one path by which every kind of input becomes an action."""

from functools import partial
from math import dist

from companion.errors import ChangedElsewhere, CompanionError, StoreError
from companion.live import sides
from companion.live.match import Match
from companion.messages import Phrase, capitalised, msg
from companion.tags.book import TagBook
from display import flows
from display.context import Context, Notice
from display.navigation import Action, Back, BackTo, Destination, Goto, Instead, Place
from display.routes import screen_for
from display.scene import Key, Scene, theme
from display.scene.items import Box
from display.screen import Screen
from display.screens.settings.reader import reader_news
from display.shell.focus import Focus

BOUNCE_SECONDS = 0.12  # quicker than anyone taps twice on purpose
BOUNCE_UNITS = 30
READING_SECONDS = 0.25  # quicker than anyone answers a key they have not seen before


class BounceGuard:
    def __init__(self) -> None:
        self._last = (float("-inf"), 0.0, 0.0)
        self._screen: object = None
        self._shown: dict[Phrase, float] = {}

    def follow(self, scene: Scene, screen: object, now: float) -> None:
        known = self._shown if screen is self._screen else {}
        self._shown = {key.name: known.get(key.name, now) for key in scene.keys}
        self._screen = screen

    def means(self, key: Key | None, x: float, y: float, now: float) -> bool:
        (then, *spot), self._last = self._last, (now, x, y)
        if now - then < BOUNCE_SECONDS and dist(spot, (x, y)) < BOUNCE_UNITS:
            return False
        return key is None or now - self._shown[key.name] >= READING_SECONDS


def take_scan(screen: Screen, scene: Scene, tag: str) -> Destination:
    scan = TagBook(screen.ctx.store).identify(tag)
    action = screen.scanned(scan) or (scan.control and scene.action_of(scan.control))
    return (action or scan.refuse)()


def draw_banner(scene: Scene, notice: Notice) -> None:
    area, refusal = scene.banner, notice.tone == "refusal"
    scene.clear(area)
    halves = area.split(0, min(270, area.w * 0.46)) if area.w > 400 else area.rows(2)
    words, side = halves if notice.offer else (area, area)
    scene.box(words, theme.ALERT_GROUND if refusal else theme.GOLD)
    ink = theme.TEXT if refusal else theme.INK
    scene.text(words.inset(10, 2), notice.text, 21, ink, bold=True, align="centre", wrap=True)
    if notice.offer:
        label, action = notice.offer
        scene.box(side, theme.TEXT)
        scene.text(side.inset(6, 2), label, 18, theme.INK, bold=True, align="centre", wrap=True)
        scene.zone("Offer", side, action)


class App:
    def __init__(self, ctx: Context, first: Destination = None) -> None:
        self.ctx = ctx
        self.stack: list[Screen] = []
        self.focus = Focus()
        self._guard = BounceGuard()
        self._scene: Scene | None = None
        self._stale_at: float | None = None
        self._followed = self._on_table()
        ctx.table.listeners.append(self.refresh)
        self._go(first or flows.start(ctx))

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def scene(self) -> Scene:
        """The same object until something changes, so an idle loop draws nothing."""
        if self._scene is None or (self._stale_at is not None and self.ctx.now() >= self._stale_at):
            self._scene = self._build()
        return self._scene

    @property
    def rotation(self) -> int:
        """Of the picture on the panel: as it is mounted, and then to face whoever is to move."""
        return (self.ctx.rotation + self.scene.facing) % 360

    def refresh(self) -> None:
        self._scene = None

    def tap(self, x: float, y: float) -> None:
        key = self.scene.key_at(x, y)
        if self._guard.means(key, x, y, self.ctx.now()):
            self.focus.visible = False
            self.screen.touched(x, y)
            self.act(key.action if key else None)

    def press(self, control: str) -> None:
        scene, focus = self.scene, self.focus
        if self.screen.pressed(control):
            self.act(None)
        elif control in ("previous", "next", "select"):
            if not focus.visible:
                focus.visible = True  # nothing unseen is selected
            elif control != "select":
                focus.step(1 if control == "next" else -1)
            elif key := focus.select():
                self.act(key.action)
            self.refresh()
        else:
            action = scene.action_of(control)
            self.act(action)
            if not action:
                self.ctx.device.signal("refused")

    def scan(self, tag: str) -> None:
        self.act(partial(take_scan, self.screen, self.scene, tag))

    def type(self, text: str) -> None:
        if self.screen.enter_selects:
            if text == "\n" and self.focus.visible:
                return self.press("select")
            self.focus.visible = False
        return self.act(partial(self.screen.typed, text))

    def report(self, part: str, state: str) -> None:
        """News from the hardware about itself."""
        news = reader_news(self.ctx.hardware.get(part), state) if part == "reader" else ""
        if news and (not self.ctx.notice or self.ctx.notice.seconds):
            self.ctx.tell(news)
        self.ctx.hardware[part] = state
        self.refresh()

    def act(self, action: Action | None) -> None:
        """Run an action. A refusal or a failed write is shown, and has changed nothing."""
        ctx = self.ctx
        ctx.notice = None
        self.refresh()
        if action is None:
            return
        turn = self._turn()
        try:
            self._go(action())
        except CompanionError as error:
            offer = self.screen.remedy(error, action)
            if isinstance(error, ChangedElsewhere):
                offer = msg("Open it again"), partial(flows.start, ctx)
            seconds = None if isinstance(error, StoreError) else 6
            ctx.tell(
                Notice(capitalised(error.message), "refusal", None if offer else seconds, offer)
            )
        if ctx.notice and ctx.notice.tone == "refusal":
            ctx.device.signal("refused")
        else:
            passed = turn is not None and self._turn() not in (turn, None)
            ctx.device.signal("turn" if passed else "accepted")

    def _turn(self) -> int | None:
        return self.ctx.match.timeline.standing.turn.number if self.ctx.match else None

    def show(self, destination: Destination) -> None:
        """Go somewhere without any input having asked for it."""
        self._go(destination)
        self.refresh()

    def _go(self, destination: Destination) -> None:
        stack = self.stack
        match destination:
            case Place():
                self.stack = [*stack, self._opened(destination)]
            case Back():
                self.stack = stack[:-1]
            case Instead():
                self.stack = [*stack[:-1], self._opened(destination.place)]
            case BackTo(kind=kind, then=then):
                found = (at for at, screen in enumerate(stack, 1) if isinstance(screen.place, kind))
                self.stack = stack[: max(found, default=0)]
                self._go(then)
            case Goto():
                self.stack = [self._opened(destination.place)]
        if not self.stack:
            self._go(flows.to_table(self.ctx))
        elif len(self.stack) < len(stack) and (fresh := flows.afresh(self.ctx, self.screen.place)):
            self._go(fresh)
        self._followed = self._on_table()
        if match := self.ctx.match:
            match.clock.run(not (match.timeline.standing.finished or match.paused))

    def _opened(self, place: Place) -> Screen:
        screen = screen_for(self.ctx, place)
        screen.place = place
        return screen

    def _on_table(self) -> tuple[Match | None, bool, bool]:
        match = self.ctx.match
        return match, self.ctx.game_in_play, bool(match and match.paused)

    def _build(self) -> Scene:
        # A phone may have begun, paused or ended a game, or undone a move.
        if self._on_table() != self._followed or self.screen.outdated():
            self._go(flows.to_table(self.ctx))
        ctx, scene, now = self.ctx, Scene(self.ctx.language), self.ctx.now()
        self.screen.build(scene)
        scene.facing = sides.facing(ctx.store, ctx.match) if ctx.match else 0
        if ctx.notice and ctx.notice.seconds is not None:
            left = ctx.notice_since + ctx.notice.seconds - now
            if left > 0:
                scene.changes_in(left)
            else:
                ctx.notice = None
        if ctx.notice:
            draw_banner(scene, ctx.notice)
        self._guard.follow(scene, self.screen, now)
        self.focus.follow(scene, self.screen)
        for outline in self.focus.outlines if self.focus.visible else ():
            scene.add(Box(outline.inset(-4), None, theme.FOCUS, 13, 4))
        self._stale_at = None if scene.stale_in is None else now + scene.stale_in
        return scene
