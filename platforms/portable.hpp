// The vector interface. A platform derives its `Isa` from Portable and hides the primitives that it can do better.
#pragma once

#include <array>
#include <cmath>

#include "platforms/lanes.hpp"

namespace spinbench {

/// Every primitive in plain C++, for registers of `Bytes` bytes. With `Bytes` 0 every type has one lane.
template <int Bytes>
struct Portable {
  template <class T>
  using Vector = typename VectorOf<T, Bytes == 0 ? 1 : Bytes / sizeof(T)>::Type;
  using Words = Vector<uint32_t>;
  using Wides = Vector<uint64_t>;
  static constexpr int registers = 16;
  /// Whether multiply_add rounds once.
  static constexpr bool fuses = false;
  /// Whether multiply_high, and the other arithmetic of 16-bit lanes, are quick.
  static constexpr bool multiplies_halves = false;

  /// Any bitwise function of three inputs, given as a generic lambda.
  template <class Function, class V>
  SPINBENCH_INLINE static V logic(Function function, V a, V b, V c) {
    return function(a, b, c);
  }

  template <int Bits>
  SPINBENCH_INLINE static Words rotate_left(Words value) {
    return value << Bits | value >> (32 - Bits);
  }

  /// The word whose only set bit is `position` mod 32.
  SPINBENCH_INLINE static Words one_hot(Words position) { return splat<Words>(1) << (position & 31U); }

  /// table[index mod 16]
  SPINBENCH_INLINE static Words look_up_16(const uint32_t* table, Words index) {
    return each_lane(index, [table](uint32_t lane) { return table[lane % 16]; });
  }

  /// The 64-bit products of the low halves.
  SPINBENCH_INLINE static Wides multiply_low_halves(Wides value, uint32_t factor) {
    return each_lane(value, [factor](uint64_t lane) { return uint64_t{static_cast<uint32_t>(lane)} * factor; });
  }

  /// The high halves of the 32-bit products.
  SPINBENCH_INLINE static Vector<uint16_t> multiply_high(Vector<uint16_t> a, Vector<uint16_t> b) {
    return convert<uint16_t>(convert<uint32_t>(a) * convert<uint32_t>(b) >> 16U);
  }

  /// Moves the high halves to the low ones. What is left in the high halves is unspecified.
  SPINBENCH_INLINE static Wides high_halves(Wides value) { return value >> 32U; }

  /// One 16-bit number for each lane of a word vector.
  SPINBENCH_INLINE static Words load_widened(const uint16_t* from) {
    return convert<uint32_t>(load<Rebind<Words, uint16_t>>(from));
  }

  SPINBENCH_INLINE static bool any_bits(Words value) { return any_lane(value); }

  /// Bit i says whether lane i has the bit `flag`.
  SPINBENCH_INLINE static uint32_t flagged_lanes(Words flags, uint32_t flag) {
    uint32_t set = 0;
    if (!any_bits(flags & flag)) return set;
    for (int lane = 0; lane < lane_count<Words>; ++lane) set |= ((lane_of(flags, lane) & flag) != 0 ? 1U : 0U) << lane;
    return set;
  }

  /// Bit i says whether lane i of the 32 in `numbers` is below `limit`.
  template <size_t Count>
  SPINBENCH_INLINE static uint32_t lanes_below(const std::array<Words, Count>& numbers, uint32_t limit) {
    Words bits{};
    SPINBENCH_UNROLL
    for (size_t i = 0; i < Count; ++i)
      bits |= numbers[i] < limit ? splat<Words>(1U << i * lane_count<Words>) << lane_indices<Words>() : Words{};
    return sum_of_lanes(bits);
  }

  /// Whether some lane has a <= b.
  template <class V>
  SPINBENCH_INLINE static bool any_at_most(V a, V b) {
    return any_lane(a <= b);
  }

  /// a * b + c, fused where the platform has the instruction. Nothing else is ever fused.
  template <class V>
  SPINBENCH_INLINE static V multiply_add(V a, V b, V c) {
    return a * b + c;
  }

