"""The cards that can be tagged. Stored meanings read "objective POINTS"."""

from companion.engine.tags import TagFace, TagSet
from companion.games.mandala.state import MOST_OBJECTIVE
from companion.messages import msg, msg_n

_OBJECTIVES = tuple(
    TagFace(f"objective {points}", msg_n("{n} point", "{n} points", points), figure=str(points))
    for points in range(1, MOST_OBJECTIVE + 1)
)

TAG_SETS = (
    TagSet(
        "objectives",
        msg("Objective cards"),
        _OBJECTIVES,
        msg("scan it at the end of Mandala Stones"),
    ),
)
