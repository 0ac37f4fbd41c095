#include "tui/screen/terminal/key.h"

enum { MODIFIERS = WITH_SHIFT | WITH_ALT | WITH_CONTROL, ESC = 0x1b };

static const struct {
    const char *name;
    Key key;
} named_keys[] = {
    {"Enter", K_ENTER}, {"Tab", K_TAB},       {"Esc", K_ESCAPE},     {"Backspace", K_BACKSPACE},
    {"Del", K_DELETE},  {"Delete", K_DELETE}, {"Insert", K_INSERT},  {"Up", K_UP},
    {"Down", K_DOWN},   {"Right", K_RIGHT},   {"Left", K_LEFT},      {"Home", K_HOME},
    {"End", K_END},     {"PgUp", K_PAGE_UP},  {"PgDn", K_PAGE_DOWN}, {"Space", ' '},
    {"Semicolon", ';'}, {"Hash", '#'},
};

static Key parse_bare(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++)
        if (g_ascii_strcasecmp(name, named_keys[i].name) == 0)
            return named_keys[i].key;
    guint64 number;
    if (g_ascii_toupper(*name) == 'F' &&
        g_ascii_string_to_unsigned(name + 1, 10, 1, 12, &number, NULL))
        return K_F1 + number - 1;
    if (g_utf8_validate(name, -1, NULL) && g_utf8_strlen(name, -1) == 1 &&
        g_unichar_isgraph(g_utf8_get_char(name)))
        return g_utf8_get_char(name);
    return K_NONE;
}

static Key parse_single(const char *name)
{
    Key modifiers = 0;
    for (; name[0] && strchr("CMS", name[0]) && name[1] == '-' && name[2]; name += 2)
        modifiers |= name[0] == 'C' ? WITH_CONTROL : name[0] == 'M' ? WITH_ALT : WITH_SHIFT;
    Key key = parse_bare(name);
    if (key >= K_ENTER)
        return key | modifiers;
    if (key == K_NONE || (modifiers & WITH_SHIFT))
        return K_NONE;
    if (modifiers & WITH_CONTROL) {
        /* The missing letters arrive as Backspace, Tab and Enter. */
        key = g_unichar_tolower(key);
        if (key > 0x7f || !strchr("abcdefgklnopqrstuvwxyz \\]^/", (int)key))
            return K_NONE;
    }
    return key | modifiers;
}

Key key_parse(const char *name)
{
    const char *comma = *name ? strchr(name + 1, ',') : NULL;
    if (!comma || !comma[1])
        return parse_single(name);
    g_autofree char *start = g_strndup(name, comma - name);
    Key first = parse_single(start), second = parse_single(comma + 1);
    return first && second ? key_pair(first, second) : K_NONE;
}

char *key_describe(Key key)
{
    if (key_prefix(key)) {
        g_autofree char *first = key_describe(key_prefix(key)),
                        *second = key_describe((uint32_t)key);
        return g_strconcat(first, ",", second, NULL);
    }
    GString *name = g_string_new(key & WITH_CONTROL ? "C-" : "");
    g_string_append(name, key & WITH_ALT ? "M-" : "");
    g_string_append(name, key & WITH_SHIFT ? "S-" : "");
    key &= ~MODIFIERS;
    if (key >= K_F1 && key <= K_F12)
        g_string_append_printf(name, "F%u", (unsigned)key - K_F1 + 1);
    else if (key > ' ' && key < K_ENTER)
        g_string_append_unichar(name, key);
    else
        for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++)
            if (named_keys[i].key == key) {
                g_string_append(name, named_keys[i].name);
                break;
            }
    return g_string_free(name, false);
}

bool key_is_text(Key key)
{
    return key >= ' ' && key < K_ENTER;
}

static Key control_key(unsigned char byte)
{
    switch (byte) {
    case '\r':
    case '\n':
        return K_ENTER;
    case '\t':
        return K_TAB;
    case '\b':
    case 0x7f:
        return K_BACKSPACE;
    case 0:
        return WITH_CONTROL | ' ';
    case 0x1f:
        return WITH_CONTROL | '/';
    default:
        return WITH_CONTROL | g_ascii_tolower(byte + '@');
    }
}

