format: 1
title: Лечебница
system: d20
language: ru
paused: false
turn: 7
settings:
  turn_length: 12h
  turn_schedule: ''
  timezone: Europe/Moscow
  end_when_ready: false
  wait_for_gm: false
  review: claims
  remind_before: 3h
  idle_turns: 1
  rest_hp: 25%
  rest_psyche: 25%
  rest_every: 0
  companion_death: '10'
  shock_at: 20%
  bleed_out: 0
  dodge_skill: Уклонение
  unarmed_skill: Рукопашный бой
  limb_difficulty: 0
  cover_difficulty: 3
  thrown_strength: 1
  escape: 10
  throw_back: 15
  dud_up_to: 4
  thresholds:
    - {name: anxious, percent: 75, modifier: -1}
    - {name: afraid, percent: 50, modifier: -2}
    - {name: panicked, percent: 25, modifier: -3}
    - {name: broken, percent: 0, modifier: -5}
locations:
  - {name: Холл, open: true}
  - {name: Морг, drain: 1d6, open: true}
  - {name: Подвал}
items:
  - {name: Нож, kind: melee, damage: '5', starting: 1, skill: Ножи}
  - {name: Патроны}
  - {name: Наган, kind: ranged, size: short, mechanism: revolver, shots: 2, magazine: 7, ammo: Патроны}
  - {name: Граната, kind: explosive, damage: '10', fragments: true}
  - {name: Аптечка, kind: aid, heal: 2d6, treats_burns: true}
  - {name: Вопль, kind: mental, damage: 1d6, natural: true}
characters:
  - name: Анна
    player: 9007199254740993
    given_orders:
      - verb: attack
        targets: ['@character:Санитар']
        anyone: false
        item: '@item:Нож'
        named: false
        location: null
        manner: {part: head, chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
    last_orders:
      - verb: use
        targets: []
        anyone: false
        item: '@item:Аптечка'
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
      - verb: throw
        targets: ['@character:Гуль 1']
        anyone: false
        item: '@item:Граната'
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
    location: Морг
    hp: 395
    max_hp: 400
    psyche: 75
    max_psyche: 100
    horrors_seen: ['@character:Гуль 1']
    fought_turn: 3
    posted_turn: 1
    seen_turn: 7
    skills: {Ножи: 4}
    items: {Нож: 1, Граната: 1}
    wields: Нож
  - name: Борис
    player: 9007199254740994
    given_orders:
      - verb: aim
        targets: ['@character:Санитар']
        anyone: false
        item: null
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: true
        standing: false
        stage: pending
      - verb: attack
        targets: ['@character:Санитар']
        anyone: false
        item: '@item:Наган'
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: true, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: true
        standing: false
        stage: pending
    last_orders:
      - verb: attack
        targets: ['@character:Санитар']
        anyone: false
        item: '@item:Наган'
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 2, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
    location: Морг
    hp: 398
    max_hp: 400
    psyche: 79
    max_psyche: 100
    horrors_seen: ['@character:Гуль 1']
    fought_turn: 4
    seen_turn: 7
    items: {Наган: 1, Патроны: 9, Аптечка: 2}
    loaded: {Наган: 6}
    wields: Наган
  - name: Гуль
    notes: Боится света
    hp: 300
    max_hp: 300
    horror: 1d6
    seen_turn: 0
    items: {Вопль: 1}
    traits: [mindless, undead]
    wields: Вопль
  - {name: Санитар, location: Морг, met: true, hp: 191, max_hp: 200, fought_turn: 4, seen_turn: 0}
  - name: Вера
    last_orders:
      - verb: unjam
        targets: []
        anyone: false
        item: null
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
      - verb: wait
        targets: []
        anyone: false
        item: null
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: false
        secret: false
        standing: false
        stage: pending
    pc: true
    location: Холл
    benched: true
    hp: 1
    max_hp: 100
    psyche: 100
    max_psyche: 100
    horrors_seen: ['@character:Гуль 1']
    away: true
    away_until: '2026-01-09T11:00:00Z'
    seen_turn: 4
    picked: true
    skills: {Ножи: 2}
    items: {Нож: 1}
    stats: {strength: 1, agility: 2}
    wields: Нож
  - name: Гуль 1
    last_orders:
      - verb: attack
        targets: ['@character:Анна']
        anyone: false
        item: '@item:Вопль'
        named: true
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: true
        secret: true
        standing: false
        stage: pending
      - verb: attack
        targets: ['@character:Борис']
        anyone: false
        item: '@item:Вопль'
        named: false
        location: null
        manner: {part: '', chaotic: false, pace: '', pointblank: false, inline: false, far: false, shots: null, difficulty: null, bonus: 0, riposte: ''}
        text: ''
        approved: true
        secret: true
        standing: false
        stage: pending
    notes: Боится света
    location: Холл
    met: true
    hp: 277
    max_hp: 300
    horror: 1d6
    fought_turn: 3
    seen_turn: 0
    items: {Вопль: 1}
    traits: [mindless, undead]
    orders: [attack any]
    wields: Вопль
  - name: Гуль 2
    notes: Боится света
    location: Холл
    hidden: true
    hp: 300
    max_hp: 300
    horror: 1d6
    seen_turn: 0
    items: {Вопль: 1}
    traits: [mindless, undead]
    wields: Вопль
