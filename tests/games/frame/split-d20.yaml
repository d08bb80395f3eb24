# T11 and T12: the party splits three ways, fights in two places in one turn, rests in the third, and rejoins.
format: 2
system: d20
language: en
settings: {turn_length: "off", review: never, rest_hp: 10, rest_psyche: 5}
locations:
  - {name: Hall, open: true}
  - {name: Morgue, open: true}
  - {name: Crypt, drain: 3, scene: private}
items:
  - {name: Amulet}
characters:
  - {name: Ann, player: anna, location: Hall, hp: 50, max_hp: 100}
  - {name: Bob, player: boris, location: Hall}
  - {name: Cid, player: cid, location: Hall}
  - {name: Dot, player: dot, location: Hall}
  - {name: Rat, location: Morgue, hp: 60}
  - {name: Wight, location: Crypt, hp: 60}
script:
  - {from: gm, say: /scene Morgue, topic: morgue, shows: {"topic:morgue": not secret}}
  - {from: gm, say: "/go Morgue, Bob", shows: {group: "↪️ Morgue", "topic:morgue": "↩️ Hall"}, hides: {group: Rat}}
  - from: gm
    say: /go Crypt, Cid, Dot
    private: true
    shows: {group: "Out of sight now: Cid, Dot", cid: Wight, dot: Crypt}
    hides: {group: Crypt}
  - {from: boris, say: I lift the sheet., topic: morgue}
  - {from: cid, say: "Something stirs [[d6]]", private: true, dice: [4], shows: {dot: stirs, gm: stirs}, hides: {group: Cid}}
  # The GM is asked which scene, once.
  - {from: gm, say: The lid slides off., private: true, shows: {gm: not sent yet}, hides: slides}
  - {from: gm, press: Crypt, shows: {cid: slides, dot: slides}, hides: {group: slides}}
  - {from: gm, say: It is cold., private: true, shows: {cid: cold, gm: "Crypt: Cid, Dot"}, hides: {group: cold}}
  - {from: anna, say: /party, shows: "Elsewhere: Cid, Dot", hides: Crypt}
  - {from: anna, say: /sheet Cid, shows: out of sight, hides: HP}
  - {from: boris, say: /do attack Rat, topic: morgue, shows: {"topic:morgue": attack Rat}}
  - {from: cid, say: /do attack Wight, private: true, shows: {dot: attack Wight}, hides: {group: Cid}}
  - {from: gm, say: /rest Hall}
  - from: gm
    say: /endturn
    dice: [14, 2, 9, 17, 16, 13, 10, 16, 12, 19]
    turn: 2
    expect: {Ann: {hp: 60}, Rat: {hp: 38}, Cid: {psyche: 97}}
    shows: {group: "Rest: Hall", "topic:morgue": "Bob → Rat", dot: "Cid → Wight"}
    hides: {group: Rat, "topic:morgue": Cid, cid: Rest}
  - {from: gm, say: "/give Cid, Amulet", private: true, shows: {dot: Amulet}, hides: {group: Amulet}}
  - {from: gm, say: /undo, shows: {cid: undone, dot: undone}, hides: {group: Amulet}, expect: {Cid: {items: {Amulet: 0}}}}
  - {from: gm, say: "/effect Ann, Curse, -2, secret", private: true, shows: {anna: Curse}, hides: {group: Curse}}
  - {from: anna, say: /check strength, dice: [7], total: 5, shows: "2 (?)", hides: Curse}
  - {from: anna, say: /catchup, shows: I lift the sheet, hides: [Crypt, Wight, stirs, cold]}
  - {from: dot, say: /catchup, shows: {dot: It is cold}, hides: Curse}
  - {from: gm, say: "/go Hall, Bob, Cid", private: true, shows: {group: "Bob, Cid → Hall"}, hides: {group: Crypt}}
  - {from: gm, say: "/scene Crypt, public", private: true, shows: {group: "Dot → Crypt", dot: goes on in the group}}
  - {from: gm, press: chronicle, shows: {gm: now in the chronicle}}
  - {from: gm, say: "/go Hall, Dot"}
  - {from: gm, say: "/scene Morgue, off"}
  - {from: anna, say: /party, shows: "Cid · HP 100/100 · psyche 97/100", hides: Elsewhere}
