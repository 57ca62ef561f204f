// Each fuzzer puts its input where one parser will meet it, and has the whole scenario read.
#pragma once

#include <stdint.h>

#include "trace/header.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Reads, plans and surveys the first of some files, which stand in for the disk.
void read_scenario(tb_stored_file *files, size_t count);
