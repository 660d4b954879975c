// The Edwards-Anderson spin glass with couplings of +1 and -1.
#pragma once

#include <limits>

#include "kernels/ea-binary/permit_rule.hpp"
#include "kernels/lattice/ising.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"

namespace spinbench {

struct EaBinary {
  using Spin = int8_t;
  using Coupling = int8_t;

  static constexpr auto draw_spins = draw_ising_spins;
  static RawVector<std::array<Coupling, 3>> draw_couplings(const LatticeSpec& spec, PlaneId plane);

  static constexpr double largest_planted_beta = std::numeric_limits<double>::infinity();
  static PlantedBond planted_bond(double beta);

  class Reference {
   public:
    explicit Reference(const LatticeSpec& spec);
    void update(const Stencil<EaBinary>& stencil, Spin* spins) const;
    static double energy(const Stencil<EaBinary>& stencil);

   private:
    /// For each site of the half-plane, by its place.
    [[nodiscard]] std::vector<uint8_t> allowed_climbs(int z, uint64_t half_step) const;

    PermitRule rule_;
    LatticeSpec spec_;
    ReferenceStreams streams_;
    /// For each site of a plane, 32 * word + bit among the words of its colour.
    std::vector<int> place_;
  };
};

}  // namespace spinbench
