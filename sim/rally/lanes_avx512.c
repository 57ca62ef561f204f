#define KERNEL tb_rally_lanes_avx512
#include "rally/lanes_source.h"
