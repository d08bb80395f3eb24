# T2, T3, T10: ending when all are ready, and whom the turn does not wait for.
format: 1
system: d20
language: en
settings: {end_when_ready: true, wait_for_gm: true}
locations: [{name: Well, drain: 1}]
characters:
  - {name: Ann, player: anna}
  - {name: Bob, player: boris}
  - {name: Cid, player: cid}
  - {name: Dee, player: dee, status: dying, hp: 0}
  - {name: Lurker, location: Well, hidden: true, horror: 9, orders: [attack any]}
script:
  - {wait: 3d, turn: 1}
  - {from: gm, say: "// not a post"}
  - {wait: 3d, turn: 1}
  - {from: gm, say: You wake in a well.}
  - {wait: 24h, turn: 2, expect: {Ann: {psyche: 99, hp: 100}}}
  - {wait: 3d, turn: 2}
  - {from: anna, say: /do attack Lurker, refused: true}
  - {from: gm, say: /bench Cid}
  - {from: cid, say: /ready, refused: true}
  - {from: anna, say: /do attack Cid, refused: true}
  - {from: anna, say: /ready, turn: 2}
  - {from: boris, say: /do wait, turn: 2}
  - {from: boris, say: /do wait, turn: 3, shows: everyone is ready, expect: {Ann: {psyche: 98}, Cid: {psyche: 99}}}
  # The undone turn stays open, although everyone is still ready.
  - {from: gm, say: /undo, turn: 2, expect: {Ann: {psyche: 99}}}
  - {from: gm, say: /endturn, turn: 3}
  - {from: boris, say: /away 2}
  - {from: anna, say: /ready, turn: 4}
  - {wait: 2d}
  - {from: anna, say: /ready, turn: 4}
  - {from: gm, say: "/bench Cid, off"}
  - {from: boris, say: /ready, turn: 4}
  - {from: cid, say: /ready, turn: 5}
