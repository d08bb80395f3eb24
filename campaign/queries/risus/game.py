"""This game's part in the shared queries."""

from campaign.queries.game_queries import GameQueries
from campaign.queries.risus import sheet
from campaign.queries.risus.legal_moves import list_moves
from campaign.queries.risus.tactics import TACTICS

QUERIES = GameQueries(sheet.read_character, sheet.read_holding, sheet.read_location, list_moves, TACTICS)
