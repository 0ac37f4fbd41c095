/* Only in the static executable. A static glibc still loads modules for character sets and user
 * names, and those of another machine may not fit it. ICU, which libxml2 brings, has the character
 * sets built in, so the linker sends iconv here. */
#include <errno.h>
#include <glib.h>
#include <nss.h>
#include <stdint.h>
#include <unicode/ucnv.h>

typedef struct {
    UConverter *from, *to;
    UChar pivot[256], *pivot_start, *pivot_end;
} Conversion;

void *built_in_iconv_open(const char *to, const char *from) __asm__("__wrap_iconv_open");
size_t built_in_iconv(Conversion *conversion, const char **in, size_t *in_left, char **out,
                      size_t *out_left) __asm__("__wrap_iconv");
int built_in_iconv_close(Conversion *conversion) __asm__("__wrap_iconv_close");

/* ICU's own way to stop drops invisible characters without a word. */
static void keep_error(G_GNUC_UNUSED const void *context,
                       G_GNUC_UNUSED UConverterFromUnicodeArgs *arguments,
                       G_GNUC_UNUSED const UChar *units, G_GNUC_UNUSED int32_t length,
                       G_GNUC_UNUSED UChar32 character,
                       G_GNUC_UNUSED UConverterCallbackReason reason,
                       G_GNUC_UNUSED UErrorCode *error)
{
}

void *built_in_iconv_open(const char *to, const char *from)
{
    UErrorCode error = U_ZERO_ERROR;
    Conversion *conversion = g_new(Conversion, 1);
    conversion->from = ucnv_open(from, &error);
    conversion->to = ucnv_open(to, &error);
    conversion->pivot_start = conversion->pivot_end = conversion->pivot;
    ucnv_setToUCallBack(conversion->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &error);
    ucnv_setFromUCallBack(conversion->to, keep_error, NULL, NULL, NULL, &error);
    if (U_SUCCESS(error))
        return conversion;
    built_in_iconv_close(conversion);
    errno = EINVAL;
    return GINT_TO_POINTER(-1);
}

size_t built_in_iconv(Conversion *conversion, const char **in, size_t *in_left, char **out,
                      size_t *out_left)
{
    UErrorCode error = U_ZERO_ERROR;
    gboolean ends = !in || !*in;
    const char *source = ends ? "" : *in, *source_end = source + (ends ? 0 : *in_left);
    char *target_end = *out + *out_left;
    ucnv_convertEx(conversion->to, conversion->from, out, target_end, &source, source_end,
                   conversion->pivot, &conversion->pivot_start, &conversion->pivot_end,
                   conversion->pivot + G_N_ELEMENTS(conversion->pivot), FALSE, (UBool)ends, &error);
    *out_left = (size_t)(target_end - *out);
    if (!ends) {
        *in = source;
        *in_left = (size_t)(source_end - source);
    }
    if (U_SUCCESS(error))
        return 0;
    errno = error == U_BUFFER_OVERFLOW_ERROR ? E2BIG : EILSEQ;
    return SIZE_MAX;
}

int built_in_iconv_close(Conversion *conversion)
{
    ucnv_close(conversion->from);
    ucnv_close(conversion->to);
    g_free(conversion);
    return 0;
}

__attribute__((constructor)) static void take_users_from_files(void)
{
    __nss_configure_lookup("passwd", "files");
}
