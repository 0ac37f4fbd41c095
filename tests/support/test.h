/* What every test includes: cmocka, the headers that it needs first, and assertions on text. */
#pragma once

/* Clang 14 takes a variable that is only there to be cleaned up for unused; gcc knows better. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-variable"
#endif

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#define assert_contains(text, part) check_contains((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains((text), (part), false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* For longer runs on request: the number in that variable, if it is set. */
int number_from_environment(const char *name, int otherwise);

/* Fails the running test. Unlike cmocka's fail_msg, it is known not to return. */
#define fail_test(...) fail_test_at(__FILE__, __LINE__, __VA_ARGS__)
G_NORETURN void fail_test_at(const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
