#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_scenario(&(tb_stored_file){"s.yaml", (const char *)data, size}, 1);
    return 0;
}
