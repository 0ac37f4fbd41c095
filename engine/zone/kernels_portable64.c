#define KERNELS zone_portable64
#define ENTRY_BITS 64
#include "engine/zone/kernel_template.h"
