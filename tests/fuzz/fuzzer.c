/* libFuzzer's way into the target that FUZZ_TARGET names. */
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

int try_input(const uint8_t *data, size_t size) __asm__("LLVMFuzzerTestOneInput");

static const FuzzTarget *start(void)
{
    const FuzzTarget *target = fuzz_targets;
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (!target->name)
        g_error("FUZZ_TARGET names no target");
    fuzz_home();
    atexit(fuzz_leave_home);
    return target;
}

int try_input(const uint8_t *data, size_t size)
{
    static const FuzzTarget *target;
    if (!target)
        target = start();
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    target->run(input);
    return 0;
}
