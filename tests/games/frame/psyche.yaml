# P1, P5 to P7, with both edges of every threshold.
format: 1
system: d20
language: en
settings: {companion_death: 7}
locations: [{name: Here}, {name: There}]
characters:
  - {name: Ann, player: anna}
  - {name: Bob, player: boris, psyche: 50}
  - {name: Cid, player: cid, location: There}
  - {name: Rat, location: Here}
script:
  - {from: gm, say: "/psy Rat, -5", refused: true, expect: {Ann: {hp: 100, psyche: 100}, Rat: {psyche: null}}}
  - {from: gm, say: "/psy Ann, 5", refused: true}
  - {from: gm, say: "/psy Ann, +5", expect: {Ann: {psyche: 100}}}
  - {from: gm, say: "/psy Ann, =76", expect: {Ann: {effects: []}}}
  - {from: gm, say: "/psy Ann, -1", expect: {Ann: {effects: [anxious]}}}
  - {from: anna, say: /check Luck, dice: [10], total: 9, success: false}
  - {from: gm, say: "/psy Ann, =51", expect: {Ann: {effects: [anxious]}}}
  - {from: gm, say: "/psy Ann, -1", expect: {Ann: {effects: [afraid]}}}
  - {from: anna, say: /check Luck, dice: [10], total: 8}
  - {from: gm, say: "/psy Ann, =26", expect: {Ann: {effects: [afraid]}}}
  - {from: gm, say: "/psy Ann, -1", expect: {Ann: {effects: [panicked]}}}
  - {from: anna, say: /check Luck, dice: [10], total: 7}
  - {from: gm, say: "/psy Ann, =1", expect: {Ann: {effects: [panicked]}}}
  - {from: gm, say: "/psy Ann, -19", expect: {Ann: {psyche: 0, effects: [broken]}}}
  - {from: anna, say: /check Luck, dice: [10], total: 5}
  - {from: anna, say: /r d20, dice: [10], total: 10}
  # The loss is counted before it is cut off at 0.
  - {from: gm, say: "/psy Ann, -20", expect: {Ann: {psyche: 0, effects: [broken, shocked]}}}
  - {from: gm, say: "/psy Ann, +100", expect: {Ann: {effects: [shocked]}}}
  - {from: gm, say: /rest now, expect: {Ann: {effects: [shocked]}}}
  - {from: gm, say: /endturn, expect: {Ann: {effects: [shocked]}}}
  - {from: anna, say: /do wait; wait, refused: true}
  - {from: anna, say: /do wait}
  - {from: gm, say: /endturn, expect: {Ann: {effects: []}}}
  # Shock is a share of one's own maximum.
  - {from: gm, say: "/psy Bob, -10", expect: {Bob: {effects: [shocked]}}}
  - {from: gm, say: "/status Rat, dead", expect: {Ann: {psyche: 100}}}
  - {from: gm, say: "/hp Bob, -500", expect: {Ann: {psyche: 100}, Bob: {hp: 0, status: dying}}}
  - {from: gm, say: "/status Bob, dead", expect: {Ann: {psyche: 93}, Cid: {psyche: 100}}}
  - {from: gm, say: /undo, expect: {Ann: {psyche: 100}, Bob: {status: dying}}}
