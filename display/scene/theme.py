"""Colours, marks and the measures that every screen keeps to, in 800×480 units."""

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 800, 480
SMALLEST_KEY = 52  # 10 mm on a 7-inch panel
SMALLEST_TEXT = 15
SCORE_SIZE = 44  # readable from a metre away

BACKGROUND: Colour = (21, 25, 33)
PANEL: Colour = (33, 41, 54)
KEY: Colour = (50, 60, 79)
LINE: Colour = (92, 104, 130)
FAINT: Colour = (143, 153, 171)
MUTED: Colour = (178, 187, 202)
TEXT: Colour = (244, 241, 234)
INK: Colour = (18, 21, 28)  # on light and coloured ground
GOLD: Colour = (243, 194, 80)
ALERT: Colour = (255, 150, 138)
ALERT_GROUND: Colour = (122, 36, 36)
GOOD: Colour = (95, 207, 154)
FOCUS: Colour = (110, 240, 255)

# Colour never stands alone: each has a mark, and none is a star or circle like the stones' own.
COLOURS: dict[str, Colour] = {
    "yellow": GOLD,
    "red": (244, 114, 99),
    "purple": (184, 145, 244),
    "blue": (88, 180, 238),
    "green": GOOD,
    "winter": (184, 145, 244),
    "wild": (207, 211, 219),
}
MARKS = {
    "yellow": "bowtie",
    "red": "triangle",
    "purple": "square",
    "blue": "diamond",
    "green": "square",
    "winter": "snowflake",
}
