"""Any choices, under any rules, only ever log legal moves or are refused."""

import random

import pytest

from companion.engine.entry import DraftStep, EntryContext
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.games import GAMES
from companion.games.lotus.tags import TAG_SETS
from companion.live import drafts
from tests.games import every_combination, typed

LOTUS = GAMES["lotus"]
MEANINGS = [face.meaning for tags in TAG_SETS for face in tags.faces]


@pytest.mark.parametrize("seed", range(12))
def test_random_taps_and_scans_finish_a_game(seed):
    rng = random.Random(seed)
    switches = rng.choice(list(every_combination(LOTUS))) | {"deck_sizes": (12, 12, 12)}
    players, mode = rng.choice([(1, "solo"), (2, ""), (3, ""), (4, "teams")])
    timeline = typed("four-powers", "", players, mode, **switches)
    entry = LOTUS.rules.entry(timeline.state)
    draft = entry.blank
    for count in range(4000):
        context = EntryContext.of(timeline, live=True, advice=True)
        prompt = entry.prompt(context, draft)
        controls = [option.control for option in prompt.options if option.control]
        assert len(controls) == len(set(controls))
        assert len({option.id for option in prompt.options}) == len(prompt.options)
        assert prompt.help
        choice = Choice(rng.choice([option.id for option in prompt.options if option.enabled]))
        try:
            if rng.random() < 0.5:
                choice = (
                    entry.scanned(context, draft, rng.choice(MEANINGS), f"{count:010X}") or choice
                )
            outcome = entry.choose(context, draft, choice)
        except IllegalMove:
            continue
        kept = timeline.first(len(timeline.steps) - outcome.replaces)
        timeline = kept.plus((*outcome.closed, *outcome.moves))
        if timeline.standing.finished:
            return
        assert entry.last_tap(EntryContext.of(timeline), draft, outcome.draft)
        draft = drafts.last_tap(drafts.with_tap((), entry, DraftStep(outcome.draft)), entry).draft
        assert draft == outcome.draft
    pytest.fail("the game never ended")
