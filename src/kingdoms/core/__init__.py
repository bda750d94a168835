"""The protocol that every game plugs into. Private: import its names from `kingdoms`."""
