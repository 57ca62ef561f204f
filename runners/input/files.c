#include "runners/input/files.h"

#include <errno.h>
#include <string.h>

#include "runners/input/encoding.h"
#include "trace/disk.h"

enum { LARGEST_FILE_MB = 64 };

static const char *read_from_disk(tb_arena *arena, const char *path, tb_stored_file *stored)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return strerror(errno);
    }
    // A pipe has no size, so the room doubles until a read falls short of it.
    size_t most = (size_t)LARGEST_FILE_MB << 20;
    size_t room = (size_t)fmin(tb_file_bytes(path), (double)most) + 1;
    for (; stored->size <= most && !feof(file) && !ferror(file); room *= 2) {
        char *bytes = TB_NEW(arena, char, room);
        stored->bytes = stored->size ? memcpy(bytes, stored->bytes, stored->size) : bytes;
        stored->size += fread(bytes + stored->size, 1, room - stored->size, file);
    }
    const char *cause = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    return stored->size > most
               ? tb_arena_format(arena, "it is larger than the limit of %d MB", LARGEST_FILE_MB)
               : cause;
}

static const tb_stored_file *find_stored(const tb_stored_files *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].path, path) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
}

// `blame` is where the file was named; the scenario itself is named nowhere.
static const tb_source *read_text(tb_files *files, const char *path, const tb_place *blame,
                                  tb_mistakes *mistakes)
{
    const tb_stored_file *known = find_stored(&files->read, path);
    if (known) {
        return files->sources.items[known - files->read.items];
    }
    tb_source *source = TB_NEW(files->arena, tb_source, 1);
    tb_stored_file stored = {.path = path};
    const char *cause = NULL;
    if (files->frozen) {
        source->name = tb_arena_format(files->arena, "%s(%s)", files->folder, path);
        known = find_stored(files->frozen, path);
        stored = known ? *known : stored;
        cause = known ? NULL : "the trace holds no such file";
    } else {
        source->name = tb_path_join(files->arena, files->folder, path);
        cause = read_from_disk(files->arena, source->name, &stored);
    }
    if (!cause && !(source->text = tb_decode_text(files->arena, stored.bytes, stored.size))) {
        cause = "it is not a text file";
    }
    if (cause) {
        tb_mistake_at(mistakes, blame ? *blame : (tb_place){.source = source}, "cannot read %s: %s",
                      blame ? source->name : "it", cause);
        return NULL;
    }
    *TB_APPEND(files->arena, files->read) = stored;
    *TB_APPEND(files->arena, files->sources) = source;
    return source;
}

const tb_source *tb_files_from_disk(tb_files *files, tb_arena *arena, const char *path,
                                    tb_mistakes *mistakes)
{
    *files = (tb_files){.arena = arena, .folder = tb_path_folder(arena, path)};
    const char *name = tb_arena_format(arena, "%s", tb_path_name(path));
    return read_text(files, name, NULL, mistakes);
}

const tb_source *tb_files_from_trace(tb_files *files, tb_arena *arena, const char *trace_path,
                                     const tb_stored_files *frozen, tb_mistakes *mistakes)
{
    *files = (tb_files){.arena = arena, .folder = trace_path, .frozen = frozen};
    return read_text(files, frozen->items[0].path, NULL, mistakes);
}

const tb_source *tb_files_read(tb_files *files, const tb_phrase *path, tb_mistakes *mistakes)
{
    const char *folder = ".";
    for (size_t i = 0; i < files->sources.count; i++) {
        if (files->sources.items[i] == path->place.source) {
            folder = tb_path_folder(files->arena, files->read.items[i].path);
        }
    }
    return read_text(files, tb_path_join(files->arena, folder, path->text), &path->place, mistakes);
}
