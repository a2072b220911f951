"""What the shell asks of a screen."""

from companion.messages import Phrase
from companion.tags.book import Scan
from display.context import Context
from display.navigation import Action, Destination, Place
from display.scene import Scene


class Screen:
    takes_text = False  # a real keyboard types here instead of working the buttons
    enter_selects = False  # even so, Enter is Select after an arrow key
    place: Place | None = None  # set when it is opened

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx

    def outdated(self) -> bool:
        """Whether another screen has taken away what this one shows."""
        return False

    def build(self, scene: Scene) -> None:
        raise NotImplementedError

    def typed(self, text: str) -> Destination:
        """Text from a real keyboard; "\\b" is Backspace and "\\n" is Enter."""
        return None

    def scanned(self, scan: Scan) -> Action | None:
        """What a tag does here, if anything."""
        return None

    def touched(self, x: float, y: float) -> None:
        """Hears of every tap, before the key under it acts."""

    def pressed(self, control: str) -> bool:
        """Hears of every button press; True keeps it from doing anything else."""
        return False

    def remedy(self, error: Exception, refused: Action) -> tuple[Phrase, Action] | None:
        """A key to offer beside a refusal."""
        return None
