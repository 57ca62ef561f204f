#define LANES 8
#define KERNEL tb_flow_kernel_avx2
#include "flow/kernel_source.h"
