// Points and shapes on the board, as seen from above.
#pragma once

#include "core/maths.h"
#include "core/vec.h"

typedef struct {
    double x, y;
} tb_marble_xy;

static inline tb_marble_xy tb_marble_xy_of(tb_vec a)
{
    return (tb_marble_xy){a.x, a.y};
}

static inline tb_marble_xy tb_marble_xy_scale(tb_marble_xy a, double factor)
{
    return (tb_marble_xy){a.x * factor, a.y * factor};
}

// The point that lies `share` of the way from a to b.
static inline tb_marble_xy tb_marble_xy_between(tb_marble_xy a, tb_marble_xy b, double share)
{
    return (tb_marble_xy){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

static inline double tb_marble_xy_distance(tb_marble_xy a, tb_marble_xy b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Positive if c lies to the left of the line from a to b.
static inline double tb_marble_xy_side(tb_marble_xy a, tb_marble_xy b, tb_marble_xy c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double tb_marble_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

// From `point` to the segment between a and b.
static inline double tb_marble_segment_distance(tb_marble_xy a, tb_marble_xy b, tb_marble_xy point)
{
    double dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
    double share = squared > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / squared : 0;
    return tb_marble_xy_distance(tb_marble_xy_between(a, b, tb_marble_clamp(share, 0, 1)), point);
}

typedef struct {
    tb_marble_xy at, widths; // the centre, and the two semi-axes
    double angle;            // of the first axis, from +x towards +y
} tb_marble_ellipse;

// The linear map that takes an ellipse to the unit circle.
typedef struct {
    tb_marble_xy origin;
    tb_marble_xy u, v; // the gradients of the two coordinates
} tb_marble_axes;

static inline tb_marble_axes tb_marble_axes_of(const tb_marble_ellipse *ellipse, double scale)
{
    double c = tb_cos(ellipse->angle), s = tb_sin(ellipse->angle);
    tb_marble_xy w = tb_marble_xy_scale(ellipse->widths, scale);
    return (tb_marble_axes){
        tb_marble_xy_scale(ellipse->at, scale), {c / w.x, s / w.x}, {-s / w.y, c / w.y}};
}

static inline tb_marble_xy tb_marble_axes_apply(const tb_marble_axes *axes, tb_marble_xy point)
{
    double x = point.x - axes->origin.x, y = point.y - axes->origin.y;
    return (tb_marble_xy){axes->u.x * x + axes->u.y * y, axes->v.x * x + axes->v.y * y};
}

// Below 1 inside the ellipse.
static inline double tb_marble_axes_radius(const tb_marble_axes *axes, tb_marble_xy point)
{
    return tb_marble_xy_distance(tb_marble_axes_apply(axes, point), (tb_marble_xy){0, 0});
}
