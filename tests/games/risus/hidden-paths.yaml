# R23: hidden evolutions and a history, and a source of essence made in the chat.
system: risus
language: en
locations: [{name: Crypt}]
evolutions:
  - {from: Skeleton, to: Jester}
  - {from: Skeleton, to: Lich, hidden: true}
  - {from: Skeleton, to: Torch, hidden: true, essence: {fire: 3}}
  - {from: Ghost, to: Banshee, hidden: true}
script:
  - {from: anna, say: "/join Ann, Ghost", refused: true}
  - {from: anna, say: "/join Ann, Skeleton\nHistory: She kept the king's roses.", expect: {Ann: {form: Skeleton}}}
  - {from: anna, say: /learn Gardening, shows: {gm: "the king's roses"}, hides: {group: roses}}
  - {from: gm, say: /requests, shows: {gm: "the king's roses"}}
  - {from: gm, say: /approve}
  - {from: anna, say: /evolve, shows: Jester, hides: [Lich, Torch, fire]}
  - {from: anna, say: /evolve Lich, refused: true}
  - {from: gm, say: "/place Crypt, essence fire 3, basic 2, drain 0", private: true, hides: {group: fire}}
  - {from: anna, say: /absorb Crypt}
  - {from: gm, say: /approve, expect: {Ann: {essence: {fire: 3, basic: 2}}}}
  - {from: anna, say: /evolve, shows: "Torch: fire 3", hides: Lich}
  - {from: gm, say: /reveal Lich, shows: {group: "Skeleton → Lich"}}
  - {from: anna, say: /evolve Lich}
  - {from: gm, say: /approve, expect: {Ann: {form: Lich}}}
  - {from: boris, say: "/join Bob\nForm: Skeleton\nSkills: Skeleton 6, Brawling 2, Verse"}
  - {from: gm, say: /approve, expect: {Bob: {skills: {Skeleton: 6, Brawling: 2, Verse: 1}}}}
