tumble_test(trace round_trip)
