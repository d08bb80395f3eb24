# Plurals, ranges and lists in the GM's commands, each one journal entry; and distances given in the chat (D27).
format: 1
system: d20
language: ru
locations: [{name: Зал}, {name: Склеп}]
items: [{name: Нож, kind: melee, damage: 1}, {name: Кость}]
characters:
  - {name: Анна, player: anna}
  - {name: Борис, player: boris}
  - {name: Гуль, hp: 30, traits: [mindless]}
script:
  - {from: gm, say: "/spawn Гуль, 4", private: true, shows: {gm: видит и группа, group: Гуль}}
  - {from: gm, say: "/spawn Гуль, Склеп", private: true}
  - {from: gm, say: "/spawn Паук, hp 9, бестиарий", private: true, hides: {group: Паук}, expect: {Паук: {location: null, hp: 9}}}
  - {from: gm, say: "/spawn Паук, 2, бестиарий", refused: true}
  # A plural is those whom the party sees.
  - {from: gm, say: "/hp гули, -1", expect: {Гуль 1: {hp: 29}, Гуль 4: {hp: 29}, Гуль 5: {hp: 30}, Гуль: {hp: 30}}}
  - {from: gm, say: /undo, expect: {Гуль 1: {hp: 30}, Гуль 4: {hp: 30}}}
  - {from: gm, say: "/hp Гуль 1-2, 4, Анна, -2", expect: {Гуль 2: {hp: 28}, Гуль 3: {hp: 30}, Гуль 4: {hp: 28}, Анна: {hp: 98}}}
  - {from: gm, say: /hp Гуль 1 -5, expect: {Гуль 1: {hp: 23}, Гуль 2: {hp: 28}}}
  - {from: gm, say: "/hp Гуль 7-9, -1", refused: true}
  - {from: gm, say: "/psy Анна и Борис, -3", expect: {Анна: {psyche: 97}, Борис: {psyche: 97}}}
  # A name where the effect's should stand is the effect's.
  - {from: gm, say: "/effect Анна, Борис, -1", expect: {Анна: {effects: [Борис]}, Борис: {effects: []}}}
  - {from: gm, say: "/effect Анна, Борис, Яд, -1", expect: {Борис: {effects: [Яд]}}}
  - {from: gm, say: "/set гули, Укус, =2", expect: {Гуль 1: {skills: {Укус: 2}}, Гуль 4: {skills: {Укус: 2}}}}
  - {from: gm, say: "/give all, Нож", expect: {Анна: {items: {Нож: 1}}, Борис: {items: {Нож: 1}}}}
  - {from: gm, say: "/give Гуль 1, Гуль 3, Кость, 2", expect: {Гуль 1: {items: {Кость: 2}}, Гуль 3: {items: {Кость: 2}}}}
  - {from: gm, say: "/give гулям, Кость, -1", expect: {Гуль 1: {items: {Кость: 1}}, Гуль 2: {items: {Кость: 0}}}}
  - {from: gm, say: "/status Гуль 3-4, мертвы", expect: {Гуль 3: {status: dead}, Гуль 4: {status: dead}}}
  - {from: gm, say: "/bench Анна, Борис"}
  - {from: gm, say: "/bench Анна, Борис, off"}
  - {from: gm, say: "/as гули: Мясо!", refused: true}
  - {from: anna, say: "/do move toward Гуль 1", refused: true}
  - {from: anna, say: "/distance гули, 20", refused: true}
  - {from: gm, say: "/distance гули, 20", expect: {Гуль 2: {position: 20}, Гуль 3: {position: 0}}}
  - {from: anna, say: /distance, shows: "Анна, Борис —20 м— Гуль 1–2"}
  - {from: gm, say: "/spawn Паук, скрыто", private: true, shows: {gm: метрах}}
  - {from: gm, say: "-6", private: true, hides: {group: "📏"}, expect: {Паук 1: {position: -6}}}
  - {from: gm, say: "/spawn Паук, 2, скрыто, 7 м", private: true, expect: {Паук 3: {position: 7}}}
  - {from: gm, say: /reveal Паук 2-3, hides: Паук 1}
  - {from: gm, say: "/go Склеп, пауки", expect: {Паук 2: {location: Склеп, position: null}, Паук 1: {location: Зал}}}
  - {from: gm, say: "/standing гули, attack any", private: true}
  - {from: gm, say: "/as Гуль 1-2: /do sprint toward any", private: true}
  - {from: gm, say: /endturn, dice: [1, 2], shows: "Гуль 1: 14 м рывком", expect: {Гуль 1: {position: 6}, Гуль 2: {position: 6}}}
  - {from: gm, say: /undo, expect: {Гуль 1: {position: 20}}}
  - {from: gm, say: /distance off, expect: {Гуль 1: {position: null}}}
  - {from: gm, say: /undo, expect: {Гуль 1: {position: 20}, Паук 1: {position: -6}}}
