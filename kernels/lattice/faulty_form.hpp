// Makes any platform's form behave as it would with a bug, from outside it.
#pragma once

#include <limits>

#include "kernels/core/fault.hpp"
#include "kernels/lattice/spin_copy.hpp"

namespace spinbench {

template <class Model>
class FaultyForm final : public LatticeForm<Model> {
 public:
  using Spin = typename Model::Spin;
  using Form = LatticeForm<Model>;

  FaultyForm(const Instance<Model>& instance, const std::string& platform, Fault fault)
      : spec_(instance.spec), fault_(fault), form_(make_form(spoilt(instance, fault), platform)) {
    if (fault != faults::reused_random) return;
    Instance<Model> lowered = instance;
    lowered.couplings = [&](PlaneId plane) { return instance.couplings(raised(plane, 2)); };
    twin_ = make_form(lowered, platform);
  }

  void set_couplings(PlaneId plane, std::span<const Bonds<Model>> bonds) override {
    form_->set_couplings(plane, bonds);
  }
  void set_spins(PlaneId plane, std::span<const Spin> spins) override { form_->set_spins(plane, spins); }
  void get_spins(PlaneId plane, std::span<Spin> spins) override { form_->get_spins(plane, spins); }
  double energy() override { return form_->energy(); }

  void advance(HalfSteps half_steps) override {
    for (int done = 0; done < half_steps.count; ++done) half_step({half_steps.first + done, 1});
  }

 private:
  static Instance<Model> spoilt(Instance<Model> instance, Fault fault) {
    using Coupling = typename Model::Coupling;
    if (fault == faults::wrong_beta) instance.spec.beta *= 1.02;
    if (fault == faults::not_a_number) instance.spec.has_given_couplings = true;
    instance.spec.ranks = with_fault(instance.spec.ranks, fault);
    instance.couplings = [fault, right = instance.couplings](PlaneId plane) {
      RawVector<Bonds<Model>> bonds = right(plane);
      if (fault == faults::not_a_number && plane.z == 0) bonds[0][0] = std::numeric_limits<Coupling>::quiet_NaN();
      if (fault == faults::flipped_sign) {
        for (Bonds<Model>& site : bonds) site[1] = static_cast<Coupling>(-site[1]);
      }
      return bonds;
    };
    return instance;
  }

  void half_step(HalfSteps one) {
    if (fault_ == faults::idle) return;
    if (fault_ == faults::skipped_plane) return skip(one, spec_.side * spec_.side);
    if (fault_ == faults::skipped_tail) return skip(one, spec_.side);
    if (fault_ == faults::wrong_edge) return misread_edge(one);
    if (fault_ == faults::both_colours) return both_colours(one);
    if (fault_ == faults::reused_random) return reuse_numbers(one);
    form_->advance(one);
  }

  /// Leaves out the last sites of the last plane.
  void skip(HalfSteps one, int sites) {
    const SpinCopy<Model> start = copy();
    form_->advance(one);
    merge(start, 0, [&](int z, int site) { return z == spec_.side - 1 && site >= spec_.side * spec_.side - sites; });
  }

  /// Plane 0 looks down and finds plane 2, where the last plane should be.
  void misread_edge(HalfSteps one) {
    const SpinCopy<Model> start = copy();
    for (int sample = 0; sample < spec_.samples; ++sample) {
      RawVector<Spin> wrong = read_plane(*form_, spec_, {sample, 2});
      std::rotate(wrong.begin(), wrong.begin() + spec_.side, wrong.end());  // by a row, so that the colours still match
      form_->set_spins({sample, spec_.side - 1}, wrong);
    }
    form_->advance(one);
    const SpinCopy<Model> misled = copy();
    start.give_to(*form_);
    form_->advance(one);
    merge(misled, 0, [](int z, int /*site*/) { return z == 0; });
  }

  /// The odd sites see the even ones as they were before the sweep.
  void both_colours(HalfSteps one) {
    if (one.first % 2 != 0) return;
    const SpinCopy<Model> start = copy();
    form_->advance(one);
    const SpinCopy<Model> even = copy();
    start.give_to(*form_);
    form_->advance({one.first + 1, 1});
    merge(even, 0, [&](int z, int site) { return (site + site / spec_.side + z) % 2 == 0; });
  }

  /// Half of the sites use the numbers of the site two planes down. The twin holds the lattice lowered by two.
  void reuse_numbers(HalfSteps one) {
    each_plane(spec_, [&](PlaneId plane) { twin_->set_spins(plane, read_plane(*form_, spec_, raised(plane, 2))); });
    twin_->advance(one);
    form_->advance(one);
    merge({spec_, *twin_}, -2, [](int z, int /*site*/) { return z % 4 >= 2; });
  }

  [[nodiscard]] PlaneId raised(PlaneId plane, int by) const { return {plane.sample, wrap(plane.z + by, spec_.side)}; }

  SpinCopy<Model> copy() { return {spec_, *form_}; }

  /// Takes the chosen sites from `other`, `offset` planes up.
  template <class Chosen>
  void merge(const SpinCopy<Model>& other, int offset, const Chosen& chosen) {
    each_plane(spec_, [&](PlaneId plane) {
      RawVector<Spin> spins = read_plane(*form_, spec_, plane);
      const auto others = other.at(raised(plane, offset));
      for (int site = 0; site < std::ssize(spins); ++site)
        spins[site] = chosen(plane.z, site) ? others[site] : spins[site];
      form_->set_spins(plane, spins);
    });
  }

  LatticeSpec spec_;
  Fault fault_;
  std::unique_ptr<Form> form_;
  std::unique_ptr<Form> twin_;
};

}  // namespace spinbench
