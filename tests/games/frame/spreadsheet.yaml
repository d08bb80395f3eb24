# Rows under /sheets are previewed in private, applied as one entry, and undone as one.
format: 2
system: d20
language: en
locations: [{name: Hall}]
characters: [{name: Ann, player: ann}]
script:
  - {from: gm, private: true, say: "/sheets\nname; hp; skills\nAnn; 80; Blades 2\nLich; 50;", shows: ["Lich", "100 → 80"]}
  - {from: gm, press: Apply, expect: {Ann: {hp: 80}}}
  - {from: gm, say: /undo, expect: {Ann: {hp: 100}}}
