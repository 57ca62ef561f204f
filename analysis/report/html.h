// Writing pages, in which a user's text stays text.
#pragma once

#include <stdio.h>

#include "analysis/gates/verdict.h"

// Escaped for HTML and XML alike, in an element or an attribute. Line ends are kept.
void tb_html_text(FILE *stream, const char *text);
// As fprintf, but every %s is escaped. The only other conversions are %lld and %%.
void tb_html(FILE *stream, const char *markup, ...) TB_PRINTF(2, 3);

// A page needs no other file for its style, and has no script.
void tb_html_begin(FILE *stream, const char *title);
void tb_html_end(FILE *stream);

// "pass", "skip", "miss" or "FAIL".
const char *tb_outcome_word(tb_outcome outcome);
// That word with a sign, so that it does not rest on colour.
void tb_html_badge(FILE *stream, tb_outcome outcome);
