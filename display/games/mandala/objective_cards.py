"""Scoring an objective by scanning its card."""

from functools import partial

from companion.engine.tag_ids import same_tag
from companion.games.mandala import moves
from companion.tags import Scan, ScanError, face_of
from companion.wording import counted
from display.games.mandala.turn import MandalaTurn
from display.navigation import Action
from display.scene import Scene
from display.scene.geometry import Rect
from display.screens.tags.faces import draw_face

_CARD = "objective "  # starts the draft's one tap: the card's points and tag


class ObjectiveCards(MandalaTurn):
    def scanned(self, scan: Scan) -> Action | None:
        due = self.desk.timeline.standing.due
        if scan.meaning.startswith(_CARD) and due == "objective":
            return partial(self._fill_in, int(scan.meaning.split()[1]), scan.tag)
        return None

    def _fill_in(self, points: int, tag: str) -> None:
        for line in self.desk.timeline.lines:
            if isinstance(line.move, moves.Objective) and any(same_tag(tag, t) for t in line.tags):
                raise ScanError(f"{self.names[line.move.seat]} has already scored that card")
        self.desk.keep_draft((f"{_CARD}{points} {tag}",))

    def last_tap(self) -> str:
        return "scanning the card" if self.draft[-1].startswith(_CARD) else super().last_tap()

    def scanned_objective(self, scene: Scene, area: Rect, seat: int) -> bool:
        """Asks about the card that was scanned, if one was, and says whether it did."""
        if not (self.draft and self.draft[-1].startswith(_CARD)):
            return False
        _, number, tag = self.draft[-1].split()
        points = int(number)
        scene.stage += tag
        face, keys = area.split(190, 0, gap=10)
        scene.box(face)
        if card := face_of(f"{_CARD}{points}"):
            draw_face(scene, face.middle(140, 200), *card)
        met, missed = keys.rows(2)
        scene.key(
            "It was met",
            met,
            partial(self.score_objective, seat, points, (tag,)),
            note=counted(points, "point"),
            style="primary",
            size=26,
            likely=True,
            control="done",
        )
        nothing = partial(self.score_objective, seat, 0, ())
        scene.key("Not met", missed, nothing, note="0, or scan the other card", size=26)
        self.status(scene, f"{self.names[seat]} · was this objective met?")
        return True
