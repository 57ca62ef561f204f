#include "curling_reference.h"

static const double radius = 0.145;
static const double step = 1e-3;

static void apply_ice(tb_curling_stone *s)
{
    double v = hypot(s->velocity.x, s->velocity.y);
    double slowed = fmax(v - 9.80665 * (0.00200985 / (v + 0.06385782) + 0.00626286) * step, 0);
    double yaw = s->spin == 0 ? 0 : copysign(0.00820 * pow(v, -0.8), s->spin) * step;
    double direction = atan2(s->velocity.y, s->velocity.x) + yaw;
    s->velocity = (tb_xy){slowed * cos(direction), slowed * sin(direction)};
    s->spin = copysign(fmax(fabs(s->spin) - 0.025 / fmax(v, 0.001) * step, 0), s->spin);
    s->spin = slowed > 0 ? s->spin : 0;
}

static bool is_moving(const tb_curling_stone *s)
{
    return tb_curling_is_in_play(s) && (s->velocity.x != 0 || s->velocity.y != 0);
}

// Unit masses, whose moment of inertia is radius^2 / 2.
static void bounce(tb_curling_stone *a, tb_curling_stone *b)
{
    double angle = atan2(b->position.y - a->position.y, b->position.x - a->position.x);
    double c = cos(angle);
    double s = sin(angle);
    double dx = a->velocity.x - b->velocity.x;
    double dy = a->velocity.y - b->velocity.y;
    double normal = dx * c + dy * s;
    double slip = (dy * c - dx * s) + radius * a->spin + radius * b->spin;
    double inertia = radius * radius / 2;
    double sticking = slip / (2 + 2 * radius * radius / inertia);
    double tangent = fmax(-0.2 * normal, fmin(0.2 * normal, sticking));
    tb_xy impulse = {normal * c - tangent * s, normal * s + tangent * c};
    a->velocity = (tb_xy){a->velocity.x - impulse.x, a->velocity.y - impulse.y};
    b->velocity = (tb_xy){b->velocity.x + impulse.x, b->velocity.y + impulse.y};
    a->spin -= tangent * radius / inertia;
    b->spin -= tangent * radius / inertia;
}

static double time_to_touch(const tb_curling_stone *a, const tb_curling_stone *b)
{
    tb_xy p = {b->position.x - a->position.x, b->position.y - a->position.y};
    tb_xy v = {b->velocity.x - a->velocity.x, b->velocity.y - a->velocity.y};
    double pv = p.x * v.x + p.y * v.y;
    double vv = v.x * v.x + v.y * v.y;
    double discriminant = pv * pv - vv * (p.x * p.x + p.y * p.y - 4 * radius * radius);
    return pv < -1e-10 && discriminant > 0 ? fmax((-pv - sqrt(discriminant)) / vv, 0) : HUGE_VAL;
}

// Moves every stone for one step, with each bounce at its own instant. Returns how many there were.
static int drift(tb_curling_stone *at)
{
    double left = step;
    for (int contacts = 0;; contacts++) {
        double wait = left;
        int pair[2] = {-1, -1};
        for (int i = 0; i < TB_CURLING_STONES; i++) {
            for (int j = 0; is_moving(&at[i]) && j < TB_CURLING_STONES; j++) {
                double time = tb_curling_is_in_play(&at[j]) ? time_to_touch(&at[i], &at[j]) : left;
                if (time < wait) {
                    wait = time;
                    pair[0] = i;
                    pair[1] = j;
                }
            }
        }
        for (int i = 0; i < TB_CURLING_STONES; i++) {
            at[i].position.x += at[i].velocity.x * wait;
            at[i].position.y += at[i].velocity.y * wait;
        }
        if (pair[0] < 0) {
            return contacts;
        }
        bounce(&at[pair[0]], &at[pair[1]]);
        left -= wait;
    }
}

int reference_shot(tb_curling_stones *stones, tb_xy release, tb_curling_delivery delivery)
{
    tb_curling_stone *at = stones->at;
    tb_xy velocity = {delivery.speed * cos(delivery.angle), delivery.speed * sin(delivery.angle)};
    at[0] = (tb_curling_stone){TB_CURLING_IN_PLAY, release, velocity, .spin = delivery.spin};
    int contacts = 0;
    for (bool any_moves = true; any_moves;) {
        any_moves = false;
        for (tb_curling_stone *s = at; s < at + TB_CURLING_STONES; s++) {
            if (!is_moving(s)) {
                continue;
            }
            any_moves = true;
            apply_ice(s);
            bool is_wide = fabs(s->position.y) + radius >= 2.375;
            if (is_wide || s->position.x - radius > 30.175) {
                s->fate = is_wide ? TB_CURLING_WIDE : TB_CURLING_THROUGH;
                s->velocity = (tb_xy){0, 0};
            }
        }
        contacts += drift(at);
    }
    return contacts;
}
