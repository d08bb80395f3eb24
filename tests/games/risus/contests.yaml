# R21: a contest ends with nobody defeated, unless it is turned into a fight.
system: risus
language: en
settings: {exchanges_per_turn: 0}
characters:
  - {name: Ann, player: anna, skills: {Verse: {level: 3, lost: 1}, Fists: 1}}
  - {name: Bob, player: boris, skills: {Verse: 1}}
  - {name: Bard, skills: {Verse: 2}}
  - {name: Guard, skills: {Spear: 2}}
script:
  - {from: anna, say: "/fight Bard, Verse, contest", dice: [1, 1, 6, 6], expect: {Ann: {pools: {Verse: 1}}}}
  - {from: anna, say: "/fight Bard, Verse, contest", dice: [6, 1, 1], expect: {Bard: {pools: {Verse: 1}}}}
  # Only what was lost in it comes back.
  - from: anna
    say: /fight Bard, Verse, contest
    dice: [6, 1]
    shows: Bard is beaten
    expect: {Bard: {status: active, pools: {Verse: 2}}, Ann: {pools: {Verse: 2}}}
  - {from: anna, say: /train Fists, dice: [1]}
  # A PC's answer needs no word of it.
  - {from: anna, say: "/fight Bob, Verse, contest", shows: "as a contest"}
  - {from: boris, say: "/fight Ann, Verse", dice: [6, 6, 1], expect: {Bob: {status: active, pools: {Verse: 1}}}}
  # A team's contest ends with the first member who runs out.
  - {from: anna, say: /team Verse}
  - {from: boris, say: "/team Verse, Ann"}
  - {from: anna, say: "/fight Bard, contest", dice: [2, 2, 1, 6, 6]}
  - {from: anna, say: /take, expect: {Bob: {status: active, pools: {Verse: 1}, leader: Ann}}}
  - {from: anna, say: /disband, expect: {Ann: {pools: {Verse: 2}}}}
  - {from: anna, say: "/fight Bard, Verse, contest", dice: [6, 6, 1, 1]}
  - {from: gm, say: /endfight, expect: {Bard: {pools: {Verse: 2}}}}
  - {from: anna, say: "/fight Bard, Verse, contest", dice: [6, 6, 1, 1]}
  - {from: anna, say: "/fight Bard, Fists", dice: [3, 3], shows: "turns into a fight", expect: {Bard: {pools: {Verse: 1}}}}
  - {from: anna, say: "/fight Bard, Verse, contest", refused: true}
  - {from: boris, say: "/fight Bard, Verse, contest", refused: true}
  - {from: anna, say: "/fight Bard, Verse", dice: [6, 6, 1], expect: {Bard: {status: defeated}}}
