// Palabos on the table's lattice, given every advantage: single precision, BGK, no body, periodic
// edges and no statistics. Prints its updates in a second, and its error on the vortex.
#include <cstdio>

#include "palabos2D.h"
#include "palabos2D.hh"

#include "stopwatch.h"
#include "vortex.h"

#define D2Q9 plb::descriptors::D2Q9Descriptor

namespace
{

using Lattice = plb::MultiBlockLattice2D<float, D2Q9>;

struct Start {
    void operator()(plb::plint x, plb::plint y, float &density, plb::Array<float, 2> &u) const
    {
        vortex_flow flow = vortex_at(static_cast<int>(x), static_cast<int>(y), 0);
        density = static_cast<float>(flow.density);
        u[0] = static_cast<float>(flow.u);
        u[1] = static_cast<float>(flow.v);
    }
};

double error_of(Lattice &lattice)
{
    vortex_score score = {0, 0};
    for (int x = 0; x < VORTEX_WIDTH; x++) {
        for (int y = 0; y < VORTEX_HEIGHT; y++) {
            plb::Array<float, 2> u;
            lattice.get(x, y).computeVelocity(u);
            vortex_score_add(&score, x, y, u[0], u[1]);
        }
    }
    return vortex_error(&score);
}

} // namespace

int main(int argc, char **argv)
{
    plb::plbInit(&argc, &argv);
    auto omega = static_cast<float>(1 / (3 * vortex_viscosity + 0.5));
    Lattice lattice(VORTEX_WIDTH, VORTEX_HEIGHT, new plb::BGKdynamics<float, D2Q9>(omega));
    lattice.periodicity().toggleAll(true);
    lattice.toggleInternalStatistics(false);
    plb::initializeAtEquilibrium(lattice, lattice.getBoundingBox(), Start());
    lattice.initialize();

    double start = stopwatch();
    for (int step = 0; step < VORTEX_STEPS; step++) {
        lattice.collideAndStream();
    }
    double seconds = stopwatch() - start;
    double updates = 1.0 * VORTEX_WIDTH * VORTEX_HEIGHT * VORTEX_STEPS;
    std::printf("{\"rate\": %g, \"error\": %g}\n", updates / seconds, error_of(lattice));
}
