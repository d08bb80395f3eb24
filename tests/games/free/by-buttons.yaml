# A free game from nothing. No command has an argument, and all that is typed is a name.
language: ru
script:
  - {from: gm, say: /newgame}
  - {from: gm, press: Свободная игра}
  - {from: anna, press: Войти в игру}
  - {from: anna, say: Лириэль}
  - {from: gm, say: /counter}
  - {from: gm, press: Мана}
  - {from: gm, press: "5"}
  - {from: gm, press: "5"}
  - {from: gm, press: нет}
  - {from: gm, press: полностью}
  - {from: gm, press: Нет, expect: {Лириэль: {counters: {Мана: 5}}}}
  - {from: gm, say: /counter}
  - {from: gm, press: Монеты}
  - {from: gm, press: "10"}
  - {from: gm, press: нет}
  - {from: gm, press: нет}
  - {from: gm, press: нет}
  - {from: gm, press: Да}
  - {from: gm, say: /price}
  - {from: gm, press: Верёвка}
  - {from: gm, press: Монеты}
  - {from: gm, press: "2"}
  # 2d6, with three outcomes.
  - {from: anna, press: Действовать}
  - {from: anna, press: Проверка}
  - {from: anna, press: Ум, dice: [3, 3], shows: промах}
  - {from: anna, press: Действовать}
  - {from: anna, press: Проверка}
  - {from: anna, press: Воля, dice: [3, 4], shows: успех с ценой}
  - {from: anna, press: Действовать}
  - {from: anna, press: Проверка}
  - {from: anna, press: Просто бросок, dice: [5, 5], shows: успех, hides: ценой}
  # Mana returns at a rest.
  - {from: anna, press: Действовать}
  - {from: anna, press: Потратить}
  - {from: anna, press: Мана}
  - {from: anna, press: "3", expect: {Лириэль: {counters: {Мана: 2}}}}
  - {from: gm, say: /rest}
  - {from: gm, say: /endturn, expect: {Лириэль: {counters: {Мана: 5}}}}
  # A purchase.
  - {from: anna, press: Действовать}
  - {from: anna, press: Купить}
  - {from: anna, press: Верёвка}
  - {from: gm, press: Одобрить, expect: {Лириэль: {items: {Верёвка: 1}, counters: {Монеты: 8}}}}
  # A random encounter.
  - {from: gm, say: /place}
  - {from: gm, press: Начало пути}
  - {from: gm, press: таблица}
  - {from: gm, press: Встречи в пути}
  - {from: gm, say: /endturn, dice: [6, 2], shows: {group: жёлтые глаза}, expect: {Волк 2: {location: Начало пути}}}
