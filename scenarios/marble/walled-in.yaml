title: A level whose start is walled in fails acceptance
experiment: marble/landscape

params:
  board: levels/walled-in.level.yaml

sweep:
  grid:
    bot.plan: [false, true]

gates:
  - name: it is rejected
    value: not accepted
    source: Marble Lab, U. Warring
  - name: the pilot fails on the level's route, and the planner finds none
    value: reason == if(bot.plan, "no_route", "pilot_failed")
