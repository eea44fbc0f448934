"""A kernel's machine code is kept, even where the install is read-only."""

import importlib.util
import os
import sys
import tempfile

import numba
import pytest

from lights_out.model._files import spare_cache

SOURCE = "from lights_out.model._jit import kernel\n@kernel\ndef triple(x):\n    return 3 * x\n"


@pytest.fixture
def is_cached(tmp_path, monkeypatch):
    """Load and run a kernel anew, and say whether its machine code came from the disk."""
    (tmp_path / "sample.py").write_text(SOURCE)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    spare_cache.cache_clear()

    def run():
        spec = importlib.util.spec_from_file_location("sample", tmp_path / "sample.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "sample", module)
        spec.loader.exec_module(module)
        assert module.triple(14) == 42
        return bool(module.triple.stats.cache_hits)

    yield run
    spare_cache.cache_clear()


@pytest.fixture
def read_only(tmp_path, monkeypatch):
    """Not even root can make a folder below a file."""
    (tmp_path / "__pycache__").touch()
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, os.devnull)


def test_a_kernel_is_compiled_once(is_cached):
    assert [is_cached(), is_cached()] == [False, True]


def test_a_read_only_install_and_home_use_the_spare_cache(is_cached, read_only):
    assert [is_cached(), is_cached()] == [False, True]
    assert any(spare_cache().rglob("*.nbc"))


def test_a_spare_cache_that_others_could_write_is_not_trusted(is_cached):
    first = spare_cache()
    spare_cache.cache_clear()
    assert spare_cache() == first
    first.chmod(0o777)
    spare_cache.cache_clear()
    assert spare_cache() != first
