"""All the laws, in the order that blames a fault on its nearest cause."""

from kingdoms.testing.laws.of_cards import cards
from kingdoms.testing.laws.of_play import (
    ending,
    immutable,
    invariants,
    legality,
    notation,
    outcomes,
    progress,
    repeatable,
)
from kingdoms.testing.laws.of_schemas import schemas
from kingdoms.testing.laws.of_secrecy import secrecy
from kingdoms.testing.laws.of_stacking import stacking
from kingdoms.testing.laws.of_storage import encoding, numbering, pickles, records
from kingdoms.testing.laws.of_symmetry import symmetry
from kingdoms.testing.laws.of_views import events, samples, views

LAWS = (
    stacking,
    immutable,
    progress,
    repeatable,
    ending,
    legality,
    notation,
    outcomes,
    invariants,
    views,
    cards,
    secrecy,
    samples,
    records,
    events,
    schemas,
    pickles,
    numbering,
    encoding,
    symmetry,
)
