// What the simulations of the three lattices share: everything but their physics checks.
#pragma once

#include <atomic>
#include <bit>

#include "kernels/core/digest.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/lattice/audit.hpp"
#include "kernels/lattice/faulty_form.hpp"
#include "kernels/lattice/files.hpp"

namespace spinbench {

template <class Model>
class LatticeSimulation : public Simulation {
 public:
  using Spin = typename Model::Spin;

  LatticeSimulation(Instance<Model> instance, std::string platform, Fault fault)
      : instance_(std::move(instance)),
        platform_(std::move(platform)),
        fault_(fault),
        form_(fault == faults::none ? make_form(instance_, platform_)
                                    : std::make_unique<FaultyForm<Model>>(instance_, platform_, fault)) {}

  void advance(int sweeps) override {
    form_->advance({2 * sweeps_done_, 2 * sweeps});
    sweeps_done_ += sweeps;
  }

  [[nodiscard]] int steps_per_call() const override { return form_->sweeps_per_call(spec()); }

  uint64_t digest() override {
    std::atomic<uint64_t> sum = 0;
    each_plane(spec(), [&](PlaneId plane) {
      const auto spins = read_plane(*form_, spec(), plane);
      sum += hash_numbers(std::as_bytes(std::span(spins)), sizeof(ComponentOf<Spin>), number_of(plane));
    });
    return spec().ranks.sum(sum.load());
  }

  std::vector<Observation> observe() override { return {{"energy", form_->energy() / spec().spins()}}; }

  std::vector<Observation> profile() override { return form_->profile(); }

  void save(const Transfer& write) override {
    each_plane_in_order([&](PlaneId plane, uint64_t offset) {
      RawVector<Spin> spins = read_plane(*form_, spec(), plane);
      write(offset, swap_little_endian(std::as_writable_bytes(std::span(spins)), sizeof(ComponentOf<Spin>)));
    });
  }

  void restore(const Transfer& read, uint64_t steps_done) override {
    std::vector<Spin> spins(spec().plane_sites());
    each_plane_in_order([&](PlaneId plane, uint64_t offset) {
      read(offset, std::as_writable_bytes(std::span(spins)));
      swap_little_endian(std::as_writable_bytes(std::span(spins)), sizeof(ComponentOf<Spin>));
      form_->set_spins(plane, spins);
    });
    sweeps_done_ = steps_done;
  }

  void write_spins(const std::function<void(std::string_view)>& write) override {
    for (int z = spec().planes().begin; z < spec().planes().end; ++z) {
      std::vector<RawVector<Spin>> samples(spec().samples);
      for (int sample = 0; sample < spec().samples; ++sample) samples[sample] = read_plane(*form_, spec(), {sample, z});
      write(spins_text(samples));
    }
  }

 protected:
  [[nodiscard]] const LatticeSpec& spec() const { return instance_.spec; }
  [[nodiscard]] const Instance<Model>& instance() const { return instance_; }
  [[nodiscard]] const std::string& platform() const { return platform_; }
  [[nodiscard]] Fault fault() const { return fault_; }
  [[nodiscard]] uint64_t sweeps_done() const { return sweeps_done_; }
  [[nodiscard]] LatticeForm<Model>& form() const { return *form_; }

  /// Makes one sweep and audits it; see audit_sweep. `before` holds the spins as they are.
  template <class Tally, class Judge>
  Tally audited_sweep(const SpinCopy<Model>& before, Range samples, const Judge& judge) {
    advance(1);
    return audit_sweep<Tally>(instance_, before, *form_, sweeps_done_ - 1, samples, judge);
  }

  /// A timed call may reorder its sweeps. This makes the call, goes back, and makes the sweeps one at a time.
  /// `first_sweeps` makes and audits the first of them, two at most. It is given a copy of the spins.
  Check check_batching(const std::function<void(SpinCopy<Model>&)>& first_sweeps) {
    const uint64_t start = sweeps_done_;
    SpinCopy<Model> copy(spec(), *form_);
    advance(steps_per_call());
    const uint64_t batched = digest();
    const uint64_t end = std::exchange(sweeps_done_, start);
    copy.give_to(*form_);
    first_sweeps(copy);
    while (sweeps_done_ < end) advance(1);
    return {"batched sweeps", static_cast<double>(std::popcount(batched ^ digest())), 0, 0};
  }

 private:
  [[nodiscard]] uint64_t number_of(PlaneId plane) const {
    return static_cast<uint64_t>(plane.sample) * spec().side + plane.z;
  }

  /// Calls visit(plane, where it is in a saved state).
  template <class Visit>
  void each_plane_in_order(const Visit& visit) {
    for (int sample = 0; sample < spec().samples; ++sample) {
      for (PlaneId plane{sample, spec().planes().begin}; plane.z < spec().planes().end; ++plane.z)
        visit(plane, number_of(plane) * spec().plane_sites() * sizeof(Spin));
    }
  }

  Instance<Model> instance_;
  std::string platform_;
  Fault fault_;
  std::unique_ptr<LatticeForm<Model>> form_;
  uint64_t sweeps_done_ = 0;
};

}  // namespace spinbench
