#include "analysis/diff/pairing.h"

#include <math.h>
#include <stdlib.h>

#include "core/hash.h"

enum { BUCKETS = 1 << 18, MOST_WAITING_MB = 128 };

typedef struct waiting waiting;

struct waiting {
    waiting *next; // in its bucket, which is in order of arrival
    int side;
    tb_paired_row row;
    double values[];
};

typedef struct {
    tb_pairing *pairing;
    waiting **buckets;
    size_t count, row_bytes;
    bool ended[2];
} waiting_room;

static bool same_keys(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i]))) {
            return false;
        }
    }
    return true;
}

// The link that leads to a row's partner, or else the one that ends its bucket.
static waiting **link_for(const waiting_room *room, const waiting *arrival)
{
    size_t keys = room->pairing->keys;
    tb_hasher hasher = tb_hash_start();
    tb_hash_numbers(&hasher, arrival->values, keys);
    waiting **link = &room->buckets[tb_hash_finish(hasher).low % BUCKETS];
    while (*link &&
           ((*link)->side == arrival->side || !same_keys((*link)->values, arrival->values, keys))) {
        link = &(*link)->next;
    }
    return link;
}

static bool admit(waiting_room *room, int side, const tb_row *row, int64_t index, tb_error *error)
{
    tb_pairing *pairing = room->pairing;
    if (room->count * room->row_bytes > (size_t)MOST_WAITING_MB << 20) {
        return tb_fail(error, TB_BAD_INPUT,
                       "the sweeps are too far out of step to pair their rows in %d MB; choose "
                       "fewer columns, or a table, with --only",
                       MOST_WAITING_MB);
    }
    waiting *arrival = malloc(room->row_bytes);
    if (!arrival) {
        return tb_fail(error, TB_SYSTEM_FAULT, "there is not enough memory to pair the rows");
    }
    *arrival = (waiting){.side = side, .row = {index, row->origin.run, arrival->values}};
    pairing->lay_out(pairing, side, row->values, arrival->values);
    waiting **link = link_for(room, arrival);
    waiting *partner = *link;
    if (partner) {
        tb_paired_row rows[2] = {side ? partner->row : arrival->row,
                                 side ? arrival->row : partner->row};
        pairing->pair(pairing, rows);
        *link = partner->next;
        room->count--;
        free(partner);
    } else if (room->ended[!side]) {
        pairing->alone(pairing, side, &arrival->row);
    } else {
        *link = arrival;
        room->count++;
        return true;
    }
    free(arrival);
    return true;
}

bool tb_pair_rows(tb_pairing *pairing, tb_rows *const streams[2], tb_error *error)
{
    waiting_room room = {.pairing = pairing,
                         .buckets = calloc(BUCKETS, sizeof(waiting *)),
                         .row_bytes = sizeof(waiting) + pairing->width * sizeof(double)};
    if (!room.buckets) {
        return tb_fail(error, TB_SYSTEM_FAULT, "there is not enough memory to pair the rows");
    }
    streams[0]->rewind(streams[0]);
    streams[1]->rewind(streams[1]);
    bool ok = true;
    int64_t read[2] = {0};
    for (int side = 0; ok && !(room.ended[0] && room.ended[1]); side = !side) {
        tb_row row;
        room.ended[side] = room.ended[side] || !streams[side]->next(streams[side], &row);
        if (!room.ended[side] && !row.undecided) {
            ok = admit(&room, side, &row, read[side]++, error);
        }
    }
    for (size_t i = 0; room.count && i < BUCKETS; i++) {
        for (waiting *left; (left = room.buckets[i]); room.count--) {
            pairing->alone(pairing, left->side, &left->row);
            room.buckets[i] = left->next;
            free(left);
        }
    }
    free(room.buckets);
    return ok;
}
