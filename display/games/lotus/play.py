"""The Lotus play screen: which keys each moment of a turn offers."""

from functools import partial

from companion.engine.game import Standing
from companion.games.lotus import moves
from companion.games.lotus.state import ACTIONS, WINTER_CARDS, flower_name
from companion.wording import counted
from display.games.lotus import entry as entries
from display.games.lotus import hints, prompts
from display.games.lotus.garden import CARDS
from display.games.lotus.scanning import LotusScanning
from display.navigation import Action
from display.scene import Scene, Style, theme
from display.scene.geometry import Rect
from display.screens.play.frame import MIDDLE, ROW

_FIRST, _SECOND, _THIRD, _DONE = MIDDLE.split(102, 102, 70, 0)
_UNDER = [cell.columns(2) for cell in ROW.columns(len(CARDS))]


class LotusPlay(LotusScanning):
    def draw(self, scene: Scene, standing: Standing) -> None:
        state, entry = self.state, self.entry
        scene.stage += f"{entry.winter} {entry.mode} {entry.mode and entry.flower}"
        self.garden(scene)
        if standing.finished:
            prompt, hint = "The game is over", "Unfinished flowers are settled"
            self.score_sheet_key(scene, ROW.middle(320, ROW.h))
        elif state.rewards:
            prompt, hint = self._reward(scene)
        elif entry.winter:
            prompt, hint = self._winter(scene)
        elif not state.actions:
            prompt = f"{state.player.name} · how many wildflowers?"
            hint = self.last_points() or "Draw to fill your hand"
            self._flower_keys(scene, live=False)
            prompts.draw_keys(scene, state, self.commit)
        else:
            prompt, hint = self._action(scene)
        if not self.redo_key(scene, _DONE) and standing.due == "action" and not entry.winter:
            self._done_key(scene)
        self.announce(scene, standing, prompt, hint)

    def _reward(self, scene: Scene) -> tuple[str, str]:
        state, seat = self.state, self.rewarded
        self._flower_keys(scene, live=False)
        points, set_points = self.token_points, self.set_token_points
        prompts.reward_keys(scene, state, seat, points, set_points, self.take_reward)
        if state.switches.reward == "token-or-power":
            hint = "Take the token or a power"
        else:
            hint = "Set the tokens' points"
            if state.powers_on_offer(seat):
                hint += ", then take a power"
        prompt = f"{self.names[seat]} · reward for the {flower_name(state.completed)}"
        return prompt, self.last_points() or hint

    def _action(self, scene: Scene) -> tuple[str, str]:
        state, entry = self.state, self.entry
        name, seat = state.player.name, state.turns.seat
        prompt = f"{name} · action {ACTIONS + 1 - state.actions} of {ACTIONS}"
        prompt += " · last turn" if state.turns.last is not None else ""
        hint = ("" if self.draft else self.last_points()) or hints.completion_hint(state, entry)
        self._flower_keys(scene, live=True)
        if entry.mode == "more":
            self._more_keys(scene)
        elif entry.mode:
            hint = self._target_keys(scene)
        elif self.desk.old and entry.cards:
            self._card_chips(scene)
        free = not entry.cards or state.actions > 1 or not self.desk.match
        self._mode_key(scene, _FIRST, "Guardian", "guardian", free and self.started)
        exchange = partial(self.act, moves.Exchange(seat))
        scene.key("Exchange", _SECOND, exchange, size=19, enabled=free and bool(state.player.hand))
        self._mode_key(scene, _THIRD, "More", "more", free)
        return prompt, hint or hints.counts(state, entry)

    def _winter(self, scene: Scene) -> tuple[str, str]:
        hint = "Read the card yourself, and log what it did"
        self._flower_keys(scene, live=True)
        if self.entry.mode:
            hint = self._target_keys(scene)
        self._mode_key(scene, _FIRST, "Remove", "remove", self.started)
        self._mode_key(scene, _SECOND, "Symbols", "symbols", self.started)
        scene.key("Points", _THIRD, self.ask_winter_points, size=19)
        back = partial(self.desk.keep_draft, ())
        scene.key("Done", _DONE, back, note="with Winter", style="primary", control="done")
        return f"Winter · card {self.state.winter_cards} of {WINTER_CARDS}", hint

    def _mode_key(self, scene: Scene, rect: Rect, label: str, mode: str, enabled: bool) -> None:
        style: Style = "chosen" if self.entry.mode == mode else "plain"
        scene.key(label, rect, partial(self.choose, mode), style=style, size=19, enabled=enabled)

    def _flower_keys(self, scene: Scene, live: bool) -> None:
        state, entry = self.state, self.entry
        laying = live and not entry.mode and not (self.desk.old and entry.cards)
        locked = bool(entry.cards and state.actions == 1 and self.desk.match)
        likeliest = min(range(len(CARDS)), key=lambda at: (at != entry.flower, abs(at - 2)))
        scene.open_group = flower_name(likeliest) if entry.cards else ""
        for at, card in enumerate(CARDS):
            name, mine = flower_name(at), at == entry.flower
            enabled = live and (mine or not locked) and entry.mode != "more"
            if entry.mode:
                enabled = enabled and bool(state.garden[at].petals) and entry.flower is None
            scene.zone(
                name,
                card,
                partial(self.tap_flower, at),
                enabled=enabled,
                group=name,
                likely=at == likeliest,
                control=f"slot{at + 1}" if live else "",
            )
            for kind, cell in zip(("double", "wild"), _UNDER[at] if laying else (), strict=False):
                action, label = partial(self.lay, at, kind), kind.capitalize()
                scene.key(
                    label, cell, action, name=f"{name} {kind}", size=18, enabled=enabled, group=name
                )

    def _target_keys(self, scene: Scene) -> str:
        """After Guardian, Pluck and the like: the flower, then any choice that is left."""
        mode, at = self.entry.mode, self.entry.flower
        if at is None:
            words = {
                "guardian": "Tap the flower that the guardian goes to",
                "symbols": "Tap the flower that Winter's symbols are on",
            }.get(mode, "Tap the flower that loses a petal")
            scene.text(ROW, words, 22, theme.GOLD, align="centre")
            return ""
        if mode == "guardian":
            prompts.figure_keys(scene, entries.figure_moves(self.state, at), self.commit)
            return f"Which figure goes to the {flower_name(at)}?"
        petals = list(dict.fromkeys(self.state.garden[at].petals))
        prompts.petal_keys(scene, self.setup, self.names, petals, partial(self.lift, at))
        return "Which petal?"

    def _more_keys(self, scene: Scene) -> None:
        state = self.state
        keys: list[tuple[str, str, Action | None]] = []
        if state.switches.pluck:
            able = "pluck" in state.player.powers
            note = "take a petal, for 1 point" if able else "needs the Pluck power"
            keys.append(("Pluck", note, partial(self.choose, "pluck") if able else None))
        keys.append(
            ("Pass", "give up this action", partial(self.act, moves.Pass(state.turns.seat)))
        )
        if state.mode == "solo":
            card = self.winter_card if state.winter_cards < WINTER_CARDS else None
            keys.append(("Next Winter card", "count it, then log it", card))
            keys.append(
                ("Winter's effect", "of a counted card", partial(self.desk.keep_draft, ("winter",)))
            )
        first = next(label for label, _, action in keys if action)
        cells = ROW.middle(min(ROW.w, 250 * len(keys)), ROW.h).columns(len(keys))
        for (label, note, action), cell in zip(keys, cells, strict=True):
            scene.key(label, cell, action, note=note, likely=label == first)

    def _card_chips(self, scene: Scene) -> None:
        cards = self.entry.cards
        cells = ROW.columns(max(5, len(cards)))
        for at, (card, cell) in enumerate(zip(cards, cells, strict=False)):
            action, name = partial(self.change_card, at), f"Card {at + 1}"
            scene.key(
                card.capitalize(), cell, action, note="tap to change", name=name, style="chosen"
            )
        if len(cards) < 4:
            rest = ROW.part(cells[len(cards)].x, 0, -8, 0)
            words = (
                "Another flower moves the play there. The same flower adds a card; Undo "
                "takes one off."
            )
            scene.text(rest, words, 17, theme.MUTED, wrap=True)

    def _done_key(self, scene: Scene) -> None:
        state, entry = self.state, self.entry
        if state.mode == "solo" and not entry.cards and state.winter_cards < WINTER_CARDS:
            scene.key("Winter card", _DONE, self.winter_card, note="log what it did")
            return
        label = "End turn" if state.actions == 1 and self.desk.match else "Done"
        note = ""
        if entry.cards and entry.flower is not None:
            note = counted(len(entry.cards), f"{flower_name(entry.flower)} petal")
        scene.key(
            label,
            _DONE,
            self.done,
            note=note,
            name="Done",
            enabled=bool(note),
            style="primary",
            control="done",
        )
