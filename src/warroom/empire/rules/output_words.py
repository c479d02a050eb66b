"""Production and money in words. The forecast's report and the advice share these."""

from warroom.empire.model.fields import long_name
from warroom.empire.model.nation import LEVELS
from warroom.empire.rules.forecast import Forecast
from warroom.empire.rules.update.game_rules import FULL_STOCK, WORKING_EFFICIENCY
from warroom.empire.rules.update.production import MOST_PER_UPDATE
from warroom.empire.rules.update.state import Account, Limit, Output
from warroom.text.words import series

ACCOUNT_NAMES = {
    Account.TAXES: "taxes",
    Account.INTEREST: "interest on bars",
    Account.MILITARY: "military pay",
    Account.UNIT_UPKEEP: "upkeep of units",
    Account.SECTOR_UPKEEP: "upkeep of sectors",
    Account.BUILDING: "building",
    Account.ENLISTMENT: "enlistment",
    Account.PRODUCTION: "production",
    Account.UNIT_REPAIR: "repair of units",
}


def dollars(amount: float) -> str:
    """An amount of money, such as `-$1,090`."""
    whole = round(amount)
    return f"-${-whole:,}" if whole < 0 else f"${whole:,}"


def product_name(output: Output) -> str:
    """The commodity or the level that is made."""
    return "military" if output.product is None else output.product.makes


def amount_made(output: Output) -> str:
    """What is made, such as `44 oil` or `4.55 technology`."""
    name = product_name(output)
    if name in LEVELS and output.amount != round(output.amount):
        return f"{output.amount:.2f} {name}"
    return f"{output.amount:.0f} {name}"


def limit_words(result: Forecast, output: Output) -> str:
    """Why a producer makes no more, such as `no oil and only 3 lcm`."""
    match output.limit:
        case Limit.STOPPED:
            return "stopped"
        case Limit.BROKE:
            return "no money"
        case Limit.EFFICIENCY:
            efficiency = result.value_after(output.sector, "efficiency")
            planned = result.before.value(output.sector, "new_designation")
            if planned != result.value_after(output.sector, "designation"):
                return f"being torn down, to {efficiency}%"
            return f"built to only {efficiency}%, and needs {WORKING_EFFICIENCY}%"
        case Limit.LEVEL | Limit.UNKNOWN_LEVEL:
            return _level_words(result, output)
        case Limit.INPUTS:
            return _input_words(output)
        case Limit.DEPOSIT:
            return deposit_words(result, output)
        case Limit.WORK:
            return _work_words(result, output)
        case Limit.FULL_STOCK:
            return f"its stock reaches {FULL_STOCK}"
        case Limit.MOST_PER_UPDATE:
            return f"the limit of {MOST_PER_UPDATE} an update"


def _input_words(output: Output) -> str:
    phrases = [f"no {name}" for name, stock in output.scarce if stock == 0]
    if short := [f"{stock} {name}" for name, stock in output.scarce if stock > 0]:
        phrases.append(f"only {series(short)}")
    return series(phrases)


def _level_words(result: Forecast, output: Output) -> str:
    nation = result.before.extras.nation
    product = output.product
    if nation is None or product is None or product.level is None:
        return "no known yield"
    level = getattr(nation, product.level)
    return f"{product.level} is {level:.2f}, and must be over {product.least_level:g}"


def deposit_words(result: Forecast, output: Output) -> str:
    """The deposit that a producer draws on, such as `gold deposit 3`. It is empty for none."""
    if output.product is None or output.product.deposit is None:
        return ""
    deposit = output.product.deposit
    return f"{long_name(deposit)} {result.before.value(output.sector, deposit)}"


def _work_words(result: Forecast, output: Output) -> str:
    """The work that is available, and whatever makes less of it."""
    causes = [f"avail {output.avail}"]
    work = result.before.value(output.sector, "work")
    if work < 100:
        causes.append(f"civilians at {work}% work")
    efficiency = result.value_after(output.sector, "efficiency")
    if efficiency < 100:
        causes.append(f"efficiency {efficiency}%")
    deposit = output.product and output.product.deposit
    if deposit and result.before.value(output.sector, deposit) < 100:
        causes.append(deposit_words(result, output))
    return f"work: {', '.join(causes)}"
