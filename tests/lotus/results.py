"""Finished games of Lotus with made-up scores."""

from companion import record


def result_text(scores, levels=(), mode=""):
    """`scores` are by name, and `levels` by the seats, from 0, that the device played."""
    rows = ["game lotus", "rules three-powers", f"mode {mode}" if mode else ""]
    rows += [f"computer {seat + 1} {level} 7" for seat, level in dict(levels).items()]
    rows += [f"player {name}" for name in scores]
    rows += [f"adjust {seat} {points}" for seat, points in enumerate(scores.values(), 1)]
    return "\n".join([*rows, "count", "finish"])


def save_result(store, scores, levels=(), mode=""):
    return store.games.add(record.parse(result_text(scores, levels, mode)))
