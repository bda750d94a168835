import pytest
from hypothesis import HealthCheck, settings

from kingdoms.core.stacking import registry

# Seeded, and free of clocks: a slow machine must not fail a test.
settings.register_profile(
    "kingdoms",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("kingdoms")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """Keep the checksums of the tests' outputs out of the developer's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def own_names():
    """Forget the names that a test registers or removes."""
    registry.everything()
    before = dict(registry._parts)
    yield registry._parts
    registry._parts.clear()
    registry._parts.update(before)
    registry._revision += 1
