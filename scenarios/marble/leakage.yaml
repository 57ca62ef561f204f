title: Gravity that leaks into the acceleration while a synthetic phone is tilted
experiment: marble/roll

# Two synthetic phones, one of either sign, are tilted by 30 degrees in 0.3 s. Their faults are
# assumed, and measure no real phone. To judge a real one, set motion.recording to its log.
let: {turn_rate: 30 deg / 0.3 s}

params:
  duration: 0.6 s
  motion:
    keyframes: [{time: 0.1 s}, {time: 0.4 s, tilt: {y: 30 deg}}]
    phone: {rate: 60 Hz, jitter: 2 ms, noise: 0.02 m/s^2}

sweep:
  grid:
    motion.phone.negated: [false, true]
    motion.phone.delay: [0 ms, 10 ms, 20 ms, 40 ms]
  repeats: 5

record: none

gates:
  - name: calibration finds the sign
    value: phone.mode == if(motion.phone.negated, "negated", "direct")
  - name: with up to 10 ms of fusion delay, leakage is under 0.3 m/s^2
    where: motion.phone.delay <= 10 ms
    value: phone.leakage
    at_most: 0.3 m/s^2
    source: Marble Lab, U. Warring
  - name: with 20 ms or more, a phone fails that gate
    where: motion.phone.delay >= 20 ms
    value: phone.leakage
    at_least: 0.3 m/s^2
  - name: leakage is g times the rate of turn times the delay, and some noise
    value: phone.leakage - gravity * turn_rate / 1 rad * motion.phone.delay
    at_least: 0
    at_most: 5 * motion.phone.noise

tables:
  - name: leakage
    by: [motion.phone.delay]
    columns:
      synthetic delay (ms): motion.phone.delay / 1 ms
      greatest leakage (m/s^2): max(phone.leakage)
