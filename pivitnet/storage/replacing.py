"""Writing a file so that it appears whole, or stays as it was."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `target` if the block ends without an error."""
    real = target.resolve()
    partial = real.with_name(f".pivit-{secrets.token_hex(4)}.part")
    try:
        yield partial
        partial.replace(real)
    finally:
        partial.unlink(missing_ok=True)
