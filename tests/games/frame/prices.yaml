# T13: the price list is the shop and the level-up.
system: d20
language: en
items: [{name: Medkit, kind: aid}, {name: Rope}]
counters: [{name: Roubles, start: 100}, {name: XP, start: 25}]
prices:
  - {item: Medkit, counter: Roubles, amount: 30}
  - {skill: Knives, counter: XP, amount: 5}
  - {stat: agility, counter: XP, amount: 15}
characters: [{name: Ann, player: anna}]
script:
  - {from: anna, say: /buy, shows: ["Medkit — Roubles 30", "Agility +1 — XP 15", "You have: Roubles 100, XP 25"], hides: Rope}
  - {from: anna, press: Medkit, expect: {Ann: {items: {Medkit: 0}, counters: {Roubles: 100}}}}
  - {from: anna, say: "/buy Medkit, 3"}
  - {from: gm, say: /approve, expect: {Ann: {items: {Medkit: 1}, counters: {Roubles: 70}}}}
  # The money is counted again on approval.
  - {from: gm, say: /approve, refused: true}
  - {from: gm, say: /deny}
  - {from: anna, say: "/buy 3 Medkit", refused: true}
  - {from: anna, say: /buy Knives}
  - {from: anna, say: /buy Ловкость}
  - {from: gm, say: /approve all, expect: {Ann: {skills: {Knives: 1}, counters: {XP: 5}}}, shows: "Agility → 1"}
  - {from: anna, say: /r d20+Agility, dice: [10], total: 11}
  - {from: gm, say: "/price Rope, Roubles, 7"}
  - {from: gm, say: "/price Medkit, off"}
  - {from: anna, say: /buy Medkit, refused: true}
  - {from: gm, say: "/as Ann: /buy Rope", expect: {Ann: {items: {Rope: 1}, counters: {Roubles: 63}}}}
  - {from: gm, say: "/price Sabre, Roubles, 50", refused: true}
  - {from: gm, press: Create}
  - {from: gm, press: An item}
  - {from: gm, say: "/as Ann: /buy Sabre", expect: {Ann: {items: {Sabre: 1}}}}
