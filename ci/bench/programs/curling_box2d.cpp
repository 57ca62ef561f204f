// The baseline: FCV1 as Digital Curling runs it. Every millisecond the ice changes each moving
// stone's velocity, in single precision, and Box2D moves the stones and finds their contacts.
//
// usage: curling_box2d FILE COUNT
#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "curling_shots.h"
#include "stopwatch.h"

namespace
{

constexpr float radius = 0.145F;
constexpr float step = 0.001F;

struct ContactWatch : b2ContactListener {
    bool seen = false;
    void BeginContact(b2Contact *) override
    {
        seen = true;
    }
};

b2Body *add_stone(b2World &world, float x, float y)
{
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.bullet = true;
    body.awake = false;
    body.position.Set(x, y);
    b2CircleShape disc;
    disc.m_radius = radius;
    b2FixtureDef fixture;
    fixture.shape = &disc;
    fixture.density = 19.96F / (b2_pi * radius * radius);
    fixture.friction = 0.2F;
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
    b2Body *stone = world.CreateBody(&body);
    stone->CreateFixture(&fixture);
    return stone;
}

// Returns whether the stone was moving.
bool apply_ice(b2Body *stone)
{
    b2Vec2 velocity = stone->GetLinearVelocity();
    float speed = velocity.Length();
    if (!stone->IsEnabled() || speed == 0) {
        return false;
    }
    float spin = stone->GetAngularVelocity();
    float braking = 9.80665F * (0.00200985F / (speed + 0.06385782F) + 0.00626286F);
    float slowed = std::max(speed - braking * step, 0.0F);
    float yaw = spin == 0 ? 0 : std::copysign(0.00820F * std::pow(speed, -0.8F), spin) * step;
    stone->SetLinearVelocity(slowed / speed * b2Mul(b2Rot(yaw), velocity));
    float spin_left = std::max(std::abs(spin) - 0.025F / std::max(speed, 0.001F) * step, 0.0F);
    stone->SetAngularVelocity(slowed > 0 ? std::copysign(spin_left, spin) : 0);
    b2Vec2 at = stone->GetPosition();
    if (std::abs(at.y) + radius >= 2.375F || at.x - radius > 30.175F) {
        stone->SetEnabled(false);
    }
    return true;
}

void play(const bench_shot &shot, bench_outcome &outcome)
{
    b2World world({0, 0});
    ContactWatch watch;
    world.SetContactListener(&watch);
    std::vector<b2Body *> stones{add_stone(world, -10.059F, 0)};
    for (int i = 1; i < shot.stone_count; i++) {
        stones.push_back(add_stone(world, float(shot.at[i][0]), float(shot.at[i][1])));
    }
    stones[0]->SetLinearVelocity(float(shot.speed) * b2Rot(float(shot.angle)).GetXAxis());
    stones[0]->SetAngularVelocity(float(shot.spin));
    while (std::count_if(stones.begin(), stones.end(), apply_ice) > 0) {
        world.Step(step, 8, 3); // the iterations that Box2D's manual advises
    }
    outcome.had_contact = watch.seen;
    for (size_t i = 0; i < stones.size(); i++) {
        outcome.in_play[i] = stones[i]->IsEnabled();
        outcome.at[i][0] = stones[i]->GetPosition().x;
        outcome.at[i][1] = stones[i]->GetPosition().y;
    }
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: curling_box2d FILE COUNT\n", stderr);
        return 2;
    }
    size_t count = strtoul(argv[2], nullptr, 10);
    bench_shot *shots = read_shots(argv[1], count);
    std::vector<bench_outcome> outcomes(count);
    double start = stopwatch();
    for (size_t k = 0; k < count; k++) {
        play(shots[k], outcomes[k]);
    }
    print_report(outcomes.data(), count, double(count) / (stopwatch() - start));
    free(shots);
}
