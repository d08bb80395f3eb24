# T8, T11: a place is described to the first PCs who come to it, and only in their scene.
format: 1
system: risus
language: en
locations:
  - {name: Hall, open: true, description: Dust everywhere.}
  - {name: Tower, open: true, description: "Wind & <crows>."}
  - {name: Vault, description: Cold gold.}
characters:
  - {name: Ann, player: anna, location: Hall}
  - {name: Bob, player: boris, location: Hall}
  - {name: Rat, location: Hall}
script:
  - {from: gm, say: "/go Vault, Rat", hides: Cold gold}
  - {from: anna, say: /go Tower, hides: crows}
  - {from: gm, say: /endturn, shows: {group: "Tower\nWind & <crows>."}}
  - {from: gm, say: "/go Tower, Bob", shows: Tower, hides: crows}
  - {from: gm, say: "/scene Vault, private", private: true}
  - {from: gm, say: "/go Vault, Ann", private: true, shows: {anna: Cold gold}, hides: {group: Cold gold, boris: Cold gold}}
  - {from: boris, say: /log 50, hides: Cold gold}
  - {from: gm, say: "/go Hall, Ann", private: true, shows: {group: Dust everywhere}}
  # The GM sees both sides of a move out of a private scene, and reads it once.
  - {from: gm, say: "/go Vault, Ann", private: true}
  - {from: anna, say: /go Hall, private: true}
  - {from: gm, say: /preview, private: true, shows: "Ann → Hall\nDust everywhere", hides: "Ann → Hall\n🚶"}
