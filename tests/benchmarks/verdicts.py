"""Rows of a table of targets."""

HEADINGS = ["Work", "Target", "Measured", ""]


def row(work, target, measured, is_met):
    return work, target, measured, "met" if is_met else "**missed**"


def faster(work, times, ours, theirs):
    measured = f"{ours:.3g} s against {theirs:.3g} s: {theirs / ours:.1f} times"
    return row(work, f"{times} times R’s speed", measured, theirs / ours >= times)


def at_most(work, times, of_what, ours, yardstick):
    measured = f"{ours:.1f} s against {yardstick:.2f} s: {ours / yardstick:.{1 + (ours < yardstick)}f} times"
    return row(work, of_what, measured, ours <= times * yardstick)


def within(work, limit, cost):
    return row(work, f"{limit:g} s", f"{cost.seconds:.2g} s", cost.seconds < limit)
