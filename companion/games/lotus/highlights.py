"""The highlights of a Lotus game: each completed flower, and who gained by whose work."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.engine.highlights import Figure, Highlight
from companion.engine.moves import Names, is_unlogged_action
from companion.engine.timeline import Step, Timeline
from companion.games.lotus import moves
from companion.games.lotus.corrections import SetPetals
from companion.games.lotus.picking import PickingCorrection, SetPicked, SetUnpicked
from companion.games.lotus.state import FLOWERS, POWERS, SIZES, TOKEN, State, flower_name
from companion.messages import Phrase, all_of, msg, msg_n


def highlights(timeline: Timeline) -> Iterator[Highlight]:
    """Yield a highlight for each flower that was completed."""
    # For each flower, the seat that laid each petal. It is None if the log cannot tell.
    laid_by: list[list[int] | None] = [[] for _ in FLOWERS]
    doubted: set[int] = set()  # flowers that an unlogged action may have changed
    for at, step in enumerate(timeline.steps):
        move = step.line.move
        match move:
            case moves.Play() | moves.WinterLay():
                laid = laid_by[move.flower]
                if not step.state.garden[move.flower].petals:
                    sure = move.flower not in doubted
                    yield from _completed(timeline, at, move.flower, laid or [], sure)
                    doubted.discard(move.flower)
                    laid_by[move.flower] = []
                elif laid is not None:
                    laid += [move.seat] * len(move.cards)
            case SetPicked() if not timeline.state_after(at).picked_at(move.flower):
                yield from _completed(timeline, at, move.flower, [], sure=False)
                laid_by[move.flower] = []
            case moves.Pluck() | moves.WinterRemove() | SetPetals():
                owners = [petal.owner for petal in step.state.garden[move.flower].petals]
                known = [owner for owner in owners if owner is not None]
                laid_by[move.flower] = known if known == owners else None
            case _ if is_unlogged_action(move):
                doubted.update(range(len(FLOWERS)))


def _settling(timeline: Timeline, at: int, flower: int) -> Iterator[Step]:
    """Yield the step that completed a flower, and then its corrections and its rewards."""
    yield timeline.steps[at]
    for later in range(at + 1, len(timeline.steps)):
        move, before = timeline.steps[later].line.move, timeline.state_after(later)
        if not before.picked or before.completed != flower:
            return
        if move.kind == "reward" or (isinstance(move, PickingCorrection) and move.flower == flower):
            yield timeline.steps[later]
        elif move.kind not in ("draw", "correction"):
            return


def _completed(
    timeline: Timeline, at: int, flower: int, laid_by: list[int], sure: bool
) -> Iterator[Highlight]:
    """Describe a completion, unless it was taken back. `sure` says that no petal was missed."""
    steps = list(_settling(timeline, at, flower))
    if any(isinstance(step.line.move, SetUnpicked) for step in steps):
        return
    settled = [step.state for step in steps if step.line.move.kind != "reward"]
    sure = sure and len(settled) == 1
    picker = next(state.picked.picker for state in reversed(settled) if state.picked)
    names, name = timeline.names, timeline.names[picker]
    points = [part for step in steps for part in step.points]
    gains = [sum(part.amount for part in points if part.seat == seat) for seat in range(len(names))]
    before: State = timeline.state_after(at)
    old, new = before.garden[flower].leaders(len(names)), settled[-1].rewards
    kind, weight = "completed", float(max(gains))
    words: list[Phrase] = [msg("{name} completed the flower.", name=name)]
    if sure and old and new and old != new:
        kind, weight = "control", weight + 2 * TOKEN
        words = [_control_changed(names, picker, old, new)]
    partners = next((team for team in timeline.standing.teams if picker in team), (picker,))
    rivals = Counter(seat for seat in laid_by if seat not in partners)
    if sure and rivals and before.switches.petal_points:
        rival, count = rivals.most_common(1)[0]
        if kind != "control":
            kind, words = "picked", []
        weight += count
        words.append(_picked_petals(name, flower, names[rival], count))
    words += _rewards_taken([step.line.move for step in steps], names)
    gainers = tuple(seat for seat, gain in enumerate(gains) if gain) or new
    figures = tuple(Figure(names[seat], round(gain), seat) for seat, gain in enumerate(gains))
    heading, caption = flower_name(flower), msg("Points from this flower")
    outcome = msg("completed the {flower}", flower=heading)
    yield Highlight(
        kind, at, gainers, weight or TOKEN, heading, tuple(words), caption, figures, outcome=outcome
    )


def _control_changed(names: Names, mover: int, old: Sequence[int], new: Sequence[int]) -> Phrase:
    return msg(
        "{name} completed the flower. Control lay with {old} before that play, "
        "and with {new} after it.",
        name=names[mover],
        old=all_of(names[seat] for seat in old),
        new=all_of(names[seat] for seat in new),
    )


def _picked_petals(name: str, flower: int, rival: str, count: int) -> Phrase:
    return msg_n(
        "{name} picked {petals} petals, and {rival} had laid {n} of them.",
        "{name} picked {petals} petals, and {rival} had laid {n} of them.",
        count,
        name=name,
        petals=SIZES[flower],
        rival=rival,
    )


def _rewards_taken(rewards: Sequence[object], names: Names) -> Iterator[Phrase]:
    """Yield a sentence for each of these moves that is a reward."""
    for move in rewards:
        if isinstance(move, moves.Reward) and move.power:
            yield msg("{name} took {power}.", name=names[move.seat], power=POWERS[move.power])
        elif isinstance(move, moves.Reward):
            yield msg("{name} took the reward for control.", name=names[move.seat])
