"""What a front end needs to know about players' text while it is being typed."""

from ..core.table.limits import CHAT_CHARACTERS, NAME_CHARACTERS
from ..core.table.player_text import as_read, plain, read_name

__all__ = ["CHAT_CHARACTERS", "NAME_CHARACTERS", "as_read", "plain", "read_name"]
