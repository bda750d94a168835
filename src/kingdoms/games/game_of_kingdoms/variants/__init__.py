"""The shipped variants of Game of Kingdoms, one to a file."""
