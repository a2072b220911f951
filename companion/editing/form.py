"""Edit this play as forms, which may be stale or be sent twice."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.editing import scores
from companion.editing.editor import PlayEditor
from companion.errors import SetupError
from companion.live.side_actions import log_beside_the_turn
from companion.messages import msg
from companion.pad.any_game import title as titles
from companion.pad.any_game.title import Scoring, Title
from companion.pad.sums import evaluate
from companion.remote import Clash
from companion.starting.form import in_field
from companion.starting.retiring import rename_or_merge
from companion.starting.switching import TableAction

Part = Literal[
    "scores",
    "points",
    "players",
    "latecomer",
    "starts",
    "teams",
    "scoring",
    "winners",
    "details",
    "undo",
    "redo",
]


class EditForm(Struct, frozen=True):
    """The fields of the form for one part of a play. A field that is left out stays as it is."""

    game: str  # its uid
    part: Part
    seen: str  # the part's `fingerprint` when the form was shown
    id: Annotated[str, Meta(max_length=200)] = ""
    agreed: bool = False  # to what the change cannot carry over
    cells: tuple[str, ...] = ()  # option ids, each with what it showed and what it is to hold
    shown: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    points: tuple[str, ...] = ()  # to add to each of `scores.totals_of`
    names: tuple[str, ...] = ()
    up: int | None = None  # the seat to move up
    remove: int | None = None  # the seat to take out
    name: str = ""
    score: str = ""
    starts: tuple[str, ...] = ()  # one for each of `PlayEditor.starting_scores`
    mode: str | None = None
    teams: tuple[Annotated[int, Meta(ge=1, le=99)], ...] = ()
    title: str | None = None
    scoring: Scoring | None = None
    lowest_wins: bool | None = None
    categories: str | None = None
    target: str | None = None
    rounds: str | None = None
    finish_round: bool | None = None
    winners: tuple[int, ...] = ()
    date: str | None = None
    minutes: str | None = None
    place: str | None = None
    note: str | None = None


class StaleForm(Clash):
    """Someone has changed this part since the form was shown. `seen` would overrule them."""

    def __init__(self, seen: str) -> None:
        super().__init__(msg("Someone else has changed this meanwhile"))
        self.seen = seen


def fingerprint(editor: PlayEditor, part: Part) -> str:
    """Return a short text that changes whenever what a part's form shows does."""
    state, setup = editor.match.state, editor.setup
    details = state.details
    shown: dict[Part, object] = {
        "scores": editor.match.cells_id,  # each cell is checked by itself
        "points": (setup.players, list(scores.totals_of(editor.match))),  # additions never clash
        "players": setup.players,
        "latecomer": (),
        "starts": (setup.players, editor.starting_scores),
        "teams": (setup.players, setup.mode, state.timeline.standing.teams),
        "scoring": setup.rules,
        "winners": (setup.players, state.timeline.standing.winners),
        "details": (details.date, details.minutes, details.place, details.note),
        "undo": state.entries,
        "redo": state.entries,
    }
    return f"{crc32(ascii(shown[part]).encode()):x}"


class EditAction(TableAction):
    """One request to edit a play, which need not be on the table."""

    def edit(self, form: EditForm, folders: Sequence[Path]) -> tuple[int, bool]:
        """Make all of a form's changes or none.

        Return the number of its game, and whether the players must say again who won.
        """
        game_id, in_doubt = self._number_of(form.game), False
        if not self._is_repeat:
            editor = PlayEditor(self._store, self._table.open(game_id))
            if form.seen != (seen := fingerprint(editor, form.part)):
                raise StaleForm(seen)
            with editor.match.one_write():
                if form.part == "scores":
                    in_doubt = _write_cells(editor, form)
                elif form.part == "points":
                    in_doubt = _add_points(editor, form)
                else:
                    _carry_out(editor, form, folders)
                self._note_done()
        return game_id, in_doubt

    def rename(
        self,
        uid: str,
        shown: Sequence[str],
        typed: Sequence[str],
        everywhere: bool = False,
        merging: Sequence[str] = (),
    ) -> list[str]:
        """Rename each player whose name was typed over. Someone else may be renaming the rest.

        Replacing players in this game is a step of its Undo. Renaming a saved player `everywhere`
        is not, so return each seat's former name if that was done to it, and else "".
        `merging` is as for `rename_or_merge`.
        """
        if self._is_repeat:
            return []
        match, players = self._on_table(uid), self._store.players
        names = zip(match.timeline.setup.players, shown, typed, strict=False)
        former, replaced = [""] * len(match.timeline.setup.players), {}
        with match.one_write():
            for seat, (name, old, new) in enumerate(names):
                if new == old:
                    continue
                is_person = not match.timeline.setup.computer_at(seat)
                if everywhere and is_person and (saved := players.called(name)):
                    with in_field("names", seat):
                        kept = rename_or_merge(players, saved, new, merging)
                    match.catch_up()
                    former[seat] = name if kept == saved.id else ""
                else:
                    replaced[seat] = new
            PlayEditor(self._store, match).set_players(replaced)
            self._note_done()
        return former


