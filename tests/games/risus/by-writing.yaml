# T17 in Risus: a post drafts an exchange, by a skill's name or by what it covers.
format: 2
system: risus
language: ru
settings: {exchanges_per_turn: 0, checks: self}
characters:
  - {name: Жорик, player: anna, skills: {Рукопашный бой: 2, Повар: {level: 1, covers: "поварёшка, сковорода"}}}
  - {name: Стражник, skills: {Копейщик: 3}, aliases: [вертухай]}
script:
  - {from: anna, say: "Жорик лезет на стражника с кулаками.", shows: Рукопашный бой, expect: {Стражник: {pools: {Копейщик: 3}}}}
  - {from: anna, press: Подтвердить, dice: [6, 6, 1, 1, 1], expect: {Стражник: {pools: {Копейщик: 2}}}}
  - {from: anna, say: /do бью вертухая сковородой, dice: [6, 1, 1], expect: {Стражник: {pools: {Копейщик: 1}}}}
  - {from: anna, say: "Ломаю дверь. [[Рукопашный бой против 10]]", dice: [5, 5], success: true}
  - {from: anna, say: /do смотрю в окно, refused: true}
