# P9: a threshold's table and shock's, at most once between rests.
system: d20
language: en
settings:
  shock_at: 30
  shock_table: Shock
  rest_psyche: 100%
  thresholds: [{name: afraid, percent: 50, modifier: -2, table: Fear}, {name: broken, percent: 0, modifier: -5, table: Fear}]
tables:
  - {name: Fear, die: d4, rows: [{roll: 1-3, text: Shakes., effect: "Shakes, -1, until rest"}, {roll: 4, text: Abyss., psyche: -90}]}
  - {name: Shock, die: d2, rows: [{roll: 1-2, text: A scream.}]}
characters:
  - {name: Ann, player: anna}
  - {name: Clerk, psyche: 10}
script:
  - {from: gm, say: "/psy Ann, =55"}
  - {from: gm, say: "/psy Ann, -4"}
  - {from: gm, say: "/psy Ann, -1", dice: [1], expect: {Ann: {psyche: 50, effects: [Shakes, afraid]}}}
  - {from: gm, say: "/psy Ann, +5"}
  - {from: gm, say: "/psy Ann, -10"}
  - {from: gm, say: "/psy Clerk, -9"}
  - {from: gm, say: /rest now, expect: {Ann: {psyche: 100, effects: []}}}
  # Setting a value rolls nothing.
  - {from: gm, say: "/psy Ann, =10"}
  - {from: gm, say: "/psy Ann, =60"}
  # The row's own loss reaches `broken`, and rolls nothing; the shock of the first loss does.
  - {from: gm, say: "/psy Ann, -30", dice: [4, 1], expect: {Ann: {psyche: 0}}, shows: [Abyss., A scream.]}
