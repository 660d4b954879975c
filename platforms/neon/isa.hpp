#pragma once

#include <arm_neon.h>

#include "platforms/portable.hpp"

namespace spinbench {

struct Neon : Portable<16> {
  static constexpr const char* name = "neon";
  static constexpr int registers = 32;
  static constexpr bool fuses = true;
  using Floats = Vector<float>;
  using Doubles = Vector<double>;

  template <int Bits>
  SPINBENCH_INLINE static Words rotate_left(Words value) {
    return vsriq_n_u32(value << Bits, value, 32 - Bits);
  }

  SPINBENCH_INLINE static Words look_up_16(const uint32_t* table, Words index) {
    const Words bytes = (index & 15U) * 0x04040404U + 0x03020100U;
    return reinterpret<Words>(
        vqtbl4q_u8(vld1q_u8_x4(reinterpret_cast<const uint8_t*>(table)), reinterpret<uint8x16_t>(bytes)));
  }

  SPINBENCH_INLINE static Wides multiply_low_halves(Wides value, uint32_t factor) {
    return vmull_n_u32(vmovn_u64(value), factor);
  }

  static constexpr bool multiplies_halves = true;
  SPINBENCH_INLINE static Vector<uint16_t> multiply_high(Vector<uint16_t> a, Vector<uint16_t> b) {
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
  }

  SPINBENCH_INLINE static Words load_widened(const uint16_t* from) { return vmovl_u16(vld1_u16(from)); }

  SPINBENCH_INLINE static bool any_bits(Words value) { return vmaxvq_u32(value) != 0; }

  SPINBENCH_INLINE static uint32_t flagged_lanes(Words flags, uint32_t flag) {
    return vaddvq_u32(vtstq_u32(flags, splat<Words>(flag)) & Words{1, 2, 4, 8});
  }

  template <class V>
  SPINBENCH_INLINE static bool any_at_most(V a, V b) {
    return any_bits(reinterpret<Words>(a <= b));
  }

  SPINBENCH_INLINE static Floats multiply_add(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
  SPINBENCH_INLINE static Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return vfmaq_f64(c, a, b); }

  SPINBENCH_INLINE static Floats negated_multiply_add(Floats a, Floats b, Floats c) { return vfmsq_f32(c, a, b); }
  SPINBENCH_INLINE static Doubles negated_multiply_add(Doubles a, Doubles b, Doubles c) { return vfmsq_f64(c, a, b); }

  SPINBENCH_INLINE static Floats square_root(Floats value) { return vsqrtq_f32(value); }
  SPINBENCH_INLINE static Doubles square_root(Doubles value) { return vsqrtq_f64(value); }
};

}  // namespace spinbench
