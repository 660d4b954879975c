// The physics checks of over-relaxation.
//
// Limits count roundings. With u the unit roundoff, a computed field is off by at most 6 u sum|J|. One update then
// changes the energy by at most 32 u sum|J| and the squared length by at most 32 u, and leaves the spin within
// 32 u sum|J| / |h| of the exact one. Over many updates these add as a random walk, which Azuma's inequality bounds.
#pragma once

#include "kernels/heisenberg/model.hpp"
#include "kernels/lattice/simulation.hpp"

namespace spinbench {

template <class Real>
class HeisenbergSimulation final : public LatticeSimulation<Heisenberg<Real>> {
 public:
  using Model = Heisenberg<Real>;
  using LatticeSimulation<Model>::LatticeSimulation;

  Checks check() override {
    // Conservation is judged where the audit starts, as that has the couplings at hand. It needs some sweeps to judge.
    if (std::cmp_less(this->sweeps_done(), this->steps_per_call())) this->advance(this->steps_per_call());
    const double sites = spec().spins();
    const auto sweeps = static_cast<double>(this->sweeps_done());
    const double measured = this->form().energy() / sites;
    Tally sweep;
    const Check batching = this->check_batching([&](const SpinCopy<Model>& before) {
      sweep = this->template audited_sweep<Tally>(
          before, {0, 1}, [&](Tally& tally, const Stencil<Model>& stencil, const Spin* outcome) {
            if (stencil.half_step % 2 == 0) compare_with_start(tally, stencil);
            judge(tally, stencil, outcome);
          });
    });
    const BondSums start = spec().ranks.sum(sweep.start);
    const double energy = static_cast<double>(spec().ranks.sum(sweep.now).energy) / sites;
    // The sum over sites of (sum|J|)^2 is at most 12 times the sum over bonds of J^2.
    const double squared_scale = 12 * start.squared_couplings;
    const double summing_error = 0x1p-52 * std::sqrt(squared_scale / sites) * spec().side;
    return {{"energy conserved", energy, static_cast<double>(start.energy) / sites,
             update_error * sum_limit(sweeps * squared_scale, 0) / sites + summing_error},
            {"measured energy", measured, energy, update_error * std::sqrt(squared_scale / sites) + summing_error},
            {"spin length conserved", sweep.worst_length_change, 0, update_error * sum_limit(sweeps, 0, sites)},
            {"spins that failed to move", sweep.stuck, 0, 0},
            {"distance from the f64 reference", sweep.worst_distance, 0, update_error, true},
            batching};
  }

 private:
  using LatticeSimulation<Model>::spec;
  using Spin = typename Model::Spin;
  using Exact = typename Model::template ReferenceIn<double>;
  static constexpr double update_error = 32 * (std::numeric_limits<Real>::epsilon() / 2);

  struct Tally {
    /// In units of sum|J| / |h|.
    double worst_distance = 0;
    double stuck = 0;
    BondSums start;
    /// Before the audited sweep, as is the change in squared length.
    BondSums now;
    double worst_length_change = 0;
    /// The starting spins of a thread's next plane.
    RawVector<Spin> next_start;

    void operator+=(const Tally& other) {
      worst_distance = worse(worst_distance, other.worst_distance);
      stuck += other.stuck;
      start += other.start;
      now += other.now;
      worst_length_change = worse(worst_length_change, other.worst_length_change);
    }
  };

  // In squares, which spares two roots at each site. A row goes through three short loops, as the processor cannot
  // overlap the sites of one long one.
  static void judge(Tally& tally, const Stencil<Model>& stencil, const Spin* outcome) {
    struct Site {
      std::array<double, 3> field;
      double couplings;
      std::array<double, 3> right;
      double firmness;
    };
    std::vector<Site> row(stencil.side / 2);
    double worst_square = 0;
    for (int y = 0; y < stencil.side; ++y) {
      stencil.each_site_of_row(y, [&](int x, int /*site*/) {
        double couplings = 0;
        for (const auto& neighbour : stencil.neighbours(x, y)) couplings += std::abs(neighbour.coupling);
        row[x / 2].field = Exact::field(stencil, x, y);
        row[x / 2].couplings = couplings;
      });
      double energy = 0;
      stencil.each_site_of_row(y, [&](int x, int site) {
        auto& [field, couplings, right, firmness] = row[x / 2];
        // A field at the edge of being too small to square may or may not move its spin.
        const double square = dot(field, field);
        firmness = square < 2 * std::numeric_limits<Real>::min() ? 0 : square / (couplings * couplings);
        if (couplings == 0) firmness = 1;
        const Spin& spin = stencil.here[site];
        right = Exact::relaxed(spin, field);
        energy -= dot({spin[0], spin[1], spin[2]}, field);
      });
      if (stencil.half_step % 2 == 0) tally.now += {energy};  // every bond has one even site
      stencil.each_site_of_row(y, [&](int x, int site) {
        const auto& right = row[x / 2].right;
        const auto& spin = outcome[site];
        const std::array gap{right[0] - spin[0], right[1] - spin[1], right[2] - spin[2]};
        const double square = dot(gap, gap) * row[x / 2].firmness;
        worst_square = worse(worst_square, square);
        // Only a spin that lies along its field stays put.
        if (square > update_error * update_error && spin == stencil.here[site]) ++tally.stuck;
      });
    }
    tally.worst_distance = worse(tally.worst_distance, std::sqrt(worst_square));
  }

  void compare_with_start(Tally& tally, const Stencil<Model>& stencil) const {
    const auto& start_of = this->instance().spins;
    if (tally.next_start.empty()) tally.next_start = start_of({0, stencil.z});
    const RawVector<Spin> start = std::exchange(tally.next_start, start_of({0, wrap(stencil.z + 1, stencil.side)}));
    add_bonds(tally.start, stencil.side, stencil.bonds, start.data(), tally.next_start.data());
    double worst = tally.worst_length_change;
    for (size_t site = 0; site < start.size(); ++site)
      worst = worse(worst, std::abs(dot(stencil.here[site], stencil.here[site]) - dot(start[site], start[site])));
    tally.worst_length_change = worst;
  }
};

}  // namespace spinbench
