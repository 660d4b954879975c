#pragma once

#include "platforms/portable.hpp"

namespace spinbench {

struct Generic : Portable<16> {
  static constexpr const char* name = "generic";

#ifdef __SSE2__
  // Compilers do not find this instruction from plain C++, and it is half of the random number generator.
  SPINBENCH_INLINE static Wides multiply_low_halves(Wides value, uint32_t factor) {
    using Ints = Vector<int>;
    return reinterpret<Wides>(
        __builtin_ia32_pmuludq128(reinterpret<Ints>(value), reinterpret<Ints>(splat<Words>(factor))));
  }

  template <class V>
  SPINBENCH_INLINE static bool any_at_most(V a, V b) {
    return __builtin_ia32_movmskps(reinterpret<Vector<float>>(a <= b)) != 0;
  }
#endif

  // Many 128-bit instruction sets cannot shift each lane by its own count, so build 2^position as a float.
  // It is negated because -2^31 fits an int and 2^31 does not.
  SPINBENCH_INLINE static Words one_hot(Words position) {
    constexpr uint32_t minus_one = 0xBF800000;
    return -reinterpret<Words>(convert<int32_t>(reinterpret<Vector<float>>(((position & 31U) << 23U) + minus_one)));
  }
};

}  // namespace spinbench
