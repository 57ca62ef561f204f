tumble_test(core field)
tumble_test(core maths)
tumble_test(core random)
tumble_test(core vec)
