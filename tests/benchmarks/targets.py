"""Rows that set a measurement beside a peer's and a target."""

from dataclasses import dataclass

from programs import print_table


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None where no target applies.


def faster(what: str, seconds: float, peer: str, theirs: float, times: float,
           applies: bool = True) -> Row:
    return Row(what, duration(seconds), f"{peer}: {duration(theirs)}", f"{theirs / seconds:.2f}x",
               f"{times}x faster" if times > 1 else "as fast",
               theirs >= times * seconds if applies else None)


def within(what: str, seconds: float, peer: str, theirs: float, times: float) -> Row:
    return Row(what, duration(seconds), f"{peer}: {duration(theirs)}", f"{seconds / theirs:.2f}x",
               f"within {times}x", seconds <= times * theirs)


def report(rows: list[Row]) -> bool:
    """Prints them, and returns whether none is short."""
    verdicts = {True: "met", False: "SHORT", None: ""}
    if rows:
        print_table(["What", "Measured", "Beside", "Ratio", "Target", "Result"],
                    ([row.what, row.measured, row.peer, row.ratio, row.target, verdicts[row.met]]
                     for row in rows))
    return all(row.met is not False for row in rows)
