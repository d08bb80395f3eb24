# A new d20 campaign: a whole sheet on joining, the reference of gear, pictures, and the afflictions (P9).
format: 2
language: ru
script:
  - {from: gm, say: /newgame d20 Лечебница}
  - {from: anna, say: /gear, shows: ["Револьвер · Стрельба · урон 20"], hides: Когти}
  - {from: anna, say: "/join Анна\nСила 2, Ловкость 2", refused: true, shows: "потрачено 4 очка, а можно 3"}
  - {from: anna, say: "/join Анна, Ножи 1, Взлом 1, Бег 1, Пение 1", refused: true, shows: "4 навыка, а можно 3"}
  - {from: anna, say: "/join Анна\nВещи: Граната", refused: true, shows: "«Граната» взять нельзя"}
  - from: anna
    say: "/join Анна\nВозраст 30, врач.\nСила: 1, Ловкость: 3, Удача: −1\nНавыки:\n- Стрельба 2\n- Взлом 1\nВещи: револьвер, аптечка\nИстория: Ищет брата.\nИ не верит в призраков."
    shows: "Навыки: Стрельба 2, Взлом 1"
    expect: {Анна: {skills: {Стрельба: 0, Возраст: 0}}}
  - {from: gm, press: Одобрить, expect: {Анна: {skills: {Стрельба: 2, Взлом: 1}, wields: Револьвер, items: {Патроны: 12, Аптечка: 1}}}}
  - {from: anna, say: /sheet, shows: ["Ловкость 3", "Возраст 30, врач."], hides: брата}
  - {from: anna, say: /sheet, private: true, shows: "И не верит в призраков."}
  - {from: boris, say: /join Борис}
  - {from: boris, say: "/build Сила 3, Ножи 4, нож"}
  - {from: gm, say: /approve, expect: {Борис: {skills: {Ножи: 4}, wields: Нож}}}
  - {from: gm, say: "/psy Анна, =51"}
  - {from: gm, say: "/psy Анна, -1", dice: [10], shows: "Испытание воли", expect: {Анна: {effects: [afraid, Собранность]}}}
  - {from: gm, say: /art Гуль, photo: true, private: true, hides: {group: Гуль}}
  - {from: anna, say: /look Гуль, refused: true}
  - {from: gm, say: "/spawn Гуль, 2"}
  - {from: anna, say: /look Гуль 1, shows: "всегда голодный"}
