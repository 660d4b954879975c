// The physics checks of the two Edwards-Anderson kernels.
#pragma once

#include "kernels/lattice/callen_tally.hpp"
#include "kernels/lattice/flip_tally.hpp"
#include "kernels/lattice/ising.hpp"
#include "kernels/lattice/simulation.hpp"

namespace spinbench {

/// `Model` adds `planted_bond(beta)` and `largest_planted_beta`.
template <class Model>
class IsingSimulation final : public LatticeSimulation<Model> {
 public:
  using LatticeSimulation<Model>::LatticeSimulation;

  Checks check() override {
    Checks of_companions = companion(true).check_equilibrium();  // first, while there is no copy of the spins to add to
    append(of_companions, companion(false).check_flips());
    const BondSums sums = sum_bonds(this->instance(), this->form());
    Checks checks{{"measured energy", this->form().energy() / spec().spins(),
                   static_cast<double>(sums.energy) / spec().spins(), energy_limit(sums)}};
    double differing = 0;
    checks.push_back(this->check_batching([&](SpinCopy<Model>& copy) {
      differing = spins_unlike_reference(copy);
      copy.take_from(this->form());
      differing += spins_unlike_reference(copy);
    }));
    checks.push_back({"spins unlike the reference's", differing, 0, 0, true});
    append(checks, of_companions);
    return checks;
  }

 private:
  using LatticeSimulation<Model>::spec;

  /// A site's field is five f32 additions, and the sum of six |J| is at most sqrt(6 sum J^2).
  [[nodiscard]] double energy_limit(const BondSums& sums) const {
    if (std::is_integral_v<typename Model::Coupling>) return 0;
    return 6 * 0x1p-24 * std::sqrt(3 * sums.squared_couplings / spec().spins()) +
           0x1p-50 * spec().spins() * spec().coupling_bound;
  }

  double spins_unlike_reference(const SpinCopy<Model>& before) {
    const typename Model::Reference reference(spec());
    return this->template audited_sweep<double>(
        before, {0, spec().samples}, [&](double& differing, const Stencil<Model>& stencil, const int8_t* outcome) {
          std::vector<int8_t> right(stencil.here, stencil.here + spec().plane_sites());
          reference.update(stencil, right.data());
          int count = 0;
          stencil.each_site([&](int /*x*/, int /*y*/, int site) { count += outcome[site] == right[site] ? 0 : 1; });
          differing += count;
        });
  }

  /// For one sample it is large enough to show a 2% error in beta; with many, the couplings would take too long to
  /// draw.
  [[nodiscard]] int companion_side() const { return spec().samples == 1 ? 48 : 16; }

  /// A small lattice with the same platform, samples, threads and tuning. Each rank has one to itself.
  [[nodiscard]] IsingSimulation companion(bool planted) const {
    LatticeSpec small = spec();
    small.ranks = {};
    small.halo = {};
    small.side = companion_side();
    while (forms<LatticeForm<Model>>().at(this->platform()).obstacle(small)) small.side -= 8;  // for a local store
    small.beta = planted ? std::min(small.beta, Model::largest_planted_beta) : small.beta;
    small.planted = planted;
    small.coupling_bound = LatticeSpec{}.coupling_bound;
    auto instance = Instance<Model>::generated(small);
    auto all = std::make_shared<std::vector<Bonds<Model>>>(static_cast<size_t>(small.spins()));
    each_plane(small, [&](PlaneId plane) {
      std::ranges::copy(instance.couplings(plane),
                        &(*all)[(plane.sample * small.side + plane.z) * small.plane_sites()]);
    });
    instance.couplings = stored_planes<Bonds<Model>>(small, all);
    return {instance, this->platform(), this->fault()};
  }

  /// Samples share their random numbers, so they are not independent trials.
  [[nodiscard]] Range last_sample() const { return {spec().samples - 1, spec().samples}; }

  Checks check_equilibrium() {
    this->advance(8);
    const auto callen = this->template audited_sweep<CallenTally>(
        {spec(), this->form()}, last_sample(),
        [&](CallenTally& tally, const Stencil<Model>& stencil, const int8_t* /*outcome*/) {
          if (stencil.half_step % 2 != 0) return;
          stencil.each_site(
              [&](int x, int y, int /*site*/) { tally.add_site(spec().beta, ising_alignment(stencil, x, y)); });
        });
    const double sites = spec().spins() / spec().samples;  // the mean over samples gets the limit of one
    const PlantedBond bond = Model::planted_bond(spec().beta);
    return {{"Nishimori energy", static_cast<double>(sum_bonds(this->instance(), this->form()).energy) / spec().spins(),
             3 * bond.mean, sum_limit(3 * sites * bond.variance, bond.reach) / sites},
            callen.check()};
  }

  /// This needs no equilibrium, and a glass has many more uphill flips to count than a planted lattice.
  Checks check_flips() {
    SpinCopy<Model> copy(spec(), this->form());
    FlipTally total;
    const auto shrinkage = static_cast<int>(std::pow(1.0 * companion_side() / spec().side, 3));
    for (int sweep = (spec().samples == 1 ? 40 : 4) * shrinkage; sweep > 0; --sweep) {
      total += this->template audited_sweep<FlipTally>(
          copy, last_sample(), [&](FlipTally& tally, const Stencil<Model>& stencil, const int8_t* outcome) {
            const size_t sites = spec().plane_sites() / 2;
            FlipTally::HalfPlane plane{stencil.side, stencil.z, static_cast<int>(stencil.half_step % 2),
                                       std::vector<float>(sites), std::vector<float>(sites)};
            stencil.each_site([&, climbs = plane.climbs.data(), flips = plane.flips.data()](int x, int y, int site) {
              climbs[site / 2] = 2 * static_cast<float>(ising_alignment(stencil, x, y));
              flips[site / 2] = static_cast<float>(outcome[site] != stencil.here[site]);
            });
            tally.add(plane, spec().beta);
          });
      copy.take_from(this->form());
    }
    return total.checks();
  }
};

}  // namespace spinbench
