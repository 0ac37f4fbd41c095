#define KERNELS zone_portable32
#define ENTRY_BITS 32
#include "engine/zone/kernel_template.h"
