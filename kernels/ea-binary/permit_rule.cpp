#include "kernels/ea-binary/permit_rule.hpp"

#include <algorithm>
#include <vector>

#include "kernels/core/elementary.hpp"

namespace spinbench {
namespace {

using Outcome = PermitRule::Outcome;

// Below this, rare outcomes are so common that the dense construction is the faster.
constexpr double sparse_from_beta = 0.68;

struct Weighted {
  Outcome outcome;
  double chance;
};

bool fits_flags(const Outcome& outcome) {
  return outcome.events <= PermitRule::positions_per_number && outcome.reach_8 <= 1;
}

uint32_t flags_of(const Outcome& outcome) {
  if (outcome.events == PermitRule::rare_mark) return PermitRule::flag_rare;
  if (outcome.events == 0) return 0;
  const uint32_t later_fields = (1U << (5U * outcome.events)) - 32;
  return later_fields | PermitRule::flag_any | (outcome.reach_8 > 0 ? PermitRule::flag_8_or_12 : 0) |
         (outcome.reach_8 > outcome.reach_12 ? PermitRule::flag_just_8 : 0);
}

double poisson(double mean, int count) {
  double chance = decay(mean);
  for (int k = 1; k <= count; ++k) chance *= mean / k;
  return chance;
}

/// Likeliest first. A bit that events hit at rate r is set with chance 1 - e^-r.
std::vector<Weighted> all_outcomes(double beta) {
  const auto rate = [beta](int climb) { return -32 * logarithm<Scalar>(1 - decay(beta * climb)); };
  std::vector<Weighted> outcomes;
  for (uint8_t events = 0; events < 24; ++events) {
    for (uint8_t reach_8 = 0; reach_8 <= std::min<uint8_t>(events, 9); ++reach_8) {
      for (uint8_t reach_12 = 0; reach_12 <= std::min<uint8_t>(reach_8, 5); ++reach_12) {
        outcomes.push_back({{events, reach_8, reach_12},
                            poisson(rate(4) - rate(8), events - reach_8) *
                                poisson(rate(8) - rate(12), reach_8 - reach_12) * poisson(rate(12), reach_12)});
      }
    }
  }
  std::ranges::stable_sort(outcomes, std::greater(), &Weighted::chance);
  return outcomes;
}

/// Walker's alias table, in whole numbers so that it is exact.
void fill_columns(PermitRule& rule, const std::vector<Weighted>& outcomes) {
  constexpr int64_t column_height = int64_t{1} << 28;
  std::array<int64_t, 16> left{16 * column_height};  // the likeliest outcome takes up the rounding
  for (size_t i = 1; i < 16; ++i) {
    left[i] = static_cast<int64_t>(outcomes[i].chance * 0x1p33 + 1) / 2;
    left[0] -= left[i];
  }
  std::vector<size_t> open(16);
  for (size_t i = 0; i < 16; ++i) open[i] = i;
  while (!open.empty()) {
    std::ranges::stable_sort(open, std::greater(), [&](size_t i) { return left[i]; });
    const size_t shortest = open.back();
    const size_t tallest = left[shortest] < column_height ? open.front() : shortest;
    rule.cuts[shortest] = static_cast<uint32_t>(left[shortest] % column_height * 16);
    for (const size_t choice : {0, 1}) {
      rule.outcomes[choice][shortest] = outcomes[choice == 0 ? shortest : tallest].outcome;
      rule.flags[choice][shortest] = flags_of(rule.outcomes[choice][shortest]);
    }
    left[tallest] -= column_height - left[shortest];
    open.pop_back();
  }
}

void make_sparse(PermitRule& rule, double beta) {
  std::vector<Weighted> common;
  std::vector<Weighted> rare;
  for (const Weighted& entry : all_outcomes(beta)) {
    (common.size() < 15 && fits_flags(entry.outcome) ? common : rare).push_back(entry);
  }
  rare.resize(rule.rare_cuts.size());
  double rare_chance = 0;
  for (const Weighted& entry : rare) rare_chance += entry.chance;
  common.push_back({{.events = PermitRule::rare_mark}, rare_chance});
  fill_columns(rule, common);

  double below = 0;
  for (size_t i = 0; i < rare.size(); ++i) {
    below += rare[i].chance;
    rule.rare_cuts[i] = below < rare_chance ? static_cast<uint32_t>(below / rare_chance * 0xFFFFFFFF) : 0xFFFFFFFF;
    rule.rare_outcomes[i] = rare[i].outcome;
  }
}

void make_dense(PermitRule& rule, double beta) {
  for (int level = 0; level < 3; ++level) {
    const auto threshold = static_cast<uint64_t>(std::min(decay(beta * 4 * (level + 1)) * 0x1p40, 0x1p40 - 1));
    rule.top_bytes[level] = static_cast<uint32_t>(threshold >> 32U);
    rule.low_bits[level] = static_cast<uint32_t>(threshold);
    for (uint32_t bit = 0; bit < 8; ++bit) rule.top_bits[level][bit] = (rule.top_bytes[level] >> bit & 1U) != 0;
  }
}

}  // namespace

PermitRule::PermitRule(double beta) : dense(beta < sparse_from_beta) {
  for (int level = 0; level < 3; ++level)
    whole_limits[level] = static_cast<uint32_t>(std::min(decay(beta * 4 * (level + 1)) * 0x1p32 + 0.5, 0x1p32 - 1));
  if (dense) {
    make_dense(*this, beta);
  } else {
    make_sparse(*this, beta);
  }
}

}  // namespace spinbench