static Key numbered_key(unsigned number)
{
    static const Key keys[] = {
        [1] = K_HOME,      [2] = K_INSERT,  [3] = K_DELETE,  [4] = K_END,      [5] = K_PAGE_UP,
        [6] = K_PAGE_DOWN, [7] = K_HOME,    [8] = K_END,     [11] = K_F1,      [12] = K_F1 + 1,
        [13] = K_F1 + 2,   [14] = K_F1 + 3, [15] = K_F1 + 4, [17] = K_F1 + 5,  [18] = K_F1 + 6,
        [19] = K_F1 + 7,   [20] = K_F1 + 8, [21] = K_F1 + 9, [23] = K_F1 + 10, [24] = K_F12,
    };
    if (number == 200)
        return K_PASTE;
    return number < G_N_ELEMENTS(keys) ? keys[number] : K_NONE;
}

static Key lettered_key(char letter, char introducer)
{
    if (letter >= 'A' && letter <= 'D')
        return K_UP + letter - 'A';
    if (letter >= 'a' && letter <= 'd') /* rxvt */
        return (K_UP + letter - 'a') | (introducer == 'O' ? WITH_CONTROL : WITH_SHIFT);
    if (letter >= 'P' && letter <= 'S')
        return K_F1 + letter - 'P';
    if (letter == 'M' && introducer == 'O')
        return K_ENTER;
    if (letter >= 'j' && letter <= 'y' && introducer == 'O') /* the keypad */
        return '*' + letter - 'j';
    return letter == 'H' ? K_HOME : letter == 'F' ? K_END : letter == 'Z' ? K_TAB | WITH_SHIFT : 0;
}

/* A press is ESC [ < BUTTON ; X ; Y M. */
static Key mouse_key(const char *bytes, char final)
{
    enum { LEFT_BUTTON = 0, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    guint64 button = g_ascii_strtoull(bytes + strlen("\033[<"), NULL, 10);
    if (final != 'M')
        return K_NONE;
    return button == LEFT_BUTTON  ? K_CLICK
           : button == WHEEL_UP   ? K_UP
           : button == WHEEL_DOWN ? K_DOWN
                                  : K_NONE;
}

/* ESC [ or ESC O, then numbers, then a final byte. */
static size_t decode_sequence(const char *bytes, size_t length, Key *key)
{
    if (length > 2 && bytes[2] == '[') { /* the Linux console's F1 to F5 */
        if (length > 3 && bytes[3] >= 'A' && bytes[3] <= 'E')
            *key = K_F1 + bytes[3] - 'A';
        return length > 3 ? 4 : 0;
    }
    unsigned numbers[2] = {0}, count = 0;
    size_t at = 2;
    for (; at < length && bytes[at] >= '0' && bytes[at] <= '?'; at++) {
        if (bytes[at] == ';')
            count++;
        else if (count < 2 && numbers[count] < 1000)
            numbers[count] = numbers[count] * 10 + bytes[at] - '0';
    }
    if (at == length)
        return 0;
    if (bytes[at] < ' ')
        return at;
    if (bytes[2] == '<') {
        *key = mouse_key(bytes, bytes[at]);
        return at + 1;
    }
    bool is_report = at > 2 && g_ascii_islower(bytes[at]);
    *key = is_report          ? K_NONE
           : bytes[at] == '~' ? numbered_key(numbers[0])
                              : lettered_key(bytes[at], bytes[1]);
    /* xterm's second number is one more than its bits for Shift, Alt and Control. */
    if (*key != K_NONE && numbers[1] > 1)
        *key |= ((numbers[1] - 1) & 7) * WITH_SHIFT;
    return at + 1;
}

static size_t decode_character(const char *bytes, size_t length, bool final, Key *key)
{
    unsigned char byte = bytes[0];
    if (byte < ' ' || byte == 0x7f) {
        *key = control_key(byte);
        return 1;
    }
    gunichar character = g_utf8_get_char_validated(bytes, length);
    if (character == (gunichar)-2 && !final)
        return 0;
    if (!g_unichar_validate(character))
        return 1;
    *key = character;
    return g_utf8_next_char(bytes) - bytes;
}

size_t key_decode(const char *bytes, size_t length, bool final, Key *key)
{
    *key = K_NONE;
    if (length == 0)
        return 0;
    if (bytes[0] != ESC)
        return decode_character(bytes, length, final, key);
    if (length == 1 && !final)
        return 0;
    if (length > 1 && (bytes[1] == '[' || bytes[1] == 'O')) {
        size_t taken = decode_sequence(bytes, length, key);
        if (taken > 0 || !final)
            return taken;
        if (length > 2)
            return length;
    }
    if (length == 1 || bytes[1] == ESC) {
        *key = K_ESCAPE;
        return 1;
    }
    size_t taken = decode_character(bytes + 1, length - 1, final, key);
    *key = *key == K_NONE ? K_ESCAPE : *key | WITH_ALT;
    return taken > 0 ? taken + 1 : 0;
}
