"""The entry by itself, with no screen."""

import random

import pytest

from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from companion.record import Record
from display.games import style_of
from display.scene import Scene
from display.scene.geometry import Rect
from display.scene.svg import ART
from tests.games import typed


def match_of(table, *game, **options):
    return Match(table.store, table.store.games.add(Record(typed(*game, **options))))


def test_objectives_from_each_seat_stay_secret_until_the_last_is_in(table):
    match = match_of(table, "25-stacks", "1 stuck", 3)
    seats = [MoveEditor(LiveTarget(match), seat=seat) for seat in (0, 1, 2, None)]

    def seen():
        return match.timeline, [(str(editor.undo_label), editor.prompt) for editor in seats]

    seats[2].choose(Choice("objective 4"))
    with_four = seen()
    seats[2].choose(Choice("again"))
    seats[2].choose(Choice("objective 17"))
    assert seen() == with_four
    assert "Waiting for Ana and Ben" in str(seats[2].prompt.question)
    seats[3].choose(Choice("objective 5"))  # Ana has no phone
    assert match.timeline.standing.scores == (0, 0, 0)
    MoveEditor(LiveTarget(Match(table.store, match.id)), seat=1).choose(Choice("objective 0"))
    assert Match(table.store, match.id).timeline.standing.scores == (5, 0, 17)


@pytest.mark.parametrize("start", ["", "join"])
@pytest.mark.parametrize("mode", ["", "tracking"])
def test_whatever_is_chosen_the_next_prompt_is_whole(table, mode, start):
    rng, editor = (
        random.Random(5),
        MoveEditor(LiveTarget(match_of(table, "24-stacks", start, mode=mode))),
    )
    views = style_of("mandala-stones").views
    for _ in range(300):
        prompt = editor.prompt
        ids = [option.id for option in prompt.options]
        assert prompt.help and len(set(ids)) == len(ids)
        assert all(str(option.label) for option in prompt.options)
        assert all((ART / f"{option.art}.svg").exists() for option in prompt.options if option.art)
        if prompt.subject:
            views[type(prompt.subject)].picture(Scene(), Rect(0, 0, 400, 200), prompt.subject)
        live = [o for o in prompt.options if o.enabled and o.id not in ("stuck", "stop tracking")]
        if editor.undo_label and rng.random() < 0.05 and editor.match.draft:
            editor.undo()
            continue
        weights = [8 if option.control == "done" else 1 for option in live]
        try:
            editor.choose(Choice(rng.choices(live, weights)[0].id))
        except IllegalMove as refusal:
            pytest.fail(f"an enabled option was refused: {refusal}")
        if editor.target.done:
            break
    assert editor.context.timeline.standing.turn.number > 3
