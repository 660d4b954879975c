// Over-relaxation of one spin, or of a vector of spins. The SIMD and Kokkos forms share it.
#pragma once

#include <array>
#include <limits>

#include "platforms/portable.hpp"

namespace spinbench {

template <class Isa, class V>
SPINBENCH_INLINE V inner_product(const std::array<V, 3>& a, const std::array<V, 3>& b) {
  return Isa::multiply_add(a[2], b[2], Isa::multiply_add(a[1], b[1], a[0] * b[0]));
}

/// Turns a spin half round its field. If the field is zero, or too small to square, the spin stays as it is.
template <class Isa, class V>
SPINBENCH_INLINE std::array<V, 3> reflected(const std::array<V, 3>& spin, const std::array<V, 3>& field) {
  const V square = inner_product<Isa>(field, field);
  const V along = inner_product<Isa>(field, spin);
  const V factor = (along + along) / square;
  constexpr Lane<V> least = std::numeric_limits<Lane<V>>::min();
  const std::array<V, 3> turned{Isa::multiply_add(factor, field[0], -spin[0]),
                                Isa::multiply_add(factor, field[1], -spin[1]),
                                Isa::multiply_add(factor, field[2], -spin[2])};
  if constexpr (lane_count<V> != 1) {
    if (!Isa::any_at_most(square, splat<V>(least))) [[likely]]
      return turned;
  }
  const auto stays = square < least;
  return {stays ? spin[0] : turned[0], stays ? spin[1] : turned[1], stays ? spin[2] : turned[2]};
}

}  // namespace spinbench
