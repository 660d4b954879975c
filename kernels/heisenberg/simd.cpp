// The Heisenberg kernel's loops, compiled once for each SIMD platform.
#include SPINBENCH_ISA_HEADER

#include "kernels/heisenberg/loops.hpp"
#include "kernels/heisenberg/reflection.hpp"
#include "kernels/lattice/folded_rows.hpp"
#include "kernels/lattice/real_rows.hpp"

namespace spinbench {
namespace {

template <class Isa, class Real>
struct Relaxation {
  using Rows = RealRows<Isa, Real, 3>;
  using Folded = FoldedRows<Isa, Real, 3>;

  static constexpr auto reflect = [](const auto& spin, const auto& field, auto... /*site*/) {
    return reflected<Isa>(spin, field);
  };
  static constexpr auto alignment = [](const auto& spin, const auto& field) { return inner_product<Isa>(spin, field); };

  template <class Layout>
  SPINBENCH_INLINE static void relax(const Layout& layout) {
    Rows::each_vector(layout, {0, layout.count}, reflect);
  }

  [[gnu::flatten]] static void update(const RealLattice<Real>& shared, const Patch& patch) {
    const RealLattice<Real> lattice = shared;  // a copy that no store can alias
    if (lattice.is_folded) return Folded::each_vector(lattice, patch, reflect);
    for (int z = patch.planes.begin; z < patch.planes.end; ++z)
      relax(typename Rows::OfCells(lattice, patch.half_step, z, patch.rows));
  }
  [[gnu::flatten]] static double energy(const RealLattice<Real>& lattice, int z) {
    const Range rows{0, lattice.side};
    if (!lattice.is_folded) return Rows::energy(typename Rows::OfCells(lattice, 0, z, rows), 0, alignment);
    typename Rows::Doubles sum{};
    Folded::each_vector(lattice, {0, {z, z + 1}, rows}, [&](const auto& spin, const auto& field) {
      Rows::add_rounded(sum, alignment(spin, field), 0);
    });
    return -sum_of_lanes(sum);
  }
  [[gnu::flatten]] static void update_strip(const RealLattice<Real>& lattice, const Strip& strip) {
    relax(typename Rows::OfStrip(lattice, strip));
  }
  [[gnu::flatten]] static double strip_energy(const RealLattice<Real>& lattice, const Strip& strip) {
    return Rows::energy(typename Rows::OfStrip(lattice, strip), 0, alignment);
  }

  static constexpr RealStripLoops<Real> strips{Rows::lanes, update_strip, strip_energy};
};

using Isa = SPINBENCH_ISA;

template <class Real, class Vectors = Relaxation<Isa, Real>>
constexpr RealLatticeLoops<Real> loops{Vectors::Rows::lanes,
                                       Vectors::update,
                                       Vectors::energy,
                                       Vectors::strips,
                                       Relaxation<OneLaneOf<Isa>, Real>::strips,
                                       true};

const bool added = add_heisenberg_loops(Isa::name, &loops<float>, &loops<double>);

}  // namespace
}  // namespace spinbench
