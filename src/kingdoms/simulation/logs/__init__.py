"""The file from which a run can go on after being stopped."""
