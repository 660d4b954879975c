// The result of a physics check, and the tail bounds that statistical limits come from.
#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace spinbench {

struct Check {
  std::string name;
  double observed = 0;
  double expected = 0;
  /// The most that `observed` may differ from `expected`.
  double limit = 0;
  /// Whether it compares with the scalar reference, rather than with physics alone.
  bool needs_reference = false;

  /// NaN anywhere fails, and so does a limit that bounds nothing.
  [[nodiscard]] bool passed() const { return std::isfinite(limit) && std::abs(observed - expected) <= limit; }
};

using Checks = std::vector<Check>;

inline void append(Checks& checks, const Checks& more) { checks.insert(checks.end(), more.begin(), more.end()); }

/// The larger of two errors, where NaN is the largest of all. std::max would drop it.
inline double worse(double a, double b) {
  if (a >= b) [[likely]]
    return a;  // a branch, so that a running worst is no chain of dependent operations
  return std::isnan(a) ? a : b;
}

/// The chance that a correct kernel fails one statistical check.
constexpr double false_alarm_chance = 1e-10;

/// Bernstein's and Freedman's bound on a sum of terms that each have mean zero given those before, and are at most
/// `largest_term` in size. With `largest_term` 0 it is the Gaussian bound. `tries` such sums share the one chance.
inline double sum_limit(double variance, double largest_term, double tries = 1) {
  const double exponent = std::log(2 * tries / false_alarm_chance);
  const double skew = largest_term * exponent / 3;
  return skew + std::sqrt(skew * skew + 2 * variance * exponent);
}

/// Laurent and Massart's bound on how far the mean of `count` squared standard Gaussians strays from 1.
inline double mean_square_limit(double count) {
  const double share = std::log(2 / false_alarm_chance) / count;
  return 2 * (std::sqrt(share) + share);
}

}  // namespace spinbench
