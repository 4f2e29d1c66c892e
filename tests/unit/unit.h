/* cmocka, after the headers that it needs first. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))
#define assert_mentions(message, words) assert_non_null(strstr(message, words))
