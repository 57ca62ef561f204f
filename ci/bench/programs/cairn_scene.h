// The stones that every contender of ci/bench/cairn stacks, and how each is measured.
//
// usage: PROGRAM level|leaning|collapse SECONDS [SETTING]
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stopwatch.h"

enum { RINGS = 8, SIDES = 12, VERTICES = RINGS * SIDES, MOST_STONES = 24, STEPS_IN_SECOND = 240 };

static const double stone_density = 2600, stone_friction = 0.7;

// Yaw is built into the vertices, so every stone starts unturned.
typedef struct {
    int count;
    double gravity[3];
    double centres[MOST_STONES][3];
    double vertices[MOST_STONES][VERTICES][3]; // from its centre, ring by ring
    double radii[MOST_STONES];
    int steps;
} scene;

typedef struct {
    double position[3];
    double orientation[4]; // x, y, z, w
} placement;

// From -1 to 1, spread evenly by the golden ratio.
static inline double scatter(int index)
{
    return 2 * fmod(0.6180339887498949 * (index + 1) * (index + 2), 1) - 1;
}

// Flattened ellipsoids from 22 down to 8 cm, with flats a fifth of their length across. Those of
// the collapse are stepped sideways, so that it begins at once.
static inline void make_scene(scene *s, const char *name, const char *seconds)
{
    const double pi = 3.141592653589793, top = acos(0.2);
    int collapses = strcmp(name, "collapse") == 0;
    double lean = strcmp(name, "leaning") == 0 ? pi / 180 : 0, height = 0;
    s->count = collapses ? MOST_STONES : 10;
    s->steps = (int)(strtod(seconds, NULL) * STEPS_IN_SECOND);
    s->gravity[0] = 9.81 * sin(lean);
    s->gravity[1] = 0;
    s->gravity[2] = -9.81 * cos(lean);
    for (int i = 0; i < s->count; i++) {
        double a = 0.11 - 0.07 * i / (s->count - 1), b = 0.8 * a, c = 0.35 * a;
        double yaw = pi * scatter(3 * i);
        for (int k = 0; k < VERTICES; k++) {
            int ring = k / SIDES;
            double latitude = top * (2.0 * ring / (RINGS - 1) - 1),
                   around = 2 * pi * (k % SIDES) / SIDES;
            double x = a * cos(latitude) * cos(around), y = b * cos(latitude) * sin(around);
            s->vertices[i][k][0] = x * cos(yaw) - y * sin(yaw);
            s->vertices[i][k][1] = x * sin(yaw) + y * cos(yaw);
            s->vertices[i][k][2] = c * sin(latitude);
        }
        s->radii[i] = a;
        s->centres[i][0] = 0.0021 * scatter(3 * i + 1) + (collapses ? 0.004 * i : 0);
        s->centres[i][1] = 0.0021 * scatter(3 * i + 2);
        height -= 1e-7; // MuJoCo finds no contact between stones that only just touch
        s->centres[i][2] = height + c * sin(top);
        height += 2 * c * sin(top);
    }
}

// Times the steps, and prints how far any point of a stone moves, at most, after the first second.
static inline void run_scene(const scene *s, void *engine, void (*step)(void *engine),
                             placement (*locate)(void *engine, int stone))
{
    placement settled[MOST_STONES];
    double spent = 0, drift = 0, turn = 0, highest = 0, lowest = 0;
    for (int second = 0; second * STEPS_IN_SECOND < s->steps; second++) {
        double start = stopwatch();
        for (int i = 0; i < STEPS_IN_SECOND; i++) {
            step(engine);
        }
        spent += stopwatch() - start;
        highest = -HUGE_VAL, lowest = HUGE_VAL;
        for (int i = 0; i < s->count; i++) {
            placement now = locate(engine, i);
            if (second == 0) {
                settled[i] = now;
            }
            double moved = 0, chord = 0;
            for (int k = 0; k < 4; k++) {
                moved += k < 3 ? pow(now.position[k] - settled[i].position[k], 2) : 0;
                chord += pow(now.orientation[k] - settled[i].orientation[k], 2);
            }
            double angle = 4 * asin(fmin(sqrt(chord) / 2, 1));
            turn = fmax(turn, angle);
            drift = fmax(drift, sqrt(moved) + fmin(angle, 2) * s->radii[i]);
            highest = fmax(highest, now.position[2]);
            lowest = fmin(lowest, now.position[2]);
        }
    }
    printf("{\"rate\": %g, \"drift\": %g, \"turn\": %g, \"highest\": %g, \"lowest\": %g}\n",
           s->steps / spent, drift, turn, highest, lowest);
}
