"""Dates, lengths of time and decimal numbers as messages, so that they follow the language."""

from datetime import date, datetime
from decimal import Decimal

from companion.messages import Phrase, figures, msg, msg_in

NO_DATE = "1970-01-01 00:00:00"  # stands for a date that nobody noted
_MONTHS = (
    msg_in("month", "Jan"), msg_in("month", "Feb"), msg_in("month", "Mar"),
    msg_in("month", "Apr"), msg_in("month", "May"), msg_in("month", "Jun"),
    msg_in("month", "Jul"), msg_in("month", "Aug"), msg_in("month", "Sep"),
    msg_in("month", "Oct"), msg_in("month", "Nov"), msg_in("month", "Dec"),
)  # fmt: skip
_WEEKDAYS = (
    msg("Monday"), msg("Tuesday"), msg("Wednesday"), msg("Thursday"), msg("Friday"),
    msg("Saturday"), msg("Sunday"),
)  # fmt: skip


def month(moment: date) -> Phrase:
    """Return the short name of a date's month."""
    return _MONTHS[moment.month - 1]


def weekday(moment: datetime) -> Phrase:
    return _WEEKDAYS[moment.weekday()]


def day(date: str) -> Phrase:
    """Format a stored date as "31 Jan 2026"."""
    if date == NO_DATE:
        return msg("No date")
    moment = datetime.fromisoformat(date)
    return msg("{day} {month} {year}", day=moment.day, month=month(moment), year=moment.year)


def day_and_time(date: str) -> Phrase:
    """Format a stored date as "31 Jan 2026, 20:15"."""
    if date == NO_DATE:
        return day(date)
    return msg("{day}, {hour}:{minute}", day=day(date), hour=date[11:13], minute=date[14:16])


def on_clock(ms: int) -> str:
    """Format a length of time as a clock shows it: "4:05" or "1:04:05"."""
    minutes, seconds = divmod(ms // 1000, 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def in_minutes(ms: int) -> Phrase:
    """Format a length of time to the nearest minute, and at least one: "1 h 4 min"."""
    hours, minutes = divmod(max(1, round(ms / 60_000)), 60)
    if hours:
        return msg("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return msg("{minutes} min", minutes=minutes)


def number(value: Decimal | float | None, places: int = 6, plus: bool = False) -> Phrase:
    """Format a number with at most `places` decimals. An empty score is a dash."""
    if value is None:
        return "–"
    sign = "+" if plus else ""
    digits = f"{value:{sign}z.{places}f}"
    return figures(digits.rstrip("0").rstrip(".") if places else digits)


def signed(points: int | Decimal) -> Phrase:
    """Format a number with its sign, even if that is a plus."""
    return number(points, plus=True)


def file_size(count: int) -> Phrase:
    """Format a number of bytes in whole kB, MB or GB."""
    if count >= 10**10:
        return msg("{size} GB", size=count // 10**9)
    if count >= 10**6:
        return msg("{size} MB", size=count // 10**6)
    return msg("{size} kB", size=count // 1000)


def percent(share: float) -> Phrase:
    """Format a fraction of 1 as a whole percentage."""
    return msg("{number}%", number=round(100 * share))


def level_name(level: Phrase) -> Phrase:
    """Name a computer player by the label of its level."""
    return msg("Computer: {level}", level=level)


def team_name(team: int) -> Phrase:
    """Return "Team A" for team 0, "Team B" for team 1, and so on. After Z they are numbered."""
    return msg("Team {letter}", letter=chr(ord("A") + team) if team < 26 else team + 1)
