# R1 to R9.
format: 1
system: risus
language: en
settings: {trainings_per_turn: 2, donations_per_skill: 2, exchanges_per_turn: 0}
locations:
  - {name: Forge, essence: {fire: 5, earth: 1}}
  - {name: Yard}
items:
  - {name: Sword, skill: Swordsman, dice: 1, required: true}
  - {name: Gauntlet, skill: Swordsman, dice: 2}
  - {name: Club, skill: Brawling, dice: 2}
  - {name: Ember}
evolutions:
  - {from: Zombie, to: Fire Zombie, essence: {fire: 3}, materials: {Ember: 1}, skill: Breath}
  - {from: Zombie, to: Plump Zombie}
characters:
  - name: Ann
    player: anna
    form: Zombie
    racial: Zombie
    skills: {Zombie: {level: 6, covers: stinking}, Swordsman: 2, Brawling: 1, Song: 5}
    items: [Sword, Gauntlet, Club, Ember]
  - {name: Bob, player: boris, psyche: 50, max_psyche: 100, skills: {Bite: 2}}
  - {name: Guard, location: Forge, skills: {Spear: 1}, essence: {basic: 4}}
script:
  - {from: anna, say: /sheet, shows: [Absolute mastery, stinking, "Swordsman ●●●● — 2, Advanced · Gauntlet +2"]}
  # The best item gives the dice, whether or not it is the required one.
  - {from: anna, say: /check Swordsman, dice: [1, 2, 3, 4], total: 10, success: null}
  - {from: anna, say: /drop Sword, expect: {Ann: {pools: {Swordsman: 0}, status: active}}}
  - {from: anna, say: "/check Brawling, hard, +2", dice: [3, 3, 3, 3, 3], total: 15, success: true}
  - {from: boris, say: "/check Bite, vs 5", dice: [3, 3], total: 4, success: false}
  # Training takes no tool, gear or modifier.
  - {from: anna, say: /train Swordsman, dice: [2, 3], expect: {Ann: {skills: {Swordsman: 2}}}}
  - {from: anna, say: /train Song, dice: [2, 4, 6, 2, 4], expect: {Ann: {skills: {Song: 6}}}}
  - {from: anna, say: /train Brawling, refused: true}
  - {from: gm, say: "/offer Ann, Song", refused: true}
  - {from: gm, say: "/offer Ann, Brawling"}
  - {from: gm, say: "/offer Ann, Brawling"}
  - {from: gm, say: "/offer Ann, Brawling"}
  - {from: anna, say: /train Swordsman, refused: true}
  - {from: anna, say: /train Brawling, dice: [1]}
  - {from: anna, press: Train, dice: [1]}
  - {from: boris, say: /learn Howl}
  - {from: boris, say: /learn Howl, refused: true}
  - {from: boris, say: /learn bite, refused: true}
  # Requests keep over a turn's end; offers lapse.
  - {from: gm, say: /endturn, expect: {Bob: {skills: {Howl: 0}}}}
  - {from: anna, say: /turn, shows: Howl}
  - {from: gm, press: Approve, expect: {Bob: {skills: {Howl: 1}}}}
  - {from: boris, say: "/donate Howl, Bite", refused: true}
  - {from: boris, say: "/donate Bite, Howl", expect: {Bob: {skills: {Bite: 1, Howl: 2}}}}
  - {from: boris, say: "/donate Bite, Howl", refused: true, shows: below 1}
  # Losing gear leaves a battered pool at 1.
  - {from: anna, say: "/fight Guard, Brawling", dice: [1, 1, 1, 6], expect: {Ann: {pools: {Brawling: 2}}}}
  - {from: anna, say: /drop Club, expect: {Ann: {pools: {Brawling: 1}, status: active}}}
  - {from: anna, say: /train Brawling, refused: true, shows: in a fight}
  - {from: anna, say: /evolve Plump Zombie, refused: true}
  - {from: gm, say: "/offer Ann, Brawling"}
  - {from: anna, say: /train Brawling, dice: [1]}
  - {from: anna, say: "/absorb Forge, 3"}
  - {from: gm, say: /approve, expect: {Ann: {essence: {fire: 3, earth: 1}}}}
  - {from: anna, say: "/fight Guard, Brawling", dice: [6, 1], expect: {Guard: {status: defeated}}}
  # Two ask for one essence; the second is checked again, and finds it gone.
  - {from: boris, say: /absorb Guard}
  - {from: anna, say: /absorb Guard}
  - {from: gm, say: /approve, expect: {Bob: {essence: {basic: 4}}, Guard: {essence: {basic: 0}}}}
  - {from: gm, say: /approve, refused: true, expect: {Ann: {essence: {basic: 0}}}}
  - {from: gm, say: /deny}
  - {from: anna, say: /evolve Fire Zombie}
  - {from: anna, say: "/give Bob, Ember"}
  - {from: gm, say: /approve, refused: true}
  - {from: anna, say: /evolve, shows: ["still needs: Ember 1", "Plump Zombie: free"]}
  - {from: boris, say: "/give Ann, Ember"}
  - from: gm
    say: /approve
    expect: {Ann: {form: Fire Zombie, essence: {fire: 0, earth: 1}, items: {Ember: 0}, skills: {Breath: 1, Zombie: 6}}}
  - {from: anna, say: "/donate Zombie, Breath"}
  - {from: anna, say: "/donate Zombie, Breath", expect: {Ann: {skills: {Zombie: 4, Breath: 3}}}}
  - {from: anna, say: "/donate Zombie, Breath", refused: true}
  - {from: gm, say: "/set Ann, essence cloud, +2", expect: {Ann: {essence: {cloud: 2}}}}
  - {from: gm, say: "/set Ann, Song, +1", refused: true}
  - {from: gm, say: "/set Ann, pool Song, =2", expect: {Ann: {pools: {Song: 2}, skills: {Song: 6}}}}
  - {from: gm, say: "/as Bob: /learn Dance", expect: {Bob: {skills: {Dance: 1}}}}
