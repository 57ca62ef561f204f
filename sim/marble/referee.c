#include "marble/referee.h"

#include "marble/course.h"

static bool dwells(const tb_marble_model *model, const tb_marble_state *state)
{
    const tb_marble_level *level = &model->course->level;
    double room = level->goal.radius * model->course->scale - model->ball.radius;
    tb_marble_xy goal = tb_marble_course_goal(model->course);
    return state->grounded && fabs(state->position.y - goal.y) <= room &&
           tb_marble_xy_distance(tb_marble_xy_of(state->position), goal) <= room &&
           tb_vec_length(state->velocity) < level->goal.speed;
}

void tb_marble_referee_watch(tb_marble_referee *referee, const tb_marble_model *model,
                             const tb_marble_state *state)
{
    if (state->floor.distance <= -model->ball.radius) {
        bool in_hole = tb_marble_course_hole_at(model->course, tb_marble_xy_of(state->position));
        referee->verdict = in_hole ? TB_MARBLE_HOLE : TB_MARBLE_FELL;
    } else if (!dwells(model, state)) {
        referee->dwelling_since = (double)NAN;
    } else {
        referee->dwelling_since = fmin(referee->dwelling_since, state->time);
        if (state->time - referee->dwelling_since >= model->course->level.goal.dwell - 1e-9) {
            referee->verdict = TB_MARBLE_GOAL;
        }
    }
}
