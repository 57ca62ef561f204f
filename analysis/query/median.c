#include "analysis/query/median.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_statistics_double.h>

enum { MOST_BIN_BITS = 16 };

static const uint64_t sign_bit = (uint64_t)1 << 63;

// The search for the lower middle value of one group.
typedef struct {
    bool even;          // so that the median lies halfway to the next value
    uint64_t low, high; // the keys between which it lies
    int64_t candidates; // the values in that range
    int64_t rank;       // of the one wanted among them, from 0
    size_t offset, gathered;
    double next_above; // the least value above the range
    double result;
} search;

struct tb_medians {
    enum { STARTING, NARROWING, GATHERING } pass;
    size_t groups, room;
    int bin_bits;
    search *searches;
    double *cells; // counts in bins while narrowing, and then the values gathered
};

// Keys are in the order of their values.
static uint64_t key_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign_bit ? ~bits : bits | sign_bit;
}

static double value_of(uint64_t key)
{
    uint64_t bits = key & sign_bit ? key & ~sign_bit : ~key;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

tb_medians *tb_medians_create(size_t groups, size_t room)
{
    tb_medians *medians = malloc(sizeof *medians);
    if (!medians) {
        return NULL;
    }
    *medians = (tb_medians){.groups = groups, .room = room > 2 * groups ? room : 2 * groups + 1};
    medians->bin_bits = 1;
    while (medians->bin_bits < MOST_BIN_BITS && groups << (medians->bin_bits + 1) <= room) {
        medians->bin_bits++;
    }
    medians->searches = calloc(groups + 1, sizeof(search));
    medians->cells = malloc(medians->room * sizeof(double));
    if (!medians->searches || !medians->cells) {
        tb_medians_destroy(medians);
        return NULL;
    }
    return medians;
}

void tb_medians_destroy(tb_medians *medians)
{
    if (medians) {
        free(medians->searches);
        free(medians->cells);
        free(medians);
    }
}

void tb_medians_expect(tb_medians *medians, size_t group, int64_t count)
{
    medians->searches[group] = (search){.even = count % 2 == 0,
                                        .high = UINT64_MAX,
                                        .candidates = count,
                                        .rank = (count - 1) / 2,
                                        .next_above = HUGE_VAL};
}

// The keys in one bin. A range always holds a power of two of them.
static uint64_t bin_width(const tb_medians *medians, const search *s)
{
    return ((s->high - s->low) >> medians->bin_bits) + 1;
}

// Candidates that are all one value need no room.
static size_t room_needed(const search *s)
{
    return s->low == s->high ? 0 : (size_t)s->candidates;
}

void tb_medians_add(tb_medians *medians, size_t group, double value)
{
    search *s = &medians->searches[group];
    uint64_t key = key_of(value);
    if (s->candidates == 0 || key < s->low) {
        return;
    }
    if (key > s->high) {
        s->next_above = fmin(s->next_above, value);
    } else if (medians->pass == NARROWING) {
        medians->cells[(group << medians->bin_bits) + (key - s->low) / bin_width(medians, s)]++;
    } else if (s->gathered < room_needed(s)) {
        medians->cells[s->offset + s->gathered++] = value;
    }
}

static void narrow(const tb_medians *medians, search *s, const double *bins)
{
    size_t bin = 0;
    for (; bin + 1 < (size_t)1 << medians->bin_bits && (int64_t)bins[bin] <= s->rank; bin++) {
        s->rank -= (int64_t)bins[bin];
    }
    uint64_t width = bin_width(medians, s);
    s->low += bin * width;
    s->high = s->low + (width - 1);
    s->candidates = (int64_t)bins[bin];
}

static double ranked(const tb_medians *medians, const search *s, int64_t rank)
{
    if (rank == s->candidates) {
        return s->next_above;
    }
    if (s->low == s->high) {
        return value_of(s->low);
    }
    return s->gathered == (size_t)s->candidates
               ? gsl_stats_select(medians->cells + s->offset, 1, s->gathered, (size_t)rank)
               : (double)NAN; // the values could not all be read again
}

static double conclude(const tb_medians *medians, const search *s)
{
    double lower = ranked(medians, s, s->rank);
    double upper = s->even ? ranked(medians, s, s->rank + 1) : lower;
    return isfinite(lower + upper) ? (lower + upper) / 2 : lower / 2 + upper / 2;
}

bool tb_medians_next_pass(tb_medians *medians)
{
    size_t needed = 0;
    for (size_t i = 0; i < medians->groups; i++) {
        search *s = &medians->searches[i];
        if (medians->pass == NARROWING && s->candidates) {
            narrow(medians, s, &medians->cells[i << medians->bin_bits]);
        } else if (medians->pass == GATHERING) {
            s->result = s->candidates ? conclude(medians, s) : (double)NAN;
        }
        s->offset = needed;
        needed += room_needed(s);
    }
    if (medians->pass == GATHERING) {
        return false;
    }
    medians->pass = needed > medians->room ? NARROWING : GATHERING;
    if (medians->pass == NARROWING) {
        memset(medians->cells, 0, (medians->groups << medians->bin_bits) * sizeof(double));
    }
    return true;
}

double tb_medians_result(const tb_medians *medians, size_t group)
{
    return medians->searches[group].result;
}
