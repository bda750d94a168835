"""What searching bots share."""
