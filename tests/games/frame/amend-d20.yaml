# T15 and T16: a bandit had 60 HP, not 40.
system: d20
language: en
locations: [{name: Pit, drain: 1d4}]
items:
  - {name: Knife, kind: melee, skill: Knives, damage: 15}
  - {name: Medkit, kind: aid, heal: 30}
characters:
  - {name: Ann, player: anna, items: [Knife], stats: {agility: 1}}
  - {name: Bob, player: boris, items: [Knife, Medkit]}
  - {name: Bandit, location: Pit, hp: 40, items: [Knife], orders: [attack Ann]}
script:
  - {from: gm, say: "/amend /hp Bandit, -1", refused: true}
  - {from: anna, say: /do attack Bandit; wait}
  # Two blows with their damage, and two drains. The bandit is dead before it strikes.
  - {from: gm, say: /preview, dice: [15, 2, 10, 16, 3, 5, 1, 2], turn: 1, expect: {Bandit: {hp: 40}}}
  - {from: boris, say: /do dodge, refused: true}
  - {from: gm, say: /preview}
  - {from: gm, say: /preview off}
  - {from: gm, say: /preview off, refused: true}
  - {from: gm, say: /endturn, turn: 2, expect: {Bandit: {status: dead}, Ann: {psyche: 99}, Bob: {psyche: 98}}}
  - {from: anna, say: /loot Bandit, expect: {Ann: {items: {Knife: 2}}}}
  - {from: anna, say: /do attack Bob}
  - {from: boris, say: "/do use Medkit, Ann"}
  - {from: boris, say: /r d6, dice: [4]}
  # Only the bandit's own blows are new. Nothing changes until the GM confirms.
  - from: gm
    say: "/amend /set Bandit, max hp, =60\n/hp Bandit, =60"
    private: true
    dice: [12, 5, 3]
    expect: {Bandit: {status: dead}, Ann: {hp: 100}}
  - from: gm
    press: Confirm
    turn: 2
    expect:
      Bandit: {status: active, hp: 15, items: {Knife: 1}}
      Ann: {hp: 80, psyche: 99, items: {Knife: 1}, orders: [{verb: attack, targets: [Bob]}]}
      Bob: {psyche: 98, orders: [{verb: use}]}
  - {from: gm, say: /amend confirm, refused: true}
  # A second amendment stands on the first. Ann falls, and her new orders go.
  - {from: gm, say: "/amend /hp Ann, =20", private: true}
  - from: gm
    say: /amend confirm
    expect: {Ann: {status: dying, orders: []}, Bandit: {hp: 15}, Bob: {orders: [{verb: use}]}}
  - {from: gm, say: /undo, expect: {Ann: {status: active, hp: 80, orders: [{verb: attack}]}}}
  - {from: gm, say: /undo, expect: {Bandit: {status: dead, max_hp: 40}, Ann: {hp: 100, items: {Knife: 2}}}}
  # A die of another size is drawn anew, and a confirmation that the game has overtaken does nothing.
  - {from: gm, say: "/amend /place Pit, drain 1d6", private: true, dice: [6, 5]}
  - {from: gm, say: "/hp Bob, -1"}
  - {from: gm, press: Confirm, refused: true, expect: {Ann: {psyche: 99}}}
  - {from: gm, say: "/amend /place Pit, drain 1d6", private: true}
  - {from: gm, press: Confirm, expect: {Ann: {psyche: 94}, Bob: {psyche: 95, hp: 99}}}
