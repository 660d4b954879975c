#include "kernels/lattice/instance.hpp"

namespace spinbench {

RawVector<int8_t> random_signs(const RandomSource& source, size_t count) {
  const std::vector<uint32_t> words = random_words(source, (count + 31) / 32);
  RawVector<int8_t> signs(32 * words.size());
  static constexpr auto signs_of_byte = [] {
    std::array<std::array<int8_t, 8>, 256> table{};
    for (size_t i = 0; i < 8 * table.size(); ++i) table[i / 8][i % 8] = (i / 8 >> i % 8) % 2 != 0 ? -1 : 1;
    return table;
  }();
  int8_t* to = signs.data();
  for (const uint32_t word : words) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      to = std::ranges::copy(signs_of_byte[word >> shift & 0xFFU], to).out;
  }
  signs.resize(count);
  return signs;
}

RawVector<float> gaussian_couplings(const RandomSource& source, size_t count, float mean) {
  constexpr float rounder = 48;  // floats from 32 to 64 are 2^-18 apart
  constexpr float largest = 8 - 0x1p-18F;
  RawVector<float> couplings = random_gaussians(source, count);
  for (float& coupling : couplings) coupling = std::min((coupling + mean + rounder) - rounder, largest);
  return couplings;
}

}  // namespace spinbench
