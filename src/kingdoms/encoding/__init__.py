"""Actions and views as numbers, for the adapters and the test kit."""
