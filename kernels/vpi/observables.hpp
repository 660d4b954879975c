// What is measured on the chain, always in f64.
#pragma once

#include "kernels/vpi/form.hpp"

namespace spinbench {

/// In kelvin.
double local_energy(const ChainSpec& spec, std::span<const Point<double>> replica);

/// The potential energy of some replicas, whatever the platform and precision that move them. It would take longer than
/// the moves in scalar code, so they are copied, a batch at a time, into the best platform's f64 form.
class PotentialMeter {
 public:
  PotentialMeter(const ChainSpec& spec, Range replicas);

  /// In kelvin. Several threads call `replica` at once.
  double sum(const std::function<std::vector<Point<double>>(int)>& replica);

 private:
  Range replicas_;
  ChainSpec batch_;
  std::unique_ptr<ChainForm<double>> form_;
};

/// The middle third of the chain, rounded outward.
inline Range middle_third(int replicas) { return {replicas / 3, replicas - replicas / 3}; }

}  // namespace spinbench
