"""Diplomacy: boards, positions and games."""

from warroom.diplomacy.board import Board, Province
from warroom.diplomacy.game import Game, Message, Turn
from warroom.diplomacy.opening import start
from warroom.diplomacy.phase import Phase
from warroom.diplomacy.position import Position
from warroom.diplomacy.unit import Unit

__all__ = ["Board", "Game", "Message", "Phase", "Position", "Province", "Turn", "Unit", "start"]
