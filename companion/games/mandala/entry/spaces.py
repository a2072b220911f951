"""Copying the mandala in one go: each kind of mark in turn, and then a look at the whole.

No question can be passed over, and a space becomes plain only when the players have said that they
see no other bonus, and that the finished drawing matches their board.
"""

from collections.abc import Iterator, Mapping
from math import ceil

from msgspec import json
from msgspec.structs import replace

from companion.engine.moves import PrintedNumbers
from companion.engine.prompts import Option, Prompt, done_option
from companion.games.mandala.entry.numbers_draft import NumbersDraft
from companion.games.mandala.entry.subjects import Spaces
from companion.games.mandala.moves import END_KEY, space_key
from companion.games.mandala.pieces import mark_name
from companion.games.mandala.printed import BONUSES, HANDS, LONGEST_TRACK, PLAIN
from companion.messages import Phrase, capitalised, joined, msg, msg_n

LAST = "last"  # asked for as if it were a mark
STEPS = (*BONUSES, *HANDS, LAST)
# The habit that says that the box's spaces were copied in this way. Earlier releases took unmarked
# spaces to be plain, so a box without it is offered a check.
CHECKED = {"spaces checked": "yes"}
_LAST_COPY = "spaces copied"

_FEWEST, _GROWTH, _AHEAD = 60, 24, 3  # spaces drawn: at first, added at a time, and past the cursor
_ARROWS = {
    "back 1": (-1, msg("One space back")),
    "on 1": (1, msg("One space on")),
    "back 5": (-5, msg("Five spaces back")),
    "on 5": (5, msg("Five spaces on")),
}
_HELP = msg(
    "Your board may wind differently from the drawing, so count its spaces in the order in which "
    "stones fill them. Tap near a space, step to it with the arrows, and mark it. The drawing "
    "grows when you near its end. Spaces under stones are left for a later game."
)
WAY_OUT = msg("To skip this: Menu, Stop logging.")
_REVIEW_HELP = msg(
    "Count along your board, and compare it with the drawing. To change a bonus, the hands or the "
    "last space, tap its key. The mandala is kept in My box, and not asked for again."
)


