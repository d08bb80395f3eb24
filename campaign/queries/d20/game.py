"""This game's part in the shared queries."""

from campaign.queries.d20 import sheet
from campaign.queries.d20.legal_orders import list_moves
from campaign.queries.d20.tactics import TACTICS
from campaign.queries.game_queries import GameQueries

QUERIES = GameQueries(sheet.read_character, sheet.read_holding, sheet.read_location, list_moves, TACTICS)
