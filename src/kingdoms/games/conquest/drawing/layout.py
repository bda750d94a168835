"""What the text and the picture both show."""

from kingdoms.core.drawing import captions
from kingdoms.core.words import listing, plural
from kingdoms.games.conquest.view import View


def status(view: View) -> str:
    """Whose turn it is and what for, or the result."""
    doing = {
        "act": f"act, with {plural(view.actions_left, 'action')} left",
        "commit": "commit cards",
        "spend": "spend resources",
    }
    return captions.status(view, doing.get(view.step, view.step))


def battle(view: View) -> str:
    """The attack under way, if any, and how it stands."""
    if view.battle is None:
        return ""
    source, target, armies, cards, resources = view.battle
    forces = [plural(armies, "army", "armies"), *(f"a {card}" for card in cards)]
    forces += [plural(resources, "resource")] * bool(resources)
    odds = f"{view.strength} against {view.defences[target]}"
    return f"{source} attacks {target} with {listing(forces)}: {odds}."


def homes(view: View) -> set[str]:
    """The homes of the seats that are still in."""
    return {home for seat, home in enumerate(view.homes) if seat not in view.out}


def progress(view: View) -> str:
    """The round, out of how many."""
    return f"Round {view.round} of {view.rules.rounds}"
