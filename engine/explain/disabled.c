#include "engine/explain/disabled.h"

#include "engine/explain/obstacle.h"
#include "engine/explain/standpoint.h"

static void clear_disabled(void *disabled)
{
    g_free(((Disabled *)disabled)->why);
}

GArray *explain_disabled(const Document *document, const Network *network, const Trace *trace,
                         uint32_t step_count)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Disabled));
    g_array_set_clear_func(all, clear_disabled);
    g_autoptr(Standpoint) standpoint = standpoint_new(network, trace, step_count);
    for (uint32_t s = 0; standpoint && s < standpoint->inquiry->suspect_count; s++) {
        const Suspect *suspect = &standpoint->inquiry->suspects[s];
        if (suspect->edge->helper)
            continue;
        Disabled disabled = {suspect->number.process, suspect->number.edge, suspect->edge->element,
                             obstacle_from_evidence(document, standpoint->inquiry, suspect).text};
        if (disabled.why)
            g_array_append_val(all, disabled);
    }
    return all;
}
