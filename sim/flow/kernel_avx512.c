#define LANES 16
#define KERNEL tb_flow_kernel_avx512
#include "flow/kernel_source.h"
