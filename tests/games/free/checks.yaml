# F1 and F2: the GM's stats, dice and outcomes.
system: free
language: en
settings: {stats: [Might, Wits], outcomes: {6-: a miss, 7-9: at a cost, 10+: a success}}
counters: [{name: Luck, start: 1}]
characters:
  - {name: Ann, player: anna, stats: {Might: -1, Wits: 2}, skills: {Lore: 40}}
  - {name: Owl}
script:
  - {from: anna, say: /check Might, dice: [3, 4], total: 6, shows: a miss, expect: {Ann: {hp: null, psyche: null}}}
  - {from: anna, say: "/check Wits+Might, +1", dice: [3, 4], total: 9, shows: at a cost}
  - {from: anna, say: "I think hard. [[Wits + Luck]]", dice: [3, 4], total: 10, shows: a success}
  - {from: anna, say: "/check Lore, vs 50", dice: [3, 4], total: 47, success: false, hides: a success}
  - {from: anna, say: /odds Wits, shows: ["a success: 42%", "a miss: 17%"]}
  - {from: gm, say: "/effect Ann, Tired, -2"}
  - {from: gm, say: "/setup check, d20"}
  - {from: gm, say: "/ask Ann, Wits, vs 10"}
  - {from: anna, press: "Roll: Ann", dice: [10], total: 10, success: true}
  - {from: gm, say: "/setup outcomes, ≤7 no; 7+ yes", refused: true}
  - {from: gm, say: "/setup stats, Might, Luck", refused: true}
  - {from: gm, say: "/setup hp, 12", expect: {Ann: {hp: 12, psyche: null}, Owl: {hp: null}}}
  - {from: boris, say: "/join Bob, Might 2, Wits 1, Axes 2", expect: {Bob: {max_hp: 12}}}
  - {from: gm, say: /approve, expect: {Bob: {skills: {Might: 2, Axes: 2}}}}
  - {from: vera, say: /join Vera, shows: fill in your sheet}
  - {from: vera, press: Fill in the sheet, shows: "Might, Wits"}
  - {from: vera, say: "Wits 2, Lore 1"}
  - {from: gm, say: /approve, expect: {Vera: {skills: {Wits: 2, Lore: 1}}}}
  - {from: anna, say: /do attack Owl, refused: true}
  - {from: gm, say: /forecast, refused: true}
  - {from: gm, say: /endturn, turn: 2}
