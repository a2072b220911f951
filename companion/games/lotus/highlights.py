"""The moments of a Lotus game: each completed flower, and who gained by whose work."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.engine.highlights import Figure, Highlight, with_rewards
from companion.engine.moves import Names, is_unlogged_action
from companion.engine.timeline import Timeline
from companion.games.lotus import moves
from companion.games.lotus.corrections import SetPetals
from companion.games.lotus.state import FLOWERS, POWERS, SIZES, TOKEN, State, flower_name
from companion.messages import Phrase, all_of, msg, msg_n

Layers = list[int] | None  # who laid each petal of a flower; None if the log cannot tell


def highlights(timeline: Timeline) -> Iterator[Highlight]:
    layers: list[Layers] = [[] for _ in FLOWERS]
    doubted: set[int] = set()  # flowers that an unlogged action may have changed
    for at, step in enumerate(timeline.steps):
        match move := step.line.move:
            case moves.Play() | moves.WinterLay():
                laid = layers[move.flower]
                if not step.state.garden[move.flower].petals:
                    sure = move.flower not in doubted
                    yield _completed(timeline, at, move, laid if sure else None, sure)
                    doubted.discard(move.flower)
                    layers[move.flower] = []
                elif laid is not None:
                    laid += [move.seat] * len(move.cards)
            case moves.Pluck() | moves.WinterRemove() | SetPetals():
                owners = [petal.owner for petal in step.state.garden[move.flower].petals]
                known = [owner for owner in owners if owner is not None]
                layers[move.flower] = known if known == owners else None
            case _ if is_unlogged_action(move):
                doubted.update(range(len(FLOWERS)))


def _completed(
    timeline: Timeline, at: int, move: moves.Play | moves.WinterLay, laid: Layers, sure: bool
) -> Highlight:
    seat, flower = move.seat, move.flower
    names, steps = timeline.names, list(with_rewards(timeline, at))
    before: State = timeline.state_after(at)
    held, holders = before.garden[flower].leaders(len(names)), steps[0].state.rewards
    gains = [0.0] * len(names)
    for part in (part for step in steps for part in step.points):
        gains[part.seat] += float(part.amount)
    figures = tuple(Figure(name, round(gains[each]), each) for each, name in enumerate(names))
    kind, weight = "completed", max(gains)
    words: list[Phrase] = [msg("{name} completed the flower.", name=names[seat])]
    if sure and held and holders and held != holders:
        kind, weight = "control", weight + 2 * TOKEN
        words = [
            msg(
                "{name} completed the flower. Control lay with {old} before that play, "
                "and with {new} after it.",
                name=names[seat],
                old=all_of(names[each] for each in held),
                new=all_of(names[each] for each in holders),
            )
        ]
    teams = timeline.standing.teams
    partners = next((team for team in teams if seat in team), (seat,))
    rivals = Counter(each for each in laid or () if each not in partners)
    if rivals and before.switches.petal_points:
        ((layer, count),) = rivals.most_common(1)
        if kind != "control":
            kind, words = "picked", []
        weight += count
        words.append(
            msg_n(
                "{name} picked {petals} petals, and {rival} had laid {n} of them.",
                "{name} picked {petals} petals, and {rival} had laid {n} of them.",
                count,
                name=names[seat],
                petals=SIZES[flower],
                rival=names[layer],
            )
        )
    words += _rewards_taken([step.line.move for step in steps], names)
    gainers = tuple(each for each, gain in enumerate(gains) if gain) or holders
    heading, caption = flower_name(flower), msg("Points from this flower")
    return Highlight(kind, at, gainers, weight or TOKEN, heading, tuple(words), caption, figures)


def _rewards_taken(rewards: Sequence[object], names: Names) -> Iterator[Phrase]:
    for move in rewards:
        if isinstance(move, moves.Reward) and move.power:
            yield msg("{name} took {power}.", name=names[move.seat], power=POWERS[move.power])
        elif isinstance(move, moves.Reward):
            yield msg("{name} took the reward for control.", name=names[move.seat])
