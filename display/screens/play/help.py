"""What the play screen is asking just now, at more length."""

from companion.games import GAMES
from companion.messages import msg
from display import places
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen


class Help(Screen[places.Help]):
    def build(self, scene: Scene) -> None:
        asked = self.place
        scene.ground(style_of(asked.setup.game).palette)
        scene.title(asked.question)
        scene.box(BODY)
        scene.text(
            BODY.trim(left=28, top=12, right=28, bottom=62 if asked.tiles else 12),
            asked.answer,
            24,
            wrap=True,
        )
        if asked.tiles:
            slips = msg(
                "Undo takes back the last tap. If a turn was not logged, tap that player's tile."
            )
            scene.text(
                BODY.bottom(58).trim(left=28, right=28, bottom=8), slips, 18, theme.MUTED, wrap=True
            )
        scene.back(likely=True)
        if GAMES[asked.setup.game].teaching:
            rules = places.Rules(asked.setup)
            scene.key(msg("Rules"), BAR.right(220), rules, picture="icons/book")
