# T9, D24, D25, and a campaign's own thresholds.
format: 1
system: d20
language: ru
settings:
  bleed_out: 1
  shock_at: 5
  thresholds: [{name: Дрожь, percent: 90, modifier: -4}]
characters:
  - {name: Анна, player: anna}
  - {name: Борис, player: boris}
script:
  - {from: gm, say: "/effect Анна, Яд, -2, hp -1d4, psy -4, 2 хода", expect: {Анна: {effects: [Яд], hp: 100}}}
  - {from: gm, say: /эффект Борису Хмель +1 до привала}
  - {from: gm, say: "/effect Борис, Метка"}
  - {from: gm, say: "/effect Борис, Дрожь", refused: true}
  - {from: anna, say: /проверка удача, dice: [10], total: 8}
  - {from: boris, say: /проверка удача, dice: [10], total: 11}
  - {from: gm, say: /endturn, dice: [3], expect: {Анна: {hp: 97, psyche: 96, effects: [Яд]}}}
  - {from: gm, say: /endturn, dice: [1], expect: {Анна: {hp: 96, psyche: 92, effects: []}}}
  - {from: gm, say: "/psy Анна, -5", expect: {Анна: {effects: [Дрожь, shocked]}}}
  - {from: anna, say: /проверка удача, dice: [10], total: 6}
  - {from: gm, say: "/hp Борис, -60, огонь", expect: {Борис: {hp: 40, max_hp: 40}}}
  - {from: gm, say: "/hp Борис, -20"}
  - {from: gm, say: /привал сейчас, expect: {Борис: {hp: 30, effects: [Метка]}}}
  - {from: gm, say: "/effect Борис, метка, off", expect: {Борис: {effects: []}}}
  - {from: gm, say: "/effect Борис, метка, off", refused: true}
  # Fire takes from the maximum only what was really lost, and leaves 1.
  - {from: gm, say: "/hp Борис, -500, fire", expect: {Борис: {hp: 0, max_hp: 10, status: dying}}}
  - {from: gm, say: "/hp Борис, +50", expect: {Борис: {hp: 10, status: active}}}
  - {from: gm, say: "/hp Борис, -10, fire", expect: {Борис: {max_hp: 1, status: dying}}}
  - {from: boris, say: Прощайте…}
  - {from: boris, say: /r d6, dice: [1]}
  - {from: boris, say: /ready, refused: true}
  - {from: gm, say: /endturn, expect: {Борис: {status: dying}}}
  - {from: gm, say: /endturn, expect: {Борис: {status: dead}, Анна: {psyche: 90}}}
  - {from: gm, say: "/hp Борис, +5", refused: true}
