#include "tui/screen/config/keymap.h"

#include "tui/workspace/ini_file.h"

static const struct {
    const char *section;
    KeyScope scope;
} scopes[] = {
    {"canvas", KEYS_CANVAS}, {"project", KEYS_PROJECT}, {"queries", KEYS_QUERIES},
    {"trace", KEYS_TRACE},   {"text", KEYS_TEXT},       {"anywhere", KEYS_ANYWHERE},
    {"chart", KEYS_CHART},
};

static const struct {
    const char *name, *text;
} built_in[] = {
#include "themes/keys.inc"
};

GPtrArray *keymap_built_in_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        g_ptr_array_add(names, (char *)built_in[i].name);
    return names;
}

typedef struct {
    const Commands *commands;
    GArray *keymap;
} Loading;

static void clear_binding(void *binding)
{
    g_free(((Binding *)binding)->line);
}

static Binding *find_exactly(const GArray *keymap, KeyScope scope, Key key)
{
    for (unsigned i = 0; key != K_NONE && i < keymap->len; i++) {
        Binding *binding = &g_array_index(keymap, Binding, i);
        if (binding->key == key && binding->scope == scope)
            return binding;
    }
    return NULL;
}

/* Takes the binding's line. */
static void add_binding(GArray *keymap, Binding binding)
{
    for (unsigned i = 0; i < keymap->len; i++) {
        Binding *earlier = &g_array_index(keymap, Binding, i);
        if (earlier->scope == binding.scope &&
            (earlier->key == binding.key || earlier->key == key_prefix(binding.key) ||
             key_prefix(earlier->key) == binding.key))
            earlier->key = K_NONE;
    }
    g_array_append_val(keymap, binding);
}

static void bind_defaults(GArray *keymap, const Command *command)
{
    for (const DefaultKey *key = command->keys; key < command->keys + MOST_KEYS && key->key; key++)
        for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++)
            if (key->scopes & scopes[i].scope)
                add_binding(keymap, (Binding){key_parse(key->key), scopes[i].scope, command,
                                              g_strjoin(" ", command->name, key->arguments, NULL),
                                              key->hint});
}

/* A line's final blank means "ask for the rest", and an INI file cannot write it. */
static bool same_line(const char *line, const char *wanted)
{
    size_t length = strlen(wanted);
    return strncmp(line, wanted, length) == 0 && line[length + strspn(line + length, " ")] == '\0';
}

static void rebind(GArray *keymap, Binding model, const char *line, const GArray *keys)
{
    for (unsigned i = 0; i < keymap->len; i++) {
        Binding *old = &g_array_index(keymap, Binding, i);
        if (old->scope == model.scope && same_line(old->line, line)) {
            old->key = K_NONE;
            model.hint = model.hint ? model.hint : old->hint;
            line = old->line;
        }
    }
    for (unsigned i = 0; i < keys->len; i++) {
        model.key = g_array_index(keys, Key, i);
        model.line = g_strdup(line);
        add_binding(keymap, model);
        model.hint = NULL;
    }
}

static char *parse_keys(const char *value, KeyScope scope, GArray *keys)
{
    if (!*value)
        return g_strdup("name a key, or write none");
    g_auto(GStrv) names = g_strsplit_set(value, " \t", -1);
    for (char **name = names; *name; name++) {
        if (!**name || g_ascii_strcasecmp(*name, "none") == 0)
            continue;
        Key key = key_parse(*name);
        if (key == K_NONE)
            return g_strdup_printf("\"%s\" is no key; write a, C-s, M-x, Enter or F2", *name);
        if (scope == KEYS_TEXT && key_is_text(key_prefix(key) ? key_prefix(key) : key))
            return g_strdup_printf("in a text, \"%s\" must type itself", *name);
        g_array_append_val(keys, key);
    }
    return NULL;
}

static char *take_binding(const char *section, const char *name, const char *value, void *data)
{
    Loading *loading = data;
    Binding model = {.command = commands_find(loading->commands, name)};
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++)
        if (g_str_equal(section, scopes[i].section))
            model.scope = scopes[i].scope;
    if (!model.scope)
        return g_strdup("keys go under [anywhere], [canvas], [project], [queries], [trace], "
                        "[chart] or [text]");
    if (!model.command)
        return g_strdup_printf("there is no command \"%s\"", name);
    g_autoptr(GArray) keys = g_array_new(false, false, sizeof(Key));
    char *problem = commands_argument_fault(loading->commands, name);
    if (!problem)
        problem = parse_keys(value, model.scope, keys);
    if (!problem)
        rebind(loading->keymap, model, name, keys);
    return problem;
}

static void read_named(Loading *loading, const char *folder, const char *name, GPtrArray *problems)
{
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (g_str_equal(built_in[i].name, name)) {
            ini_text_read(name, built_in[i].text, take_binding, loading, problems);
            found = true;
        }
    g_autofree char *own = g_strdup_printf("%s/keys/%s.ini", folder, name);
    if (!ini_file_read(own, take_binding, loading, problems) && !found &&
        !ini_file_read(name, take_binding, loading, problems))
        g_ptr_array_add(problems, g_strdup_printf("%s: there is no such key map; there are "
                                                  "default, vi and emacs",
                                                  name));
}

GArray *keymap_load(const Commands *commands, const char *folder, const char *name,
                    GPtrArray *problems)
{
    Loading loading = {commands, g_array_new(false, false, sizeof(Binding))};
    g_array_set_clear_func(loading.keymap, clear_binding);
    const GArray *groups = commands_groups(commands);
    for (unsigned i = 0; i < groups->len; i++) {
        const CommandGroup *group = &g_array_index(groups, CommandGroup, i);
        for (unsigned j = 0; j < group->count; j++)
            bind_defaults(loading.keymap, &group->commands[j]);
    }
    g_autofree char *path = g_build_filename(folder, "keys.ini", NULL);
    if (name)
        read_named(&loading, folder, name, problems);
    ini_file_read(path, take_binding, &loading, problems);
    return loading.keymap;
}

static bool starts_a_pair(const GArray *keymap, KeyScope scope, Key key)
{
    for (unsigned i = 0; key != K_NONE && i < keymap->len; i++) {
        const Binding *binding = &g_array_index(keymap, Binding, i);
        if (key_prefix(binding->key) == key && binding->scope == scope)
            return true;
    }
    return false;
}

bool keymap_is_prefix(const GArray *keymap, KeyScope scope, Key key)
{
    return starts_a_pair(keymap, scope, key) ||
           (scope != KEYS_TEXT && !find_exactly(keymap, scope, key) &&
            starts_a_pair(keymap, KEYS_ANYWHERE, key));
}

const Binding *keymap_find(const GArray *keymap, KeyScope scope, Key key)
{
    const Binding *binding = find_exactly(keymap, scope, key);
    if (binding || scope == KEYS_TEXT || starts_a_pair(keymap, scope, key) ||
        find_exactly(keymap, scope, key_prefix(key)))
        return binding;
    return find_exactly(keymap, KEYS_ANYWHERE, key);
}

bool keymap_applies(const GArray *keymap, KeyScope scope, const Binding *binding)
{
    return (binding->scope & (scope | KEYS_ANYWHERE)) &&
           keymap_find(keymap, scope, binding->key) == binding;
}

char *keymap_key_for(const GArray *keymap, KeyScope scope, const char *line)
{
    for (unsigned i = 0; i < keymap->len; i++) {
        const Binding *binding = &g_array_index(keymap, Binding, i);
        if (same_line(binding->line, line) && keymap_applies(keymap, scope, binding))
            return key_describe(binding->key);
    }
    return NULL;
}
