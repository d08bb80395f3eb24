format: 1
title: The Crypt
system: risus
language: en
paused: false
turn: 3
settings:
  turn_length: 24h
  turn_schedule: ''
  timezone: Europe/Moscow
  end_when_ready: false
  wait_for_gm: false
  review: claims
  remind_before: 3h
  idle_turns: 3
  rest_hp: 25%
  rest_psyche: 25%
  rest_every: 0
  companion_death: '10'
  shock_at: 20%
  bleed_out: 0
  trainings_per_turn: 1
  donations_per_skill: 1
  exchanges_per_turn: 0
  thresholds:
    - {name: anxious, percent: 75, modifier: -1}
    - {name: afraid, percent: 50, modifier: -2}
    - {name: panicked, percent: 25, modifier: -3}
    - {name: broken, percent: 0, modifier: -5}
locations:
  - name: Crypt
    open: true
    essence: {basic: 6}
  - {name: Kitchen, open: true}
items:
  - {name: Sword, dice: 1, skill: Fencing}
characters:
  - name: Rattle
    player: 9007199254740993
    form: Bone Knight
    racial: Skeleton
    opponents: ['@character:Guard']
    team:
      members: ['@character:Rattle', '@character:Rot']
      wild: false
      leader: '@character:Rattle'
      foes: ['@character:Guard']
      hit: {victim: '@character:Rattle', dice: 1}
      exchanges: 1
    team_skill: Fencing
    location: Crypt
    fought_turn: 3
    seen_turn: 3
    skills:
      Skeleton: 5
      Fencing: 5
      Juggling: {level: 2, donations: 1}
      Bone Knight: 1
    items: {Sword: 1}
    essence: {basic: 1}
    new_skills: [Juggling, Bone Knight]
  - name: Rot
    player: 9007199254740994
    opponents: ['@character:Guard']
    team:
      members: ['@character:Rattle', '@character:Rot']
      wild: false
      leader: '@character:Rattle'
      foes: ['@character:Guard']
      hit: {victim: '@character:Rattle', dice: 1}
      exchanges: 1
    team_skill: Biting
    location: Crypt
    fought_turn: 3
    seen_turn: 3
    skills: {Biting: 5}
  - name: Guard
    opponents: ['@character:Rattle', '@character:Rot']
    shown: {name: Spear, left: 6, full: 6}
    location: Crypt
    met: true
    fought_turn: 3
    seen_turn: 0
    skills: {Spear: 6}
    effects:
      - {name: Blessed, modifier: 90}
    essence: {basic: 3}
  - name: Drip
    player: 9007199254740995
    form: Skeleton
    racial: Skeleton
    location: Kitchen
    seen_turn: 3
    picked: true
    skills:
      Skeleton: {level: 6, covers: rattling}
    effects:
      - {name: Damp, modifier: -1}
evolutions:
  - from: Skeleton
    to: Bone Knight
    essence: {basic: 2}
  - {from: Skeleton, to: Jester}
forms:
  - {name: Skeleton, covers: rattling}
requests:
  - kind: risus.LearningAsked
    data:
      who: {id: '@character:Drip', name: Drip, npc: false, known: true}
      skill: Dripping
