#include "analysis/query/quantile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_statistics_double.h>

enum { MOST_BIN_BITS = 16 };

static const uint64_t sign_bit = (uint64_t)1 << 63;

// The search for the last value of one group that is not past its quantile.
typedef struct {
    double beyond;      // the fraction of the way to the next value
    uint64_t low, high; // the keys between which it lies
    int64_t candidates; // the values in that range
    int64_t rank;       // of the one wanted among them, from 0
    size_t offset, gathered;
    double next_above; // the least value above the range
    double result;
} search;

struct tb_quantiles {
    enum { STARTING, NARROWING, GATHERING } pass;
    double share;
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

tb_quantiles *tb_quantiles_create(double share, size_t groups, size_t room)
{
    tb_quantiles *quantiles = malloc(sizeof *quantiles);
    if (!quantiles) {
        return NULL;
    }
    *quantiles = (tb_quantiles){
        .share = share, .groups = groups, .room = room > 2 * groups ? room : 2 * groups + 1};
    quantiles->bin_bits = 1;
    while (quantiles->bin_bits < MOST_BIN_BITS && groups << (quantiles->bin_bits + 1) <= room) {
        quantiles->bin_bits++;
    }
    quantiles->searches = calloc(groups + 1, sizeof(search));
    quantiles->cells = malloc(quantiles->room * sizeof(double));
    if (!quantiles->searches || !quantiles->cells) {
        tb_quantiles_destroy(quantiles);
        return NULL;
    }
    return quantiles;
}

void tb_quantiles_destroy(tb_quantiles *quantiles)
{
    if (quantiles) {
        free(quantiles->searches);
        free(quantiles->cells);
        free(quantiles);
    }
}

void tb_quantiles_expect(tb_quantiles *quantiles, size_t group, int64_t count)
{
    double position = quantiles->share * (double)(count - 1);
    quantiles->searches[group] = (search){.beyond = position - floor(position),
                                          .high = UINT64_MAX,
                                          .candidates = count,
                                          .rank = (int64_t)position,
                                          .next_above = HUGE_VAL};
}

// The keys in one bin. A range always holds a power of two of them.
static uint64_t bin_width(const tb_quantiles *quantiles, const search *s)
{
    return ((s->high - s->low) >> quantiles->bin_bits) + 1;
}

// Candidates that are all one value need no room.
static size_t room_needed(const search *s)
{
    return s->low == s->high ? 0 : (size_t)s->candidates;
}

void tb_quantiles_add(tb_quantiles *quantiles, size_t group, double value)
{
    search *s = &quantiles->searches[group];
    uint64_t key = key_of(value);
    if (s->candidates == 0 || key < s->low) {
        return;
    }
    if (key > s->high) {
        s->next_above = fmin(s->next_above, value);
    } else if (quantiles->pass == NARROWING) {
        quantiles->cells[(group << quantiles->bin_bits) +
                         ((key - s->low) >> __builtin_ctzll(bin_width(quantiles, s)))]++;
    } else if (s->gathered < room_needed(s)) {
        quantiles->cells[s->offset + s->gathered++] = value;
    }
}

static void narrow(const tb_quantiles *quantiles, search *s, const double *bins)
{
    size_t bin = 0;
    for (; bin + 1 < (size_t)1 << quantiles->bin_bits && (int64_t)bins[bin] <= s->rank; bin++) {
        s->rank -= (int64_t)bins[bin];
    }
    uint64_t width = bin_width(quantiles, s);
    s->low += bin * width;
    s->high = s->low + (width - 1);
    s->candidates = (int64_t)bins[bin];
}

static double ranked(const tb_quantiles *quantiles, const search *s, int64_t rank)
{
    if (rank == s->candidates) {
        return s->next_above;
    }
    if (s->low == s->high) {
        return value_of(s->low);
    }
    return s->gathered == (size_t)s->candidates
               ? gsl_stats_select(quantiles->cells + s->offset, 1, s->gathered, (size_t)rank)
               : (double)NAN; // the values could not all be read again
}

static double conclude(const tb_quantiles *quantiles, const search *s)
{
    double lower = ranked(quantiles, s, s->rank);
    double upper = s->beyond > 0 ? ranked(quantiles, s, s->rank + 1) : lower;
    double between = (1 - s->beyond) * lower + s->beyond * upper;
    return lower == upper || between < lower ? lower : between > upper ? upper : between;
}

bool tb_quantiles_next_pass(tb_quantiles *quantiles)
{
    size_t needed = 0;
    for (size_t i = 0; i < quantiles->groups; i++) {
        search *s = &quantiles->searches[i];
        if (quantiles->pass == NARROWING && s->candidates) {
            narrow(quantiles, s, &quantiles->cells[i << quantiles->bin_bits]);
        } else if (quantiles->pass == GATHERING) {
            s->result = s->candidates ? conclude(quantiles, s) : (double)NAN;
        }
        s->offset = needed;
        needed += room_needed(s);
    }
    if (quantiles->pass == GATHERING) {
        return false;
    }
    quantiles->pass = needed > quantiles->room ? NARROWING : GATHERING;
    if (quantiles->pass == NARROWING) {
        memset(quantiles->cells, 0, (quantiles->groups << quantiles->bin_bits) * sizeof(double));
    }
    return true;
}

double tb_quantiles_result(const tb_quantiles *quantiles, size_t group)
{
    return quantiles->searches[group].result;
}
