#pragma once

#include <immintrin.h>

#include "platforms/portable.hpp"

namespace spinbench {

// The zero-masking intrinsics with every lane selected compile to the plain instructions. The plain intrinsics start
// from an undefined register, which g++ 12 reports as an uninitialised variable.
struct XeonAvx512 : Portable<64> {
  static constexpr const char* name = "xeon-avx512";
  static constexpr int registers = 32;
  static constexpr bool fuses = true;
  using Floats = Vector<float>;
  using Doubles = Vector<double>;

  template <class Function, class V>
  SPINBENCH_INLINE static V logic(Function /*function*/, V a, V b, V c) {
    constexpr int truth_table = Function{}(0xF0, 0xCC, 0xAA) & 0xFF;
    return reinterpret<V>(_mm512_ternarylogic_epi32(raw(a), raw(b), raw(c), truth_table));
  }

  template <int Bits>
  SPINBENCH_INLINE static Words rotate_left(Words value) {
    return reinterpret<Words>(_mm512_maskz_rol_epi32(all_16, raw(value), Bits));
  }

  SPINBENCH_INLINE static Words one_hot(Words position) {
    return reinterpret<Words>(_mm512_maskz_rolv_epi32(all_16, _mm512_set1_epi32(1), raw(position)));
  }

  SPINBENCH_INLINE static Words look_up_16(const uint32_t* table, Words index) {
    return reinterpret<Words>(_mm512_maskz_permutexvar_epi32(all_16, raw(index), raw(load<Words>(table))));
  }

  SPINBENCH_INLINE static Wides multiply_low_halves(Wides value, uint32_t factor) {
    return reinterpret<Wides>(_mm512_maskz_mul_epu32(all_8, raw(value), raw(splat<Words>(factor))));
  }

  static constexpr bool multiplies_halves = true;
  SPINBENCH_INLINE static Vector<uint16_t> multiply_high(Vector<uint16_t> a, Vector<uint16_t> b) {
    return reinterpret<Vector<uint16_t>>(_mm512_mulhi_epu16(raw(a), raw(b)));
  }

  // A shuffle, because shifts compete with the multiplies for their execution ports.
  SPINBENCH_INLINE static Wides high_halves(Wides value) {
    return reinterpret<Wides>(_mm512_maskz_shuffle_epi32(all_16, raw(value), _MM_PERM_DDBB));
  }

  SPINBENCH_INLINE static Words load_widened(const uint16_t* from) {
    const auto narrow = reinterpret<__m256i>(load<Rebind<Words, uint16_t>>(from));
    return reinterpret<Words>(_mm512_maskz_cvtepu16_epi32(all_16, narrow));
  }

  SPINBENCH_INLINE static bool any_bits(Words value) { return _mm512_test_epi32_mask(raw(value), raw(value)) != 0; }

  SPINBENCH_INLINE static uint32_t flagged_lanes(Words flags, uint32_t flag) {
    return _mm512_test_epi32_mask(raw(flags), raw(splat<Words>(flag)));
  }

  SPINBENCH_INLINE static uint32_t lanes_below(const std::array<Words, 2>& numbers, uint32_t limit) {
    const auto below = [&](size_t i) -> uint32_t {
      return _mm512_cmplt_epu32_mask(raw(numbers[i]), raw(splat<Words>(limit)));
    };
    return below(0) | below(1) << 16U;
  }

  SPINBENCH_INLINE static bool any_at_most(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ) != 0; }
  SPINBENCH_INLINE static bool any_at_most(Doubles a, Doubles b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ) != 0; }

  SPINBENCH_INLINE static Floats multiply_add(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
  SPINBENCH_INLINE static Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return _mm512_fmadd_pd(a, b, c); }

  SPINBENCH_INLINE static Floats rough_reciprocal(Floats value) { return _mm512_maskz_rcp14_ps(all_16, value); }
  SPINBENCH_INLINE static Doubles rough_reciprocal(Doubles value) { return _mm512_maskz_rcp14_pd(all_8, value); }

  // One Newton step. Division takes 11 to 16 cycles a vector on Intel's cores.
  template <class V>
  SPINBENCH_INLINE static V reciprocal(V value) {
    const V estimate = rough_reciprocal(value);
    return multiply_add(estimate, multiply_add(-value, estimate, splat<V>(1)), estimate);
  }

  SPINBENCH_INLINE static Floats negated_multiply_add(Floats a, Floats b, Floats c) {
    return _mm512_fnmadd_ps(a, b, c);
  }
  SPINBENCH_INLINE static Doubles negated_multiply_add(Doubles a, Doubles b, Doubles c) {
    return _mm512_fnmadd_pd(a, b, c);
  }

  SPINBENCH_INLINE static void store_streaming(float* to, Floats value) { _mm512_stream_ps(to, value); }
  SPINBENCH_INLINE static void store_streaming(double* to, Doubles value) { _mm512_stream_pd(to, value); }

  SPINBENCH_INLINE static Floats square_root(Floats value) { return _mm512_maskz_sqrt_ps(all_16, value); }
  SPINBENCH_INLINE static Doubles square_root(Doubles value) { return _mm512_maskz_sqrt_pd(all_8, value); }

  template <class V>
  SPINBENCH_INLINE static V reciprocal_root(V value) {
    const V estimate = rough_reciprocal_root(value);
    return multiply_add(estimate * Lane<V>{0.5}, multiply_add(-value * estimate, estimate, splat<V>(1)), estimate);
  }

 private:
  SPINBENCH_INLINE static Floats rough_reciprocal_root(Floats value) { return _mm512_maskz_rsqrt14_ps(all_16, value); }
  SPINBENCH_INLINE static Doubles rough_reciprocal_root(Doubles value) { return _mm512_maskz_rsqrt14_pd(all_8, value); }

  static constexpr __mmask16 all_16 = 0xFFFF;
  static constexpr __mmask8 all_8 = 0xFF;

  template <class V>
  SPINBENCH_INLINE static __m512i raw(V value) {
    return reinterpret<__m512i>(value);
  }
};

}  // namespace spinbench
