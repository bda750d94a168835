"""The one table that browsers show, in the Playground and on a server. It needs no extra.

`showing` turns a game into what the page draws, and `choices` the catalogue into its form. The
scripts, styles and markup beside them are that page's.
"""
