#include "kernels/core/draws.hpp"

#include <map>

#include "kernels/core/gaussian_loop.hpp"
#include "platforms/generic/isa.hpp"
#include "platforms/platform.hpp"
#include "platforms/range.hpp"

namespace spinbench {
namespace {

std::map<std::string, GaussianLoop>& gaussian_loops() {
  static std::map<std::string, GaussianLoop> by_platform;
  return by_platform;
}

}  // namespace

bool add_gaussian_loop(const char* platform, GaussianLoop loop) {
  return gaussian_loops().emplace(platform, loop).second;
}

std::vector<uint32_t> random_words(const RandomSource& source, size_t count) {
  std::vector<uint32_t> words(round_up<size_t>(count, 8));
  draw_blocks<Generic>(source, 0, words.size() / 4, words.data());
  words.resize(count);
  return words;
}

RawVector<float> random_gaussians(const RandomSource& source, size_t count, const std::string& platform) {
  const auto own = gaussian_loops().find(platform);
  const GaussianLoop draw = own == gaussian_loops().end() ? draw_gaussians<Generic> : own->second;
  RawVector<float> values(round_up(count, gaussians_at_once));
  draw(source, values.size(), values.data());
  values.resize(count);
  return values;
}

RawVector<float> random_gaussians(const RandomSource& source, size_t count) {
  static const std::string fastest = best_platform().name;
  return random_gaussians(source, count, fastest);
}

}  // namespace spinbench
