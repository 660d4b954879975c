// The loop that draws a run of Gaussians. It gives the same bits on every platform, so set-up uses the fastest.
#pragma once

#include "kernels/core/elementary.hpp"
#include "kernels/core/philox.hpp"

namespace spinbench {

/// Writes the words of consecutive blocks, in whole vectors.
template <class Integers>
[[gnu::noinline, gnu::flatten]] void draw_blocks(const RandomSource& source, size_t first, size_t count, uint32_t* to) {
  using Words = typename Integers::Words;
  Philox<Integers>(source).each_vector_of_blocks(first, count, 0, [to](size_t done, const auto& blocks) {
    const std::array<Words, 2> in_order = Philox<Integers>::block_by_block(blocks);
    for (size_t i = 0; i < 2; ++i) store(to + 4 * done + i * lane_count<Words>, in_order[i]);
  });
}

/// Two of the widest vectors.
constexpr size_t gaussians_at_once = 32;

/// `count` is a multiple of gaussians_at_once.
using GaussianLoop = void (*)(const RandomSource& source, size_t count, float* to);

bool add_gaussian_loop(const char* platform, GaussianLoop loop);

// Each eight words make eight Gaussians: the first four words give radii, and the others angles. Each stage is a long
// chain of dependent operations; in short loops over a batch, the chains overlap.
template <class Isa>
[[gnu::flatten]] void draw_gaussians(const RandomSource& source, size_t count, float* to) {
  using Floats = typename Isa::template Vector<float>;
  using Words = typename Isa::Words;
  constexpr int lanes = lane_count<Floats>;
  constexpr size_t step = size_t{2} * lanes;
  std::array<uint32_t, 1024> words;
  const auto uniforms = [&]<int First>(size_t i) {
    return uniform<float>(shuffle(load<Words>(&words[i]), load<Words>(&words[i + lanes]),
                                  [](int lane) { return First + lane / 4 * 8 + lane % 4; }));
  };
  const auto in_fours = []<int First>(const std::array<Floats, 2>& pair) {
    return shuffle(pair[0], pair[1],
                   [](int lane) { return (First + lane) / 8 * 4 + lane % 4 + (First + lane) / 4 % 2 * lanes; });
  };
  for (size_t first = 0; first < count; first += words.size(), to += words.size()) {
    const size_t batch = count - first < words.size() ? count - first : words.size();
    draw_blocks<IntegerIsa<Isa>>(source, first / 4, batch / 4, words.data());
    for (size_t i = 0; i < batch; i += step) store(to + i, logarithm<Unfused<Isa>>(uniforms.template operator()<0>(i)));
    for (size_t i = 0; i < batch; i += step) {
      const auto pair = gaussians<Unfused<Isa>>(load<Floats>(to + i), uniforms.template operator()<4>(i));
      store(to + i, in_fours.template operator()<0>(pair));
      store(to + i + lanes, in_fours.template operator()<lanes>(pair));
    }
  }
}

}  // namespace spinbench
