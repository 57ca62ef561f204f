// The samples and events that the experiments share.
#pragma once

#include "core/experiment.h"
#include "rally/leg.h"

typedef struct {
    double time;
    tb_rally_ball ball;
    double speed, alpha, cl;
} tb_rally_sample;

// The first six are the touches, in their order.
typedef enum {
    TB_RALLY_STRUCK = TB_RALLY_FLOOR,
    TB_RALLY_SERVED,
    TB_RALLY_LET_CALLED,
    TB_RALLY_POINT_WON,
    TB_RALLY_POINT_LOST,
    TB_RALLY_GAME_WON,
    TB_RALLY_GAME_LOST,
} tb_rally_event_kind;

typedef struct {
    double time;
    int kind;
    tb_vec position;
    double speed;
} tb_rally_event;

extern const char *const tb_rally_event_names[];

tb_rally_sample tb_rally_sample_of(const tb_rally_court *court, double time,
                                   const tb_rally_ball *ball);
void tb_rally_report_sample(tb_recorder *recorder, const tb_rally_court *court, double time,
                            const tb_rally_ball *ball);
void tb_rally_report_event(tb_recorder *recorder, tb_rally_event_kind kind, double time,
                           const tb_rally_ball *ball);
// Reports what ends the leg, if anything does.
void tb_rally_report_touch(tb_recorder *recorder, const tb_rally_leg *leg);

// False, with a note, if the ball's numbers have blown up.
bool tb_rally_is_sound(tb_recorder *recorder, double time, const tb_rally_ball *ball);

// The rows of a struct that begins with a tb_rally_sample, of an event, and of the scene.
// clang-format off
#define TB_RALLY_SAMPLE_ROWS                                                                       \
    {"time", offsetof(tb_rally_sample, time), "s", .about = "the time since the start"},           \
    {"position", offsetof(tb_rally_sample, ball.position), "m", .components = 3,                   \
     .about = "the position of the ball's centre"},                                                \
    {"velocity", offsetof(tb_rally_sample, ball.velocity), "m/s", .components = 3,                 \
     .about = "the ball's velocity"},                                                              \
    {"spin", offsetof(tb_rally_sample, ball.spin), "rad/s", .components = 3,                       \
     .about = "the ball's angular velocity"},                                                      \
    {"speed", offsetof(tb_rally_sample, speed), "m/s", .about = "the ball's speed"},               \
    {"alpha", offsetof(tb_rally_sample, alpha), .about = "the spin ratio that sets the lift"},     \
    {"cl", offsetof(tb_rally_sample, cl), .about = "the lift coefficient, with lift_scale"}

#define TB_RALLY_EVENT_ROWS                                                                        \
    {"time", offsetof(tb_rally_event, time), "s", .about = "when it happened"},                    \
    {"kind", offsetof(tb_rally_event, kind), .type = TB_CHOICE, .choices = tb_rally_event_names,   \
     .about = "what the ball touched, or what was called; won and lost are the player's"},         \
    {"position", offsetof(tb_rally_event, position), "m", .components = 3,                         \
     .about = "the position of the ball's centre"},                                                \
    {"speed", offsetof(tb_rally_event, speed), "m/s",                                              \
     .about = "the ball's speed as it leaves a bat, or as it meets anything else"}

#define TB_RALLY_SCENE_ITEMS                                                                       \
    {.name = "table", .shape = "rectangle", .size = "table.size"},                                 \
    {.name = "net", .shape = "net", .size = "net.size"},                                           \
    {.name = "ball", .shape = "sphere", .radius = "ball.radius", .position = "series.position"}
// clang-format on
