"""The screen behind the Help key of the play screen."""

from companion.games import GAMES
from companion.messages import msg
from display import places
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen

_SLIP_HINT = msg("Undo takes back the last tap. If a turn was not logged, tap that player's tile.")


class Help(Screen[places.Help]):
    """A longer explanation of what the play screen is asking."""

    def build(self, scene: Scene) -> None:
        asked = self.place
        scene.ground(style_of(asked.setup.game).palette)
        scene.title(asked.question)
        scene.box(BODY)
        page = BODY.inset(28, 0)
        answer = page.trim(top=12, bottom=62 if asked.tiles else 12)
        scene.text(answer, asked.answer, 24, wrap=True)
        if asked.tiles:
            scene.text(page.bottom(58).top(50), _SLIP_HINT, 18, theme.MUTED, wrap=True)
        scene.back(likely=True)
        if GAMES[asked.setup.game].teaching:
            rules = places.Rules(asked.setup)
            scene.key(msg("Rules"), BAR.right(220), rules, picture="icons/book")
