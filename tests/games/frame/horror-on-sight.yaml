# P8: a creature killed at once still frightens, and its copies do not frighten again.
format: 2
system: d20
locations: [{name: Pit}]
items: [{name: Axe, kind: melee, damage: 50, heavy: true}]
characters:
  - {name: Ann, player: anna, items: [Axe]}
  - {name: Ghoul, hp: 5, horror: 1d6, orders: [wait, wait]}
  - {name: Wraith, horror: 25}
script:
  - {from: gm, say: "/spawn Ghoul, 2"}
  - {from: anna, say: /do attack Ghoul 1; attack Ghoul 2}
  - {from: gm, say: /endturn, dice: [4, 15, 1, 15, 1], expect: {Ann: {psyche: 96}, Ghoul 2: {status: dead}}}
  - {from: gm, say: /spawn Ghoul}
  - {from: gm, say: /endturn, expect: {Ann: {psyche: 96}}}
  # The shock of it comes before combat, and costs her the second action.
  - {from: gm, say: /spawn Wraith}
  - {from: anna, say: /do wait; attack Ghoul 3}
  - {from: gm, say: /endturn, expect: {Ann: {psyche: 71}, Ghoul 3: {status: active}}}
