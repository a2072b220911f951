"""What the players have asked of every game."""

from companion.storage import Store

ADVICE = "advice"
REMINDER = "turn reminder"


def advice(store: Store) -> bool:
    return bool(store.preferences.get(ADVICE))


def set_advice(store: Store, wanted: bool) -> None:
    store.preferences.put({ADVICE: "on" if wanted else None})


def reminder_minutes(store: Store) -> int:
    """0 is off."""
    return int(store.preferences.get(REMINDER, "0"))
