#include "runners/store/identities.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trace/disk.h"

bool tb_identities_create(tb_identities *table, const char *path, int64_t count, tb_error *error)
{
    size_t runs = (size_t)count;
    size_t slot_count = 2 * runs + 1;
    size_t bytes = runs * sizeof(tb_digest) + (runs + slot_count) * sizeof(uint32_t);
    int descriptor = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return tb_fail_errno(error, "write", path);
    }
    // With its blocks reserved, a full disk shows here and not as SIGBUS later.
    errno = posix_fallocate(descriptor, 0, (off_t)bytes);
    void *mapped =
        errno ? MAP_FAILED : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    bool made = mapped != MAP_FAILED || tb_fail_errno(error, "write", path);
    close(descriptor);
    unlink(path);
    if (made) {
        *table = (tb_identities){.digests = mapped, .slot_count = slot_count, .bytes = bytes};
        table->earlier = (uint32_t *)(table->digests + runs);
        table->slots = table->earlier + runs;
    }
    return made;
}

void tb_identities_destroy(tb_identities *table)
{
    if (table->digests) {
        munmap(table->digests, table->bytes);
    }
    *table = (tb_identities){0};
}

// The slot that holds an identity, or the empty one where it belongs.
static uint32_t *slot_of(const tb_identities *table, tb_digest identity)
{
    size_t at = identity.low % table->slot_count;
    while (table->slots[at] && !tb_digest_equal(table->digests[table->slots[at] - 1], identity)) {
        at = (at + 1) % table->slot_count;
    }
    return &table->slots[at];
}

void tb_identities_add(tb_identities *table, int64_t index, tb_digest identity)
{
    uint32_t *slot = slot_of(table, identity);
    table->digests[index] = identity;
    table->earlier[index] = *slot;
    *slot = (uint32_t)index + 1;
}

int64_t tb_identities_find(const tb_identities *table, tb_digest identity)
{
    return (int64_t)*slot_of(table, identity) - 1;
}

int64_t tb_identities_next(const tb_identities *table, int64_t index)
{
    return (int64_t)table->earlier[index] - 1;
}
