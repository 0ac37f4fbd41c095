#include "core/format/encoding.h"

#include <glib.h>
#include <libxml/encoding.h>
#include <stdbool.h>
#include <string.h>

char *encoding_of(const char *bytes, size_t size)
{
    xmlCharEncoding family = xmlDetectCharEncoding((const xmlChar *)bytes, (int)MIN(size, 4));
    if (family == XML_CHAR_ENCODING_UTF16LE || family == XML_CHAR_ENCODING_UTF16BE)
        return g_strdup(family == XML_CHAR_ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE");
    if (family != XML_CHAR_ENCODING_UTF8)
        return g_strdup("UTF-8");
    g_autofree char *head = g_strndup(bytes, MIN(size, 200));
    g_auto(GStrv) parts =
        g_regex_split_simple("^<[^>]*encoding\\s*=\\s*[\"']([\\w.-]+)", head, G_REGEX_RAW, 0);
    /* A declaration that can be read as ASCII is wrong about being UTF-16. */
    bool usable = parts[1] && g_ascii_strncasecmp(parts[1], "UTF", 3) != 0;
    return g_strdup(usable ? parts[1] : "UTF-8");
}

const char *after_byte_order_mark(const char *text)
{
    return g_str_has_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}
