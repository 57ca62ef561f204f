title: The builder makes the tallest cairn that it can from fourteen stones of mixed families
experiment: cairn/stack

params:
  shore_stones: 14
  duration: 300 s
  linger: 10 s
  actions: [build]

sweep:
  repeats: 2

gates:
  - {name: ten or more stand, value: stacked, at_least: 10}
  - {name: none fell, value: toppled, expect: 0, within: 0}
  - {name: it is as tall as planned, value: height, expect: planned_height, within: 1 mm}
  - {name: nothing creeps, value: creep, at_most: 0.1 mm}

tables:
  - name: cairns
    columns: {repeat: repeat, stones: stacked, height: height, balance: balance}
