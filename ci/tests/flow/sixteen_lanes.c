// The AVX-512 kernel's source in ordinary instructions, so that any processor can test its width.
#define LANES 16
#define KERNEL sixteen_lanes
#include "flow/kernel_source.h"
