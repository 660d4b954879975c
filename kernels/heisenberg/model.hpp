// The Heisenberg spin glass with Gaussian couplings, and its scalar reference.
#pragma once

#include <cmath>
#include <limits>

#include "kernels/lattice/instance.hpp"
#include "kernels/lattice/spin.hpp"
#include "kernels/lattice/stencil.hpp"

namespace spinbench {

template <class Real>
struct Heisenberg {
  using Spin = std::array<Real, 3>;
  using Coupling = Real;

  static RawVector<std::array<Real, 3>> draw_couplings(const LatticeSpec& spec, PlaneId plane) {
    return as_bonds<Heisenberg>(
        gaussian_couplings(plane_source(spec, plane, Purpose::couplings), 3 * spec.plane_sites(), 0));
  }

  /// Three Gaussians point in a uniform direction.
  static RawVector<Spin> draw_spins(const LatticeSpec& spec, PlaneId plane) {
    const RawVector<float> draws = random_gaussians(plane_source(spec, plane, Purpose::spins), 3 * spec.plane_sites());
    RawVector<Spin> spins(spec.plane_sites());
    using Pairs = Portable<16>;  // the root and the division take as long for two as for one
    for (size_t first = 0; first < spins.size(); first += 2) {
      const auto way = [&](size_t i) {
        const float* const draw = &draws[3 * (first + i)];
        return std::array<double, 3>{draw[0], draw[1], draw[2]};
      };
      const std::array ways{way(0), way(1)};
      const auto scales = 1 / Pairs::square_root(Pairs::Vector<double>{dot(ways[0], ways[0]), dot(ways[1], ways[1])});
      for (size_t i = 0; i < 2; ++i) {
        for (int k = 0; k < 3; ++k) spins[first + i][k] = static_cast<Real>(ways[i][k] * scales[i]);
      }
    }
    return spins;
  }

  /// Works in the precision `Work`: its own when it is timed, and f64 when it is the check.
  template <class Work = Real>
  struct ReferenceIn {
    using Vector = std::array<Work, 3>;

    explicit ReferenceIn(const LatticeSpec& /*spec*/) {}

    static Vector field(const Stencil<Heisenberg>& stencil, int x, int y) {
      Vector h{};
      for (const auto& neighbour : stencil.neighbours(x, y)) {
        for (int k = 0; k < 3; ++k) h[k] += Work{neighbour.coupling} * neighbour.spin[k];
      }
      return h;
    }

    static Vector relaxed(const Spin& s, const Vector& h) {
      const Work square = h[0] * h[0] + h[1] * h[1] + h[2] * h[2];
      if (square < std::numeric_limits<Real>::min()) return {s[0], s[1], s[2]};
      const Work factor = 2 * (h[0] * s[0] + h[1] * s[1] + h[2] * s[2]) / square;
      return {factor * h[0] - s[0], factor * h[1] - s[1], factor * h[2] - s[2]};
    }

    static void update(const Stencil<Heisenberg>& stencil, Vector* spins) {
      stencil.each_site([&](int x, int y, int site) { spins[site] = relaxed(spins[site], field(stencil, x, y)); });
    }

    static double energy(const Stencil<Heisenberg>& stencil) {
      double sum = 0;
      stencil.each_site([&](int x, int y, int site) { sum -= dot(stencil.here[site], field(stencil, x, y)); });
      return sum;
    }
  };
  using Reference = ReferenceIn<>;
};

}  // namespace spinbench
