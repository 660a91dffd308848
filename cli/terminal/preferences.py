"""What a viewer has chosen, and what is remembered of them from one evening to the next."""

from collections.abc import Callable, Mapping


class Preferences:
    """A viewer's choices. Without a store's `stored` and `save`, none outlasts the screen."""

    def __init__(
        self,
        stored: Mapping[str, str] | None = None,
        save: Callable[[str, str], object] = lambda name, value: None,
    ) -> None:
        self.borrower: str | None = None
        """The name of someone who is not the home's own player. Its changes are not remembered."""
        self.is_another_player: Callable[[str], bool] = lambda name: False
        """Whether the home knows someone else by a name."""
        self._values, self._save = dict(stored or {}), save

    @property
    def name(self) -> str | None:
        """The name to play under when the command gives none."""
        return self._values.get("name")

    @name.setter
    def name(self, name: str) -> None:
        self._set("name", name)

    def name_in_use(self, login: str) -> str:
        return self.borrower or self.name or login

    def follow_rename(self, name: str) -> None:
        if self.borrower:
            self.borrower = name
        else:
            self.name = name

    @property
    def language(self) -> str | None:
        """The code of the language that was chosen in a menu, if any."""
        return self._values.get("language")

    @language.setter
    def language(self, code: str) -> None:
        self._set("language", code)

    @property
    def has_bell(self) -> bool:
        return self._values.get("bell") != "off"

    @has_bell.setter
    def has_bell(self, has_bell: bool) -> None:
        self._set("bell", "on" if has_bell else "off")

    @property
    def daily(self) -> str:
        """The latest attempt at the daily hand, which makes these a `Diary`."""
        return self._values.get("daily", "")

    @daily.setter
    def daily(self, text: str) -> None:
        self._set("daily", text)

    @property
    def has_played(self) -> bool:
        """Whether the player has finished a round or the lesson."""
        return "played" in self._values

    def note_has_played(self) -> None:
        self._set("played", "yes")

    def _set(self, name: str, value: str) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            self._save(name, value)
