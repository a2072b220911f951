"""A message in the place that the open screen keeps for one, where it has no keys."""

from display.context import Notice
from display.scene import Scene, theme


def draw_banner(scene: Scene, notice: Notice) -> None:
    area, refusal = scene.banner, notice.tone == "refusal"
    scene.clear(area)
    halves = area.split(0, min(270, area.w * 0.46)) if area.w > 400 else area.rows(2)
    words, side = halves if notice.offer else (area, area)
    scene.box(words, theme.ALERT_GROUND if refusal else theme.GOLD)
    ink = theme.TEXT if refusal else theme.INK
    scene.text(words.inset(10, 2), notice.text, 21, ink, bold=True, align="centre", wrap=True)
    if notice.offer:
        label, action = notice.offer
        scene.box(side, theme.TEXT)
        scene.text(side.inset(6, 2), label, 18, theme.INK, bold=True, align="centre", wrap=True)
        scene.zone("Offer", side, action)
