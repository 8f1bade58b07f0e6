"""Tables that fill in as the figures come, in Markdown so that they can go into the manual."""

import numpy as np

USUAL, SMALL = (200, 50), (80, 24)


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def share(ours, theirs):
    return f"1/{theirs / max(ours, 1e-9):.1f}"


def psnr(pairs):
    """In decibels, over every pixel of these pairs of pictures."""
    return 10 * np.log10(
        255**2 / max(1e-9, np.mean([np.mean((shown - truth) ** 2) for shown, truth in pairs]))
    )


def cells(size):
    return "{}x{}".format(*size)
