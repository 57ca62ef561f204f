title: The skip beats a team that calls at random, on ice that wears
extends: ../skip-against-random.yaml

params: {ice: pebble}

record: {fields: [wear], rate: 2 Hz}
