"""Setting up the physical table."""

from companion.engine.game import Setup
from companion.games import GAMES
from companion.wording import counted
from display.context import Context
from display.navigation import Action, Back, Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY


class Checklist(Screen):
    def __init__(self, ctx: Context, setup: Setup, begin: Action | None = None) -> None:
        """Before a game, `begin` starts it: this is where a wrong box or player count shows."""
        super().__init__(ctx)
        self._setup, self._begin = setup, begin

    def build(self, scene: Scene) -> None:
        steps = GAMES[self._setup.game].guide.checklist(self._setup)
        scene.title("Set up the table", counted(len(self._setup.players), "player"))
        for at, (step, row) in enumerate(zip(steps, BODY.rows(max(5, len(steps))), strict=False)):
            scene.box(row)
            badge = row.part(12, 0, 34, 0).middle(34, 34)
            scene.box(badge, theme.GOLD, radius=17)
            scene.text(badge, str(at + 1), 20, theme.INK, bold=True, align="centre")
            scene.text(row.part(60, 2, -12, -2), step, 19, wrap=True)
        if self._begin:
            scene.back()
        scene.confirm("Ready", self._begin or Back)
