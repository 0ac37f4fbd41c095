#include "tui/screen/config/theme.h"

#include "tui/workspace/ini_file.h"

static const struct {
    const char *name, *text;
} built_in[] = {
#include "themes/built_in.inc"
};

static const char *const role_names[THEME_ROLE_COUNT] = {
    [THEME_TEXT] = "text",           [THEME_FRAME] = "frame",       [THEME_FOCUS] = "focus",
    [THEME_TITLE] = "title",         [THEME_HEADER] = "header",     [THEME_KEY] = "key",
    [THEME_HINT] = "hint",           [THEME_LOCATION] = "location", [THEME_INVARIANT] = "invariant",
    [THEME_SELECT] = "select",       [THEME_GUARD] = "guard",       [THEME_SYNC] = "sync",
    [THEME_UPDATE] = "update",       [THEME_KEYWORD] = "keyword",   [THEME_TYPE] = "type",
    [THEME_LITERAL] = "literal",     [THEME_COMMENT] = "comment",   [THEME_FUNCTION] = "function",
    [THEME_CHANNEL] = "channel",     [THEME_CLOCK] = "clock",       [THEME_GOOD] = "good",
    [THEME_WARNING] = "warning",     [THEME_BAD] = "bad",           [THEME_PATH] = "path",
    [THEME_CURRENT] = "current",     [THEME_MISTAKE] = "mistake",   [THEME_CHOSEN] = "chosen",
    [THEME_SELECTION] = "selection",
};

/* In the order of their bits. */
static const char *const attribute_names[] = {"bold", "dim", "italic", "underline", "reverse"};

static const Style plain = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};

typedef struct {
    Theme theme;
    const char *folder;
    char *choice; /* the theme that theme.ini names */
} Loading;

static int index_of(const char *word, const char *const *words, int count)
{
    while (count-- > 0 && g_ascii_strcasecmp(word, words[count]) != 0)
        continue;
    return count;
}

static char *parse_style(const char *value, Style *result)
{
    Style style = plain;
    Colour *colour = &style.foreground;
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, " \t,", -1);
    for (char **word = words; *word; word++) {
        int attribute = index_of(*word, attribute_names, G_N_ELEMENTS(attribute_names));
        if (attribute >= 0)
            style.attributes |= 1u << attribute;
        else if (g_str_equal(*word, "on"))
            colour = &style.background;
        else if (**word && !g_str_equal(*word, "plain") && !colour_parse(*word, colour))
            return g_strdup_printf("\"%s\" is neither a colour nor an attribute", *word);
    }
    *result = style;
    return NULL;
}

static char *take_role(const char *section, const char *name, const char *value, void *data)
{
    Loading *loading = data;
    if (!g_str_equal(section, "roles"))
        return g_strdup_printf("\"%s\" is not under [roles]", name);
    int role = index_of(name, role_names, THEME_ROLE_COUNT);
    if (role < 0)
        return g_strdup_printf("there is no role \"%s\"", name);
    return parse_style(value, &loading->theme.styles[role]);
}

static char *take_user_role(const char *section, const char *name, const char *value, void *data)
{
    return g_str_equal(section, "theme") ? NULL : take_role(section, name, value, data);
}

static bool theme_exists(const char *folder, const char *name)
{
    g_autoptr(GPtrArray) names = theme_names(folder);
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static char *take_choice(const char *section, const char *name, const char *value, void *data)
{
    Loading *loading = data;
    if (!g_str_equal(section, "theme"))
        return NULL;
    if (g_ascii_strcasecmp(name, "glyphs") == 0) {
        loading->theme.ascii = g_ascii_strcasecmp(value, "ascii") == 0;
        bool known = loading->theme.ascii || g_ascii_strcasecmp(value, "auto") == 0;
        return known ? NULL : g_strdup_printf("glyphs is auto or ascii, not \"%s\"", value);
    }
    if (g_ascii_strcasecmp(name, "name") != 0)
        return g_strdup_printf("[theme] has name and glyphs, but no \"%s\"", name);
    if (!theme_exists(loading->folder, value))
        return g_strdup_printf("there is no theme \"%s\"", value);
    g_free(loading->choice);
    loading->choice = g_strdup(value);
    return NULL;
}

static void read_named(Loading *loading, const char *name, GPtrArray *problems)
{
    size_t base = 0; /* a theme of the user's own starts from the default */
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (g_str_equal(built_in[i].name, name))
            base = i;
    ini_text_read(built_in[base].name, built_in[base].text, take_role, loading, problems);
    g_autofree char *path = g_strdup_printf("%s/themes/%s.ini", loading->folder, name);
    ini_file_read(path, take_role, loading, problems);
}

Theme theme_load(const char *folder, const char *name, bool colours, GPtrArray *problems)
{
    Loading loading = {.folder = folder, .choice = g_strdup("default")};
    for (int role = 0; role < THEME_ROLE_COUNT; role++)
        loading.theme.styles[role] = plain;
    g_autofree char *path = g_build_filename(folder, "theme.ini", NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    ini_file_read(path, take_choice, &loading, found);
    read_named(&loading, !colours ? "monochrome" : name ? name : loading.choice, found);
    ini_file_read(path, take_user_role, &loading, found);
    g_free(loading.choice);

    /* theme.ini was read twice, and its mistakes are told once. */
    for (unsigned i = 0; i < found->len; i++)
        if (!g_ptr_array_find_with_equal_func(problems, found->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(problems, g_strdup(found->pdata[i]));
    return loading.theme;
}

GPtrArray *theme_names(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        g_ptr_array_add(names, g_strdup(built_in[i].name));
    g_autofree char *path = g_build_filename(folder, "themes", NULL);
    g_autoptr(GDir) themes = g_dir_open(path, 0, NULL);
    for (const char *file; themes && (file = g_dir_read_name(themes));) {
        if (!g_str_has_suffix(file, ".ini"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".ini"));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

Style theme_style(const Theme *theme, Look look, Colour ink)
{
    Style style = theme->styles[THEME_TEXT];
    if (ink != COLOUR_DEFAULT)
        style.foreground = ink;
    for (int role = 0; look >> role; role++) {
        if (!(look >> role & 1))
            continue;
        const Style *added = &theme->styles[role];
        style.attributes |= added->attributes;
        if (added->foreground != COLOUR_DEFAULT)
            style.foreground = added->foreground;
        if (added->background != COLOUR_DEFAULT)
            style.background = added->background;
    }
    return style;
}
