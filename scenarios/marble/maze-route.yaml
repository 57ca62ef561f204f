title: The maze can be traversed, by its own route and by a planned one
experiment: marble/roll

params:
  board: maze
  motion:
    bot: {tilt_budget: 8 deg}

sweep:
  grid:
    ball: [steel, rubber]
    motion.bot.plan: [false, true]
  repeats: 5

record: {where: repeat == 0}

gates:
  - name: every trial ends in the goal
    value: outcome == "goal"
  - name: the level is as it was certified
    value: checked
