#include "kernels/ea-gaussian/metropolis.hpp"

#include "kernels/core/test_support.hpp"
#include "kernels/ea-gaussian/coarse_decision.hpp"
#include "kernels/ea-gaussian/model.hpp"

namespace spinbench {
namespace {

// For each high half, the hardest cases are the fields nearest to where the low half starts or ceases to matter.
TEST(QuickDecision, IsSureOnlyWhenTheExactRuleAgrees) {
  for (const double beta : {1e-6, 0.1, 1.05, 1e6}) {
    const QuickDecision quick(beta);
    int wrong = 0;
    for (uint32_t high = 0; high < 0x10000; ++high) {
      for (const uint32_t number : {high << 16U, high << 16U | 0xFFFFU}) {
        const auto edge = static_cast<float>(-std::log((number + 0.5) / 0x1p32) / (2 * beta));
        for (const float alignment : {std::nextafter(edge, 0.0F), std::nextafter(edge, HUGE_VALF)}) {
          const auto [lead, doubt] = quick.decide<Scalar>(alignment, high);
          wrong += std::abs(lead) > doubt && (lead < 0) != flips_exactly(beta, alignment, number) ? 1 : 0;
        }
      }
    }
    EXPECT_EQ(wrong, 0) << beta;
  }
}

// Each limit must hold for the whole range of the low half, and of the fine parts.
TEST(CoarseDecision, LimitsEncloseTheExactRuleAndAreTight) {
  using Decision = CoarseDecision<Portable<16>>;
  constexpr double unit = double{SplitCoupling::fine_unit} * SplitCoupling::coarse_unit;
  constexpr double fine_parts = 6.0 * (SplitCoupling::coarse_unit - 1) / 2 / SplitCoupling::coarse_unit;
  std::vector<double> betas{1e6, HUGE_VAL};
  for (int i = 0; i < 60; ++i) betas.push_back(coarse_from_beta * std::pow(1.1, i));
  for (const double beta : betas) {
    const Decision decision(beta);
    const auto edge = [&](double number) { return -std::log((number + 0.5) / 0x1p32) / (2 * beta) / unit; };
    int wrong = 0;
    double gaps = 0;
    for (int high = 0; high < 0x10000; ++high) {
      const auto limits = decision.limits(splat<Decision::Halves>(high));
      const int lane = high % lane_count<Decision::Halves>;
      wrong += limits.low[lane] - 1 + fine_parts < edge(high * 0x1p16 + 0xFFFF) ? 0 : 1;
      wrong += limits.high[lane] == INT16_MAX || limits.high[lane] + 1 - fine_parts > edge(high * 0x1p16) ? 0 : 1;
      gaps += limits.high[lane] - limits.low[lane];
    }
    EXPECT_EQ(wrong, 0) << beta;
    EXPECT_LT(gaps / 0x10000, 9 + 2 / beta) << beta;
  }
}

TEST(SplitCoupling, IsExactAndSixCoarsePartsFit) {
  int wrong = 0;
  for (int whole = 1 - (8 << 18); whole < 8 << 18; ++whole) {
    const SplitCoupling split(static_cast<float>(whole) * 0x1p-18F);
    const bool fits = 6 * std::abs(split.coarse) <= INT16_MAX && 2 * std::abs(split.fine) < SplitCoupling::coarse_unit;
    wrong += fits && split.coarse * SplitCoupling::coarse_unit + split.fine == whole ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(ExactRule, AQuenchTakesLevelMovesAndNoOthers) {
  EXPECT_TRUE(flips_exactly(HUGE_VAL, 0, 0xFFFFFFFF));
  EXPECT_FALSE(flips_exactly(HUGE_VAL, 1e-40F, 0));
}

TEST(GaussianCouplings, AreMultiplesOf2ToTheMinus18) {
  for (const auto& site : EaGaussian::draw_couplings({.side = 32, .beta = 2, .planted = true}, {})) {
    for (const float coupling : site)
      ASSERT_TRUE(std::abs(coupling) < 8 && std::fmod(coupling, 0x1p-18F) == 0) << coupling;
  }
}

}  // namespace
}  // namespace spinbench
