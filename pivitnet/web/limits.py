"""The bounds on phones and projectors. Those on connections are in `http_server.py`."""

PHONES = 64
PROJECTORS = 16
CALL_BYTES = 16 * 1024
INTENTS_IN_A_CALL = 8
CALLS_A_SECOND = 40
"""One page may call this often, with a burst of as many again."""
WRONG_CODES_A_MINUTE = 10
"""One address may guess this often."""
HEARTBEAT_MS = 600
"""The longest silence in an answer. The page takes a much longer one for a dead server."""
CALL_MS = 2_000
"""An answer ends with its first event or heartbeat after this."""
PAGES_TOLD = 8
"""A page is told of this many others that it can turn to."""
PLACES_TOLD = 150
"""A page is sent this much of the standings, and its own place."""
ASLEEP_S = 5.0
"""A phone that has not called for this long is asleep. Its player goes on for five minutes."""
SILENT_S = 20.0
"""After this silence a projector, or a phone that plays nobody yet, is forgotten."""
