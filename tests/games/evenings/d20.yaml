# From an empty group to a rest. Players only tap; the GM makes everything up in the chat.
title: The Mill
language: en
script:
  - {from: gm, say: /newgame d20 The Mill, paused: true}
  - {from: anna, say: /join}
  - {from: anna, say: Ann, expect: {Ann: {hp: 100, psyche: 100}}}
  - {from: anna, press: Stats and gear}
  - {from: anna, press: "1"}
  - {from: anna, press: "2"}
  - {from: anna, press: "0"}
  - {from: anna, press: "0"}
  - {from: anna, press: Shooting}
  - {from: anna, press: Revolver}
  - {from: anna, press: Medkit, expect: {Ann: {wields: null}}}
  - {from: gm, press: Approve, expect: {Ann: {wields: Revolver, items: {Cartridges: 12, Medkit: 1}, skills: {Shooting: 2}}}}
  - {from: gm, say: "/place Loft, drain 2\nFlour hangs in the air.", private: true}
  - {from: gm, say: /go Loft}
  - {from: anna, say: /look, shows: [Flour hangs in the air., "Drain each turn: 2"]}
  - {from: gm, say: "/item Sickle, kind melee, damage 6, skill Reaping", private: true}
  - {from: gm, say: "/spawn Miller, hp 40, Reaping 2, Sickle, horror 5", private: true, shows: {group: Miller}}
  - {from: gm, say: "/standing Miller, attack any", private: true, hides: {group: attack}}
  - {from: gm, say: /ask}
  - {from: gm, press: Ann}
  - {from: gm, press: Perception}
  - {from: gm, press: "10 ·"}
  - {from: anna, press: Roll, dice: [12], total: 12, success: true}
  - {from: anna, press: Roll, refused: true}
  - {from: anna, say: I level the gun., shows: no orders}
  - {from: anna, say: And cock it., hides: no orders}
  - {from: anna, press: Give orders}
  - {from: anna, press: Attack}
  - {from: anna, press: Miller}
  - {from: anna, press: 2 shots}
  - {from: anna, press: Like that}
  - {from: anna, press: Block}
  - {from: anna, press: knockdown, shows: ["1. attack Miller, shots 2", "2. block, knockdown"]}
  # The Miller's spare action is a dodge, which does not answer a shot.
  - from: gm
    say: /endturn
    dice: [8, 5, 2, 10, 3, 4, 1]
    expect: {Miller: {hp: 15, wields: Sickle}, Ann: {hp: 90, psyche: 93, loaded: {Revolver: 4}}}
  - {from: anna, press: Act}
  - {from: anna, press: two actions}
  - {from: anna, press: Same as last turn}
  - {from: gm, say: /endturn, dice: [15, 1], expect: {Miller: {status: dead}, Ann: {loaded: {Revolver: 3}}}}
  - {from: anna, say: /loot, expect: {Ann: {items: {Sickle: 1}}}}
  - {from: anna, say: /do, private: true}
  - {from: anna, press: Reload}
  - {from: anna, press: Enough, hides: {group: reload}}
  - {from: gm, say: /rest}
  - {from: gm, say: /endturn, expect: {Ann: {hp: 100, psyche: 100, loaded: {Revolver: 6}, items: {Cartridges: 9}}}}
