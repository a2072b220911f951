"""A game's result as text and as JSON."""

from collections.abc import Iterator, Sequence

from companion.engine.rulesets import label_of
from companion.engine.scores import Score, as_plain, digits
from companion.engine.standing import outcome, who_wins
from companion.engine.timeline import Timeline
from companion.formats import level_name
from companion.messages import Phrase, all_of, joined, msg


def rules_name(timeline: Timeline) -> str:
    """Name a game's rules and mode for a terminal, by their ids."""
    setup = timeline.setup
    box = setup.rules.id.replace("-", " ") if timeline.game.rule_sets.has_choice else ""
    return ", ".join(filter(None, (setup.rules.house or box, setup.mode)))


def rules_in_words(timeline: Timeline) -> Phrase:
    """Name a game's rules and mode for a screen, in words that can be translated."""
    setup, game = timeline.setup, timeline.game
    mode = game.about.modes[setup.mode].label if setup.mode else ""
    known = game.computer.levels if game.computer else {}
    levels = [known[level] for level in known if level in setup.levels]
    computer = level_name(all_of(levels)) if levels else ""
    return joined(" · ", label_of(game, setup.rules), mode, computer)


def verdict(timeline: Timeline, abandoned: bool = False) -> Phrase:
    """Say who won, or which round an unfinished game is in."""
    standing = timeline.standing
    if abandoned:
        return msg("Abandoned in round {round}", round=standing.turn.round)
    if not standing.finished:
        return msg("Unfinished, in round {round}", round=standing.turn.round)
    return outcome(timeline.names, standing.winners, standing.teams)


def as_json(timeline: Timeline) -> dict[str, object]:
    """Return a game's result as plain values for JSON. Its seats count from 1."""
    standing = timeline.standing
    result: dict[str, object] = {
        "game": timeline.setup.game,
        "rules": timeline.setup.rules.id,
        "finished": standing.finished,
        "scores": [as_plain(score) for score in standing.written],
        "winners": [seat + 1 for seat in standing.winners],
    }
    if (title := timeline.title) != timeline.game.about.title:
        result["title"] = title
    if standing.teams:
        result["team_scores"] = [as_plain(score) for score in standing.team_scores]
    if (player := timeline.game.computer) and (computer := timeline.computer_to_act):
        result["next"] = [move.notate() for move in player.choose(timeline, computer)]
    return result


def as_text(timeline: Timeline) -> str:
    """Return the score sheet for a terminal: a heading, a table of scores, and who won."""
    names = timeline.names
    rows: list[tuple[str, Sequence[str]]] = [("", names)]
    rows += [(label, [digits(n) or "-" for n in scores]) for label, scores in _score_rows(timeline)]
    margin = max(len(label) for label, _ in rows)
    widths = [max(4, *(len(row[seat]) for _, row in rows)) + 2 for seat in range(len(names))]
    table = [label.ljust(margin) + "".join(map(str.rjust, row, widths)) for label, row in rows]
    title, rules = timeline.title, rules_name(timeline)
    return "\n".join([f"{title} ({rules})" if rules else title, *table, f"{_ending(timeline)}."])


def _ending(timeline: Timeline) -> Phrase:
    """Say how a game stands, in words that programs may rely on, unlike those of `verdict`."""
    standing = timeline.standing
    if not standing.finished:
        return verdict(timeline)
    by_the_rules = "" if timeline.game.titles else standing.tie_break
    return joined(". ", who_wins(timeline.names, standing.winners, standing.teams), by_the_rules)


def _score_rows(timeline: Timeline) -> Iterator[tuple[str, Sequence[Score]]]:
    """Yield each row's label and its scores by seat: the sources of points, and then the totals."""
    standing, unscored = timeline.standing, timeline.standing.unscored
    for source, points in timeline.by_source().items():
        yield str(source.label), [None if seat in unscored else n for seat, n in enumerate(points)]
    yield "Total", standing.written
    if standing.teams and not standing.partners_share:
        totals = zip(standing.teams, standing.team_scores, strict=True)
        by_seat = {seat: total for team, total in totals for seat in team}
        yield "Team total", [by_seat[seat] for seat in range(len(timeline.names))]
