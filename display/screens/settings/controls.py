"""What the buttons are called."""

from companion.messages import Phrase, msg

# By their keys in the settings.
CONTROLS: dict[str, Phrase] = {
    "previous": msg("Previous"),
    "next": msg("Next"),
    "select": msg("Select"),
    "done": msg("Done"),
    "undo": msg("Undo"),
    **{f"slot{slot}": msg("Key {number}", number=slot) for slot in range(1, 6)},
    "yellow": msg("Yellow"),
    "red": msg("Red"),
    "purple": msg("Purple"),
    "blue": msg("Blue"),
}


def pin_note(pin: int | None) -> Phrase:
    return msg("GPIO {pin}", pin=pin) if pin else msg("no pin")
