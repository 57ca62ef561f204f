// Jolt's side of ci/bench/cairn, tuned for stacking: 0.1 mm of slop, 2 mm of speculative distance,
// no convex radius, a hull tolerance of 0.01 mm and no damping. SETTING is its velocity iterations.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "cairn_scene.h"

using namespace JPH;

namespace
{

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override
    {
        return 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override
    {
        return BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override
    {
        return "all";
    }
#endif
};

struct World {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    TempAllocatorImpl memory{32 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    BodyID stones[MOST_STONES];
};

void step(void *engine)
{
    World *w = static_cast<World *>(engine);
    w->system.Update(1.0F / STEPS_IN_SECOND, 1, &w->memory, &w->jobs);
}

placement locate(void *engine, int stone)
{
    World *w = static_cast<World *>(engine);
    RVec3 p;
    Quat q;
    w->system.GetBodyInterface().GetPositionAndRotation(w->stones[stone], p, q);
    return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
}

Vec3 vector_of(const double *parts)
{
    return Vec3(float(parts[0]), float(parts[1]), float(parts[2]));
}

BodyID add(World &w, const Shape *shape, Vec3 position, EMotionType motion)
{
    BodyCreationSettings body(shape, position, Quat::sIdentity(), motion, 0);
    body.mFriction = float(stone_friction);
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mAllowSleeping = false;
    return w.system.GetBodyInterface().CreateAndAddBody(body, EActivation::Activate);
}

} // namespace

int main(int count, char **arguments)
{
    static scene s;
    if (count != 4) {
        return 2;
    }
    make_scene(&s, arguments[1], arguments[2]);
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    World w;
    w.system.Init(64, 0, 1024, 1024, w.layers, w.broad_filter, w.pair_filter);
    w.system.SetGravity(vector_of(s.gravity));
    PhysicsSettings settings;
    settings.mPenetrationSlop = 1e-4F;
    settings.mSpeculativeContactDistance = 2e-3F;
    settings.mNumVelocitySteps = uint(atoi(arguments[3]));
    w.system.SetPhysicsSettings(settings);

    add(w, new BoxShape(Vec3(10, 10, 0.5F), 0), Vec3(0, 0, -0.5F), EMotionType::Static);
    for (int i = 0; i < s.count; i++) {
        ConvexHullShapeSettings hull;
        for (const double *vertex : s.vertices[i]) {
            hull.mPoints.push_back(vector_of(vertex));
        }
        hull.mMaxConvexRadius = 0;
        hull.mHullTolerance = 1e-5F;
        hull.mDensity = float(stone_density);
        w.stones[i] = add(w, hull.Create().Get(), vector_of(s.centres[i]), EMotionType::Dynamic);
    }
    w.system.OptimizeBroadPhase();
    run_scene(&s, &w, step, locate);
    return 0;
}
