# The GM is told whose racial skill is in doubt, whoever calls the team's attack.
format: 1
system: risus
language: en
characters:
  - {name: Ann, player: anna, racial: Bones, skills: {Bones: 6}}
  - {name: Bob, player: boris, skills: {Bite: 2}}
  - {name: Ogre, skills: {Fury: 4}}
script:
  - {from: boris, say: /team Bite}
  - {from: anna, say: "/team Bones, Bob"}
  - {from: boris, say: /fight Ogre, shows: {group: Ann asks to fight with Bones}}
