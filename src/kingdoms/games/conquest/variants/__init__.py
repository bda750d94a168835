"""The shipped variants of Conquest, one to a file."""
