// The Gaussian kernel's loops, compiled once for each SIMD platform.
#include SPINBENCH_ISA_HEADER

#include "kernels/ea-gaussian/coarse_loops.hpp"
#include "kernels/ea-gaussian/loops.hpp"

namespace spinbench {
namespace {

using Isa = SPINBENCH_ISA;
using Integers = IntegerIsa<Isa>;
using Rows = RealRows<Isa, float, 1>;
using Floats = Rows::V;
using Words = Isa::Words;

/// Replaces the leads in doubt by the exact rule's.
[[gnu::noinline, gnu::cold]] Floats settle(Floats lead, Floats doubt, Floats spin, Floats field, double beta,
                                           const Numbers<Integers>& numbers, int first_site) {
  const auto is_unsure = (magnitude(lead) <= doubt) & (spin != 0);
  for (uint32_t unsure = Isa::flagged_lanes(reinterpret<Words>(is_unsure), 1); unsure != 0; unsure &= unsure - 1) {
    const int lane = __builtin_ctz(unsure);
    lead[lane] = flips_exactly(beta, spin[lane] * field[lane], numbers.whole(first_site + lane)) ? -1 : 1;
  }
  return lead;
}

template <class Layout>
SPINBENCH_INLINE void update_rows(const Layout& layout, int z, double beta, Numbers<Integers>& numbers,
                                  PlaneStreams* streams) {
  const QuickDecision quick(beta);
  numbers.each_run(layout, z, streams, [&](Range rows) {
    Rows::each_vector(layout, rows, [&](const Rows::Spin& spin, const Rows::Spin& field, int site) {
      auto [lead, doubt] = quick.decide<Isa>(spin[0] * field[0], Isa::load_widened(numbers.high_halves(site)));
      if (Isa::any_at_most(magnitude(lead), doubt)) [[unlikely]]
        lead = settle(lead, doubt, spin[0], field[0], beta, numbers, site);
      return Rows::Spin{reinterpret<Floats>(Isa::logic([](auto s, auto l, auto sign) { return s ^ (l & sign); },
                                                       reinterpret<Words>(spin[0]), reinterpret<Words>(lead),
                                                       splat<Words>(0x80000000)))};
    });
  });
}

[[gnu::flatten]] void update(const RealLattice<float>& shared, const Patch& patch) {
  const RealLattice<float> lattice = shared;  // a copy that no store can alias
  Numbers<Integers> numbers({lattice.seed, patch.half_step});
  for (int z = patch.planes.begin; z < patch.planes.end; ++z)
    update_rows(Rows::OfCells(lattice, patch.half_step, z, patch.rows), z, lattice.beta, numbers,
                lattice.streams == nullptr ? nullptr : lattice.streams + z);
}

[[gnu::flatten]] void update_strip(const RealLattice<float>& lattice, const Strip& strip) {
  Numbers<Integers> numbers({lattice.seed, strip.half_step});
  update_rows(Rows::OfStrip(lattice, strip), strip.z, lattice.beta, numbers, strip.streams);
}

Floats alignment(const Rows::Spin& spin, const Rows::Spin& field) { return spin[0] * field[0]; }

[[gnu::flatten]] double energy(const RealLattice<float>& lattice, int z) {
  return Rows::energy(Rows::OfCells(lattice, 0, z, {0, lattice.side}), lattice.rounder, alignment);
}

[[gnu::flatten]] double strip_energy(const RealLattice<float>& lattice, const Strip& strip) {
  return Rows::energy(Rows::OfStrip(lattice, strip), lattice.rounder, alignment);
}

template <class Narrow>
constexpr RealLatticeLoops<int16_t> coarse_loops_of() {
  if constexpr (Narrow::multiplies_halves) {
    return {CoarseLoops<Narrow>::lanes, CoarseLoops<Narrow>::update, CoarseLoops<Narrow>::energy, {}};
  } else {
    return {};
  }
}

constexpr RealLatticeLoops<float> loops{Rows::lanes, update, energy, {Rows::lanes, update_strip, strip_energy}};
constexpr RealLatticeLoops<int16_t> coarse_loops = coarse_loops_of<Integers>();
const bool added = add_gaussian_loops(Isa::name, &loops, &coarse_loops);

}  // namespace
}  // namespace spinbench
