# R22: the victor spares, or asks for worse.
system: risus
language: en
settings: {exchanges_per_turn: 0}
characters:
  - {name: Ann, player: anna, skills: {Fists: 1}}
  - {name: Bob, player: boris, skills: {Fists: 1}}
  - {name: Guard, skills: {Spear: {level: 3, lost: 2}}}
  - {name: Rat, skills: {Bite: 2}}
  - {name: Mouse, skills: {Bite: 1}}
script:
  - {from: anna, say: /spare Guard, refused: true}
  - {from: anna, say: "/fight Guard, Fists", dice: [6, 1], expect: {Guard: {status: defeated}}}
  - {from: boris, press: "Spare: Guard", refused: true}
  - {from: anna, press: "Spare: Guard", expect: {Guard: {status: active, pools: {Spear: 1}}}}
  - {from: anna, say: "/fight Guard, Fists", dice: [6, 1]}
  - {from: anna, say: "/fate Guard, death", expect: {Guard: {status: defeated}}}
  - {from: gm, say: /approve, expect: {Guard: {status: dead}}}
  - {from: anna, say: /spare Guard, refused: true}
  # One who drops out is at their mercy too.
  - {from: gm, say: "/as Rat: /team Bite"}
  - {from: gm, say: "/as Mouse: /team Bite, Rat"}
  - {from: gm, say: "/as Rat: /fight Bob"}
  - {from: boris, say: "/fight Rat, Fists", dice: [1, 1, 1, 2]}
  - {from: gm, say: "/as Mouse: /dropout", expect: {Mouse: {status: defeated}}}
  - {from: boris, say: /spare Mouse, expect: {Mouse: {status: active, pools: {Bite: 1}}}}
