// Steps the solver beside the reference, from the same random start. It does without cmocka, so
// that it can be built for another processor with nothing but a compiler.
#pragma once

#include "core/hash.h"
#include "flow/solver.h"

// Each of these returns whether every force and population had the reference's bits, and prints the
// first that did not. It adds the solver's numbers to `hasher`.

// Every width from 3 to over three of the widest vectors, with no body and with a speckle.
bool agrees_at_every_width(const tb_flow_kernel *kernel, tb_hasher *hasher);

// A spinning disc, a channel and a speckle, on lattices with rows enough for seven threads.
bool agrees_on_threads(const tb_flow_kernel *kernel, int threads, tb_hasher *hasher);
