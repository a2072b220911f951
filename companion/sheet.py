"""A game's result as text and as JSON."""

from companion.engine.timeline import Timeline
from companion.wording import listed


def rules_name(timeline: Timeline) -> str:
    setup = timeline.setup
    return ", ".join(
        filter(None, (setup.rules.house or setup.rules.id.replace("-", " "), setup.mode))
    )


def verdict(timeline: Timeline) -> str:
    standing = timeline.standing
    if not standing.finished:
        return f"Unfinished, in round {standing.turns.round}"
    names = listed(timeline.names[seat] for seat in standing.winners)
    if len(standing.winners) == 1:
        return f"{names} wins"
    return f"{names} win" if standing.winners in standing.teams else f"{names} share the win"


def as_json(timeline: Timeline) -> dict[str, object]:
    standing = timeline.standing
    result: dict[str, object] = {
        "game": timeline.setup.game,
        "rules": timeline.setup.rules.id,
        "finished": standing.finished,
        "scores": list(standing.scores),
        "winners": [seat + 1 for seat in standing.winners],
    }
    if standing.teams:
        result["team_scores"] = list(standing.team_scores)
    return result


def as_text(timeline: Timeline) -> str:
    standing, names = timeline.standing, timeline.names
    rows: dict[str, list[object]] = {"": list(names)}
    rows |= {str(source.label): list(points) for source, points in timeline.by_source().items()}
    rows["Total"] = list(standing.scores)
    if standing.teams:
        totals = zip(standing.teams, standing.team_scores, strict=True)
        by_seat = {seat: total for team, total in totals for seat in team}
        rows["Team total"] = [by_seat[seat] for seat in range(len(names))]
    margin, widths = max(map(len, rows)), [max(len(name), 4) + 2 for name in names]
    table = [
        label.ljust(margin) + "".join(map(str.rjust, map(str, cells), widths))
        for label, cells in rows.items()
    ]
    ending = ". ".join(map(str, filter(None, (verdict(timeline), standing.tie_break))))
    return "\n".join([f"{timeline.game.title} ({rules_name(timeline)})", *table, f"{ending}."])
