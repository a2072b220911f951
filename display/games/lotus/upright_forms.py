"""The forms that correct a table of Lotus, on a phone."""

from functools import partial
from typing import TYPE_CHECKING

from companion.games.lotus.flower_form import FlowerCopy
from companion.games.lotus.match_the_table import CardCounts
from companion.games.lotus.state import FLOWERS, SIZES
from companion.messages import joined, msg
from display.games.lotus.match_the_table import (
    PILES,
    draw_removable_petal,
    flower_picture,
    piles_by_owner,
)
from display.games.lotus.pieces import draw_card, draw_figure
from display.games.lotus.upright import BAR
from display.scene.geometry import Rect

if TYPE_CHECKING:
    from display.views.stage import Draw, Stage


def _add_name(stage: "Stage", seat: int | None) -> None:
    """Head the next row of a form with a seat's name, or else the wildflowers'."""
    name = msg("Wildflowers") if seat is None else stage.timeline.names[seat]
    stage.plate(stage.row(18), "heading", name)


def _lay_out_save(stage: "Stage", rect: Rect) -> None:
    stage.key(next(option.id for option in stage.prompt.options if option.control == "done"), rect)


def lay_out_flower(stage: "Stage") -> None:
    """Lay out the form for a flower: its picture, and a row of counters beside each name."""
    copy: FlowerCopy = stage.prompt.subject
    picture, wilds = stage.row(112).split(0, 64, gap=0)
    if elsewhere := stage.prompt.group("elsewhere"):
        picture, keys = picture.split(0, 172, gap=0)
        for option, cell in zip(elsewhere, keys.grid(2, 2, 0), strict=True):
            stage.key(option.id, cell)
    stage.draw(picture, flower_picture, copy, zoom=0.62)
    places = stage.row(stage.KEY).columns(max(SIZES), 0)
    for number, (petal, cell) in enumerate(zip(copy.flower.petals, places, strict=False), 1):
        face = partial(draw_removable_petal, copy=copy, petal=petal)
        stage.key(f"Petal {number}", cell, label="", face=face)

    def counter(option_id: str, cell: Rect, piece: "str | Draw") -> None:
        if option := stage.options.get(option_id):
            tone = "ringed" if option.tone == "primary" else "plain"
            stage.key(option_id, cell, label=option.note, note="", face=piece, tone=tone)

    counter("wilds", wilds.bottom(stage.KEY), f"lotus/wild-{FLOWERS[copy.at]}")
    stage.row(12)
    for seat, name in enumerate(stage.timeline.names):
        card = partial(draw_card, setup=copy.setup, seat=seat)
        figure = partial(draw_figure, setup=copy.setup, seat=seat)
        words, singles, doubles, guardians, elder = stage.row(48).split(84, 0, 0, 0, 0, gap=0)
        stage.plate(words.middle(words.w, 18), "heading", name)
        counter(f"singles {seat + 1}", singles, partial(card, symbols=1))
        counter(f"doubles {seat + 1}", doubles, partial(card, symbols=2))
        counter(f"guardians {seat + 1}", guardians, figure)
        counter(f"Elder {seat + 1}", elder, partial(figure, elder=True))
    stage.row(12)
    add, take_off, save = stage.row(BAR).split(90, 90, 0, gap=0)
    stage.key("Add", add)
    stage.key("Take off", take_off)
    _lay_out_save(stage, save)


def lay_out_cards(stage: "Stage") -> None:
    """Lay out the form for the cards. Each pile's name and count stand above its keys."""
    cards: CardCounts = stage.prompt.subject
    for owner, piles in piles_by_owner(stage.timeline).items():
        _add_name(stage, owner)
        titles, keys = (stage.row(height).split(0, 110, gap=12) for height in (14, stage.KEY))
        for pile, title, place in zip(piles, titles, keys, strict=False):
            stage.plate(title, words=joined(": ", PILES[pile.split()[0]], cards.counts[pile]))
            steps = stage.prompt.group(pile)
            for step, cell in zip(steps, place.columns(len(steps), 0), strict=True):
                stage.key(step.id, cell, note="")
    _lay_out_save(stage, stage.row(BAR))


def lay_out_powers(stage: "Stage") -> None:
    """Lay out the form for the powers: a row for each player, with a tick on those held."""
    for seat in range(len(stage.timeline.setup.players)):
        _add_name(stage, seat)
        options = stage.prompt.group(f"row {seat + 1}")
        for option, cell in zip(options, stage.row(60).columns(len(options), 0), strict=True):
            face = "icons/tick" if option.tone == "chosen" else option.art
            stage.key(option.id, cell, label="", note=option.label, face=face)
    _lay_out_save(stage, stage.row(BAR))
