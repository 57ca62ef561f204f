title: The pace and curl of each stock ice, on a draw to the tee
experiment: curling/shot

params: {call: draw}

sweep:
  grid:
    ice: [pebble, fast, slow, straight, swingy, fcv1]
    handle: [anticlockwise, clockwise]
  repeats: 4   # each on a sheet with its own unevenness

record: {where: repeat == 0}

tables:
  - name: draws
    by: [ice]
    columns:
      ice: ice
      speed: mean(delivery.speed)
      hog to hog: mean(hog_to_hog)
      curl: mean(abs(curl))
      turns: mean(turns)

gates:
  - name: the solver finds the tee
    value: hypot(rest_x - 28.346 m, rest_y)
    at_most: 1 cm
  - name: pace
    where: ice == "pebble" or ice == "straight" or ice == "swingy"
    value: hog_to_hog
    at_least: 13.5 s
    at_most: 15 s
    source: figures in common use among curlers, to which the ice is fitted
  - name: curl
    where: ice == "pebble" or ice == "fast" or ice == "slow"
    value: abs(curl)
    at_least: 1.2 m
    at_most: 1.5 m
    source: figures in common use among curlers, to which the ice is fitted
  - name: fast ice needs less weight, so a draw takes longer
    value: min(hog_to_hog, ice == "fast") > 15 s and max(hog_to_hog, ice == "slow") < 13.5 s
  - name: straight and swingy ice lie outside the usual curl
    value: max(abs(curl), ice == "straight") < 1.2 m and min(abs(curl), ice == "swingy") > 1.5 m
