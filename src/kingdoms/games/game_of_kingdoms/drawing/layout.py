"""What the text and the picture both show."""

from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing.colours import rgb
from kingdoms.drawing.looks import emblems
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Card, Cards
from kingdoms.games.game_of_kingdoms.pieces.table import cards_on
from kingdoms.games.game_of_kingdoms.view import View

PLAIN_INK = "purple"  # of an added card that has no colour and names no ink


def role(view: View, seat: int) -> str:
    """A seat's part in this round, if it has one."""
    if seat in view.out:
        return "out"
    roles = {view.attacker: "attacks", view.defender: "defends"}
    return roles.get(seat, "") if has_round(view) else ""


def has_round(view: View) -> bool:
    """Whether a round is under way."""
    return not (view.outcome or awaits_trump(view))


def sorted_hand(view: View) -> list[Card]:
    """The viewer's cards as a player holds them: by rank, then trumps, then those of no colour."""
    return sorted(view.hand, key=lambda card: (not card.colour, card.colour is view.trump))


def own_face(card: Card) -> Mark | None:
    """The face of an added card."""
    if not card.face:
        return None
    mark = Mark(card.name, emblem=card.face.emblem, colour=card.face.ink, text=card.face.text)
    # The text refuses what the picture would, so that a mistake is met at once.
    emblems(mark)
    rgb(mark.colour or PLAIN_INK)
    return mark


def awaits_trump(view: View) -> bool:
    """Whether no card has been turned up yet."""
    return view.turned is None and view.stock_size > 0


def about(card: Card, is_trump: bool = False) -> str:
    """A card's name, and what its face says."""
    name = f"{card.name}, a trump" if is_trump else card.name
    return f"{name}. {card.face.text}" if card.face and card.face.text else name


def key_to_added(view: View) -> list[str]:
    """A line for each added card that is in sight, since its rule is in no rulebook."""
    seen = view.hand | cards_on(view.table) | Cards(filter(None, [view.turned]))
    for known in view.known:
        seen |= known
    return [f"{card} ({_standing(card)}): {about(card)}" for card in seen - PRINTED]


def _standing(card: Card) -> str:
    return f"{card.colour.word if card.colour else 'no colour'}, rank {card.rank}"
