/* The bytes of a terminal, into the screen. The first picks the model, the manner and the size. */
#include "tests/fuzz/targets.h"
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/typist.h"

/* Returns what went wrong, or NULL. */
static const char *type(Typist *typist, const char *bytes, size_t size)
{
    for (size_t at = 0, count = 1; at < size; count++) {
        Key key = K_NONE;
        at += key_decode(bytes + at, size - at, true, &key);
        const char *fault = key == K_NONE ? NULL : typist_press(typist, key);
        if (fault)
            return fault;
        if (count % 8 == 0 || at == size)
            screen_draw(&typist->screen, true);
    }
    return typist_undo(typist, size);
}

void fuzz_keys(GBytes *input)
{
    static const Point sizes[] = {{80, 24}, {132, 43}, {40, 12}, {9, 4}};
    size_t size = 0;
    const guint8 *bytes = g_bytes_get_data(input, &size);
    if (size == 0)
        return;
    Point area = sizes[bytes[0] / 4 % G_N_ELEMENTS(sizes)];
    const char *path = source_path(bytes[0] & 16 ? "examples/kitchen" : "examples/lamp.xml");
    PseudoTerminal pseudo = pseudo_terminal_open(area.x, area.y);
    Typist *typist = typist_new(pseudo.terminal, path, bytes[0]);
    const char *fault = type(typist, (const char *)bytes + 1, size - 1);
    typist_free(typist);
    pseudo_terminal_close(&pseudo);
    if (fault)
        g_error("%s", fault);
}
