#include "flow/walls.h"

#include <stdlib.h>

// Halfway bounce-back off a moving wall (Ladd, 1994): what returns is f − 6 w ρ c·u, with ρ = 1 and
// the body's velocity at the middle of the link.
static tb_flow_link link_into(const tb_flow_body *body, int x, int y, int direction)
{
    int cx = tb_flow_cx[direction];
    int cy = tb_flow_cy[direction];
    tb_flow_vector u = body->velocity(body, x + 0.5 * cx, y + 0.5 * cy);
    double push = -6 * tb_flow_weight[direction] * (cx * u.x + cy * u.y);
    return (tb_flow_link){x, direction, (float)push};
}

// Each survey counts what it finds in `next`, and stores it once there is somewhere to put it.
static void survey_span(tb_flow_walls *walls, const tb_flow_body *body, tb_flow_span span, int y,
                        tb_flow_row_start *next)
{
    if (walls->spans) {
        walls->spans[next->span] = span;
    }
    next->span++;
    for (int x = span.begin; x < span.end; x++) {
        for (int i = 1; i < TB_FLOW_DIRECTIONS; i++) {
            if (body->covers(body, x + tb_flow_cx[i], y + tb_flow_cy[i])) {
                if (walls->links) {
                    walls->links[next->link] = link_into(body, x, y, i);
                }
                next->link++;
            }
        }
    }
}

static tb_flow_row_start survey(tb_flow_walls *walls, const tb_flow_body *body, int width,
                                int height)
{
    tb_flow_row_start next = {0, 0};
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            int begin = x;
            while (x < width - 1 && !body->covers(body, x, y)) {
                x++;
            }
            if (x > begin) {
                survey_span(walls, body, (tb_flow_span){begin, x}, y, &next);
            }
        }
        walls->starts[y + 1] = next;
    }
    return next;
}

bool tb_flow_walls_init(tb_flow_walls *walls, const tb_flow_body *body, int width, int height)
{
    *walls = (tb_flow_walls){.starts = calloc((size_t)height, sizeof *walls->starts)};
    if (!walls->starts) {
        return false;
    }
    tb_flow_row_start count = survey(walls, body, width, height);
    walls->spans = calloc(count.span + 1, sizeof *walls->spans); // there may be none
    walls->links = calloc(count.link + 1, sizeof *walls->links);
    if (!walls->spans || !walls->links) {
        return false;
    }
    survey(walls, body, width, height);
    return true;
}

void tb_flow_walls_release(tb_flow_walls *walls)
{
    free(walls->spans);
    free(walls->links);
    free(walls->starts);
}

tb_flow_vector tb_flow_walls_bounce(const tb_flow_walls *walls, const tb_flow_lattice *lattice,
                                    int y, int64_t step)
{
    tb_flow_row before = tb_flow_lattice_row(lattice, y, step - 1);
    tb_flow_row now = tb_flow_lattice_row(lattice, y, step);
    tb_flow_vector force = {0, 0};
    for (size_t n = walls->starts[y].link; n < walls->starts[y + 1].link; n++) {
        tb_flow_link link = walls->links[n];
        float outgoing = *tb_flow_leaving(before, link.direction, link.x);
        float returning = outgoing + link.push;
        *tb_flow_arriving(now, tb_flow_opposite[link.direction], link.x) = returning;

        double exchanged = (double)outgoing + (double)returning;
        force.x += tb_flow_cx[link.direction] * exchanged;
        force.y += tb_flow_cy[link.direction] * exchanged;
    }
    return force;
}
