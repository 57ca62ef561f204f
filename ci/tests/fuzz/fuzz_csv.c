#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char scenario[] =
        "{experiment: marble/roll, let: {a: 0, b: 'word'}, sweep: {cases: c.csv}}";
    tb_stored_file files[] = {{"s.yaml", scenario, sizeof scenario - 1},
                              {"c.csv", (const char *)data, size}};
    read_scenario(files, TB_COUNT(files));
    return 0;
}
