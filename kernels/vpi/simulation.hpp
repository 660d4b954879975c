// A chain of replicas under way, with its observables and the checks on its state.
#pragma once

#include <bit>
#include <numeric>
#include <optional>

#include "kernels/core/digest.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/vpi/faulty_form.hpp"
#include "kernels/vpi/harmonic_chain.hpp"
#include "kernels/vpi/move_audit.hpp"
#include "kernels/vpi/observables.hpp"
#include "kernels/vpi/solvable_checks.hpp"

namespace spinbench {

template <class Real>
class ChainSimulation final : public Simulation {
 public:
  ChainSimulation(ChainSpec spec, const HarmonicChain& start, std::string platform, Fault fault)
      : spec_(std::move(spec)),
        platform_(std::move(platform)),
        fault_(fault),
        form_(make_chain_form<Real>(spec_, platform_, fault)) {
    start.draw_into(*form_);
    start_carrying();
  }

  void advance(int iterations) override {
    form_->advance({2 * iterations_done_, 2 * iterations});
    iterations_done_ += iterations;
    iterations_unobserved_ += iterations;
  }

  [[nodiscard]] int steps_per_call() const override { return form_->iterations_per_call(); }

  uint64_t digest() override {
    return sum_over({0, spec_.replicas}, [&](int r) {
      const auto atoms = replica(r);
      return hash_numbers(std::as_bytes(std::span(atoms)), sizeof(Real), r);
    });
  }

  std::vector<Observation> observe() override {
    const Range middle = middle_third(spec_.replicas);
    if (!meter_) meter_.emplace(spec_, common(middle, spec_.piece()));
    std::vector<double> by_replica(middle.size());
    const double potential = spec_.ranks.sum(meter_->sum([&](int r) {
      std::vector<Point<double>> atoms = widened(replica(r));
      double sum = 0;
      for (const Point<double>& u : atoms) sum += squared_length<Scalar>(u);
      by_replica[r - middle.begin] = sum;
      return atoms;
    }));
    const double squares = spec_.ranks.sum(std::accumulate(by_replica.begin(), by_replica.end(), 0.0));
    const double ends = spec_.ranks.sum(ordered_sum({0, 2}, spec_.threads, [&](int end) {
      const int r = end * (spec_.replicas - 1);
      return holds(spec_.piece(), r) ? local_energy(spec_, widened(replica(r))) : 0;
    }));
    const double accepted = accepted_moves();
    const double newly_accepted = accepted - std::exchange(accepted_when_observed_, accepted);
    const double tried = std::exchange(iterations_unobserved_, 0) * spec_.moves();
    return {{"energy", ends / 2 / spec_.atoms},
            {"potential", potential / middle.size() / spec_.atoms},
            {"acceptance", newly_accepted / tried},
            {"msd", squares / middle.size() / spec_.atoms}};
  }

  Checks check() override {
    const uint64_t start = iterations_done_;
    Chain<Real> before = read_chain(*form_, spec_);
    advance(steps_per_call());
    Checks checks = potential_checks();
    const uint64_t batched = digest();

    write_chain(*form_, spec_, before);
    iterations_done_ = start;
    start_carrying();
    advance(1);
    append(checks, MoveAudit<Real>::of(spec_, start, std::move(before), read_chain(*form_, spec_)));
    for (int done = 1; done < steps_per_call(); ++done) advance(1);
    checks.push_back({"batched iterations", static_cast<double>(std::popcount(batched ^ digest())), 0, 0});
    ChainSpec alone = spec_;
    alone.ranks = {};
    append(checks, solvable_checks<Real>(alone, platform_, fault_));
    return checks;
  }

  /// The counts behind the next acceptance come first.
  void save(const Transfer& write) override {
    std::array counts{accepted_moves() - accepted_when_observed_, iterations_unobserved_};
    if (spec_.ranks.is_first()) write(0, swap_little_endian(std::as_writable_bytes(std::span(counts)), sizeof(double)));
    for (int r = spec_.piece().begin; r < spec_.piece().end; ++r) {
      auto atoms = replica(r);
      write(offset_of(r), swap_little_endian(std::as_writable_bytes(std::span(atoms)), sizeof(Real)));
    }
  }

