"""A sheet of labels for the tags that are stuck to no piece: one web page, to print on A4."""

from html import escape

from companion.engine.tags import TagFace
from companion.messages import Language, msg
from companion.tags.book import tag_sets
from display.scene import svg, theme
from display.scene.geometry import Rect
from display.scene.items import Art

_STYLE = """
@page { size: A4; margin: 12mm }
body { font: 10pt sans-serif; color: #12151c }
section { display: flex; flex-wrap: wrap; gap: 3mm }
figure { box-sizing: border-box; width: 42mm; height: 42mm; margin: 0; padding: 3mm;
  border: 0.2mm dashed #888; border-radius: 4mm; text-align: center; break-inside: avoid }
figure svg { width: 23mm; height: 23mm }
figcaption { font-weight: bold; line-height: 1.1 }
h2 { break-after: avoid }
"""


def label_sheet(language: Language) -> str:
    def say(phrase: object) -> str:
        return escape(language.say(phrase))

    title = say(msg("Labels to print"))
    advice = msg("Cut them out, stick a tag behind each, and scan it under Cards and tags.")
    parts = [
        f'<!doctype html><html lang="{language.code}"><meta charset="utf-8">',
        f"<title>{title}</title><style>{_STYLE}</style><p>{say(advice)}</p>",
    ]
    for owner in filter(lambda owner: owner.printable, tag_sets()):
        labels = (
            f"<figure>{_picture(face)}<figcaption>{say(face.label)}</figcaption></figure>"
            for face in owner.faces
        )
        parts += [f"<h2>{say(owner.title)}</h2><section>", *labels, "</section>"]
    return "\n".join(parts)


def _picture(face: TagFace) -> str:
    if face.art:
        drawing, _ = svg.art(Art(Rect(0, 0, 100, 100), face.art, theme.INK), 100, 100)
    else:
        drawing = f'<text y="25" font-size="70" text-anchor="middle">{escape(face.figure)}</text>'
    return f'<svg viewBox="-50 -50 100 100">{drawing}</svg>'
