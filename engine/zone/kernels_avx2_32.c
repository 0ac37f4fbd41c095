#include "engine/zone/kernels.h"

#ifdef __x86_64__
#define KERNELS zone_avx2_32
#define ENTRY_BITS 32
#define USE_AVX2
#include "engine/zone/kernel_template.h"
#endif
