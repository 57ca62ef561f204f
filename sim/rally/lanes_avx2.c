#define KERNEL tb_rally_lanes_avx2
#include "rally/lanes_source.h"
