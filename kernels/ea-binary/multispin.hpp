// The arithmetic of a word of spins, or of a vector of words. The SIMD and Kokkos forms share it.
#pragma once

#include "kernels/core/philox.hpp"
#include "kernels/ea-binary/permit_rule.hpp"

namespace spinbench {

/// How many steps of 4 in energy each site may climb, as a number of two bits.
template <class Words>
struct Allowance {
  Words ones;
  Words twos;
};

template <class Isa, class Words>
SPINBENCH_INLINE Allowance<Words> allowance_of(const std::array<Words, 3>& permits) {
  return {xor3<Isa>(permits[0], permits[1], permits[2]), permits[1]};
}

/// Flipping a site that has k broken bonds costs 12 - 4k, so it happens where k and the allowance add up to 3.
template <class Isa, class Words>
SPINBENCH_INLINE Words updated_spins(Words spins, const std::array<Words, 6>& broken, Allowance<Words> allowance) {
  const Words ones_a = xor3<Isa>(broken[0], broken[1], broken[2]);
  const Words twos_a = majority<Isa>(broken[0], broken[1], broken[2]);
  const Words ones_b = xor3<Isa>(broken[3], broken[4], broken[5]);
  const Words twos_b = majority<Isa>(broken[3], broken[4], broken[5]);
  const Words three_ones = Isa::logic([](auto x, auto y, auto z) { return x & y & z; }, ones_a, ones_b, allowance.ones);
  const Words three =
      Isa::logic([](auto x, auto y, auto z) { return (x & y) | z; }, or3<Isa>(twos_a, twos_b, allowance.twos),
                 or3<Isa>(ones_a, ones_b, allowance.ones), three_ones);
  // Their majority, written so that it shares an or with `three` where there is no three-input logic.
  const Words four =
      Isa::logic([](auto x, auto y, auto z) { return (x & y) | ((x | y) & z); }, twos_a, twos_b, allowance.twos);
  return Isa::logic([](auto x, auto y, auto z) { return x ^ (y | z); }, spins, three, four);
}

/// Set bits, lane by lane.
template <class Words>
SPINBENCH_INLINE Words count_bits(Words word) {
  word -= word >> 1U & 0x55555555U;
  word = (word & 0x33333333U) + (word >> 2U & 0x33333333U);
  word = (word + (word >> 4U)) & 0x0F0F0F0FU;
  word += word >> 8U;
  return (word + (word >> 16U)) & 0x3FU;
}

template <class Isa, class Words>
SPINBENCH_INLINE Words count_broken(const std::array<Words, 6>& broken) {
  Words count{};
  for (int first = 0; first < 6; first += 3) {
    count += count_bits(xor3<Isa>(broken[first], broken[first + 1], broken[first + 2])) +
             2 * count_bits(majority<Isa>(broken[first], broken[first + 1], broken[first + 2]));
  }
  return count;
}

/// Numbers 2 `draw` and 2 `draw` + 1 of one word.
SPINBENCH_INLINE std::array<uint32_t, 2> word_numbers(const RandomSource& source, uint64_t word, uint32_t draw) {
  const std::array<uint32_t, 4> block = random_block(source, word / 2, draw);
  const bool is_odd = word % 2 != 0;  // an index would put the block in a GPU's slow local memory
  return {is_odd ? block[2] : block[0], is_odd ? block[3] : block[1]};
}

/// The flags of the outcome that n0 picks.
template <class Isa, class Words>
SPINBENCH_INLINE Words sparse_outcome(const PermitRule& rule, Words n0) {
  return n0 < Isa::look_up_16(rule.cuts.data(), n0) ? Isa::look_up_16(rule.flags[0].data(), n0)
                                                    : Isa::look_up_16(rule.flags[1].data(), n0);
}

/// Not for a word whose outcome has flag_rare.
template <class Isa, class Words>
SPINBENCH_INLINE Allowance<Words> sparse_allowance(Words flags, Words n1) {
  constexpr int to_top_any = std::countl_zero(PermitRule::flag_any);
  constexpr int to_top_just_8 = std::countl_zero(PermitRule::flag_just_8);
  constexpr int to_top_8_or_12 = std::countl_zero(PermitRule::flag_8_or_12);
  const auto where = [flags](int to_top) {
    return reinterpret<Words>(reinterpret<Rebind<Words, int32_t>>(flags << to_top) >> 31);
  };
  // Events that do not happen are put where the first one is, which is cheaper than masking each.
  const Words positions = choose<Isa>(flags, n1, (n1 & 31U) * 0x02108420U);
  const auto event = [positions](unsigned index) { return Isa::one_hot(positions >> (5 * index)); };
  const Words first = Isa::one_hot(n1);
  const Words five = or3<Isa>(or3<Isa>(first, event(1), event(2)), event(3), event(4));
  const Words all = Isa::logic([](auto x, auto y, auto z) { return (x | y) & z; }, five, event(5), where(to_top_any));
  return {Isa::logic([](auto x, auto y, auto z) { return x ^ (y & z); }, all, first, where(to_top_just_8)),
          first & where(to_top_8_or_12)};
}

SPINBENCH_INLINE Allowance<uint32_t> rare_allowance(const PermitRule& rule, const RandomSource& source, uint64_t word) {
  std::array<uint32_t, 2> numbers = word_numbers(source, word, 1);
  size_t index = 0;
  while (numbers[0] > rule.rare_cuts[index]) ++index;
  const PermitRule::Outcome outcome = rule.rare_outcomes[index];
  std::array<uint32_t, 3> permits{};
  uint32_t positions = word_numbers(source, word, 0)[1];
  for (uint32_t event = 0; event < outcome.events; ++event, positions >>= 5U) {
    if (event > 0 && event % PermitRule::positions_per_number == 0) {
      const uint32_t number = 2 + event / PermitRule::positions_per_number;
      if (number % 2 == 0) numbers = word_numbers(source, word, number / 2);
      positions = number % 2 == 0 ? numbers[0] : numbers[1];
    }
    const uint32_t bit = Scalar::one_hot(positions);
    permits[0] |= bit;
    permits[1] |= event < outcome.reach_8 ? bit : 0;
    permits[2] |= event < outcome.reach_12 ? bit : 0;
  }
  return allowance_of<Scalar>(permits);
}

/// Of one word, from a number for each of its sites.
template <class Isa, class Numbers>
SPINBENCH_INLINE Allowance<uint32_t> whole_allowance(const std::array<uint32_t, 3>& limits, const Numbers& numbers) {
  return allowance_of<Scalar>(std::array{Isa::lanes_below(numbers, limits[0]), Isa::lanes_below(numbers, limits[1]),
                                         Isa::lanes_below(numbers, limits[2])});
}

/// How each site's number, so far as it has been read from its lowest bit up, stands to a threshold.
template <class Isa, class Words>
struct Standing {
  Words reaches = ~Words{};
  Words ties = ~Words{};

