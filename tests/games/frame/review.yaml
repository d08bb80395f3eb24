# T2: a claim holds the turn for the GM.
format: 1
system: d20
language: en
settings: {idle_turns: 0}
characters:
  - {name: Ann, player: anna}
  - {name: Rat, hp: 100, traits: [mindless]}
script:
  - {from: anna, say: "/do attack Rat, -1"}
  - {wait: 24h, dice: [1, 1], turn: 2}
  - {from: anna, say: "/do attack Rat, +9"}
  - {wait: 24h, turn: 2, shows: locked}
  - {wait: 24h, turn: 2, hides: locked}
  - {from: anna, say: /do cancel, refused: true}
  - {from: gm, press: End the turn, dice: [1, 7, 1, 3], turn: 3, expect: {Rat: {hp: 90}}}
  - {from: gm, press: End the turn, refused: true, turn: 3}
  - {from: anna, say: "/do attack Rat, vs 2; other I sing"}
  - {from: anna, press: Approve, refused: true}
  - {from: gm, press: Strike}
  - {wait: 24h, dice: [9, 9], turn: 4, hides: I sing, expect: {Rat: {hp: 90}}}
  - {from: anna, say: /do other I sing, private: true, shows: {gm: I sing}, hides: {group: sing}}
  - {from: gm, say: /approve}
  - {wait: 24h, turn: 5, shows: {group: I sing}}
