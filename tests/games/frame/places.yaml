# T5, T8, P2, P3: moves come before horrors, and horrors before the drain.
format: 1
system: risus
language: en
locations:
  - {name: Hall, open: true, drain: -4}
  - {name: Crypt, open: true, drain: 1d4}
  - {name: Tower, open: true}
  - {name: Vault}
items: [{name: Key}]
characters:
  - {name: Ann, player: anna, location: Hall, psyche: 90, max_psyche: 100, items: {Key: 2}, skills: {Fists: 1}}
  - {name: Bob, player: boris, location: Crypt, psyche: 100, skills: {Fists: 1}}
  - {name: Bones, player: cid, location: Crypt}
  - {name: Wight, location: Crypt, horror: 1d6, items: [Key]}
  - {name: Shade, location: Crypt, horror: 1d8}
  - {name: Husk, location: Crypt, horror: 50, status: defeated}
script:
  - {from: anna, say: "/give Bob, Key", refused: true}
  - {from: anna, say: "/fight Bob, Fists", refused: true}
  - {from: anna, say: /go Vault, refused: true, hides: "Only the GM can take"}
  - {from: anna, say: /go Tower}
  - {from: anna, say: /go Crypt, expect: {Ann: {location: Hall}}}
  - from: gm
    say: /endturn
    dice: [1, 2, 3, 8, 4, 1]
    expect: {Ann: {location: Crypt, psyche: 83}, Bob: {psyche: 88}, Bones: {psyche: null}}
  - {from: anna, say: /loot Wight, refused: true}
  - {from: anna, say: /drop Key, expect: {Ann: {items: {Key: 1}}}}
  - {from: boris, say: /loot, expect: {Bob: {items: {Key: 1}}}}
  - {from: gm, say: "/status Wight, defeated"}
  - {from: boris, say: "/loot Wight, Key", expect: {Bob: {items: {Key: 2}}, Wight: {items: {Key: 0}}}}
  - {from: gm, say: "/go Hall, Ann", expect: {Ann: {location: Hall}, Bob: {location: Crypt}}}
  # A horror is seen once ever, and a negative drain soothes.
  - {from: gm, say: /endturn, dice: [2], expect: {Ann: {psyche: 87}, Bob: {psyche: 86}}}
  - {from: gm, say: "/status Bob, dead"}
  - {from: gm, say: /endturn, expect: {Bob: {psyche: 86}}}
  - {from: gm, say: /go Vault, expect: {Ann: {location: Vault}, Bones: {location: Vault}, Bob: {location: Crypt}}}
