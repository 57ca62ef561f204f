// The user's frame. Digital Curling's has the hack at the origin, y down the sheet and x to the
// right. It is the sheet's turned by a quarter, so spins and angles are the same in both.
#pragma once

#include "curling/experiments/params.h"

static inline tb_xy tb_curling_read_vector(tb_curling_frame frame, tb_xy vector)
{
    return frame == TB_CURLING_DIGITAL_FRAME ? (tb_xy){vector.y, 0 - vector.x} : vector;
}

static inline tb_xy tb_curling_write_vector(tb_curling_frame frame, tb_xy vector)
{
    return frame == TB_CURLING_DIGITAL_FRAME ? (tb_xy){0 - vector.y, vector.x} : vector;
}

static inline tb_xy tb_curling_read_point(tb_curling_frame frame, tb_xy point)
{
    point = tb_curling_read_vector(frame, point);
    point.x += frame == TB_CURLING_DIGITAL_FRAME ? TB_CURLING_HACK : 0;
    return point;
}

static inline tb_xy tb_curling_write_point(tb_curling_frame frame, tb_xy point)
{
    point.x -= frame == TB_CURLING_DIGITAL_FRAME ? TB_CURLING_HACK : 0;
    return tb_curling_write_vector(frame, point);
}
