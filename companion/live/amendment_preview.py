"""An amendment in words, before it is applied."""

from companion import sheet
from companion.engine.amendments import Amendment, Role
from companion.engine.moves import caption
from companion.engine.setup import Topic
from companion.live import side_actions
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from companion.messages import Phrase, msg, msg_n

_ROLES: dict[Role, Phrase] = {
    "was": msg("Was"),
    "now": msg("Now"),
    "added": msg("Added"),
    "before": msg("Before"),
    "removed": msg("Removed"),
    "dropped": msg("Dropped"),
}


def changes(amendment: Amendment, *roles: Role) -> list[Topic]:
    """Every one, or only those in these roles."""
    return [
        (_ROLES[role], caption(move, amendment.done.names))
        for role, move in amendment.changes
        if role in roles or not roles
    ]


def consequences(match: Match, amendment: Amendment) -> list[Phrase]:
    done, standing = amendment.done, amendment.done.standing
    counts = (
        msg_n(
            "Given to other players: {n} later move.",
            "Given to other players: {n} later moves.",
            amendment.reseated,
        ),
        msg_n(
            "Worked out again: {n} later move.",
            "Worked out again: {n} later moves.",
            amendment.refitted,
        ),
        msg_n("Dropped: {n} move.", "Dropped: {n} moves.", len(amendment.dropped)),
    )
    happened = amendment.reseated, amendment.refitted, amendment.dropped
    notes: list[Phrase] = [note for note, so in zip(counts, happened, strict=True) if so]
    notes = notes or [msg("Every later move still fits.")]
    if later := amendment.later_corrections:
        notes.append(
            msg_n(
                "Still in force: {n} later correction.",
                "Still in force: {n} later corrections.",
                later,
            )
        )
    if MoveEditor(LiveTarget(match)).begun and not side_actions.surviving_draft(match, done):
        notes.append(msg("The half-entered move must be entered again."))
    if standing.finished:
        return [*notes, sheet.verdict(done)]
    if amendment.original.standing.finished:
        notes.append(msg("The game is no longer over."))
    return notes + [msg("{name} is next.", name=done.names[s]) for s in standing.due_seats[:1]]
