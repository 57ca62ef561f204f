title: How far lift widens the window, and moves the landing
extends: brush-window.yaml

tables:
  - name: widths
    by: [lift]
    columns:
      lift: lift
      width: max(brush, legal) - min(brush, legal)
    published:
      source: pong, github.com/minormobius/agent01
      within: 0.01
      rows:
        - [cylinder, 3.25]
        - [none, 1.85]

gates:
  - name: lift widens the window, in percent
    value: >-
      100 * ((max(brush, legal and lift == "cylinder") - min(brush, legal and lift == "cylinder"))
      / (max(brush, legal and lift == "none") - min(brush, legal and lift == "none")) - 1)
    expect: 76
    within: 1
    source: pong, github.com/minormobius/agent01
