// The arithmetic of one move, or of a vector of them, around its sum over pairs. Every tuned form shares it.
#pragma once

#include "kernels/core/philox.hpp"
#include "kernels/vpi/move_rule.hpp"
#include "kernels/vpi/pair_table.hpp"

namespace spinbench {

/// See ReplicaPass.
template <class Real>
constexpr Real stale = -1e30F;

/// What is the same for every replica.
template <class Real>
struct PassTables {
  const TablePair<Real>* pairs;
  const int* starts;
  int atoms;
  int replicas;
  uint64_t seed;
  MoveRule rule;
  /// For Jenkins' two tunings of the SIMD form.
  const std::array<Real, 2>* potential_table = nullptr;
  bool decides_early = false;
};

template <class V>
SPINBENCH_INLINE Point<V> gap(const Point<V>& a, const Point<V>& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// Where the other atom of a pair is, seen from this atom's site.
template <class V>
SPINBENCH_INLINE Point<V> place_of(const Point<V>& displacement, const TablePair<Lane<V>>& pair) {
  return {displacement[0] + pair.offset[0], displacement[1] + pair.offset[1], displacement[2] + pair.offset[2]};
}

template <class Isa, class Real, class Words>
SPINBENCH_INLINE auto log_uniform(Words word) {
  return logarithm<Isa>(uniform<Real>(word));
}

/// From the log_uniform of words 0 and 1 of a move's block, and from word 2.
template <class Isa, class V, class Words>
SPINBENCH_INLINE Point<V> noise_of(V log_0, V log_1, Words angles) {
  const std::array<V, 2> xy = gaussians<Isa>(log_0, uniform<Lane<V>, 16>(angles));
  return {xy[0], xy[1], gaussians<Isa>(log_1, uniform<Lane<V>, 16>(angles << 16U))[0]};
}

template <class Isa, class V>
SPINBENCH_INLINE Point<V> proposal(const ReplicaRule<V>& rule, const Point<V>& previous, const Point<V>& next,
                                   const Point<V>& noise) {
  const auto along = [&](size_t k) {
    return Isa::multiply_add(rule.width, noise[k],
                             Isa::multiply_add(rule.previous_share, previous[k], rule.next_share * next[k]));
  };
  return {along(0), along(1), along(2)};
}

/// The change in one pair's r^-5.
template <class Isa, class V>
SPINBENCH_INLINE V crowding_change(const Point<V>& there, const Point<V>& old, const Point<V>& trial) {
  const auto inverse_fifth = [&](const Point<V>& here) {
    const V inverse = Isa::reciprocal_root(squared_length<Isa>(gap(there, here)));
    return (inverse * inverse) * (inverse * inverse) * inverse;
  };
  return inverse_fifth(trial) - inverse_fifth(old);
}

/// The logarithm of the chance of acceptance. `rise` is in the pair potential; crowding() sums crowding_change, and is
/// called only if `has_end`.
template <class Isa, class V, class Crowding>
SPINBENCH_INLINE V log_acceptance(const MoveRule& common, const ReplicaRule<V>& rule, bool has_end, const Point<V>& old,
                                  const Point<V>& trial, V rise, const Crowding& crowding) {
  using Real = Lane<V>;
  const V outward = squared_length<Isa>(trial) - squared_length<Isa>(old);
  const V of_action = -rule.weight * Isa::multiply_add(outward, splat<V>(static_cast<Real>(common.well)), rise);
  if (!has_end) return of_action;
  const V of_trial_function = -static_cast<Real>(common.a) * outward - static_cast<Real>(common.b5 / 2) * crowding();
  return rule.at_end > 0 ? of_action + of_trial_function : of_action;
}

}  // namespace spinbench
