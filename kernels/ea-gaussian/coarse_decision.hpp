// Metropolis decisions in 16 bits: twice the sites to a vector, and half the bytes to a site.
//
// A generated coupling is a whole number of 2^-18. It is split exactly into a coarse part, in units as small as lets
// six of them add up in 16 bits, and a fine remainder. The coarse parts and the high half of the random number decide
// all but about one flip in 1000. Those go to the exact rule, so the spins are the same as in f32.
#pragma once

#include <cmath>
#include <numbers>

#include "kernels/core/philox.hpp"

namespace spinbench {

struct SplitCoupling {
  static constexpr float fine_unit = 0x1p-18F;
  /// In fine units. A coupling is below 8 in size.
  static constexpr int coarse_unit = 385;

  explicit constexpr SplitCoupling(float coupling) {
    const auto whole = static_cast<int>(coupling / fine_unit);
    coarse = static_cast<int16_t>((whole + (whole < 0 ? -coarse_unit : coarse_unit) / 2) / coarse_unit);
    fine = static_cast<int16_t>(whole - coarse * coarse_unit);
  }

  int16_t coarse = 0;
  int16_t fine = 0;
};

/// Compares a coarse alignment with the *limit*, -ln(uniform) / (2 beta), below which its spin flips.
template <class Isa>
class CoarseDecision {
 public:
  using Halves = typename Isa::template Vector<uint16_t>;
  using Shorts = typename Isa::template Vector<int16_t>;

  /// An alignment below `low` surely flips, and one above `high` surely stays.
  struct Limits {
    Shorts low;
    Shorts high;
  };

  SPINBENCH_INLINE explicit CoarseDecision(double beta) {
    const double scale =
        std::numbers::ln2 / (2 * beta * octave * SplitCoupling::fine_unit * SplitCoupling::coarse_unit);
    // The fine parts move an alignment by under 3. Scaling a depth errs by 0.5, and then rounds down.
    const double error = 3.5 + depth_error * scale;
    // The low half takes up to log2(1 + 1 / high half) off the depth. From a high half of 512 up that is under
    // `least_slack`, and it grows by less than an eighth of the depth beyond.
    constexpr double least_slack = octave * std::numbers::log2e / 512;
    constexpr double depth_at_512 = 7.0 * octave;
    const double sure = error + least_slack * scale;
    scale_ = splat<Halves>(static_cast<uint16_t>(std::nearbyint(scale * 0x1p16)));
    far_scale_ = splat<Halves>(static_cast<uint16_t>(std::nearbyint(scale * 0x1p16 * 7 / 8)));
    above_ = splat<Shorts>(static_cast<int16_t>(error + 1));
    below_ = splat<Shorts>(static_cast<int16_t>(sure));
    far_below_ = splat<Shorts>(static_cast<int16_t>(std::floor(sure - depth_at_512 * scale / 8)));
  }

  [[nodiscard]] SPINBENCH_INLINE Limits limits(Halves high_halves) const {
    const Halves depth = depth_of(high_halves);
    const auto limit = reinterpret<Shorts>(Isa::multiply_high(depth, scale_));
    const Shorts near = limit - below_;
    const Shorts far = reinterpret<Shorts>(Isa::multiply_high(depth, far_scale_)) - far_below_;
    const Halves boundless = reinterpret<Halves>(high_halves == 0) >> 1U;
    return {near < far ? near : far, (limit + above_) | reinterpret<Shorts>(boundless)};
  }

 private:
  static constexpr int octave = 4096;
  static constexpr double depth_error = 6;

  /// The *depth*, -log2(high half / 2^16) in 4096ths. Zero is taken for 2.
  SPINBENCH_INLINE static Halves depth_of(Halves high_halves) {
    using Words = typename Isa::Words;
    // A float's bits are its logarithm but for a cubic in the mantissa. Four of the exponent and twelve more will do.
    const auto bits = [](Words value) {
      return reinterpret<Words>(convert<float>(reinterpret<Rebind<Words, int32_t>>(value)));
    };
    const auto pairs = reinterpret<Words>(high_halves);
    const Halves rough =
        shuffle(reinterpret<Halves>(bits(pairs & 0xFFFFU) >> 11U), reinterpret<Halves>(bits(pairs >> 16U) << 5U),
                [](int lane) { return lane % 2 == low_half ? lane : lane + lane_count<Halves>; });
    const Halves mantissa = rough << 4U;
    // log2(1 + m) - m is near m (1 - m) (0.4229 - 0.1592 m). The exponent's four bits are one short, as its bias is
    // 127.
    const Halves slope = 1732 - Isa::multiply_high(mantissa, splat<Halves>(652));
    return splat<Halves>(0xEFFF) - rough - Isa::multiply_high(Isa::multiply_high(mantissa, ~mantissa), slope);
  }

  Halves scale_;
  Halves far_scale_;
  Shorts above_;
  Shorts below_;
  Shorts far_below_;
};

/// At a higher temperature, a limit could overflow.
constexpr double coarse_from_beta = 0.125;

}  // namespace spinbench
