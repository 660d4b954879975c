// The loop that set-up draws with, compiled once for each SIMD platform.
#include SPINBENCH_ISA_HEADER

#include "kernels/core/gaussian_loop.hpp"

namespace spinbench {
namespace {

const bool added = add_gaussian_loop(SPINBENCH_ISA::name, draw_gaussians<SPINBENCH_ISA>);

}  // namespace
}  // namespace spinbench
