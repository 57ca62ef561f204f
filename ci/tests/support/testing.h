// cmocka, with the headers that it needs first, and assertions on floating-point values.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Declares a test that uses no fixture.
#define TEST(name) static void name(void **fixture __attribute__((unused)))

// Fails unless low <= value <= high, and so on NaN.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)

// Fails unless |value - expected| <= tolerance, and so on NaN.
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

static inline void check_between(double value, double low, double high, const char *text,
                                 const char *file, int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %.17g, outside [%.17g, %.17g]\n", text, value, low, high);
        _fail(file, line);
    }
}

static inline void check_near(double value, double expected, double tolerance, const char *text,
                              const char *file, int line)
{
    check_between(value, expected - tolerance, expected + tolerance, text, file, line);
}
