#include "core/network/portability.h"

#include "core/network/builder.h"

unsigned portability_check(const Document *document, GPtrArray *diagnostics)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) extensions = diagnostics_new();
    Builder builder = {.checker = {.arena = arena, .extensions = extensions}, .document = document};
    build_network(&builder, NULL);
    check_queries(&builder);
    if (document_is_project(document))
        diagnostics_add(extensions, SEVERITY_WARNING, (Span){MODEL_ELEMENT, FIELD_MAIN, 0, 0},
                        "UPPAAL cannot open a project; convert it to XML first");
    unsigned count = extensions->len;
    g_ptr_array_extend_and_steal(diagnostics, g_steal_pointer(&extensions));
    return count;
}
