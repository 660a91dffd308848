"""An ssh server that offers the game and nothing else.

asyncssh refuses whatever a server does not opt into. This one opts into a session with a terminal,
so commands, subsystems (sftp, and scp with it) and every kind of forwarding are refused.
"""

import asyncio
import hmac
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from inspect import signature
from typing import Any

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from pivitnet.core.table.player_text import as_read, read_name
from pivitnet.core.table.value import Way
from pivitnet.net.interfaces import chosen_ip
from pivitnet.runtime.guests import GuestContext, WrongPassword
from pivitnet.storage.archive import Archive
from pivitnet.text import guests as words
from pivitnet.text import languages
from pivitnet.words import BadInput, SetupError, Text

from .session import GuestSession, SshGuests

MOST_STRANGERS = 128
"""Connections with no game: those that are logging in, and those that never will."""

_Challenge = tuple[str, str, str, Sequence[tuple[str, bool]]]

_ASK_FOR_THE_PASSWORD: _Challenge = "", "", "", [("password: ", False)]
"""The password prompt is worded as a client's own is, which no server can translate."""
_PASSWORD_TRIES = 3
_HANG_UP_S = 1.0
_KEY_EXCHANGES = "^curve25519-sha256"
"""We offer the usual key exchanges, with this one first.

Dropbear guesses that it is, and asyncssh mishandles a wrong guess. The order costs other clients
nothing, since it is the client's order that decides.
"""
_NO_LIMIT_ON_LOGINS: dict[str, Any] = (
    {"max_startups": None}
    if "max_startups" in signature(asyncssh.SSHServerConnectionOptions.prepare).parameters
    else {}
)
"""From 2.25, asyncssh turns newcomers away while ten are logging in, so idle strangers would keep
guests out. We drop the oldest stranger instead."""


class SshAuth(asyncssh.SSHServer):
    """Identifies a connection's guest by name and ssh key or, lacking a key, name and address."""

    def __init__(
        self, context: SshGuests, password: str | None, connections: list["SshAuth"]
    ) -> None:
        """`connections` holds every open connection, oldest first."""
        self._context, self._password, self._connections = context, password, connections
        self._name = ""
        self._offered: list[bytes] = []
        self._credential = b""
        self._tries = 0
        self._session: GuestSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._ip: str = conn.get_extra_info("peername")[0]
        self._connections.append(self)
        self._drop_a_stranger_if_crowded()

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._connections:
            self._connections.remove(self)
        if self._session:
            self._context.collect_soon()

    def begin_auth(self, username: str) -> bool:
        try:
            self._name = read_name(username)
        except BadInput as error:
            self._refuse(asyncssh.DISC_ILLEGAL_USER_NAME, error.reason)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh then checks the signature. A key is enough only if there is no password."""
        self._offered.append(key.public_data)
        self._credential = b"key " + key.public_data
        return self._password is None

    def kbdint_auth_supported(self) -> bool:
        return self._password is None or not self.password_auth_supported()

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool | _Challenge:
        """Ask for the password, or with none admit a guest who has no key by their address."""
        return self._admit_by_address() if self._password is None else _ASK_FOR_THE_PASSWORD

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return self._try("".join(responses), self._password)

    def password_auth_supported(self) -> bool:
        """A password that ssh's own method cannot carry is asked for as a question instead."""
        return self._password is None or bool(_as_ssh_carries(self._password))

    def validate_password(self, username: str, password: str) -> bool:
        return self._try(password, self._password and _as_ssh_carries(self._password))

    def _try(self, typed: str, expected: str | None) -> bool:
        self._tries += 1
        if self._tries > _PASSWORD_TRIES:
            self._refuse(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, words.WRONG_PASSWORD)
            return False
        right = expected is None or hmac.compare_digest(
            as_read(typed).encode(), as_read(expected).encode(errors="surrogatepass")
        )
        if not right:
            self._context.report(WrongPassword(Way.SSH, self._ip))
        return right and self._admit_by_address()

    def session_requested(self) -> GuestSession | bool:
        if self._session or not self._name:
            return False
        is_proved = self._credential.startswith(b"key ")
        self._session = GuestSession(
            self._context, self._name, self._ip, self._credential, is_proved
        )
        return self._session

    async def close(self) -> None:
        """Let the guest hang up first.

        Told to disconnect, ssh drops what it has not yet shown: the codes that restore a terminal.
        """
        if self._session:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.connection.wait_closed(), _HANG_UP_S)
        self.connection.abort()

    def _drop_a_stranger_if_crowded(self) -> None:
        """The oldest from the address that has most, so that one machine crowds out no other."""
        strangers = [c for c in self._connections if not (c._session and c._session.is_playing)]
        if len(strangers) > MOST_STRANGERS:
            numbers = Counter(stranger._ip for stranger in strangers)
            dropped = max(strangers, key=lambda stranger: numbers[stranger._ip])
            self._connections.remove(dropped)
            dropped.connection.abort()

    def _refuse(self, code: int, why: Text) -> None:
        """Disconnect with the reason in every language, as a client tells its own only after login.

        It is in ASCII, because OpenSSH shows any other byte here as a number.
        """
        spelled = (languages.spelled_for(each, "ascii") for each in languages.available().values())
        self.connection.disconnect(code, " / ".join(each.say(why) for each in spelled))

    def _admit_by_address(self) -> bool:
        """A key that was offered but not proved still tells apart two people on one machine."""
        self._credential = b"address %b %b" % (self._ip.encode(), b"".join(self._offered[:1]))
        return True


def _as_ssh_carries(password: str) -> str:
    """A password arrives after SASLprep, which turns º into o. It is empty if that refuses it.

    SASLprep refuses most emoji, and Arabic or Hebrew that ends in a digit.
    """
    try:
        return as_read(saslprep(password))
    except SASLPrepError:
        return ""


@asynccontextmanager
async def serving(
    port: int, process: GuestContext, password: str | None
) -> AsyncIterator[tuple[int, Callable[[], int]]]:
    archive = Archive(process.database)
    fresh = asyncssh.generate_private_key("ssh-ed25519").export_private_key("pkcs8-der")
    host_key = asyncssh.import_private_key(archive.settle("ssh_host_key", fresh))
    context = SshGuests(process.server, process.party, process.database, process.report)
    connections: list[SshAuth] = []
    try:
        listener = await asyncssh.listen(
            chosen_ip() or "0.0.0.0",
            port,
            server_factory=lambda: SshAuth(context, password, connections),
            server_host_keys=[host_key],
            kex_algs=_KEY_EXCHANGES,
            config=None,
            gss_host=None,
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            login_timeout=60,
            keepalive_interval=5,
            keepalive_count_max=3,
            **_NO_LIMIT_ON_LOGINS,
        )
    except OSError as error:
        cause = words.why_port_fails(error)
        raise SetupError(words.CANNOT_SERVE(port=port, cause=cause)) from None
    try:
        yield listener.get_port(), context.guests.__len__
    finally:
        listener.close()
        await context.close()
        await asyncio.gather(*[connection.close() for connection in connections])
