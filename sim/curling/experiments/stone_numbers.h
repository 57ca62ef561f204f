// For tables with a row for each stone.
#pragma once

// clang-format off
#define TB_CURLING_STONES_FROM_1(ROW) \
    ROW(1), ROW(2), ROW(3), ROW(4), ROW(5), ROW(6), ROW(7), ROW(8), ROW(9), ROW(10), ROW(11), \
    ROW(12), ROW(13), ROW(14), ROW(15)
// clang-format on

#define TB_CURLING_EVERY_STONE(ROW) ROW(0), TB_CURLING_STONES_FROM_1(ROW)
