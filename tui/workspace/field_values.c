#include "tui/workspace/field_values.h"

static const char *const CHOICES[FIELD_COUNT] = {
    [FIELD_URGENCY] = "normal|urgent|committed",
    [FIELD_COLOUR] = "none|red|orange|yellow|green|cyan|blue|purple|pink|brown|grey",
    [FIELD_FORBIDDEN] = "no|yes",
    [FIELD_EXCLUDED] = "no|yes",
    [FIELD_PERIODIC] = "no|yes",
};
static const char *const COLOUR_CODES[] = {"",        "#ff0000", "#ffa500", "#ffff00",
                                           "#00ff00", "#00ffff", "#0000ff", "#a020f0",
                                           "#ffc0cb", "#a52a2a", "#808080"};

const char *field_choices(Field field)
{
    return CHOICES[field];
}

const char *field_choice_value(Field field, unsigned index)
{
    if (field == FIELD_COLOUR)
        return COLOUR_CODES[index];
    g_auto(GStrv) words = g_strsplit(CHOICES[field], "|", -1);
    return index > 0 ? g_intern_string(words[index]) : "";
}
