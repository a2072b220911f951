"""The preferences that hold for every game: advice, and the turn reminder."""

from companion.storage import Store

ADVICE = "advice"
REMINDER = "turn reminder"


def advice(store: Store) -> bool:
    return bool(store.preferences.get(ADVICE))


def set_advice(store: Store, wanted: bool) -> None:
    store.preferences.put({ADVICE: "on" if wanted else None})


def reminder_minutes(store: Store) -> int:
    """Return after how many minutes a player is reminded to move. 0 means never."""
    return int(store.preferences.get(REMINDER, "0"))
