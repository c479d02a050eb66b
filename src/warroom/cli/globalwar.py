import click

from warroom.cli import console, options


@click.group()
def globalwar() -> None:
    """Work out Global War's odds.

    \b
    Example: warroom globalwar odds 5 5
    """


@globalwar.command()
@click.argument("attackers", type=int)
@click.argument("defenders", type=int)
@options.formats("text", "json")
def odds(attackers: int, defenders: int, format: str | None) -> None:
    """Work out the chance that an attack to the last army wins.

    ATTACKERS leaves out the army that stays behind.

    \b
    Example: warroom globalwar odds 5 5
    """
    from warroom.globalwar import dice

    found = dice.odds(attackers, defenders)
    data = found._asdict() | {"assumptions": [dice.ASSUMPTION]}
    console.write([console.as_json(data, 1) if format == "json" else dice.in_words(found), "\n"])
