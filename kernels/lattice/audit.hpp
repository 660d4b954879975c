// Looks at a lattice plane by plane, in the plain layout, with couplings made afresh: nothing here trusts a form.
#pragma once

#include "kernels/lattice/spin_copy.hpp"
#include "kernels/lattice/stencil.hpp"

namespace spinbench {

/// Consecutive planes of source(plane), moving up the ring.
template <class Source>
class PlaneWindow {
 public:
  using Plane = std::invoke_result_t<Source, PlaneId>;

  /// After the first call of advance, the window starts at `first`.
  PlaneWindow(size_t count, Source source, PlaneId first, int side)
      : source_(std::move(source)), next_(first), side_(side), planes_(count) {
    for (size_t loaded = 1; loaded < count; ++loaded) advance();
  }

  void advance() {
    planes_.erase(planes_.begin());
    planes_.push_back(source_(PlaneId{next_.sample, wrap(next_.z++, side_)}));
  }

  const auto* operator[](size_t index) const { return planes_[index].data(); }

 private:
  Source source_;
  PlaneId next_;
  int side_;
  std::vector<Plane> planes_;
};

/// The sum of what visit(tally, sample, thread's planes) gathers, over this rank's threads and some samples.
template <class Tally, class Visit>
Tally tally_slabs(const LatticeSpec& spec, Range samples, const Visit& visit) {
  return ordered_sum({0, spec.threads}, spec.threads, [&](int thread) {
    Tally tally{};
    const Range planes = spec.planes().piece(thread, spec.threads);
    for (int sample = samples.begin; sample < samples.end && planes.size() > 0; ++sample) visit(tally, sample, planes);
    return tally;
  });
}

/// Shows the sweep that took the spins from `before` to those now in `form`, as each site saw it.
/// Calls judge(tally, stencil, outcome) for each half-step of each plane: the stencil holds the spins as they were when
/// that half-step began, and `outcome` the plane when the sweep had ended. If every site did right by what it saw,
/// the whole sweep is right, and no error is carried from one site to the next.
template <class Tally, class Model, class Judge>
Tally audit_sweep(const Instance<Model>& instance, const SpinCopy<Model>& before, LatticeForm<Model>& form,
                  uint64_t sweep, Range samples, const Judge& judge) {
  using Spin = typename Model::Spin;
  const LatticeSpec& spec = instance.spec;
  const PlainView<Model> after(form, spec);
  return tally_slabs<Tally>(spec, samples, [&](Tally& tally, int sample, Range planes) {
    const PlaneId first{sample, planes.begin - 1};
    PlaneWindow old_spins(
        3, [&](PlaneId plane) { return before.at(plane); }, first, spec.side);
    PlaneWindow new_spins(3, std::cref(after), first, spec.side);
    PlaneWindow bonds(2, instance.couplings, first, spec.side);
    std::vector<Spin> halfway(spec.plane_sites());
    for (int z = planes.begin; z < planes.end; ++z) {
      old_spins.advance();
      new_spins.advance();
      bonds.advance();
      const Spin* const outcome = new_spins[1];
      const Stencil<Model> even{spec.side, z, 2 * sweep, old_spins[0], old_spins[1], old_spins[2], bonds[0], bonds[1]};
      judge(tally, even, outcome);
      std::copy_n(even.here, halfway.size(), halfway.data());
      even.each_site([outcome, to = halfway.data()](int /*x*/, int /*y*/, int site) { to[site] = outcome[site]; });
      judge(tally, {spec.side, z, 2 * sweep + 1, new_spins[0], halfway.data(), new_spins[2], bonds[0], bonds[1]},
            outcome);
    }
  });
}

struct BondSums {
  long double energy = 0;
  double squared_couplings = 0;

  void operator+=(const BondSums& other) {
    energy += other.energy;
    squared_couplings += other.squared_couplings;
  }
};

/// Adds the Hamiltonian as it is written, in f64, for the bonds that the sites of one plane hold.
template <class Spin, class Bonds>
void add_bonds(BondSums& sums, int side, const Bonds* bonds, const Spin* here, const Spin* above) {
  for (int y = 0; y < side; ++y) {
    double energy = 0;
    double squares = 0;
    const int north = (y + 1) % side * side;
    for (int x = 0, site = y * side; x < side; ++x, ++site) {
      const Bonds& j = bonds[site];
      energy -= j[0] * dot(here[site], here[x + 1 < side ? site + 1 : site - x]) +
                j[1] * dot(here[site], here[north + x]) + j[2] * dot(here[site], above[site]);
      squares += dot(j, j);
    }
    sums += {energy, squares};
  }
}

/// Over all samples and ranks.
template <class Model>
BondSums sum_bonds(const Instance<Model>& instance, LatticeForm<Model>& form) {
  const LatticeSpec& spec = instance.spec;
  const PlainView<Model> view(form, spec);
  return spec.ranks.sum(tally_slabs<BondSums>(spec, {0, spec.samples}, [&](BondSums& sums, int sample, Range planes) {
    PlaneWindow spins(2, std::cref(view), {sample, planes.begin}, spec.side);
    for (int z = planes.begin; z < planes.end; ++z) {
      spins.advance();
      add_bonds(sums, spec.side, instance.couplings({sample, z}).data(), spins[0], spins[1]);
    }
  }));
}

}  // namespace spinbench
