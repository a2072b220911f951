"""The base class of every screen."""

from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from companion.live.match import Match
from companion.messages import Phrase
from companion.tags.book import Scan
from display.context import Context
from display.navigation import Action, Destination, Dialog, Place
from display.places import OfGame, OfSeating
from display.scene import Scene

if TYPE_CHECKING:
    from companion.starting.seating import Seating

P = TypeVar("P", bound=Place | Dialog, covariant=True)


class Screen(Generic[P]):
    """What shows one kind of place or dialog, as in `class Home(Screen[places.Home])`."""

    takes_text = False  # a real keyboard types here instead of working the buttons
    enter_selects = False  # even so, Enter is Select after an arrow key

    def __init__(self, ctx: Context, place: P) -> None:
        self.ctx, self.place = ctx, place
        self.on_open()

    @cached_property
    def match(self: "Screen[OfGame]") -> Match:
        """The saved game that the place names."""
        return self.ctx.saved_game(self.place.game_id)

    @cached_property
    def seating(self: "Screen[OfSeating]") -> "Seating":
        """The game that is being set up."""
        assert self.ctx.seating
        return self.ctx.seating

    def on_open(self) -> None:
        """Set up the screen's own state, such as its page. If this raises, it does not open."""

    def outdated(self) -> bool:
        """Return whether what this screen shows has gone, so that the panel must leave it."""
        return False

    def build(self, scene: Scene) -> None:
        """Fill the scene with the screen's picture and keys. This is called after every change."""
        raise NotImplementedError

    def on_idle(self) -> None:
        """Do ahead of time what a likely next tap would have to wait for. This is called often."""

    def typed(self, text: str) -> Destination:
        """Take text from a real keyboard, where "\\b" is Backspace and "\\n" is Enter."""
        return None

    def scanned(self, scan: Scan) -> Action | None:
        """Return what a scanned tag does here, if anything."""
        return None

    def touched(self, x: float, y: float) -> None:
        """Take note of a tap, before the key under it acts."""

    def pressed(self, control: str) -> bool:
        """Take note of a button press, and return True to keep it from doing anything else."""
        return False

    def remedy(self, error: Exception, refused: Action) -> tuple[Phrase, Action] | None:
        """Return the label and action of a key to offer beside a refusal, if there is one."""
        return None
