#pragma once

#include <immintrin.h>

#include "platforms/generic/isa.hpp"

namespace spinbench {

/// Sandy Bridge's integer instructions are 128 bits wide.
struct XeonAvxIntegers : Generic {
  SPINBENCH_INLINE static Words look_up_16(const uint32_t* table, Words index) {
    const auto quarter = [&](ptrdiff_t which) {
      return _mm_permutevar_ps(reinterpret<__m128>(load<Words>(table + 4 * which)), raw(index));
    };
    const auto odd_quarter = reinterpret<__m128>(index << 29U);
    return reinterpret<Words>(_mm_blendv_ps(_mm_blendv_ps(quarter(0), quarter(1), odd_quarter),
                                            _mm_blendv_ps(quarter(2), quarter(3), odd_quarter),
                                            reinterpret<__m128>(index << 28U)));
  }

  static constexpr bool multiplies_halves = true;
  SPINBENCH_INLINE static Vector<uint16_t> multiply_high(Vector<uint16_t> a, Vector<uint16_t> b) {
    return reinterpret<Vector<uint16_t>>(_mm_mulhi_epu16(raw(a), raw(b)));
  }

  // A shuffle, because shifts compete with the multiplies for their execution port.
  SPINBENCH_INLINE static Wides high_halves(Wides value) {
    return reinterpret<Wides>(_mm_shuffle_epi32(raw(value), 0xF5));
  }

  SPINBENCH_INLINE static bool any_bits(Words value) { return _mm_testz_si128(raw(value), raw(value)) == 0; }

  SPINBENCH_INLINE static uint32_t flagged_lanes(Words flags, uint32_t flag) {
    return _mm_movemask_ps(reinterpret<__m128>(flags << __builtin_clz(flag)));
  }

 private:
  template <class V>
  SPINBENCH_INLINE static __m128i raw(V value) {
    return reinterpret<__m128i>(value);
  }
};

struct XeonAvx : Portable<32> {
  static constexpr const char* name = "xeon-avx";
  using Integers = XeonAvxIntegers;
  using Floats = Vector<float>;
  using Doubles = Vector<double>;

  SPINBENCH_INLINE static Words load_widened(const uint16_t* from) {
    const auto narrow = reinterpret<__m128i>(load<Rebind<Words, uint16_t>>(from));
    return reinterpret<Words>(_mm256_set_m128i(_mm_unpackhi_epi16(narrow, __m128i{}), _mm_cvtepu16_epi32(narrow)));
  }

  template <class V>
  SPINBENCH_INLINE static bool any_at_most(V a, V b) {
    return _mm256_movemask_ps(reinterpret<__m256>(a <= b)) != 0;
  }

  SPINBENCH_INLINE static void store_streaming(float* to, Floats value) { _mm256_stream_ps(to, value); }
  SPINBENCH_INLINE static void store_streaming(double* to, Doubles value) { _mm256_stream_pd(to, value); }

  SPINBENCH_INLINE static Floats square_root(Floats value) { return _mm256_sqrt_ps(value); }
  SPINBENCH_INLINE static Doubles square_root(Doubles value) { return _mm256_sqrt_pd(value); }
};

}  // namespace spinbench
