#include "rally/air.h"

#include "core/maths.h"

tb_rally_court tb_rally_court_of(const tb_rally_model *model)
{
    double k = model->air_density * TB_PI * model->radius * model->radius / (2 * model->mass);
    tb_rally_air air = {
        .drag = k * model->drag,
        .lift = k * model->lift_scale,
        .radius = model->radius,
        .gravity = model->gravity,
        .spin_decay = model->spin_decay,
        .across = model->lift_spin == TB_RALLY_SPIN_ACROSS,
        .centred = model->crossings == TB_RALLY_EXACT,
    };
    return (tb_rally_court){model, air};
}

tb_rally_wind tb_rally_wind_now(const tb_rally_court *court, const tb_rally_ball *ball)
{
    return tb_rally_wind_on(court->air, ball->velocity, tb_vec_length(ball->velocity), ball->spin,
                            tb_vec_length(ball->spin), 1);
}

double tb_rally_alpha(const tb_rally_court *court, const tb_rally_ball *ball)
{
    tb_rally_wind wind = tb_rally_wind_now(court, ball);
    bool swirls = court->air.across == 0 || tb_vec_dot(wind.swirl, wind.swirl) > 0;
    return swirls && wind.speed >= tb_rally_least_lift_speed ? wind.rim / wind.stream : 0;
}

TB_RALLY_STAGE tb_vec acceleration_in(const tb_rally_court *court, tb_rally_wind wind,
                                      tb_vec velocity)
{
    double gain = 0;
    if (wind.speed >= tb_rally_least_lift_speed) {
        gain = tb_rally_lift_gain(
            court->air, wind, tb_rally_lift_piece_at(&court->model->lift, wind.rim, wind.stream));
    }
    return tb_rally_acceleration(court->air, wind, velocity, gain);
}

tb_rally_ball tb_rally_fly(const tb_rally_court *court, const tb_rally_ball *ball, double step)
{
    tb_rally_air air = court->air;
    double speed = tb_vec_length(ball->velocity), spin_rate = tb_vec_length(ball->spin);
    tb_rally_wind wind = tb_rally_wind_on(air, ball->velocity, speed, ball->spin, spin_rate, 1);
    tb_vec midway =
        tb_vec_add_scaled(ball->velocity, acceleration_in(court, wind, ball->velocity), step / 2);

    wind = tb_rally_wind_on(air, midway, tb_vec_length(midway), ball->spin, spin_rate,
                            tb_rally_midway_spin(air, speed, step));
    tb_vec acceleration = acceleration_in(court, wind, midway);

    tb_vec velocity = tb_vec_add_scaled(ball->velocity, acceleration, step);
    double faded = tb_rally_final_spin(air, wind.speed, tb_vec_length(velocity), step);
    return (tb_rally_ball){
        tb_rally_final_position(ball->position, ball->velocity, acceleration, step),
        velocity,
        tb_vec_scale(ball->spin, faded),
    };
}
