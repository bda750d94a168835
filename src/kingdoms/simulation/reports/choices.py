"""The figures of each action, card, tile and bonus, set out as tables."""

from collections.abc import Callable, Mapping, Sequence
from math import inf

from kingdoms.core.support.words import amount
from kingdoms.simulation.choices.catalogue import PRICE, TOTALS
from kingdoms.simulation.choices.counts import BONUSES, Choice
from kingdoms.simulation.reports.document import Block, Either, Grid, Table
from kingdoms.simulation.statistics.figures import Estimate

MOST_LINES, MOST_ROWS = 42, 120  # of all the fields' values, in a terminal and on a page
FEWEST_ROWS = 6  # of one field's
ACTIONS = "Action"

Rows = Sequence[tuple[str, Choice]]


def choice_tables(choices: Mapping[str, Choice]) -> list[Block]:
    """A table of the actions, the values of each field and the bonuses. Only values are cut."""
    groups: dict[str, list[tuple[str, Choice]]] = {ACTIONS: []}
    for name, choice in choices.items():
        is_own = is_field(choice.group) or choice.group == BONUSES
        if choice.offered or not is_field(choice.group):
            groups.setdefault(choice.group if is_own else ACTIONS, []).append((name, choice))
    if not (groups := {title: rows for title, rows in groups.items() if rows}):
        return []
    columns = {
        title: cell
        for title, cell in COLUMNS.items()
        if any(cell(choice) for rows in groups.values() for _, choice in rows)
    }

    fields = max(1, sum(map(is_field, groups)))

    def table(most: int) -> Table:
        grids = []
        for title, rows in groups.items():
            shown = _ends(rows, max(FEWEST_ROWS, most // fields)) if is_field(title) else [*rows]
            cells = [
                (name, [[cell(choice) if choice else "."] for cell in columns.values()])
                for name, choice in shown
            ]
            grids.append(Grid([title[0].upper() + title[1:], *columns], cells))
        return Table(grids)

    return [Either(table(MOST_LINES), table(MOST_ROWS))]


def is_field(group: str) -> bool:
    """Whether a group's items are the values of one field."""
    return group != TOTALS and ": " in group


def price_of(choice: Choice) -> str:
    """What was asked, such as `3 to 5 coins`."""
    return ", ".join(
        f"{least:g} to " * (least < most) + (f"{most:g}" if unit == PRICE else amount(most, unit))
        for unit, (least, most) in choice.prices.items()
    )


def _ends(rows: Rows, most: int) -> list[tuple[str, Choice | None]]:
    """The values from best to worst, less the middle ones if there are too many."""

    def merit(row: tuple[str, Choice]) -> tuple[float, float]:
        found = row[1].worth or row[1].points
        return found.value if found else -inf, row[1].taken / row[1].offered

    ordered: list[tuple[str, Choice | None]] = [*sorted(rows, key=merit, reverse=True)]
    if len(ordered) > most:
        ends = min(most // 3, 10)
        ordered[ends:-ends] = [(f"({len(rows) - 2 * ends} more)", None)]
    return ordered


def _paid(choice: Choice) -> str:
    """The mean that was paid, or what was asked if nobody paid."""
    paid = {
        unit: (float(f"{n:.2g}") if n < 10 else round(n),) * 2 for unit, n in choice.paid.items()
    }
    prices = paid or choice.prices
    if len(prices) == 1:
        prices = {PRICE: next(iter(prices.values()))}
    return price_of(Choice(choice.group, prices=prices))


def _brief(found: Estimate | None, scale: int, places: int) -> str:
    if found is None:
        return ""
    reach = scale * max(found.high - found.value, found.value - found.low)
    return f"{scale * found.value:+z.{places}f} ±{reach:.{places}f}"


COLUMNS: dict[str, Callable[[Choice], str]] = {
    "offered": lambda choice: f"{choice.offered:,}",
    "taken": lambda choice: f"{choice.taken:,}",
    "when": lambda choice: "" if choice.when is None else f"{choice.when:.0%}",
    "price": _paid,
    "worth": lambda choice: _brief(choice.worth, 100, 0),
    "lead": lambda choice: _brief(choice.points, 1, 1),
    "is": lambda choice: (choice.finding or "").removeprefix("too "),
}
