// The Edwards-Anderson spin glass with Gaussian couplings, in f32.
#pragma once

#include "kernels/lattice/ising.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"

namespace spinbench {

struct EaGaussian {
  using Spin = int8_t;
  using Coupling = float;

  static constexpr auto draw_spins = draw_ising_spins;
  static RawVector<std::array<Coupling, 3>> draw_couplings(const LatticeSpec& spec, PlaneId plane);

  /// Planted couplings are N(beta, 1) and must stay below 8. Up to here, fewer than one in 10^9 is clipped.
  static constexpr double largest_planted_beta = 2;
  static PlantedBond planted_bond(double beta) { return {.mean = -beta, .variance = 1}; }

  class Reference {
   public:
    explicit Reference(const LatticeSpec& spec) : spec_(spec), streams_(spec) {}
    void update(const Stencil<EaGaussian>& stencil, Spin* spins) const;
    [[nodiscard]] double energy(const Stencil<EaGaussian>& stencil) const;

   private:
    LatticeSpec spec_;
    ReferenceStreams streams_;
  };
};

}  // namespace spinbench
