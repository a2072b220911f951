"""Dates and durations as they are shown."""

from datetime import datetime


def day(date: str) -> str:
    moment = datetime.fromisoformat(date)
    return f"{moment.day} {moment:%b %Y}"


def day_and_time(date: str) -> str:
    return f"{day(date)}, {date[11:16]}"


def on_clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def in_minutes(ms: int) -> str:
    hours, minutes = divmod(max(1, round(ms / 60_000)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