  void restore(const Transfer& read, uint64_t steps_done) override {
    std::array<double, 2> counts{};
    if (spec_.ranks.is_first()) read(0, std::as_writable_bytes(std::span(counts)));
    counts = spec_.ranks.from_each(counts).front();
    swap_little_endian(std::as_writable_bytes(std::span(counts)), sizeof(double));
    accepted_when_observed_ = accepted_moves() - counts[0];
    iterations_unobserved_ = counts[1];
    std::vector<Point<Real>> atoms(spec_.atoms);
    for (int r = spec_.piece().begin; r < spec_.piece().end; ++r) {
      read(offset_of(r), std::as_writable_bytes(std::span(atoms)));
      swap_little_endian(std::as_writable_bytes(std::span(atoms)), sizeof(Real));
      form_->set_replica(r, atoms);
    }
    iterations_done_ = steps_done;
    start_carrying();
  }

 private:
  [[nodiscard]] uint64_t offset_of(uint64_t r) const {
    return 2 * sizeof(double) + r * spec_.atoms * sizeof(Point<Real>);
  }

  /// Each rank adds the terms of its own replicas.
  template <class Term>
  [[nodiscard]] auto sum_over(Range replicas, const Term& term) const {
    return spec_.ranks.sum(ordered_sum(common(replicas, spec_.piece()), spec_.threads, term));
  }

  [[nodiscard]] std::vector<Point<Real>> replica(int r) const {
    std::vector<Point<Real>> atoms(spec_.atoms);
    form_->get_replica(r, atoms);
    return atoms;
  }

  double accepted_moves() {
    double sum = 0;
    for (const MoveTotals& totals : form_->totals()) sum += totals.accepted;
    return spec_.ranks.sum(sum);
  }

  void start_carrying() {
    carried_from_ = form_->carried_potentials();
    const std::vector<MoveTotals> totals = form_->totals();
    for (size_t i = 0; i < totals.size(); ++i) carried_from_[i] -= totals[i].potential_change;
    carried_since_ = iterations_done_;
  }

  Checks potential_checks() {
    const std::vector<double> potentials = form_->potentials();
    const std::vector<double> carried = form_->carried_potentials();
    const std::vector<MoveTotals> totals = form_->totals();
    const Range piece = spec_.piece();
    std::vector<ExactPotential> exact(piece.size());
    on_each_index(piece, spec_.threads, [&](int r) {
      exact[r - piece.begin] = exact_potential<double>(*spec_.crystal, widened(replica(r)));
    });
    double drift = 0;
    double error = 0;
    for (int i = 0; i < piece.size(); ++i) {
      drift = worse(drift, std::abs(carried_from_[i] + totals[i].potential_change - carried[i]));
      error = worse(error, std::abs(potentials[i] - exact[i].value) / exact[i].scale);
    }
    // The terms of a move's polynomials add up to about 2^15 K in size, and each is rounded. The errors of the moves
    // add as a random walk. A reciprocal that is good to 22 bits may also step by 10^-4 K once in a long while.
    const double move_error = 0x1p15 * (std::numeric_limits<Real>::epsilon() / 2);
    const double moves = static_cast<double>(iterations_done_ - carried_since_) * spec_.atoms;
    return {{"carried potential energy", drift, 0, move_error * sum_limit(moves, 0, spec_.replicas) + 1e-4},
            {"potential energy against the formula", error, 0, potential_tolerance<Real>}};
  }

  ChainSpec spec_;
  std::string platform_;
  Fault fault_;
  std::unique_ptr<ChainForm<Real>> form_;
  /// Made at the first observation.
  std::optional<PotentialMeter> meter_;
  uint64_t iterations_done_ = 0;
  double iterations_unobserved_ = 0;
  double accepted_when_observed_ = 0;
  /// Each replica's potential energy is this plus its total change.
  std::vector<double> carried_from_;
  uint64_t carried_since_ = 0;
};

}  // namespace spinbench
