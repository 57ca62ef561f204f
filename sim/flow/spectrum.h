// The strongest line in a band of frequencies, found as the samples arrive and without storing
// them.
#pragma once

#include <stdint.h>

enum { TB_FLOW_SPECTRUM_LINES = 241 }; // evenly spaced, with one at each end of the band

typedef struct {
    double re, im;
} tb_flow_complex;

typedef struct {
    double lowest, highest; // cycles in a sample
    int64_t count;
    double sum;
    struct {
        tb_flow_complex turn;       // e^(−iω)
        tb_flow_complex phase;      // e^(−iωn), for the next sample
        tb_flow_complex signal_sum; // of sample × phase
        tb_flow_complex phase_sum;  // which takes the mean out of it, once that is known
    } lines[TB_FLOW_SPECTRUM_LINES];
} tb_flow_spectrum;

typedef struct {
    double frequency; // cycles in a sample; NaN if no line has any strength
    double rms;       // amplitude / √2
} tb_flow_line;

void tb_flow_spectrum_init(tb_flow_spectrum *spectrum, double lowest, double highest);
void tb_flow_spectrum_add(tb_flow_spectrum *spectrum, double sample);

// Of the samples less their mean, with no window. There is at least one sample.
tb_flow_line tb_flow_spectrum_strongest(const tb_flow_spectrum *spectrum);
