#include "flow/spectrum.h"

#include <math.h>

#include "core/maths.h"

static double frequency_of(const tb_flow_spectrum *spectrum, int line)
{
    double band = spectrum->highest - spectrum->lowest;
    return spectrum->lowest + band * line / (TB_FLOW_SPECTRUM_LINES - 1);
}

static tb_flow_complex times(tb_flow_complex a, tb_flow_complex b)
{
    return (tb_flow_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static tb_flow_complex plus_scaled(tb_flow_complex a, double scale, tb_flow_complex b)
{
    return (tb_flow_complex){a.re + scale * b.re, a.im + scale * b.im};
}

void tb_flow_spectrum_init(tb_flow_spectrum *spectrum, double lowest, double highest)
{
    *spectrum = (tb_flow_spectrum){.lowest = lowest, .highest = highest};
    for (int n = 0; n < TB_FLOW_SPECTRUM_LINES; n++) {
        double angle = 2 * TB_PI * frequency_of(spectrum, n);
        spectrum->lines[n].turn = (tb_flow_complex){tb_cos(angle), -tb_sin(angle)};
        spectrum->lines[n].phase = (tb_flow_complex){1, 0};
    }
}

// Turning the phase by multiplication loses about 10⁻¹⁶ of it with each sample.
void tb_flow_spectrum_add(tb_flow_spectrum *spectrum, double sample)
{
    spectrum->count++;
    spectrum->sum += sample;
    for (int n = 0; n < TB_FLOW_SPECTRUM_LINES; n++) {
        tb_flow_complex phase = spectrum->lines[n].phase;
        spectrum->lines[n].signal_sum = plus_scaled(spectrum->lines[n].signal_sum, sample, phase);
        spectrum->lines[n].phase_sum = plus_scaled(spectrum->lines[n].phase_sum, 1, phase);
        spectrum->lines[n].phase = times(phase, spectrum->lines[n].turn);
    }
}

tb_flow_line tb_flow_spectrum_strongest(const tb_flow_spectrum *spectrum)
{
    double count = (double)spectrum->count;
    double mean = spectrum->sum / count;
    tb_flow_line strongest = {(double)NAN, 0};
    for (int n = 0; n < TB_FLOW_SPECTRUM_LINES; n++) {
        tb_flow_complex z =
            plus_scaled(spectrum->lines[n].signal_sum, -mean, spectrum->lines[n].phase_sum);
        double rms = sqrt(2 * (z.re * z.re + z.im * z.im)) / count;
        if (!(rms <= strongest.rms)) {
            strongest = (tb_flow_line){frequency_of(spectrum, n), rms};
        }
    }
    return strongest;
}
