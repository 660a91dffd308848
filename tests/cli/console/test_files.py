import pytest

from cli.console import files


@pytest.mark.parametrize("password", ["contraseña", "aÑo", "5€", "ÁÉ"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_password_that_looks_like_no_prose_is_read_as_it_was_saved(tmp_path, password, encoding):
    text, path = f'password = "{password}"\n', tmp_path / "host.toml"
    path.write_bytes(text.encode(encoding))
    assert files.read(str(path), str) == text
