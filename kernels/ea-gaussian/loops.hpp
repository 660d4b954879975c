#pragma once

#include "kernels/lattice/real_lattice.hpp"

namespace spinbench {

/// `coarse` has no lanes on a platform without 16-bit vectors.
bool add_gaussian_loops(const char* platform, const RealLatticeLoops<float>* loops,
                        const RealLatticeLoops<int16_t>* coarse);

}  // namespace spinbench
