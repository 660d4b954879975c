#include "kernels/core/draws.hpp"
#include "kernels/core/elementary.hpp"
#include "kernels/core/reference_random.hpp"
#include "kernels/core/test_support.hpp"

namespace spinbench {
namespace {

RC_GTEST_PROP(Philox, AgreesWithRandom123, (uint64_t seed, uint64_t time, uint32_t index, uint16_t draw)) {
  const RandomSource source{seed, time, Purpose::couplings};
  RC_ASSERT(random_block(source, index, draw) == reference_block(source, index, draw));
}

RC_GTEST_PROP(Philox, RunsOfWordsAreConsecutiveBlocks, (uint64_t seed)) {
  const std::vector<uint32_t> words = random_words({seed}, any_int(1, 200));
  for (size_t i = 0; i < words.size(); ++i) RC_ASSERT(words[i] == reference_block({seed}, i / 4)[i % 4]);
}

RC_GTEST_PROP(Elementary, AgreesWithLibm, ()) {
  const double x = uniform<double>(*rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()));
  RC_ASSERT(std::abs(logarithm<Scalar>(x) - std::log(x)) <= 1e-15 * std::abs(std::log(x)));
  const auto rounded = static_cast<float>(x);
  RC_ASSERT(std::abs(logarithm<Scalar>(rounded) - std::log(rounded)) <= 4e-7F * std::abs(std::log(rounded)));
  RC_ASSERT(std::abs(decay(600 * x) / std::exp(-600 * x) - 1) < 1e-13);
  const auto [cosine, sine] = direction<Scalar>(x - 0.5);
  RC_ASSERT(std::abs(cosine + std::cos(2 * std::numbers::pi * x)) < 2e-15);
  RC_ASSERT(std::abs(sine + std::sin(2 * std::numbers::pi * x)) < 2e-15);
}

RC_GTEST_PROP(Draws, EveryPlatformGivesTheScalarGaussians, (uint64_t seed)) {
  const std::vector<uint32_t> words = random_words({seed}, 2200);
  RawVector<float> right(any_int(1, 2100));
  for (size_t i = 0; i < right.size(); ++i) {
    const uint32_t* const pair = &words[i / 8 * 8 + i % 4];
    right[i] = gaussians<Scalar>(logarithm<Scalar>(uniform<float>(pair[0])), uniform<float>(pair[4]))[i / 4 % 2];
  }
  for (const Platform& platform : platforms()) {
    if (!platform.obstacle(1)) RC_ASSERT(random_gaussians({seed}, right.size(), platform.name) == right);
  }
}

TEST(Draws, GaussiansHaveTheRightMoments) {
  const RawVector<float> values = random_gaussians({7}, 1'000'000);
  std::array<double, 5> moments{};
  for (const double value : values) {
    double power = 1e-6;
    for (double& moment : moments) moment += std::exchange(power, power * value);
  }
  EXPECT_NEAR(moments[1], 0, 0.005);
  EXPECT_NEAR(moments[2], 1, 0.007);
  EXPECT_NEAR(moments[3], 0, 0.02);
  EXPECT_NEAR(moments[4], 3, 0.05);
}

TEST(Check, NanAndBoundlessLimitsFail) {
  EXPECT_TRUE((Check{"", 1, 1.5, 0.5}.passed()));
  EXPECT_FALSE((Check{"", 1, 1.6, 0.5}.passed()));
  EXPECT_FALSE((Check{"", NAN, 0, 1}.passed()));
  EXPECT_FALSE((Check{"", 0, NAN, 1}.passed()));
  EXPECT_FALSE((Check{"", 0, 0, NAN}.passed()));
  EXPECT_FALSE((Check{"", 0, 0, HUGE_VAL}.passed()));
  EXPECT_TRUE(std::isnan(worse(NAN, 1)) && std::isnan(worse(1, NAN)));
}

}  // namespace
}  // namespace spinbench
