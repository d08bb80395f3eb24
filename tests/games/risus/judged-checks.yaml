# R20: the GM judges checks from posts, and the skills of a team.
format: 2
system: risus
language: en
characters:
  - {name: Ann, player: anna, skills: {Climbing: 2, Gardening: 3}}
  - {name: Bob, player: boris, skills: {Spear: 2}}
  - {name: Cid, player: cid, skills: {Sword: 1}}
script:
  - {from: anna, say: "/check Climbing, vs 5", dice: [3, 3], success: true, shows: "vs 5 (the player's own)"}
  - {from: anna, say: "I wedge a rib into the crack and heave. [[Climbing]]", shows: "The GM sets the difficulty"}
  - {from: gm, say: /requests, shows: {gm: "I wedge a rib"}}
  - {from: anna, press: 🎯 5, refused: true}
  - {from: gm, press: 🎯 10}
  - {from: gm, press: "+2", dice: [1, 2, 3, 4], total: 10, success: true, shows: "bonus dice: +2", hides: "player's own"}
  - {from: gm, press: 🎯 15, refused: true}
  - {from: anna, say: "/check Climbing, +3"}
  - {from: gm, say: "/judge vs 15, +1", dice: [1, 1, 1], success: false}
  # What the GM has called for waits for nobody.
  - {from: gm, say: "/ask Ann, Climbing, +1, vs 10"}
  - {from: anna, press: "Roll: Ann", dice: [4, 4, 4], success: true, hides: "player's own"}
  - {from: boris, say: /team Spear}
  - {from: cid, say: "/team Sword, Bob"}
  - {from: anna, say: "/team Gardening, Bob", shows: {gm: "Bob — Spear, Cid — Sword, Ann — Gardening"}, expect: {Bob: {leader: Ann}}}
  - {from: gm, press: "Wild: Ann", shows: {group: "Gardening is a wild skill"}, expect: {Cid: {leader: Bob}, Ann: {leader: Ann, pools: {Gardening: 3}}}}
