def test_each_race_has_one_winner_on_either_database(installation):
    assert installation.python("from tests.services.races import run_all; run_all(); print('done')") == "done\n"
