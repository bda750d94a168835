"""What text and pictures are made with, and the plain ones for a game that draws none."""
