#define KERNELS zone_portable16
#define ENTRY_BITS 16
#include "engine/zone/kernel_template.h"
