#pragma once

#include <immintrin.h>

#include "platforms/portable.hpp"

namespace spinbench {

struct XeonAvx2 : Portable<32> {
  static constexpr const char* name = "xeon-avx2";
  static constexpr bool fuses = true;
  using Floats = Vector<float>;
  using Doubles = Vector<double>;

  SPINBENCH_INLINE static Words look_up_16(const uint32_t* table, Words index) {
    const auto low = _mm256_permutevar8x32_ps(reinterpret<__m256>(load<Words>(table)), raw(index));
    const auto high = _mm256_permutevar8x32_ps(reinterpret<__m256>(load<Words>(table + 8)), raw(index));
    return reinterpret<Words>(_mm256_blendv_ps(low, high, reinterpret<__m256>(index << 28U)));
  }

  SPINBENCH_INLINE static Wides multiply_low_halves(Wides value, uint32_t factor) {
    return reinterpret<Wides>(_mm256_mul_epu32(raw(value), raw(splat<Words>(factor))));
  }

  static constexpr bool multiplies_halves = true;
  SPINBENCH_INLINE static Vector<uint16_t> multiply_high(Vector<uint16_t> a, Vector<uint16_t> b) {
    return reinterpret<Vector<uint16_t>>(_mm256_mulhi_epu16(raw(a), raw(b)));
  }

  // A shuffle, because shifts compete with the multiplies for their execution ports.
  SPINBENCH_INLINE static Wides high_halves(Wides value) {
    return reinterpret<Wides>(_mm256_shuffle_epi32(raw(value), 0xF5));
  }

  SPINBENCH_INLINE static Words load_widened(const uint16_t* from) {
    return reinterpret<Words>(_mm256_cvtepu16_epi32(reinterpret<__m128i>(load<Rebind<Words, uint16_t>>(from))));
  }

  SPINBENCH_INLINE static bool any_bits(Words value) { return _mm256_testz_si256(raw(value), raw(value)) == 0; }

  SPINBENCH_INLINE static uint32_t flagged_lanes(Words flags, uint32_t flag) {
    return _mm256_movemask_ps(reinterpret<__m256>(flags << __builtin_clz(flag)));
  }

  SPINBENCH_INLINE static uint32_t lanes_below(const std::array<Words, 4>& numbers, uint32_t limit) {
    const auto below = [&](size_t i) { return raw(numbers[i] < limit); };
    const auto packed =
        _mm256_packs_epi16(_mm256_packs_epi32(below(0), below(1)), _mm256_packs_epi32(below(2), below(3)));
    return _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(packed, raw(Words{0, 4, 1, 5, 2, 6, 3, 7})));
  }

  template <class V>
  SPINBENCH_INLINE static bool any_at_most(V a, V b) {
    return _mm256_movemask_ps(reinterpret<__m256>(a <= b)) != 0;
  }

  SPINBENCH_INLINE static Floats multiply_add(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
  SPINBENCH_INLINE static Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }

  SPINBENCH_INLINE static Floats negated_multiply_add(Floats a, Floats b, Floats c) {
    return _mm256_fnmadd_ps(a, b, c);
  }
  SPINBENCH_INLINE static Doubles negated_multiply_add(Doubles a, Doubles b, Doubles c) {
    return _mm256_fnmadd_pd(a, b, c);
  }

  SPINBENCH_INLINE static void store_streaming(float* to, Floats value) { _mm256_stream_ps(to, value); }
  SPINBENCH_INLINE static void store_streaming(double* to, Doubles value) { _mm256_stream_pd(to, value); }

  SPINBENCH_INLINE static Floats square_root(Floats value) { return _mm256_sqrt_ps(value); }
  SPINBENCH_INLINE static Doubles square_root(Doubles value) { return _mm256_sqrt_pd(value); }

 private:
  template <class V>
  SPINBENCH_INLINE static __m256i raw(V value) {
    return reinterpret<__m256i>(value);
  }
};

}  // namespace spinbench
