// Which runs of a trace have which identity. The table lives in a mapped file, so that the system
// can page it out and memory does not grow with the sweep.
#pragma once

#include "core/error.h"
#include "core/hash.h"

typedef struct {
    uint32_t *slots;    // 1 + the latest index with some identity, or 0
    uint32_t *earlier;  // for each index, 1 + the one before it with its identity, or 0
    tb_digest *digests; // for each index
    size_t slot_count, bytes;
} tb_identities;

// Room for the indexes below `count`. The file `path` is gone again as soon as it is mapped.
bool tb_identities_create(tb_identities *table, const char *path, int64_t count, tb_error *error);
// Does nothing to a zeroed table.
void tb_identities_destroy(tb_identities *table);

void tb_identities_add(tb_identities *table, int64_t index, tb_digest identity);
// One index with that identity, and then each of the others; -1 when there is none.
int64_t tb_identities_find(const tb_identities *table, tb_digest identity);
int64_t tb_identities_next(const tb_identities *table, int64_t index);
