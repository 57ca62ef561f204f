// Matrices of three by three, for rotations and inertia, and what else rigid bodies ask of vectors.
#pragma once

#include "core/vec.h"

typedef struct {
    tb_vec x, y, z; // rows
} tb_cairn_matrix;

typedef struct {
    tb_vec position; // of the centre of mass
    tb_quat orientation;
} tb_cairn_pose;

// Zero stays zero.
static inline tb_vec tb_cairn_unit(tb_vec a)
{
    double length = tb_vec_length(a);
    return length > 0 ? tb_vec_scale(a, 1 / length) : a;
}

static inline double tb_cairn_distance(tb_vec a, tb_vec b)
{
    return tb_vec_length(tb_vec_subtract(a, b));
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double tb_cairn_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double tb_cairn_max(double a, double b)
{
    return a > b ? a : b;
}

static inline tb_vec tb_cairn_apply(const tb_cairn_matrix *m, tb_vec a)
{
    return (tb_vec){tb_vec_dot(m->x, a), tb_vec_dot(m->y, a), tb_vec_dot(m->z, a)};
}

static inline tb_vec tb_cairn_apply_transposed(const tb_cairn_matrix *m, tb_vec a)
{
    return tb_vec_add_scaled(tb_vec_add_scaled(tb_vec_scale(m->x, a.x), m->y, a.y), m->z, a.z);
}

// m + factor a b'
static inline void tb_cairn_add_outer(tb_cairn_matrix *m, tb_vec a, tb_vec b, double factor)
{
    m->x = tb_vec_add_scaled(m->x, b, factor * a.x);
    m->y = tb_vec_add_scaled(m->y, b, factor * a.y);
    m->z = tb_vec_add_scaled(m->z, b, factor * a.z);
}

static inline tb_cairn_matrix tb_cairn_diagonal(double value)
{
    return (tb_cairn_matrix){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

static inline double tb_cairn_trace(const tb_cairn_matrix *m)
{
    return m->x.x + m->y.y + m->z.z;
}

static inline tb_cairn_matrix tb_cairn_invert_symmetric(const tb_cairn_matrix *m)
{
    tb_vec x = tb_vec_cross(m->y, m->z);
    double factor = 1 / tb_vec_dot(m->x, x);
    return (tb_cairn_matrix){tb_vec_scale(x, factor),
                             tb_vec_scale(tb_vec_cross(m->z, m->x), factor),
                             tb_vec_scale(tb_vec_cross(m->x, m->y), factor)};
}

// R S R', for a symmetric S.
static inline tb_cairn_matrix tb_cairn_rotate_tensor(const tb_cairn_matrix *r,
                                                     const tb_cairn_matrix *s)
{
    return (tb_cairn_matrix){tb_cairn_apply(r, tb_cairn_apply(s, r->x)),
                             tb_cairn_apply(r, tb_cairn_apply(s, r->y)),
                             tb_cairn_apply(r, tb_cairn_apply(s, r->z))};
}

static inline tb_cairn_matrix tb_cairn_rotation_of(tb_quat q)
{
    double x = q.x, y = q.y, z = q.z, w = q.w;
    return (tb_cairn_matrix){
        {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)},
    };
}

// A right-handed frame whose last row is the unit vector n: Duff and others, "Building an
// orthonormal basis, revisited", 2017.
static inline tb_cairn_matrix tb_cairn_frame_about(tb_vec n)
{
    double sign = copysign(1, n.z);
    double a = -1 / (sign + n.z);
    double b = n.x * n.y * a;
    return (tb_cairn_matrix){
        {1 + sign * n.x * n.x * a, sign * b, -sign * n.x}, {b, sign + n.y * n.y * a, -n.y}, n};
}

static inline tb_quat tb_cairn_unit_quat(tb_quat q)
{
    double factor = 1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (tb_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline tb_quat tb_cairn_inverse(tb_quat q)
{
    return (tb_quat){-q.x, -q.y, -q.z, q.w};
}

// The shortest turn about a fixed axis from one orientation to another, with its angle as length.
tb_vec tb_cairn_turn_between(tb_quat from, tb_quat to);

// The shortest rotation that takes one unit vector to another.
tb_quat tb_cairn_align(tb_vec from, tb_vec to);

// A pose the given share of the way from one to another.
tb_cairn_pose tb_cairn_blend(tb_cairn_pose from, tb_cairn_pose to, double share);
