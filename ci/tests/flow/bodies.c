#include "bodies.h"

#include "core/maths.h"
#include "core/random.h"

static bool covers_nothing(const tb_flow_body *self, int x, int y)
{
    (void)self, (void)x, (void)y;
    return false;
}

const tb_flow_body no_body = {.covers = covers_nothing};

static bool channel_covers(const tb_flow_body *self, int x, int y)
{
    (void)x;
    return y < 1 || y > ((const channel *)self)->gap;
}

static tb_flow_vector channel_velocity(const tb_flow_body *self, double x, double y)
{
    (void)x;
    return (tb_flow_vector){y > 1 ? ((const channel *)self)->lid_speed : 0, 0};
}

channel channel_of(int gap, double lid_speed)
{
    return (channel){{channel_covers, channel_velocity}, gap, lid_speed};
}

static bool speckle_covers(const tb_flow_body *self, int x, int y)
{
    const speckle *dots = (const speckle *)self;
    if (x < 2 || y < 2 || x >= dots->width - 2 || y >= dots->height - 2) {
        return false;
    }
    tb_random stream = {.key = dots->seed,
                        .drawn = (uint64_t)y * (uint64_t)dots->width + (uint64_t)x};
    return tb_random_uniform(&stream) < 0.125;
}

static tb_flow_vector speckle_velocity(const tb_flow_body *self, double x, double y)
{
    (void)self;
    return (tb_flow_vector){0.02 * tb_sin(x + 2 * y), 0.02 * tb_cos(3 * x - y)};
}

speckle speckle_of(int width, int height, uint64_t seed)
{
    return (speckle){{speckle_covers, speckle_velocity}, width, height, seed};
}
