// What the two Edwards-Anderson models share.
#pragma once

#include "kernels/lattice/instance.hpp"
#include "kernels/lattice/stencil.hpp"

namespace spinbench {

/// A bond's energy on the Nishimori line. Bonds are independent there.
struct PlantedBond {
  double mean = 0;
  double variance = 0;
  /// The furthest that it can be from its mean, or 0 if it is Gaussian.
  double reach = 0;
};

inline RawVector<int8_t> draw_ising_spins(const LatticeSpec& spec, PlaneId plane) {
  return random_signs(plane_source(spec, plane, Purpose::spins), spec.plane_sites());
}

/// Turns each g into J = sigma_i sigma_j g, sigma being the starting spins. On the Nishimori line these are then an
/// exact equilibrium state.
template <class Coupling>
void plant(const LatticeSpec& spec, PlaneId plane, RawVector<std::array<Coupling, 3>>& bonds) {
  const int side = spec.side;
  const RawVector<int8_t> here = draw_ising_spins(spec, plane);
  const RawVector<int8_t> above = draw_ising_spins(spec, {plane.sample, (plane.z + 1) % side});
  for (int y = 0; y < side; ++y) {
    const int north = (y + 1) % side * side;
    for (int x = 0, site = y * side; x < side; ++x, ++site) {
      const std::array neighbours{here[x + 1 < side ? site + 1 : site - x], here[north + x], above[site]};
      for (int axis = 0; axis < 3; ++axis) bonds[site][axis] *= static_cast<Coupling>(here[site] * neighbours[axis]);
    }
  }
}

/// The spin at (x, y) times its local field: half of what a flip would cost.
template <class Model>
[[gnu::always_inline]] inline auto ising_alignment(const Stencil<Model>& stencil, int x, int y) {
  using Field = decltype(typename Model::Coupling{} * 1);
  Field field = 0;
  for (const auto& neighbour : stencil.neighbours(x, y))
    field += neighbour.coupling * static_cast<Field>(neighbour.spin);
  return field * static_cast<Field>(stencil.here[x + stencil.side * y]);
}

}  // namespace spinbench
