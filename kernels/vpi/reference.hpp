// The move as it is defined, with the formula for the potential and libm's functions.
#pragma once

#include <algorithm>
#include <numbers>

#include "kernels/core/reference_random.hpp"
#include "kernels/vpi/form.hpp"
#include "kernels/vpi/potential.hpp"

namespace spinbench {

template <class Real>
Real squared_distance(const Point<Real>& from, const Point<Real>& to, const Pair& pair) {
  Real sum = 0;
  for (int k = 0; k < 3; ++k) {
    const Real gap = to[k] + static_cast<Real>(pair.offset[k]) - from[k];
    sum += gap * gap;
  }
  return sum;
}

/// The move of one atom in one replica. `Real` is the platform's precision when it is timed, and f64 in the checks.
template <class Real>
class ReferenceMove {
 public:
  ReferenceMove(const ChainSpec& spec, uint64_t half_step, int replica, int atom)
      : spec_(spec),
        atom_(atom),
        is_first_(replica == 0),
        is_last_(replica == spec.replicas - 1),
        step_(is_first_ || is_last_ ? spec.rule.end : spec.rule.interior),
        words_(reference_block({spec.seed, half_step}, replica, atom)) {}

  /// An end replica's missing neighbour is not read.
  [[nodiscard]] Point<Real> proposal(const Point<Real>& previous, const Point<Real>& next) const {
    const Point<Real> noise{radius(0) * std::cos(angle(words_[2] >> 16U)),
                            radius(0) * std::sin(angle(words_[2] >> 16U)),
                            radius(1) * std::cos(angle(words_[2] & 0xFFFFU))};
    Point<Real> trial{};
    for (int k = 0; k < 3; ++k) {
      const Real centre = ((is_first_ ? next : previous)[k] + (is_last_ ? previous : next)[k]) / 2;
      trial[k] = centre + static_cast<Real>(step_.width) * noise[k];
    }
    return trial;
  }

  struct Verdict {
    /// In the pair potential.
    Real rise = 0;
    /// The logarithm of the chance of acceptance, less that of the random number: the move is made unless it is
    /// negative.
    Real lead = 0;
    /// What an allowed error in the potential and in the trial function is a share of.
    Real potential_scale = 0;
    Real trial_scale = 0;
  };

  [[nodiscard]] Verdict judge(std::span<const Point<Real>> replica, const Point<Real>& trial) const {
    return judge(replica, trial, [](Real r2) { return hfdb(r2); });
  }

  template <class Potential>
  [[nodiscard]] Verdict judge(std::span<const Point<Real>> replica, const Point<Real>& trial,
                              const Potential& pair_potential) const {
    const MoveRule& rule = spec_.rule;
    const bool is_end = is_first_ || is_last_;
    Verdict verdict;
    for (const Real sign : {1, -1}) {
      const Point<Real>& place = sign > 0 ? trial : replica[atom_];
      const Real outward = place[0] * place[0] + place[1] * place[1] + place[2] * place[2];
      Real potential = 0;
      Real minus_log_psi = is_end ? static_cast<Real>(rule.a) * outward : 0;
      for (const Pair& pair : spec_.crystal->pairs[atom_]) {
        const Real r2 = squared_distance(place, replica[pair.atom], pair);
        const Real v = pair_potential(r2);
        potential += v;
        verdict.potential_scale += error_scale(r2, v);
        if (is_end) minus_log_psi += static_cast<Real>(rule.b5 / 2) / (r2 * r2 * std::sqrt(r2));
      }
      verdict.rise += sign * potential;
      verdict.lead -= sign * (static_cast<Real>(step_.weight) * (potential + static_cast<Real>(rule.well) * outward) +
                              minus_log_psi);
      verdict.trial_scale += minus_log_psi;
    }
    verdict.lead -= std::log(uniform(words_[3]));
    return verdict;
  }

  [[nodiscard]] Real radius(int which) const { return std::sqrt(-2 * std::log(uniform(words_[which]))); }
  [[nodiscard]] const MoveRule::Step& step() const { return step_; }

 private:
  static Real uniform(uint32_t word) { return static_cast<Real>(((word >> 1U) + 0.5) / 0x1p31); }
  static Real angle(uint32_t half) { return static_cast<Real>(2 * std::numbers::pi * ((half + 0.5) / 65536 - 0.5)); }

  const ChainSpec& spec_;
  int atom_;
  bool is_first_;
  bool is_last_;
  MoveRule::Step step_;
  std::array<uint32_t, 4> words_;
};

struct ExactPotential {
  double value = 0;
  /// The sum of error_scale over the pairs.
  double scale = 0;
};

/// Of one replica, from the formula.
template <class Real>
ExactPotential exact_potential(const Crystal& crystal, std::span<const Point<Real>> replica) {
  ExactPotential total;
  for (int atom = 0; atom < crystal.atoms(); ++atom) {
    for (const Pair& pair : crystal.pairs[atom]) {
      if (pair.atom < atom) continue;
      const Real r2 = squared_distance(replica[atom], replica[pair.atom], pair);
      const Real v = hfdb(r2);
      total.value += v;
      total.scale += error_scale(r2, v);
    }
  }
  return total;
}

template <class Real>
std::vector<Point<double>> widened(const std::vector<Point<Real>>& replica) {
  std::vector<Point<double>> wide(replica.size());
  std::ranges::transform(replica, wide.begin(), [](const Point<Real>& u) { return Point<double>{u[0], u[1], u[2]}; });
  return wide;
}

}  // namespace spinbench
