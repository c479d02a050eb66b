"""Taxes, the pay of the military, and interest. All are on the sector as it was."""

from warroom.empire.model.dialects import BANK
from warroom.empire.rules.update.state import Account, Country, SectorState

_OCCUPIED_TAX_SHARE = 0.25


def collect(country: Country, sector: SectorState) -> None:
    """Add what one sector brings in to the treasury."""
    constants = country.rules.constants
    length = country.rules.update_length
    stocks = sector.stocks
    efficiency = sector.efficiency / 100

    civilian_tax = stocks["civilians"] * constants.money_civ
    if sector.is_occupied:
        civilian_tax *= _OCCUPIED_TAX_SHARE
    else:
        country.population += stocks["civilians"]
    taxes = civilian_tax + stocks["uw"] * constants.money_uw
    country.earn(Account.TAXES, length * taxes * efficiency)
    country.earn(Account.MILITARY, length * stocks["military"] * constants.money_mil)
    if sector.designation == BANK:
        country.earn(Account.INTEREST, length * stocks["bars"] * constants.bankint * efficiency)