def _carry_out(editor: PlayEditor, form: EditForm, folders: Sequence[Path]) -> None:
    match form.part:
        case "players":
            pairs = enumerate(zip(editor.setup.players, form.names, strict=False))
            editor.set_players({seat: new for seat, (old, new) in pairs if new != old})
            if form.up is not None:
                editor.move_up(form.up)
            elif form.remove is not None:
                editor.remove_seat(form.remove, form.agreed)
        case "latecomer":
            editor.seat_latecomer(form.name, form.score)
        case "starts":
            for at, (seat, text) in enumerate(
                zip(editor.starting_scores, form.starts, strict=False)
            ):
                with in_field("starts", at):
                    editor.set_starting_score(seat, text)
        case "teams":
            mode = editor.setup.mode if form.mode is None else form.mode
            if mode not in editor.match.timeline.about.modes:
                raise SetupError(msg("That cannot be chosen now"))
            editor.set_teams(mode, form.teams, form.agreed)
        case "scoring":
            if form.title is not None:
                with in_field("title"):
                    editor.set_title(form.title, folders)
            editor.set_scoring(_as_scored(editor.title, form), form.agreed)
        case "winners":
            editor.set_winners(form.winners)
        case "details":
            _set_details(editor, form)
        case "undo":
            editor.undo()
        case "redo":
            editor.redo()


def _write_cells(editor: PlayEditor, form: EditForm) -> bool:
    """Write the cells that were typed over, and return whether the winners are now in doubt."""
    match, in_doubt = editor.match, False
    for at, (cell, shown, text) in enumerate(zip(form.cells, form.shown, form.texts, strict=False)):
        if text.strip() == shown or (now := scores.text_in(match, cell)) == text.strip():
            continue
        if now != shown:
            raise StaleForm(form.seen)
        with in_field("texts", at):
            in_doubt |= scores.write(match, cell, text)
    return in_doubt


def _add_points(editor: PlayEditor, form: EditForm) -> bool:
    """Add the points that were typed, and return whether the winners are now in doubt."""
    match, moves = editor.match, []
    for at, (seat, text) in enumerate(zip(scores.totals_of(match), form.points, strict=False)):
        with in_field("points", at):
            if move := scores.adjustment(match, seat, text):
                moves.append(move)
    if not moves:
        return False
    log_beside_the_turn(match, moves)
    standing = match.timeline.standing
    return editor.on_pad and standing.finished and standing.winners != match.timeline.state.leaders


def _set_details(editor: PlayEditor, form: EditForm) -> None:
    # A form shows no seconds, and must not drop them from a date that was left alone.
    same_date = form.date and form.date.replace("T", " ") == editor.match.date[:16]
    for field, text, save in (
        ("date", None if same_date else form.date, editor.set_date),
        ("minutes", form.minutes, editor.set_length),
        ("place", form.place, editor.set_place),
        ("note", form.note, editor.set_note),
    ):
        if text is not None:
            with in_field(field):
                save(text)


def _as_scored(title: Title, form: EditForm) -> Title:
    """Return a title with whatever the form changes in its scoring."""
    chosen = {name: getattr(form, name) for name in ("scoring", "lowest_wins", "finish_round")}
    title = replace(title, **{name: value for name, value in chosen.items() if value is not None})
    if form.target is not None:
        with in_field("target"):
            title = replace(title, target=evaluate(form.target))
    if form.rounds is not None:
        with in_field("rounds"):
            title = titles.with_rounds(title, evaluate(form.rounds))
    with in_field("categories"):
        if form.categories is not None:
            title = titles.with_typed_categories(title, form.categories)
        return titles.normalised(title)
