// The rule book, for stones at rest.
#pragma once

#include "curling/sheet.h"

typedef enum { TB_CURLING_FOURS, TB_CURLING_MIXED_DOUBLES } tb_curling_format;

typedef enum {
    TB_CURLING_NO_POWER_PLAY,
    TB_CURLING_POWER_PLAY_LEFT,
    TB_CURLING_POWER_PLAY_RIGHT,
} tb_curling_power_play;

typedef struct {
    tb_curling_format format;
    int64_t protected_stones; // how many deliveries of an end may not remove a protected stone
    bool no_tick;
} tb_curling_rules;

// Mixed doubles places stones 0 and 1, and throws 2 to 11.
int tb_curling_first_delivery(const tb_curling_rules *rules);
int tb_curling_stones_in_end(const tb_curling_rules *rules);

// The stones with which an end begins.
tb_curling_stones tb_curling_opening(const tb_curling_rules *rules, double radius,
                                     tb_curling_power_play power_play);

// Touching counts.
bool tb_curling_is_in_house(const tb_curling_stone *stone, double radius);

// In play and outside the house, from the hog line to wholly short of the tee line.
bool tb_curling_is_free_guard(const tb_curling_stone *stone, double radius);

// The points as the stones lie: positive for the odd stones, which have the hammer.
int tb_curling_score(const tb_curling_stones *stones, double radius);

// Applies the hog line and the protection of guards, once a shot into the stones `before` has come
// to rest. Returns whether it broke that protection, and so was undone.
bool tb_curling_judge(const tb_curling_rules *rules, double radius, const tb_curling_stones *before,
                      tb_curling_sheet *sheet, tb_curling_observer *observer);
