"""Prints a figure beside its limit."""

MIB = 1 << 20


def report(what, value, limit, unit):
    met = value <= limit
    print(
        f"{what:<62}{value:7.1f} {unit:<4} at most {limit:<4}{'' if met else ' FAILED'}", flush=True
    )
    return met
