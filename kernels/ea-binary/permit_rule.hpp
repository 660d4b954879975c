// How random numbers become permits to climb, which is part of the workload's definition.
//
// With couplings of +1 and -1 a flip costs 4, 8 or 12, or nothing. For each word of 32 sites, the kernel draws three
// masks: the sites that may climb by 4, by 8 and by 12. A bit is set with chance exp(-beta * climb), and each mask lies
// inside the one before. Word w reads the numbers n0, n1, ...: numbers 2d and 2d + 1 are one half of draw d of
// block w / 2.
//
// Sparse, at low temperature. Permits are the marks of a Poisson process on the word's 32 bits. n0 picks from an alias
// table how many events there are, and how many of the first of them reach 8 and 12. n1 holds six positions of five
// bits. One entry of the table stands for all the rare outcomes: n2 picks among those, and n3, n4, ... hold more
// positions.
//
// Dense, at high temperature. Bit i of n0 to n7 gives site i the top byte of a 40-bit uniform number, lowest bit first.
// A site whose byte ties with a threshold's takes its other 32 bits from n8, n9, ..., lowest site first.
//
// With rng=parisi-rapuano, bit i of word w of a half-plane takes number 32 w + i of that half-step, at any temperature.
#pragma once

#include <array>
#include <cstdint>

namespace spinbench {

struct PermitRule {
  PermitRule() = default;
  explicit PermitRule(double beta);

  struct Outcome {
    uint8_t events = 0;
    uint8_t reach_8 = 0;
    uint8_t reach_12 = 0;
  };
  static constexpr uint8_t rare_mark = 255;
  static constexpr int positions_per_number = 6;

  /// An outcome as the vector code reads it: a mask of the fields of n1 that events after the first take, and these.
  static constexpr uint32_t flag_any = 1U << 31U;
  static constexpr uint32_t flag_just_8 = 1U << 30U;
  static constexpr uint32_t flag_8_or_12 = 1U << 0U;
  static constexpr uint32_t flag_rare = 1U << 1U;

  /// The low four bits of n0 choose a column. Below the column's cut n0 takes its first outcome, or else its second.
  alignas(64) std::array<uint32_t, 16> cuts{};
  std::array<std::array<uint32_t, 16>, 2> flags{};
  std::array<std::array<Outcome, 16>, 2> outcomes{};
  /// n2 takes the first rare outcome whose cut it does not exceed.
  std::array<uint32_t, 384> rare_cuts{};
  std::array<Outcome, 384> rare_outcomes{};

  /// The three 40-bit thresholds: the top byte, the same bit by bit, and the other 32 bits.
  std::array<uint32_t, 3> top_bytes{};
  std::array<std::array<bool, 8>, 3> top_bits{};
  std::array<uint32_t, 3> low_bits{};

  /// A whole 32-bit number below one of these is a permit.
  std::array<uint32_t, 3> whole_limits{};

  bool dense = false;
};

}  // namespace spinbench
