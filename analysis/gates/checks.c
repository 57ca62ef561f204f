#include "analysis/gates/checks.h"

#include "analysis/gates/run_text.h"
#include "analysis/query/answer.h"

bool tb_check_runs(tb_hearing *hearing, tb_verdict *verdict)
{
    tb_arena *arena = &hearing->arena;
    const tb_study *study = hearing->study;
    double ok = tb_text_code(tb_status_names[TB_STATUS_OK]);
    int64_t shown[TB_EXHIBITS_SHOWN];
    int64_t bad = 0;
    tb_stored_run stored;
    for (tb_trace_seek(study->trace, 0); tb_trace_next(study->trace, &stored);) {
        if (tb_reader_value(stored.reader, TB_COLUMN_STATUS, stored.row) != ok &&
            bad++ < TB_EXHIBITS_SHOWN) {
            shown[bad - 1] = stored.run;
        }
    }
    int64_t runs = tb_trace_header(study->trace)->selection.runs;
    int64_t pending = runs - tb_trace_runs_done(study->trace);
    *verdict = (tb_verdict){
        .name = "every run ends well",
        .outcome = bad || pending ? TB_FAILED : TB_PASSED,
        .summary = tb_arena_format(arena, "%lld of %s ok", (long long)(runs - pending - bad),
                                   tb_counted(arena, runs, "run")),
    };
    for (int64_t i = 0; i < bad && i < TB_EXHIBITS_SHOWN; i++) {
        *TB_APPEND(arena, verdict->details) =
            tb_arena_format(arena, "%s: %s", tb_run_text(arena, study, shown[i]),
                            tb_run_fate(arena, study, shown[i]));
        *TB_APPEND(arena, verdict->details) =
            tb_arena_format(arena, "  rerun: %s --run %lld", hearing->rerun, (long long)shown[i]);
    }
    if (bad > TB_EXHIBITS_SHOWN) {
        *TB_APPEND(arena, verdict->details) =
            tb_arena_format(arena, "and %lld more", (long long)bad - TB_EXHIBITS_SHOWN);
    }
    if (pending) {
        *TB_APPEND(arena, verdict->details) = tb_arena_format(
            arena, "the trace is unfinished, with %s pending", tb_counted(arena, pending, "run"));
    }
    return tb_trace_ok(study->trace, hearing->error);
}

bool tb_check_gate(tb_hearing *hearing, const tb_gate *gate, tb_verdict *verdict)
{
    const tb_gate_spec *spec = gate->spec;
    if (!tb_hearing_can_answer(hearing, gate->query)) {
        *verdict = tb_verdict_needs_all_runs(spec->name.text);
        return true;
    }
    tb_evidence evidence = {
        .query = gate->query, .column = TB_GATE_VALUE, .first_term = TB_GATE_FIRST_TERM};
    tb_rows *rows = tb_study_answer(hearing->study, gate->query);
    tb_row row;
    for (rows->rewind(rows); rows->next(rows, &row);) {
        tb_bounds bounds = tb_gate_bounds(gate, row.values);
        tb_evidence_add(hearing, &evidence, &row, &bounds);
    }
    if (!rows->close(rows, hearing->error)) {
        return false;
    }
    *verdict = tb_evidence_verdict(hearing, &evidence, spec->name.text, spec->known_miss.text);
    tb_verdict_annotate(hearing, verdict, spec->known_miss.text, spec->source.text);
    return true;
}
