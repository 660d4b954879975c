#include "kernels/core/draws.hpp"

#include "kernels/core/elementary.hpp"
#include "platforms/generic/isa.hpp"
#include "platforms/range.hpp"

namespace spinbench {
namespace {

using Words = Generic::Words;

/// The words of an even number of blocks.
[[gnu::flatten]] void draw_blocks(const RandomSource& source, size_t first, size_t count, uint32_t* to) {
  Philox<Generic>(source).each_vector_of_blocks(first, count, 0, [to](size_t done, const auto& blocks) {
    const std::array<Words, 2> in_order = Philox<Generic>::block_by_block(blocks);
    for (size_t i = 0; i < 2; ++i) store(to + 4 * (done + i), in_order[i]);
  });
}

}  // namespace

std::vector<uint32_t> random_words(const RandomSource& source, size_t count) {
  std::vector<uint32_t> words(round_up<size_t>(count, 8));
  draw_blocks(source, 0, words.size() / 4, words.data());
  words.resize(count);
  return words;
}

// Each eight words make eight Gaussians: the first four words give radii, and the others angles. Each stage is a long
// chain of dependent operations; in short loops over a batch, the chains overlap.
std::vector<float> random_gaussians(const RandomSource& source, size_t count) {
  using Floats = Generic::Vector<float>;
  std::vector<float> values(round_up<size_t>(count, 8));
  std::array<uint32_t, 1024> words{};
  for (size_t first = 0; first < values.size(); first += words.size()) {
    const size_t batch = std::min(words.size(), values.size() - first);
    float* const to = &values[first];
    draw_blocks(source, first / 4, batch / 4, words.data());
    for (size_t i = 0; i < batch; i += 8) store(to + i, logarithm<Generic>(uniform<float>(load<Words>(&words[i]))));
    for (size_t i = 0; i < batch; i += 8) {
      const auto pair = gaussians<Generic>(load<Floats>(to + i), uniform<float>(load<Words>(&words[i + 4])));
      store(to + i, pair[0]);
      store(to + i + 4, pair[1]);
    }
  }
  values.resize(count);
  return values;
}

}  // namespace spinbench
