#include "rally/report.h"

const char *const tb_rally_event_names[] = {
    "bounce",  "edge", "side",      "cord",       "net",      "floor",     "strike",
    "service", "let",  "point_won", "point_lost", "game_won", "game_lost", NULL,
};

tb_rally_sample tb_rally_sample_of(const tb_rally_court *court, double time,
                                   const tb_rally_ball *ball)
{
    const tb_rally_model *model = court->model;
    double alpha = tb_rally_alpha(court, ball);
    return (tb_rally_sample){time, *ball, tb_vec_length(ball->velocity), alpha,
                             model->lift_scale * tb_rally_lift_at(&model->lift, alpha)};
}

void tb_rally_report_sample(tb_recorder *recorder, const tb_rally_court *court, double time,
                            const tb_rally_ball *ball)
{
    if (tb_recorder_wants_samples(recorder)) {
        tb_rally_sample sample = tb_rally_sample_of(court, time, ball);
        tb_record_sample(recorder, &sample);
    }
}

void tb_rally_report_event(tb_recorder *recorder, tb_rally_event_kind kind, double time,
                           const tb_rally_ball *ball)
{
    tb_rally_event event = {time, (int)kind, ball->position, tb_vec_length(ball->velocity)};
    tb_record_event(recorder, &event);
}

void tb_rally_report_touch(tb_recorder *recorder, const tb_rally_leg *leg)
{
    if (leg->touch != TB_RALLY_UNTOUCHED) {
        tb_rally_report_event(recorder, (tb_rally_event_kind)(leg->touch - TB_RALLY_TABLE),
                              leg->start + leg->duration, &leg->to);
    }
}

bool tb_rally_is_sound(tb_recorder *recorder, double time, const tb_rally_ball *ball)
{
    // Far beyond any start that is accepted, and far below where a square overflows.
    const double runaway_speed = 1e6;
    bool sound = tb_vec_dot(ball->velocity, ball->velocity) < runaway_speed * runaway_speed;
    if (!sound) {
        tb_record_note(recorder, "the ball's speed ran away at %g s; shorten time_step", time);
    }
    return sound;
}
