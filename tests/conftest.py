from hypothesis import HealthCheck, settings

# Seeded, and free of clocks: a slow machine must not fail a test.
settings.register_profile(
    "kingdoms",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("kingdoms")
