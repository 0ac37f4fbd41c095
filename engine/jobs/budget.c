#include "engine/jobs/budget.h"

#include <glib.h>
#include <string.h>
#include <sys/resource.h>

/* The number after `label` in the file. A missing file, and a cgroup's "max", set no limit. */
static uint64_t read_limit(const char *folder, const char *name, const char *label, uint64_t unit)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    uint64_t number = found ? g_ascii_strtoull(found + strlen(label), NULL, 10) : 0;
    return number ? number * unit : UINT64_MAX;
}

/* Every cgroup from `group` up to the top of the hierarchy may set a limit. Of what it uses already
 * only the `taken` line of memory.stat counts, because cached files give way. */
static uint64_t hierarchy_limit(const char *top, const char *group, const char *file,
                                const char *taken)
{
    g_autofree char *folder = g_build_filename(top, group, NULL);
    uint64_t least = UINT64_MAX;
    while (strlen(folder) >= strlen(top)) {
        uint64_t limit = read_limit(folder, file, "", 1);
        uint64_t used = limit < UINT64_MAX ? read_limit(folder, "memory.stat", taken, 1) : 0;
        limit -= used < UINT64_MAX ? MIN(used, limit) : 0;
        least = MIN(least, limit);
        *strrchr(folder, '/') = '\0';
    }
    return least;
}

static uint64_t cgroup_limit(const char *root)
{
    g_autofree char *path = g_build_filename(root, "proc/self/cgroup", NULL);
    g_autofree char *version_2 = g_build_filename(root, "sys/fs/cgroup", NULL);
    g_autofree char *version_1 = g_build_filename(version_2, "memory", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return UINT64_MAX;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint64_t least = UINT64_MAX;
    for (char **line = lines; *line; line++) {
        const char *group = strchr(*line, '/');
        uint64_t limit = UINT64_MAX;
        if (group && g_str_has_prefix(*line, "0::"))
            limit = hierarchy_limit(version_2, group, "memory.max", "anon ");
        else if (group && strstr(*line, ":memory:"))
            limit = hierarchy_limit(version_1, group, "memory.limit_in_bytes", "total_rss ");
        least = MIN(least, limit);
    }
    return least;
}

uint64_t budget_available_under(const char *root)
{
    uint64_t machine = read_limit(root, "proc/meminfo", "MemAvailable:", 1024);
    uint64_t group = cgroup_limit(root);
    return MIN(machine, group);
}

uint64_t budget_share(double fraction)
{
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    uint64_t least = (uint64_t)((double)budget_available_under("/") * fraction);
    for (size_t i = 0; i < G_N_ELEMENTS(resources); i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            least = MIN(least, limit.rlim_cur / 4 * 3);
    }
    return MAX(least, 1); /* 0 would be no limit */
}
