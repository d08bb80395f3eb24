# T15 and T16: an unanswered challenge is rolled at the turn's end.
system: risus
language: en
settings: {review: preview}
characters:
  - {name: Ann, player: anna, skills: {Fists: 2, Verse: 1}}
  - {name: Orc, location: Start, skills: {Axe: 2}}
locations: [{name: Start}]
script:
  - {from: gm, say: "/as Orc: /fight Ann, Axe"}
  - {wait: 24h, dice: [4, 4, 3, 3], turn: 1, expect: {Ann: {pools: {Fists: 2}}}}
  - {wait: 48h, turn: 1}
  - {from: gm, press: Publish as it is, turn: 2, expect: {Ann: {pools: {Fists: 1}}}}
  # Her third die is new, and the other four keep their faces.
  - {from: gm, say: "/amend /set Ann, Fists, +1", dice: [3]}
  - {from: gm, press: Confirm, expect: {Ann: {pools: {Fists: 3}}, Orc: {pools: {Axe: 1}}}}
  # So they do when the exchange is part of the amendment.
  - {from: gm, say: "/amend /as Ann: /fight Orc, Verse"}
  - {from: gm, press: Confirm, expect: {Ann: {status: defeated}, Orc: {pools: {Axe: 2}}}}
  - {from: gm, say: /undo}
  - {from: gm, say: /undo}
  - {from: gm, say: /undo, turn: 1}
  - {from: gm, say: /endturn, dice: [1, 1, 6, 6], expect: {Orc: {pools: {Axe: 1}}}}
