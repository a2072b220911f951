"""The last six turns of a game of Mandala Stones for two, to practise the logging on."""

from companion.engine.teaching import UNDO, Cue, Lesson, played
from companion.engine.timeline import Timeline
from companion.games.mandala.examples import late_table
from companion.messages import msg


def lesson(start: Timeline) -> Lesson:
    first, second = start.names
    table = played(
        late_table(start, 20, unknown=2),
        "set tower 1 1 blue red",
        "set tower 2 2 yellow purple",
        "set tower 2 4 red blue",
        "set tower 2 5 red purple blue",
    )
    cues = (
        Cue(
            msg("{name} takes three stones. Their colours go in from the bottom up.", name=first),
            ("yellow", "purple", "red"),
        ),
        Cue(msg("The stones go on an empty tower space, and the turn passes."), ("tower 3",)),
        Cue(msg("{name} takes one red stone.", name=second), ("red",)),
        Cue(msg("A slip: it was yellow! Undo takes back any tap."), (UNDO,)),
        Cue(msg("The yellow stone goes on tower 1."), ("yellow", "tower 1")),
        Cue(msg("Red tops two towers, so {name} scores it.", name=first), ("score red",)),
        Cue(
            msg("The device asks once for each number printed on your boards. Ours are made up."),
            ("pays 1", "pays 2", "pays 4", "pays 2", "table done"),
        ),
        Cue(
            msg("{name} scores the top stones of two towers.", name=second),
            ("tower 1", "tower 2", "done"),
        ),
        Cue(msg("{name} takes one purple stone.", name=first), ("purple", "tower 2")),
        Cue(
            msg("{name} scores blue and covers the hands, which ends the game.", name=second),
            ("score blue",),
        ),
        Cue(
            msg("Each player reads out the points of one secret objective."),
            ("objective 7", "objective 4"),
        ),
    )
    return Lesson(table, cues, made_up=True)
