title: How often the reference toss clears the low wall through a synthetic phone
experiment: marble/roll

# A steel ball rolls at a wall of two radii, and the hand makes the bot's toss so that the top of the
# flight is over the wall. Each repeat gives the phone's clock another phase. The phone is a model
# with assumed faults: nothing here is a measurement of a real one.
let:
  pace: 0.3 m/s
  apex: motion.toss.start + motion.toss.rise + motion.toss.speed / gravity
  cleared: position.y > 0.2 m
  cleanly: cleared and peak(series.velocity.y) - trough(series.velocity.y) < 0.01 m/s

params:
  board:
    - size: [0.1, 0.5]
      start: [0.05, 0.1]
      walls: [{height: 10 mm, path: [[0, 0.2], [0.1, 0.2]]}]
  duration: 0.6 s
  start: {position: [0.05, 0.2 m - pace * apex], rolling: true, velocity: {y: pace}}
  motion:
    toss: {speed: 0.65 m/s, start: 0.1 s, rise: 150 ms, stop: 25 ms}
    phone: {jitter: 1 ms, noise: 0.02 m/s^2}

sweep:
  cases:
    - {motion.phone.rate: 0 Hz}    # no phone: the motion itself
    - {motion.phone.rate: 30 Hz}
    - {motion.phone.rate: 60 Hz}
    - {motion.phone.rate: 60 Hz, motion.phone.range: 1.5 * 9.81 m/s^2}
    - {motion.phone.rate: 100 Hz}
    - {motion.phone.rate: 120 Hz}
    - {motion.phone.rate: 240 Hz}
  repeats: 1000

record: none

gates:
  - name: without a phone the toss always clears
    where: motion.phone.rate == 0 Hz
    value: cleanly
  - name: and reaches the height of the finite-stop law
    where: motion.phone.rate == 0 Hz
    value: max_clearance
    expect: motion.toss.speed^2 / (2 * gravity) - motion.toss.speed * motion.toss.stop / 2
    within: 1 %

tables:
  - name: clearing
    by: [motion.phone.rate, motion.phone.range]
    columns:
      synthetic rate (Hz): motion.phone.rate * 1 s
      range (g): motion.phone.range / 9.81 m/s^2
      over (%): 100 * count(run, cleared) / count(run)
      untouched (%): 100 * count(run, cleanly) / count(run)
      least height (mm): min(max_clearance) / 1 mm
      greatest height (mm): max(max_clearance) / 1 mm
