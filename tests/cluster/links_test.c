/* The links of the README and the manual lead somewhere, and the README leads to each page. */
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <string.h>

/* The first group of each match outside the page's code blocks. */
static GPtrArray *find_in_page(const char *path, const char *pattern)
{
    g_autofree char *text = read_text(path);
    g_autoptr(GRegex) code =
        g_regex_new("^```.*?^```", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *prose = g_regex_replace_literal(code, text, -1, 0, "", 0, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, prose, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

/* As GitHub makes it. */
static char *anchor_of(const char *heading)
{
    GString *anchor = g_string_new(NULL);
    for (const char *at = heading; *at; at++)
        if (g_ascii_isalnum(*at) || strchr("-_ ", *at))
            g_string_append_c(anchor, *at == ' ' ? '-' : g_ascii_tolower(*at));
    return g_string_free(anchor, FALSE);
}

static bool has_anchor(const char *path, const char *wanted)
{
    g_autoptr(GPtrArray) headings = find_in_page(path, "^#+ (.*)$");
    for (unsigned i = 0; i < headings->len; i++) {
        g_autofree char *anchor = anchor_of(headings->pdata[i]);
        if (g_str_equal(anchor, wanted))
            return true;
    }
    return false;
}

/* Returns how many there are. */
static unsigned follow_links(const char *page)
{
    g_autofree char *folder = g_path_get_dirname(page);
    g_autoptr(GPtrArray) links = find_in_page(page, "(?:`[^`\n]*`(*SKIP)(*FAIL))|\\]\\(([^)]*)\\)");
    for (unsigned i = 0; i < links->len; i++) {
        const char *link = links->pdata[i];
        if (strstr(link, "://"))
            continue;
        g_auto(GStrv) parts = g_strsplit(link, "#", 2);
        g_autofree char *target =
            *parts[0] ? g_build_filename(folder, parts[0], NULL) : g_strdup(page);
        if (!g_file_test(target, G_FILE_TEST_EXISTS) || (parts[1] && !has_anchor(target, parts[1])))
            fail_test("%s: the link to %s leads nowhere", page, link);
    }
    return links->len;
}

static void every_link_resolves_and_every_page_is_listed(G_GNUC_UNUSED void **state)
{
    g_autofree char *readme = read_text(source_path("README.md"));
    g_autoptr(GDir) folder = g_dir_open(source_path("docs"), 0, NULL);
    unsigned pages = 0, links = follow_links(source_path("README.md"));
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".md"))
            continue;
        g_autofree char *page = g_strconcat("docs/", name, NULL);
        assert_contains(readme, page);
        links += follow_links(source_path(page));
        pages++;
    }
    assert_true(pages > 0 && links > pages);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_resolves_and_every_page_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
