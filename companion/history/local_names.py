"""Which player and which title here each of a file's people and titles is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from companion.engine.play_edit import PlayEdit
from companion.engine.scores import as_plain
from companion.games import own_game_of
from companion.history.found_plays import FoundPlay, FoundPlays, FoundTitle, Person
from companion.names import dotless_key, guest_name, is_placeholder, name_key, numbered, same_name
from companion.pad.any_game.title import Title, named_as
from companion.pad.sums import evaluate
from companion.starting.shelf import Shelf
from companion.storage import Store
from companion.storage.folder import RULES
from companion.storage.history import Summary
from companion.storage.key_values import KeyValues
from companion.storage.titles import FormerNames

_Choice = TypeVar("_Choice")


class LocalNames:
    """The players and titles here for one file.

    Each is what an earlier import noted, or else what the file's saved plays show, or else the one
    of its name. The saved plays are all that a device has once its games came as records.
    """

    def __init__(
        self,
        store: Store,
        found: FoundPlays,
        saved: Mapping[str, int],
        edits: Mapping[int, list[PlayEdit]],
    ) -> None:
        """`saved` gives the number of each play's game by its uid, if it has one."""
        self._store, self._shelf = store, KeyValues(store.database, "imported titles")
        self._noted_people, self._noted_titles = store.players.imported(), self._shelf.all()
        self._seen_people = defaultdict[Person, Counter[str]](Counter)
        self._seen_titles = defaultdict[FoundTitle, Counter[tuple[str, str]]](Counter)
        for play in found.plays:
            if play.uid in saved and not play.fault and not self._is_noted(play):
                game_id = saved[play.uid]
                self._learn(play, store.history.summary(game_id), edits.get(game_id, []))
        self._played = {title.key for title in store.history.titles()}
        self._former = FormerNames(store.database)
        self._titles = self._choose_titles(found.titles)
        self._names = self._choose_names(found.plays)

    def title(self, play: FoundPlay) -> Title:
        return self._former.followed(self._titles[play.title], self._played)

    def lowest_wins(self, play: FoundPlay) -> bool:
        """Return whether the lowest score wins, as the play says or else its title does here."""
        if play.lowest_wins is not None:
            return play.lowest_wins
        return key_of(self.title(play)) in self._won_by_lowest

    @cached_property
    def _won_by_lowest(self) -> set[str]:
        """The keys of such titles, by their sheets or else as they were last played."""
        shelf = Shelf(self._store, [self._store.folder / RULES])
        played = {title.key for title in self._store.history.titles() if title.lowest_wins}
        return {
            each.key
            for each in (*shelf.titles, *shelf.starters)
            if (each.title.lowest_wins if each.title else each.key in played)
        }

    def players(self, play: FoundPlay) -> list[str]:
        """Name the seats. A player's second seat is a guest's, or the play would count twice."""
        names: list[str] = []
        for number, seat in enumerate(play.seats, 1):
            name = self._names[seat.person] if seat.person else ""
            names.append(name if name and name not in names else guest_name(number))
        return names

    def note(self, play: FoundPlay) -> None:
        """Remember a saved play's people and title, so that later files need not work them out."""
        for person in (seat.person for seat in play.seats):
            unnoted = person and person.id not in self._noted_people
            if person and unnoted and self._store.players.called(name := self._names[person]):
                self._noted_people[person.id] = name
                self._store.players.note_imported(person.id, name)
        if play.title.id not in self._noted_titles:
            title = self._titles[play.title]
            self._noted_titles[play.title.id] = f"{title.id} {title.name}"
            self._shelf.put({play.title.id: self._noted_titles[play.title.id]})

    def _is_noted(self, play: FoundPlay) -> bool:
        people = (seat.person.id for seat in play.seats if seat.person)
        return play.title.id in self._noted_titles and self._noted_people.keys() >= set(people)

    def _learn(self, play: FoundPlay, game: Summary, edits: list[PlayEdit]) -> None:
        """Count what a play's title and people are called in its game, unless that was edited."""
        if not any("title" in edit.header for edit in edits):
            self._seen_titles[play.title][game.title, game.name] += 1
        if _same_order(play, game) and not any(edit.players or edit.order for edit in edits):
            for theirs, ours in zip(play.seats, game.seats, strict=True):
                if theirs.person and ours.player_id and not is_placeholder(ours.exported_name):
                    self._seen_people[theirs.person][ours.name] += 1

    def _choose_names(self, plays: Iterable[FoundPlay]) -> dict[Person, str]:
        """Return each person's name here.

        Of new namesakes, the one with most plays takes the plain name, and the others are numbered.
        """
        people = Counter(seat.person for play in plays for seat in play.seats if seat.person)
        namesakes = Counter(name_key(person.name) for person in people)
        names = {}
        for person in people:
            if person.id in self._noted_people:
                names[person] = self._noted_people[person.id]
            elif seen := _most_often(self._seen_people.get(person)):
                # A seat may have been given to someone else, so a name that is plain comes first.
                plain = namesakes[name_key(person.name)] == 1
                player = self._store.players.called(person.name) if plain else None
                numbered_here = name_key(seen).startswith(f"{name_key(person.name)} (")
                names[person] = player.name if player and not numbered_here else seen
        taken: dict[str, list[str]] = {}
        for person, name in names.items():
            if not person.by_name:
                taken.setdefault(dotless_key(name), []).append(name)
        numbers: dict[str, count[int]] = {}
        for person, _ in people.most_common():
            if person not in names and person.by_name:
                player = self._store.players.called(person.name)
                names[person] = player.name if player else person.name
            elif person not in names:
                for number in numbers.setdefault(name_key(person.name), count(1)):
                    name = numbered(person.name, number)
                    alike = taken.setdefault(dotless_key(name), [])
                    if not any(same_name(name, other) for other in alike):
                        break
                alike.append(name)
                player = self._store.players.called(name)
                names[person] = player.name if player else name
        return names

    def _choose_titles(self, found: list[FoundTitle]) -> dict[FoundTitle, Title]:
        """Return each title as it is filed here, before any rename here is followed.

        The oldest new one of each name joins the title of that name. Later ones stay apart.
        """
        known = {each: title for each in found if (title := self._known_title(each))}
        taken = {title.key for title in known.values() if not (title.bgg and own_game_of(title))}
        saved_keys, titles = self._played | self._former.keys, {}
        for each in (each for each in found if each not in known):
            title, apart = each.title, replace(each.title, id=each.id)
            built_in = title.bgg and own_game_of(title)
            if (title.key in taken and not built_in) or apart.key in saved_keys:
                title = apart
            elif not built_in:
                taken.add(title.key)
            titles[each] = title
        numbered_games = {own_game_of(title) for title in (known | titles).values() if title.bgg}
        for each, title in titles.items():
            if not title.bgg and own_game_of(title) in numbered_games - {""}:
                titles[each] = replace(title, id=each.id)
        return known | titles

    def _known_title(self, found: FoundTitle) -> Title | None:
        """Return the title under which a file's title was filed before, if it was."""
        if noted := self._noted_titles.get(found.id):
            title_id, _, name = noted.partition(" ")
            return named_as(found.title, Title(name, title_id))
        if not (seen := _most_often(self._seen_titles.get(found))):
            return None
        by_name = key_of(self._former.followed(found.title, self._played))
        key, name = seen
        if key == by_name:
            return found.title
        title_id = "" if key.startswith("=") else key.removeprefix("#")
        return named_as(found.title, Title(name, title_id))


def key_of(title: Title) -> str:
    """Return what a play of this title counts under."""
    return own_game_of(title) or title.key


def _most_often(seen: Counter[_Choice] | None) -> _Choice | None:
    """Return what was seen more often than all else together, if anything was."""
    if not seen:
        return None
    ((choice, times),) = seen.most_common(1)
    return choice if 2 * times > seen.total() else None


def _same_order(play: FoundPlay, game: Summary) -> bool:
    """Return whether a game has a play's scores seat by seat, and none of its names has moved."""
    scores = [as_plain(evaluate(seat.score)) or 0 for seat in play.seats]
    if scores != [seat.score or 0 for seat in game.seats]:
        return False
    theirs = [name_key(seat.person.name) if seat.person else "" for seat in play.seats]
    ours = [name_key(seat.name) for seat in game.seats]
    return not any(our != their and our in theirs for our, their in zip(ours, theirs, strict=True))
