// A chain whose atoms sit in harmonic wells, with no pairs. Its distribution is Gaussian and known exactly.
#pragma once

#include <cmath>
#include <deque>

#include "kernels/core/draws.hpp"
#include "kernels/vpi/form.hpp"

namespace spinbench {

/// Given replica r - 1, each component of replica r is pull(r) times that one's, plus a Gaussian of width(r).
class HarmonicChain {
 public:
  /// The stationary distribution of `spec.rule`, which must have a well.
  explicit HarmonicChain(const ChainSpec& spec)
      : spec_(spec), link_(1 / (spec.rule.end.width * spec.rule.end.width)), first_(spec.replicas) {
    // A rank starts its draw so far before its piece that what it leaves out is lost in the rounding.
    constexpr double forgotten = 0x1p-256;
    const MoveRule& rule = spec.rule;
    double precision = 0;
    for (double memory = 1; first_ > 0 && memory > forgotten;) {
      const bool is_last = first_-- == spec.replicas;
      const double own = first_ == 0 || is_last ? link_ + 2 * (rule.end.weight * rule.well + rule.a)
                                                : 2 * link_ + 2 * rule.interior.weight * rule.well;
      precision = own - (is_last ? 0 : link_ * link_ / precision);
      if (first_ < spec.piece().end) precisions_.push_front(precision);
      if (first_ < spec.piece().begin) memory *= link_ / precision;
    }
  }

  [[nodiscard]] double pull(int replica) const { return replica == 0 ? 0 : link_ / precisions_[replica - first_]; }
  [[nodiscard]] double width(int replica) const { return 1 / std::sqrt(precisions_[replica - first_]); }

  /// Gives the form its piece of an exact draw.
  template <class Real>
  void draw_into(ChainForm<Real>& form) const {
    const auto values = static_cast<size_t>(3) * spec_.atoms;
    std::vector<double> latest(values);
    std::vector<Point<Real>> atoms(spec_.atoms);
    for (int r = first_; r < spec_.piece().end; ++r) {
      const RawVector<float> noise = random_gaussians({spec_.seed, static_cast<uint64_t>(r), Purpose::spins}, values);
      const double share = pull(r);
      const double spread = width(r);
      for (size_t i = 0; i < values; ++i) {
        latest[i] = share * latest[i] + spread * noise[i];
        atoms[i / 3][i % 3] = static_cast<Real>(latest[i]);
      }
      if (r >= spec_.piece().begin) form.set_replica(r, atoms);
    }
  }

 private:
  ChainSpec spec_;
  /// m / tau
  double link_;
  /// From replica `first_` on.
  std::deque<double> precisions_;
  int first_;
};

}  // namespace spinbench
