#include "kernels/lattice/parisi_rapuano.hpp"

#include <bit>

#include "kernels/core/draws.hpp"

namespace spinbench {
namespace {

constexpr int long_lag = 55;
constexpr int short_lag = 24;
constexpr int streams = PlaneStreams::count;
constexpr int ring = PlaneStreams::ring;

using Weights = std::array<uint32_t, long_lag>;

/// I(j + distance) is the sum of weights[i] I(j + i). They are x^distance modulo x^55 - x^31 - 1.
Weights weights_for(uint64_t distance) {
  Weights weights{1};
  for (auto bit = static_cast<int>(std::bit_width(distance)); bit-- > 0;) {
    std::array<uint32_t, size_t{2} * long_lag> square{};
    const auto shift = static_cast<int>(distance >> bit & 1U);
    for (int i = 0; i < long_lag; ++i) {
      for (int j = 0; j < long_lag; ++j) square[i + j + shift] += weights[i] * weights[j];
    }
    for (int power = 2 * long_lag - 1; power >= long_lag; --power) {
      square[power - short_lag] += square[power];
      square[power - long_lag] += square[power];
    }
    std::copy_n(square.begin(), long_lag, weights.begin());
  }
  return weights;
}

uint64_t start_of(const LatticeSpec& spec, uint64_t half_step) {
  return ring + half_step * (spec.plane_sites() / 2 / streams);
}

}  // namespace

void PlaneStreams::seek(const LatticeSpec& spec, int z, uint64_t half_step) {
  if (next == start_of(spec, half_step)) return;
  next = start_of(spec, half_step);
  std::vector<uint32_t> early =
      random_words({spec.seed, static_cast<uint64_t>(z), Purpose::streams}, size_t{long_lag} * streams);
  for (int j = 0; j < streams; ++j) early[j] |= 1U;  // the full period needs an odd number among the first
  while (std::ssize(early) < ptrdiff_t{long_lag + ring} * streams)
    early.push_back(early.end()[-short_lag * streams] + early.end()[-long_lag * streams]);

  const Weights weights = weights_for(next - ring);
  for (int k = 0; k < ring; ++k) {
    std::array<uint32_t, streams> sums{};
    for (int i = 0; i < long_lag; ++i) {
      for (int j = 0; j < streams; ++j) sums[j] += weights[i] * early[(k + i) * streams + j];
    }
    history[(next + k) % ring] = sums;
  }
}

void LatticeStreams::seek(uint64_t half_step, Range planes) {
  if (planes_.empty()) return;
  for (int z = planes.begin; z < planes.end; ++z) planes_[z].seek(spec_, z, half_step);
}

std::vector<uint32_t> ReferenceStreams::numbers(int z, uint64_t half_step) const {
  Plane& plane = planes_[z];
  PlaneStreams& start = plane.starts[half_step % 2];
  if (start.next != start_of(spec_, half_step)) (start = plane.end).seek(spec_, z, half_step);

  PlaneStreams& state = plane.end = start;
  std::vector<uint32_t> all;
  for (uint64_t& k = state.next; all.size() < spec_.plane_sites() / 2; ++k) {
    for (int j = 0; j < streams; ++j) {
      const auto at = [&](uint64_t index) -> uint32_t& { return state.history[index % ring][j]; };
      at(k) = at(k - 24) + at(k - 55);
      all.push_back(at(k) ^ at(k - 61));
    }
  }
  return all;
}

}  // namespace spinbench
