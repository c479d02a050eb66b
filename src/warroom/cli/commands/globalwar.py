"""The `warroom globalwar` commands."""

import click

from warroom.cli import options, output


@click.group()
def globalwar() -> None:
    """Work out the odds of a battle in Global War.

    \b
    Example: warroom globalwar odds 5 5
    """


@globalwar.command()
@click.argument("attackers", type=int)
@click.argument("defenders", type=int)
@options.result_format("text", "json")
def odds(attackers: int, defenders: int, format: str | None) -> None:
    """Work out the chance of winning an attack that is fought to the last army.

    ATTACKERS does not include the army that stays behind.

    \b
    Example: warroom globalwar odds 5 5
    """
    from warroom.globalwar.model import dice
    from warroom.globalwar.reports.odds import describe_odds

    result = dice.odds(attackers, defenders)
    if format == "json":
        data = result._asdict() | {"assumptions": [dice.ASSUMPTION]}
        output.write([output.json_text(data, depth=1), "\n"])
    else:
        output.write([describe_odds(result), "\n"])