  /// c - a * b, fused as multiply_add is. Compilers miss it when -a has a second use.
  template <class V>
  SPINBENCH_INLINE static V negated_multiply_add(V a, V b, V c) {
    return c - a * b;
  }

  /// An aligned store that need not pass through the caches. Other threads see it after a full fence.
  template <class V>
  SPINBENCH_INLINE static void store_streaming(Lane<V>* to, V value) {
    store(to, value);
  }

  /// 1 / value, to 14 bits at least.
  template <class V>
  SPINBENCH_INLINE static V rough_reciprocal(V value) {
    return 1 / value;
  }

  /// 1 / value, to 22 bits at least.
  template <class V>
  SPINBENCH_INLINE static V reciprocal(V value) {
    return 1 / value;
  }

  template <class V>
  SPINBENCH_INLINE static V square_root(V value) {
    return each_lane(value, [](Lane<V> lane) { return std::sqrt(lane); });
  }

  /// 1 / sqrt(value), to 22 bits at least.
  template <class V>
  SPINBENCH_INLINE static V reciprocal_root(V value) {
    return 1 / square_root(value);
  }

 private:
  template <class V, class Function>
  SPINBENCH_INLINE static V each_lane(V value, Function function) {
    if constexpr (lane_count<V> == 1) {
      return function(value);
    } else {
      V result{};
      for (int lane = 0; lane < lane_count<V>; ++lane) result[lane] = function(value[lane]);
      return result;
    }
  }

  template <class V>
  SPINBENCH_INLINE static bool any_lane(V value) {
    if constexpr (lane_count<V> == 1) {
      return static_cast<bool>(value);
    } else {
      const auto wides = reinterpret<Wides>(value);
      uint64_t all = 0;
      for (int lane = 0; lane < lane_count<Wides>; ++lane) all |= wides[lane];
      return all != 0;
    }
  }
};

/// One lane: what a Kokkos or CUDA work item computes with.
using Scalar = Portable<0>;

/// One lane that rounds as the vectors of `Isa` do.
template <class Isa>
struct OneLaneOf : Scalar {
  template <class Real>
  SPINBENCH_INLINE static Real multiply_add(Real a, Real b, Real c) {
    return Isa::fuses ? std::fma(a, b, c) : a * b + c;
  }
};

/// A platform's vectors, rounding as every other platform's do.
template <class Isa>
struct Unfused : Isa {
  template <class V>
  SPINBENCH_INLINE static V multiply_add(V a, V b, V c) {
    return a * b + c;
  }
};

template <class Isa>
struct IntegerIsaOf {
  using Type = Isa;
};
template <class Isa>
requires requires { typename Isa::Integers; }
struct IntegerIsaOf<Isa> {
  using Type = typename Isa::Integers;
};

/// For loops with no floating point. A platform whose integer vectors are narrower names them `Integers`.
template <class Isa>
using IntegerIsa = typename IntegerIsaOf<Isa>::Type;

template <class Isa, class V>
SPINBENCH_INLINE V xor3(V a, V b, V c) {
  return Isa::logic([](auto x, auto y, auto z) { return x ^ y ^ z; }, a, b, c);
}

template <class Isa, class V>
SPINBENCH_INLINE V or3(V a, V b, V c) {
  return Isa::logic([](auto x, auto y, auto z) { return x | y | z; }, a, b, c);
}

template <class Isa, class V>
SPINBENCH_INLINE V majority(V a, V b, V c) {
  return Isa::logic([](auto x, auto y, auto z) { return (x & y) | ((x ^ y) & z); }, a, b, c);
}

/// Bits of `one` where `mask` is set, and of `zero` elsewhere.
template <class Isa, class V>
SPINBENCH_INLINE V choose(V mask, V one, V zero) {
  return Isa::logic([](auto x, auto y, auto z) { return z ^ (x & (y ^ z)); }, mask, one, zero);
}

}  // namespace spinbench
