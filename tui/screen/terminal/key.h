/* Keys, their names (a, C-s, S-Up, Enter, F1), and the bytes that terminals send for them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A character or one of the K_ keys, with any of the WITH_ bits; or a pair of those. */
typedef uint64_t Key;

enum {
    K_NONE = 0,
    K_ENTER = 0x110000, /* past the last character */
    K_TAB,
    K_ESCAPE,
    K_BACKSPACE,
    K_DELETE,
    K_INSERT,
    K_UP,
    K_DOWN,
    K_RIGHT,
    K_LEFT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_F1,
    K_F12 = K_F1 + 11,
    K_PASTE,
    K_CLICK,
    WITH_SHIFT = 1 << 24,
    WITH_ALT = 1 << 25,
    WITH_CONTROL = 1 << 26,
};

/* One key and then another, written C-x,C-s. */
static inline Key key_pair(Key first, Key second)
{
    return first << 32 | second;
}

/* K_NONE unless it is a pair. */
static inline Key key_prefix(Key key)
{
    return key >> 32;
}

/* K_NONE if the name means no key that a terminal can send. */
Key key_parse(const char *name);
/* The caller frees it. */
char *key_describe(Key key);
/* Whether it types a character. */
bool key_is_text(Key key);

/* Decodes the first key and returns how many bytes it took; 0 if more bytes are needed, which is
 * never so when they are `final`. An unknown sequence is taken whole and gives K_NONE. K_PASTE is
 * only the mark that starts a paste. The mouse gives K_CLICK, or with its wheel K_UP and K_DOWN. */
size_t key_decode(const char *bytes, size_t length, bool final, Key *key);
