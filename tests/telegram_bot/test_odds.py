"""`/odds`, by what the asker may know."""

from tests.playing import text_of


def test_a_player_gets_odds_only_on_dice_that_have_been_shown(play):
    game = play("""
        system: risus
        language: en
        characters:
          - {name: Ann, player: anna, skills: {Fists: 3}}
          - {name: Ogre, skills: {Club: 4, Cookery: 1}}
    """)
    game.say("anna", "/odds Ogre, Fists", refused=True)
    assert "win 19%" in text_of(game.say("gm", "/as Ann: /odds Ogre, Fists"), "gm")
    game.say("anna", "/fight Ogre, Fists", [6, 6, 6, 1, 1, 1, 1])
    game.say("gm", "/set Ogre, Cookery, =6")
    assert "win 45%" in text_of(game.say("anna", "/odds Ogre, Fists"))
    assert "vs 10: 62%" in text_of(game.say("anna", "/odds Fists, vs 10"))
    game.say("anna", "/fight")
    assert "Fists 3 · 45%" in game.press("anna", "Ogre")[0]["buttons"]


def test_an_attacks_odds_count_the_defence_only_for_the_gm(play):
    game = play(
        "{system: d20, language: en, characters: [{name: Ann, player: anna}, {name: Rat, stats: {agility: 50}}]}"
    )
    assert "80%" in text_of(game.say("anna", "/odds attack Rat"))
    assert "hit: 0%" in text_of(game.say("gm", "/as Ann: /odds attack Rat"), "gm")
    assert "≥ 10: 62%" in text_of(game.say("passerby", "/odds 3d6 vs 10"))
    game.say("anna", "/odds 1000d1000", refused=True)
    assert game.campaign.last_entry == 0
