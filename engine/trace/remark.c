#include "engine/trace/remark.h"

static void clear_remark(void *item)
{
    g_free(((Remark *)item)->text);
}

GArray *remarks_new(void)
{
    GArray *remarks = g_array_new(FALSE, TRUE, sizeof(Remark));
    g_array_set_clear_func(remarks, clear_remark);
    return remarks;
}

Remark *remarks_add(GArray *remarks, unsigned depth, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Remark remark = {g_strdup_vprintf(format, arguments), .depth = depth, .move = -1};
    va_end(arguments);
    g_array_append_val(remarks, remark);
    return &g_array_index(remarks, Remark, remarks->len - 1);
}
