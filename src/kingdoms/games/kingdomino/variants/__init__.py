"""The shipped variants of Kingdomino, one to a file."""
