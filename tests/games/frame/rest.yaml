# T5 to T7: the order of a turn's end, and rests.
format: 1
system: d20
language: en
settings: {rest_hp: 1d6, rest_psyche: 10%, rest_every: 3, turn_length: "off"}
locations:
  - {name: Camp, drain: 1d4}
  - {name: Pit}
characters:
  - {name: Ann, player: anna, hp: 50, max_hp: 100, psyche: 80, max_psyche: 100, effects: [prone, arm_injury]}
  - {name: Bob, player: boris, location: Pit, hp: 0, status: unconscious}
  - {name: Cid, player: cid, location: Pit, hp: 0, status: dying, psyche: 90, max_psyche: 100}
  - {name: Rat, location: Pit, hp: 5, max_hp: 9}
  - {name: Bat, location: Pit, hp: 0, max_hp: 9, status: unconscious}
script:
  - {from: anna, say: /rest, refused: true}
  - from: gm
    say: /rest now, Pit
    dice: [4, 6]
    expect:
      Ann: {hp: 50}
      Bob: {hp: 4, status: active}
      Cid: {hp: 0, psyche: 90, status: dying}
      Rat: {hp: 9}
      Bat: {hp: 0, status: unconscious}
  # The drain comes first, and still bites in a camp.
  - {from: gm, say: /rest Camp}
  - {from: gm, say: /endturn, dice: [3, 5], expect: {Ann: {hp: 55, psyche: 87, effects: [prone]}, Bob: {hp: 4}}}
  - {from: gm, say: /rest}
  - {from: gm, say: /rest off}
  - {from: gm, say: /endturn, dice: [1], turn: 3, expect: {Ann: {hp: 55}}}
  # The third turn rests by itself, and passes over both sides of an attack.
  - {from: boris, say: /do attack Rat}
  - {from: gm, say: /endturn, dice: [1, 1, 1, 2], shows: "No rest because of the fight: Bob", expect: {Ann: {hp: 57}, Bob: {hp: 4}}}
