#pragma once

#include "platforms/xeon-avx512/isa.hpp"

namespace spinbench {

/// XeonAvx512 needs only AVX-512F, but for its 16-bit lanes.
struct XeonPhi : XeonAvx512 {
  static constexpr const char* name = "xeon-phi";
  static constexpr bool multiplies_halves = false;
};

}  // namespace spinbench