  /// `Low` and `High` are the threshold's next two bits. As constants, they leave one operation for each.
  template <bool Low, bool High>
  SPINBENCH_INLINE void read(const std::array<Words, 2>& bits) {
    reaches = Isa::logic(
        [](auto was, auto low, auto high) {
          const auto then = Low ? was & low : was | low;
          return High ? then & high : then | high;
        },
        reaches, bits[0], bits[1]);
    ties = Isa::logic([](auto was, auto low, auto high) { return was & (Low ? low : ~low) & (High ? high : ~high); },
                      ties, bits[0], bits[1]);
  }

  /// The branches go the same way for the whole run.
  SPINBENCH_INLINE void read(const std::array<Words, 2>& bits, bool low, bool high) {
    if (high) return low ? read<true, true>(bits) : read<false, true>(bits);
    low ? read<true, false>(bits) : read<false, false>(bits);
  }
};

/// numbers(d) gives numbers 2d and 2d + 1 of each lane's word.
template <class Isa, class Numbers>
SPINBENCH_INLINE auto dense_allowance(const PermitRule& rule, const Numbers& numbers) {
  using Words = typename Isa::Words;
  std::array<Standing<Isa, Words>, 3> standings;
  SPINBENCH_UNROLL
  for (uint32_t draw = 0; draw < 4; ++draw) {
    const std::array<Words, 2> bits = numbers(draw);
    SPINBENCH_UNROLL
    for (size_t level = 0; level < 3; ++level)
      standings[level].read(bits, rule.top_bits[level][2 * draw], rule.top_bits[level][2 * draw + 1]);
  }
  std::array<Words, 3> below{~standings[0].reaches, ~standings[1].reaches, ~standings[2].reaches};
  const std::array<Words, 3> tied{standings[0].ties, standings[1].ties, standings[2].ties};
  Words undecided = or3<Isa>(tied[0], tied[1], tied[2]);
  const auto break_ties = [&](uint32_t draw) __attribute__((always_inline)) {
    for (const Words& number : numbers(draw)) {
      const Words lowest = undecided & -undecided;
      undecided ^= lowest;
      SPINBENCH_UNROLL
      for (size_t level = 0; level < 3; ++level) {
        below[level] = number < rule.low_bits[level] ? below[level] | (lowest & tied[level]) : below[level];
      }
    }
  };
  uint32_t draw = 4;
  if constexpr (lane_count<Words> != 1) break_ties(draw++);  // a vector nearly always has a tie: spare the branch
  while (Isa::any_bits(undecided)) break_ties(draw++);
  return allowance_of<Isa>(below);
}

}  // namespace spinbench
