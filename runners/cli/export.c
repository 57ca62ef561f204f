// `export`, which writes what one run gave back as a file for another use.
#include "analysis/listing.h"
#include "runners/cli/commands.h"
#include "runners/cli/verdict.h"
#include "runners/study.h"
#include "trace/disk.h"

typedef enum { LEVEL } export_format;
static const char *const format_names[] = {"level", NULL};

// The text of an attachment that holds a file, a byte to a row. NULL if there is none.
static const char *attached_file(tb_arguments *arguments, const tb_study *study, int64_t run,
                                 const char *name, tb_error *error)
{
    tb_track track = TB_FIRST_ATTACHMENT;
    tb_stored_run stored = tb_trace_find(study->trace, run);
    if (!tb_find_attachment(study, name, &arguments->mistakes, &track, error) ||
        !tb_check_recorded(study, track, stored, tb_run_command_for(arguments, study->path),
                           error)) {
        return NULL;
    }
    tb_span span = tb_reader_span(stored.reader, track, stored.row);
    char *text = TB_NEW(arguments->arena, char, (size_t)(span.end - span.begin) + 1);
    for (int64_t i = span.begin; i < span.end; i++) {
        double byte = tb_reader_track_value(stored.reader, track, 0, i);
        text[i - span.begin] = (char)(byte >= 0 && byte < 128 ? byte : '?');
    }
    bool whole = tb_trace_ok(study->trace, error) &&
                 (*text || tb_fail(error, TB_BAD_INPUT, "run %lld of %s has no %s", (long long)run,
                                   study->path, name));
    return whole ? text : NULL;
}

static bool write_out(const tb_arguments *arguments, const char *text, tb_error *error)
{
    const char *path = tb_option_value(arguments, "--output");
    if (!path) {
        fputs(text, stdout);
        return true;
    }
    if (tb_looks_like_trace(path)) {
        return tb_fail(error, TB_BAD_INPUT, "%s is a trace, which an export never replaces", path);
    }
    if (tb_path_exists(path) && !tb_option_value(arguments, "--overwrite")) {
        return tb_fail(error, TB_BAD_INPUT, "%s exists; to replace it, add --overwrite", path);
    }
    return tb_make_folders(tb_path_folder(arguments->arena, path), error) &&
           tb_write_text_file(path, text, error);
}

static bool export_from(tb_arguments *arguments, const tb_study *study, export_format format,
                        tb_error *error)
{
    int64_t run;
    if (!tb_option_run(arguments, study, &run, error)) {
        return false;
    }
    const char *text = NULL;
    switch (format) {
    case LEVEL: text = attached_file(arguments, study, run, "level", error); break;
    }
    return text && write_out(arguments, text, error);
}

static int export(tb_arguments *arguments)
{
    tb_error error;
    int format = -1;
    if (!tb_option_choice(arguments, "--format", format_names, &format, &error)) {
        return tb_report(&error);
    }
    if (format < 0) {
        tb_fail(&error, TB_BAD_INPUT, "say what to export, as in --format level");
        return tb_report(&error);
    }
    tb_open_study open;
    int code = TB_EXIT_OK;
    if (!tb_study_open(&open, arguments->operands.items[0], NULL, &arguments->mistakes, &error) ||
        !export_from(arguments, &open.study, (export_format)format, &error)) {
        code = tb_mistakes_report(&arguments->mistakes, stderr) ? TB_EXIT_BAD_INPUT
                                                                : tb_report(&error);
    }
    tb_study_close(&open);
    return code;
}

static const tb_option options[] = {
    {"--format", "FORMAT", .help = "level: a marble level, as a file that `board` can play"},
    {"--run", "N", .help = "the run; it may be left out if there is only one"},
    {"--output", "FILE", "where to write it, in place of standard output", "-o"},
    {"--overwrite", .help = "replace the file if it exists"},
    {0},
};

const tb_command tb_export_command = {
    "export", "TRACE", 1, 1, "Write what one run made, for use elsewhere", options, export};
