"""Tables that fill in as the figures come, in Markdown so that they can go into the manual."""

USUAL = 200, 50
SIZES = (USUAL, (80, 24), (400, 100), (137, 41))


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def share(ours, theirs):
    return f"1/{theirs / max(ours, 1e-9):.1f}"


def cells(size):
    return "{}x{}".format(*size)
