// The two ways in which a pass over a replica can get the pair potential.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/vpi/potential.hpp"

namespace spinbench {

template <class Isa>
struct FittedPotential {
  template <Shell Which, size_t Count, class Real, class Gap>
  SPINBENCH_INLINE static auto of(const std::array<Real, 2>* /*table*/, const Gap& gap) {
    return fitted_potentials<Isa, Which, Count>(gap);
  }
};

/// Jenkins' table (his figure 3.5b): a straight line in r^2 for each of 20,000 bins, read one lane at a time.
template <class Isa>
struct TabledPotential {
  static constexpr int bins = 20000;
  static constexpr int bins_per_unit = 20;

  /// Each bin's intercept and slope.
  template <class Real>
  static std::vector<std::array<Real, 2>> table() {
    const auto at = [](int edge) { return hfdb(std::max(edge, 1) / double{bins_per_unit}); };  // 0 / 0 at r = 0
    std::vector<std::array<Real, 2>> lines(bins);  // the last stays zero, for all that is further out
    for (int bin = 0; bin + 1 < bins; ++bin) {
      const double rise = at(bin + 1) - at(bin);
      lines[bin] = {static_cast<Real>(at(bin) - rise * bin), static_cast<Real>(rise * bins_per_unit)};
    }
    return lines;
  }

  template <Shell /*Which*/, size_t Count, class Real, class Gap>
  SPINBENCH_INLINE static auto of(const std::array<Real, 2>* table, const Gap& gap) {
    std::array<typename Isa::template Vector<Real>, Count> values;
    for (size_t i = 0; i < Count; ++i) values[i] = look_up(table, squared_length<Isa>(gap(i)));
    return values;
  }

  /// Of a squared distance.
  template <class V>
  SPINBENCH_INLINE static V look_up(const std::array<Lane<V>, 2>* table, V square) {
    const V place = square * bins_per_unit;
    const auto bin = convert<int32_t>(place < bins - 1 ? place : splat<V>(bins - 1));
    std::array<std::array<Lane<V>, lane_count<V>>, 2> line;
    SPINBENCH_UNROLL
    for (int lane = 0; lane < lane_count<V>; ++lane) {
      for (int k = 0; k < 2; ++k) line[k][lane] = table[lane_of(bin, lane)][k];
    }
    return Isa::multiply_add(reinterpret<V>(line[1]), square, reinterpret<V>(line[0]));
  }
};

}  // namespace spinbench
