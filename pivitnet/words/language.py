"""Sentences that are not yet in any language, and the languages that say them."""

import re
from collections.abc import Mapping, Sequence
from gettext import NullTranslations
from typing import NamedTuple, Protocol

COMMAND = "pivit"

_USUAL_COMMAND = re.compile(rf"\b{COMMAND}\b(?!\.\w)")
_MOST_LISTED = 8


class Worded(Protocol):
    """Anything that has a phrase, as a `Reason` does."""

    @property
    def phrase(self) -> "Phrase": ...


Text = str | Worded
"""Something to show. A plain string, such as a player's name, is the same in every language."""

Argument = Text | int | Sequence[Text]


class Phrase(NamedTuple):
    """A whole sentence or label, with named placeholders: the unit of translation.

    Calling a phrase gives it its arguments. With a `plural`, the argument `count` picks the form.
    A `context` is never shown. It lets one English word with two meanings have two translations.
    A sentence that names a key has a second for a screen with none, in `touch`.
    """

    english: str
    plural: str | None = None
    arguments: Mapping[str, Argument] | None = None
    context: str | None = None
    touch: str | None = None

    @property
    def phrase(self) -> "Phrase":
        return self

    @property
    def by_touch(self) -> "Phrase":
        return self._replace(english=self.touch, touch=None) if self.touch else self

    def __call__(self, **arguments: Argument) -> "Phrase":
        return self._replace(arguments=arguments)

    def __str__(self) -> str:
        return ENGLISH.say(self)


class Untranslated(str):
    """English that is in no catalogue, because the system or a library wrote it.

    Those who read English get it as it is. The others get its `paraphrase`.
    """

    paraphrase: Phrase

    @classmethod
    def paraphrased(cls, english: str, paraphrase: Phrase | None) -> str:
        if paraphrase is None:
            return english
        text = cls(english)
        text.paraphrase = paraphrase
        return text


_OWN_NAME = Phrase("English", context="the name of this catalogue's language, in that language")
_AND = Phrase("{items} and {last}")
_OTHER_AND = Phrase("{items} and {last}", context="before the sounds that change the word 'and'")
_SOUNDS = Phrase("(?!)", context="a regular expression for the sounds that change the word 'and'")
"""Spanish has `Ana y Eva`, but `Ana e Inés`. In English, this matches nothing."""
_MORE = Phrase("{count} more", "{count} more")


class Language:
    """Says phrases from one gettext catalogue. Each viewer has their own."""

    command = COMMAND
    """What starts the game on this machine. It is said wherever a phrase has the usual command."""

    def __init__(self, catalogue: NullTranslations, code: str = "") -> None:
        self._catalogue, self.code = catalogue, code

    @property
    def name(self) -> str:
        """The language's name, as its own readers write it."""
        return self.say(_OWN_NAME)

    def say(self, text: Text) -> str:
        """Only the phrase is a template. Its arguments are never parsed, so names stay text."""
        if isinstance(text, Untranslated) and self is not ENGLISH:
            return self.say(text.paraphrase)
        if isinstance(text, str):
            return text
        template, arguments = self._template(phrase := text.phrase), phrase.arguments
        if self.command != COMMAND:
            own = self.command if arguments is None else re.sub("([{}])", r"\1\1", self.command)
            template = _USUAL_COMMAND.sub(lambda _: own, template)
        if arguments is None:
            return template
        return template.format_map({name: self._fill(value) for name, value in arguments.items()})

    def listed(self, items: Sequence[Text]) -> str:
        """Join items as `a, b and c`. A long list ends in how many more there are."""
        if len(items) > _MOST_LISTED:
            items = [*items[: _MOST_LISTED - 1], _MORE(count=len(items) - _MOST_LISTED + 1)]
        said = [self.say(item) for item in items]
        if len(said) < 2:
            return "".join(said)
        conjunction = _OTHER_AND if re.match(self.say(_SOUNDS), said[-1]) else _AND
        return self.say(conjunction(items=", ".join(said[:-1]), last=said[-1]))

    def _template(self, phrase: Phrase) -> str:
        english, plural, arguments, context, _ = phrase
        catalogue = self._catalogue
        if plural and arguments and isinstance(count := arguments.get("count"), int):
            if context:
                return catalogue.npgettext(context, english, plural, count)
            return catalogue.ngettext(english, plural, count)
        return catalogue.pgettext(context, english) if context else catalogue.gettext(english)

    def _fill(self, argument: Argument) -> str:
        if isinstance(argument, int):
            return str(argument)
        if isinstance(argument, str):
            return self.say(argument)
        if hasattr(argument, "phrase"):
            return self.say(argument.phrase)
        return self.listed(argument)


ENGLISH = Language(NullTranslations(), "en")
