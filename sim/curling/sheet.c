#include "curling/sheet.h"

void tb_curling_announce(const tb_curling_sheet *sheet, tb_curling_event_kind kind, int stone,
                         tb_curling_observer *observer)
{
    if (observer) {
        tb_xy position = sheet->stones.at[stone].position;
        observer->happened(observer,
                           &(tb_curling_event){sheet->time, kind, stone, -1, position, 0});
    }
}

void tb_curling_halt(tb_curling_sheet *sheet, int stone, tb_curling_fate fate,
                     tb_curling_observer *observer)
{
    tb_curling_stone *halted = &sheet->stones.at[stone];
    halted->fate = fate;
    halted->velocity = halted->acceleration = (tb_xy){0, 0};
    halted->spin = 0;
    halted->slow_time = halted->unmarked_time = 0;
    sheet->moving &= ~(1U << stone);
    bool stays = fate == TB_CURLING_IN_PLAY;
    if (!stays) {
        sheet->in_play &= ~(1U << stone);
    }
    tb_curling_announce(sheet, stays ? TB_CURLING_REST : TB_CURLING_OUT, stone, observer);
}

// Equal solid discs, with I = m r^2 / 2. Per unit mass, the normal impulse is (1 + e) / 2 of the
// approach. A tangential impulse j changes the slip of the rims by 2 j through the centres and 4 j
// through the spins, so a sixth of the slip stops it, if Coulomb's limit allows.
void tb_curling_collide(const tb_curling_model *model, tb_curling_sheet *sheet, int first,
                        int second, tb_curling_observer *observer)
{
    tb_curling_stone *a = &sheet->stones.at[first];
    tb_curling_stone *b = &sheet->stones.at[second];
    tb_xy between = tb_xy_subtract(b->position, a->position);
    tb_xy normal = tb_xy_scale(between, 1 / tb_xy_length(between));
    tb_xy relative = tb_xy_subtract(a->velocity, b->velocity);
    double approach = tb_xy_dot(relative, normal);
    if (approach <= 0) {
        return;
    }
    double push = (1 + model->restitution) / 2 * approach;
    double slip = tb_xy_cross(normal, relative) + model->radius * (a->spin + b->spin);
    double grip = copysign(fmin(fabs(slip) / 6, model->contact_friction * push), slip);
    tb_xy impulse = tb_xy_turn((tb_xy){push, grip}, normal);
    a->velocity = tb_xy_add_scaled(a->velocity, impulse, -1);
    b->velocity = tb_xy_add_scaled(b->velocity, impulse, 1);
    a->spin -= 2 * grip / model->radius;
    b->spin -= 2 * grip / model->radius;

    sheet->moving |= 1U << first | 1U << second;
    if (sheet->contacts++ == 0) { // until now only the shooter has moved
        sheet->first_struck = first == sheet->shooter ? second : first;
    }
    if (observer) {
        tb_xy point = tb_xy_add_scaled(a->position, between, 0.5);
        observer->happened(observer, &(tb_curling_event){sheet->time, TB_CURLING_CONTACT, first,
                                                         second, point, model->mass * push});
    }
}
