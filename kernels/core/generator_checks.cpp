#include "kernels/core/generator_checks.hpp"

#include "kernels/core/draws.hpp"
#include "kernels/core/reference_random.hpp"

namespace spinbench {

Checks generator_checks() {
  struct Answer {
    RandomSource source;
    uint32_t index;
    uint32_t draw;
    std::array<uint32_t, 4> block;
  };
  // Counter and key all zeros, all ones, and the digits of pi.
  const std::array<Answer, 3> answers{{
      {{0, 0, Purpose{0}}, 0, 0, {0x5F6FB709, 0x0D893F64, 0x4F121F81, 0x4F730A48}},
      {{~uint64_t{0}, ~uint64_t{0}, Purpose{0xFF}},
       0xFFFFFFFF,
       0xFFFFFF,
       {0x5207DDC2, 0x45165E59, 0x4D8EE751, 0x8C52F662}},
      {{0x299F31D0A4093822, 0x0370734413198A2E, Purpose{0x88}},
       0x85A308D3,
       0x243F6A,
       {0x4DFCCABA, 0x190A87F0, 0xC47362BA, 0xB6B5242A}},
  }};
  double ours = 0;
  double theirs = 0;
  for (const Answer& answer : answers) {
    ours += random_block(answer.source, answer.index, answer.draw) == answer.block ? 1 : 0;
    theirs += reference_block(answer.source, answer.index, answer.draw) == answer.block ? 1 : 0;
  }
  constexpr size_t draws = 2100;  // two batches and a ragged one
  const bool agree = random_gaussians({1}, draws) == random_gaussians({1}, draws, "reference");
  return {{"Gaussians of set-up unlike the portable loop's", agree ? 0.0 : 1.0, 0, 0},
          {"known blocks from the kernels' Philox", ours, answers.size(), 0},
          {"known blocks from Random123's Philox", theirs, answers.size(), 0}};
}

}  // namespace spinbench
