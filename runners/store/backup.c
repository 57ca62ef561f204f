#include "runners/store/backup.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "trace/disk.h"

const char *tb_back_up(tb_arena *arena, const char *file, const char *trace_path, tb_error *error)
{
    int stem = (int)(strlen(trace_path) - strlen(".h5"));
    for (int number = 1;; number++) {
        const char *backup = tb_arena_format(arena, "%.*s.prev-%d.h5", stem, trace_path, number);
        if (tb_same_file(file, backup)) {
            return backup; // made just before a crash
        }
        // A link fails if the name is taken, where a rename would replace what is there.
        if (link(file, backup) == 0) {
            return tb_flush_to_disk(backup, error) ? backup : NULL;
        }
        if (errno != EEXIST && !tb_path_exists(backup)) {
            return tb_publish_file(file, backup, error) ? backup : NULL;
        }
    }
}
