"""What the text and the picture both show."""

from random import Random

from kingdoms.core.playing.sampling import redealt
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest.cards import a_card
from kingdoms.games.conquest.view import View, blanked


def battle(view: View) -> str:
    """The attack under way, if any, and how it stands."""
    if view.battle is None:
        return ""
    source, target, armies, cards, resources = view.battle
    if armies is None:
        played = f", with {listing(map(a_card, cards))}" if cards else ""
        return f"Seat {view.turn} attacks out of sight{played}."
    forces = [plural(armies, "army", "armies"), *map(a_card, cards)]
    if resources:
        forces.append(plural(resources, "resource"))
    odds = f"{view.strength} against {defences(view)[target]}"
    return f"{source} attacks {target} with {listing(forces)}: {odds}."


def defences(view: View) -> dict[str, str]:
    """The defence of each known territory, with a `+` or a `?` if unknown land might change it."""
    least, unknown = view.defences, view.board.unknown
    shown = {name: str(defence) for name, defence in least.items()}
    for rival in {land.owner for land in view.board} - {None, view.seat} if unknown else ():
        state = redealt(blanked(view), Random(0))
        board = state.board
        for name in unknown:
            board = board.put(name, rival, view.rules.army_limit, True)
        for name, *_ in view.board.held(rival):
            most = view.rules.defence(state.replace(board=board), name)
            if most != least[name]:
                shown[name] += "+" if most > least[name] else "?"
    return shown


def holdings(view: View, seat: int) -> tuple[str, str, str]:
    """A seat's land, resources and cards, as far as they are known."""
    land, resources = view.board.count(seat), view.resources[seat]
    more = "+" if seat != view.seat and view.board.unknown else ""
    return f"{land}{more}", "?" if resources is None else str(resources), str(view.hand_sizes[seat])


def homes(view: View) -> set[str]:
    """The homes of the seats that are still in."""
    return {home for seat, home in enumerate(view.homes) if seat not in view.out}


def progress(view: View) -> str:
    """The round, out of how many."""
    return f"Round {view.round} of {view.rules.rounds}"
