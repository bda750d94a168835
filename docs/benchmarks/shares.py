"""The intervals of wins that a benchmark counts itself, by the method of a simulation's report."""

from kingdoms.simulation.statistics import intervals


def percentage(results):
    """The mean of these results, each from 0 to 1, and the ends of its 95% interval."""
    sums = intervals.Sums()
    for result in results:
        sums = sums.plus(float(result))
    if not sums.games:
        return 0, 0, 100
    share = intervals.share([sums])
    return 100 * share.value, 100 * share.low, 100 * share.high


def wins(won, lost, drawn):
    """The share of the games won, with a draw as half, and that in words with its interval."""
    value, low, high = percentage([1] * won + [0] * lost + [0.5] * drawn)
    return value / 100, f"{value:.1f}% ({low:.1f} to {high:.1f}), {won}-{lost}-{drawn}"