class MandalaCopy:
    """The questions about the mandala, for one draft.

    `stones` lie on it. A `thorough` copy asks for the bonuses even if every space is known.
    """

    def __init__(
        self,
        known: PrintedNumbers,
        draft: NumbersDraft,
        stones: tuple[str, ...] = (),
        thorough: bool = False,
    ) -> None:
        self._known, self._draft, self._stones = known, draft, stones
        self._numbers = draft.applied_to(known)
        self._marks = {
            int(key.split()[1]): mark
            for key, mark in self._numbers.items()
            if key.startswith("space") and mark != PLAIN
        }
        self._last = int(self._numbers.get(END_KEY, 0))
        self._furthest = max(self._marks, default=0)
        self.step = draft.mark or next(self._open_steps(thorough), "")  # "" once all is answered

    def _open_steps(self, thorough: bool) -> Iterator[str]:
        """Yield the marks that are still to be asked for."""
        closed = self._draft.closed
        if thorough or not self._last or self._unmarked():
            yield from (mark for mark in BONUSES if mark not in closed)
        yield from (mark for mark in HANDS if not (mark in closed or self._spaces_with(mark)))
        if not self._last or self._last < self._furthest:
            yield LAST

    def _unmarked(self) -> list[str]:
        """Return the keys of the spaces that are in view, and of which nothing is known."""
        keys = map(space_key, range(len(self._stones) + 1, self._last + 1))
        return [key for key in keys if key not in self._numbers]

    def _spaces_with(self, mark: str) -> list[int]:
        if mark == LAST:
            return [self._last] if self._last else []
        return sorted(space for space, there in self._marks.items() if there == mark)

    @property
    def numbers(self) -> dict[str, str]:
        """All the printed numbers. Unmarked spaces are plain once every question is answered."""
        return self._numbers | dict.fromkeys(() if self.step else self._unmarked(), PLAIN)

    @property
    def habits(self) -> Mapping[str, str]:
        """`CHECKED`, if the players have now been asked about every space that is known.

        A copy of a bare mandala is remembered too, for `last_copy`.
        """
        hidden = (space_key(space) for space in range(1, len(self._stones) + 1))
        asked = not self.step and set(BONUSES) <= set(self._draft.closed)
        if not asked or any(key in self._known for key in hidden):
            return {}
        marks = {space_key(space): mark for space, mark in self._marks.items()}
        copy = json.encode(marks | {END_KEY: str(self._last)}).decode()
        return CHECKED | {_LAST_COPY: "" if self._stones else copy}

    def prompt(self, seats: tuple[int, ...] = ()) -> Prompt:
        """Return the question about the present mark or, after the last, about the whole."""
        numbers, drawn = self.numbers, range(1, self._spaces_drawn() + 1)
        marks = tuple(numbers.get(space_key(space)) for space in drawn)
        shown = Spaces(marks, self._stones, self.step, self._draft.cursor)
        spots = tuple(Option(f"near {space}", str(space)) for space in drawn)
        if not self.step:
            return replace(self._review(seats, shown), spots=spots)
        offered = *self._arrows(), *self._answers()
        question, hint, focus_id = self._question(), self._hint(), f"spaces {self.step}"
        help_ = joined(" ", _HELP, WAY_OUT) if seats else _HELP
        return Prompt(seats, question, offered, hint, help_, shown, focus_id, spots=spots)

    def _review(self, seats: tuple[int, ...], shown: Spaces) -> Prompt:
        question, hint = msg("Is this your mandala?"), msg("Count along your board to compare")
        offered = tuple(self._review_options())
        return Prompt(seats, question, offered, hint, _REVIEW_HELP, shown, "spaces")

    def _spaces_drawn(self) -> int:
        """Return how many spaces to draw. The drawing shows no end that nobody has given it."""
        reach = max(self._furthest, self._draft.cursor)
        if self._last and self.step != LAST and reach <= self._last:
            return self._last
        growth = max(self._draft.page or 0, _growth_for(max(reach, self._last, len(self._stones))))
        return min(_FEWEST + growth * _GROWTH, LONGEST_TRACK)

    def _question(self) -> Phrase:
        mark = self.step
        if mark == LAST:
            return msg("Which is the mandala's last space?")
        if mark in HANDS:
            return msg("Which space has the {players} hands?", players=mark[1])
        if self._spaces_with(mark):
            return msg("Which other space has {mark}?", mark=mark)
        return msg("Which mandala space has {mark}?", mark=mark)

    def _hint(self) -> Phrase:
        """Say where the cursor is, counted from the nearest thing that the players can see."""
        space, laid = self._draft.cursor, len(self._stones)
        if not space:
            return msg("Count from space 1. Tap near it, then use the arrows")
        before = max((marked for marked in self._marks if marked < space), default=0)
        if before <= laid < space and laid:
            return msg(
                "Space {space}: {count} after the last stone", space=space, count=space - laid
            )
        if not before:
            return msg("Space {space}, counted from the first", space=space)
        return msg(
            "Space {space}: {count} after the mark on {other}",
            space=space,
            count=space - before,
            other=before,
        )

    def _stepped(self, by: int) -> int:
        """Return where an arrow leads. With no space selected, it counts from the last answer."""
        start = self._draft.cursor
        if not start:
            earlier = STEPS[len(BONUSES) : STEPS.index(self.step)]
            hands = (space for space, mark in self._marks.items() if mark in earlier)
            start = max((len(self._stones), *hands, self._furthest if self.step == LAST else 0))
        return max(1, min(start + by, LONGEST_TRACK))

    def _arrows(self) -> Iterator[Option]:
        for name, (by, label) in _ARROWS.items():
            yield Option(name, label, art="icons/left" if by < 0 else "icons/right", likely=by == 1)

    def _answers(self) -> Iterator[Option]:
        """Yield the keys that mark the selected space, and any that end the question."""
        mark, space = self.step, self._draft.cursor
        there, name = self._marks.get(space), _step_name(mark)
        unselected = "" if space else msg("First tap near the space, or use the arrows")
        refusal: Phrase = unselected
        note: Phrase = msg("on space {space}", space=space) if space else msg("choose its space")
        if space and mark == LAST and space < self._furthest:
            refusal = msg("Space {space} is marked, and comes later", space=self._furthest)
        elif there == mark and mark in BONUSES:
            refusal = msg("That one is marked. Go on to the next")
        elif there and mark not in (there, LAST):
            note = msg("in place of {mark}", mark=mark_name(there))
        yield done_option("mark", name, note, refusal=refusal)
        undecided: Phrase = ""
        if space and not there:
            undecided = msg("First mark space {space}, or tap Not this space", space=space)
        label = msg("Not this space") if undecided else msg("Take the mark off")
        yield Option("unmark", label, refusal=unselected, ends=True)
        if mark in BONUSES and self._spaces_with(mark):
            label = msg("No other {mark}", mark=mark)
            yield Option("no more", label, msg("on the whole board"), refusal=undecided, ends=True)
        elif mark in BONUSES:
            label = msg("I see no {mark}", mark=mark)
            yield Option("none", label, refusal=undecided, tone="quiet", ends=True)
        elif mark in HANDS and self._stones:
            yield Option("none", msg("Under a stone"), tone="quiet", ends=True)

    def _review_options(self) -> Iterator[Option]:
        for mark in STEPS:
            spaces = self._spaces_with(mark)
            note: Phrase = msg("on space {space}", space=spaces[0]) if spaces else "?"
            if mark in BONUSES:
                note = msg_n("{n} space", "{n} spaces", len(spaces))
            yield Option(f"step {mark}", _step_name(mark), note, "marks", ends=True)
        yield Option("again", msg("Start again"), tone="quiet", ends=True)
        yield done_option("spaces done", msg("It matches"), msg("the rest are plain"), likely=True)

    def after(self, choice: str) -> NumbersDraft:
        """Return the draft after any option of the prompt but the one that accepts the whole."""
        draft, mark = self._draft, self.step
        verb, _, value = choice.partition(" ")
        if verb == "near" or choice in _ARROWS:
            space = int(value) if verb == "near" else self._stepped(_ARROWS[choice][0])
            if not mark:  # a tap on the finished drawing goes back to what is there
                draft = replace(draft, mark=self._marks.get(space, BONUSES[0]))
            return replace(draft, cursor=space, page=max(draft.page or 0, _growth_for(space)))
        if verb == "step":
            spaces = () if value in BONUSES else self._spaces_with(value)
            return replace(draft, mark=value, cursor=next(iter(spaces), 0))
        if choice == "again":
            in_view = (space for space in self._marks if space > len(self._stones))
            cleared = dict.fromkeys(map(space_key, in_view), PLAIN) | {END_KEY: ""}
            return NumbersDraft(draft.changes | cleared)
        if choice == "unmark":
            taken_off = {space_key(draft.cursor): PLAIN} if draft.cursor in self._marks else {}
            return replace(draft, changes=draft.changes | taken_off, cursor=0)
        if choice != "mark":
            return replace(draft, mark="", cursor=0, closed=(*draft.closed, mark))
        if mark in BONUSES:
            return replace(draft, changes=draft.changes | {space_key(draft.cursor): mark})
        changes = {END_KEY: str(draft.cursor)}
        if mark in HANDS:  # each number of hands is printed once
            changes = dict.fromkeys(map(space_key, self._spaces_with(mark)), PLAIN)
            changes[space_key(draft.cursor)] = mark
        return replace(draft, changes=draft.changes | changes, mark="", cursor=0)


def last_copy(habits: Mapping[str, str], known: PrintedNumbers) -> NumbersDraft:
    """Return the draft to begin copying with.

    If Undo has taken the whole mandala out of the box, the players need only look at it again.
    """
    if not habits.get(_LAST_COPY) or any(key.startswith("space") for key in known):
        return NumbersDraft()
    return NumbersDraft(json.decode(habits[_LAST_COPY], type=dict[str, str]), closed=BONUSES)


def _step_name(mark: str) -> Phrase:
    return msg("Last space") if mark == LAST else capitalised(mark_name(mark))


def _growth_for(space: int) -> int:
    """Return how many times the drawing must be lengthened to run on past a space."""
    return max(0, ceil((space + _AHEAD - _FEWEST) / _GROWTH))
