#include "kernels/core/test_support.hpp"
#include "kernels/vpi/observables.hpp"
#include "kernels/vpi/reference.hpp"

namespace spinbench {
namespace {

constexpr double density = 0.00461421;

/// How many pairs an atom has at each distance, nearest first.
std::vector<int> shells_of(const Crystal& crystal, int atom) {
  std::map<long, int> counts;
  for (const Pair& pair : crystal.pairs[atom])
    ++counts[std::lround(1e4 * squared_length<Scalar>(pair.offset) / std::pow(close_packed_spacing(density), 2))];
  std::vector<int> shells;
  shells.reserve(counts.size());
  for (const auto& [distance, count] : counts) shells.push_back(count);
  return shells;
}

std::string fcc_file(double scale) {
  std::string text = fmt::format("fcc helium\r\n108\r\n\r\n{0} {0} {0}\r\n\r\n", 6 * scale);
  for (int i = 0; i < 216; ++i) {
    const std::array at{i % 6, i / 6 % 6, i / 36};
    if ((at[0] + at[1] + at[2]) % 2 == 0)
      text += fmt::format("{}, {}, {}\r\n", at[0] * scale, (at[1] - 3) * scale, at[2] * scale);
  }
  return text;
}

TEST(Crystal, HcpHas56PairsInSixShells) {
  for (const int atoms : hcp_sizes) {
    const Crystal crystal = hcp_crystal(atoms, density);
    ASSERT_EQ(crystal.atoms(), atoms);
    for (int atom = 0; atom < atoms; ++atom) ASSERT_EQ(shells_of(crystal, atom), (std::vector{12, 6, 2, 18, 12, 6}));
  }
}

TEST(Crystal, AnFccFileOfAnyScaleRunsAndPassesItsChecks) {
  Scratch scratch;
  for (const double scale : {1e-10, 0.37}) {
    EXPECT_EQ(shells_of(read_crystal(scratch.write("fcc", fcc_file(scale)), density), 17),
              (std::vector{12, 6, 24, 12}));
  }
  expect_passed(
      build("vpi", {{"replicas", "5"}}, {best_platform().name}, {{{"lattice", scratch.path("fcc")}}})->check());
}

TEST(Crystal, MistakesAreRefusedWithTheirLine) {
  const auto crystal = [](const std::string& text) {
    return refusal([&] { read_crystal(Scratch().write("c", text), density); });
  };
  EXPECT_THAT(crystal("3\n1 1 1\n0 0 0\n.5 .5 .5\n"), HasSubstr("line 4: the file ends after 2 of its 3 atoms"));
  EXPECT_THAT(crystal("2\n1 1 1\n0 0 0\n.5 .5 .5\n0 0 .5\n"), HasSubstr("line 5: there are more atoms"));
  EXPECT_THAT(crystal("3\n1 1 1\n0 0 0\n.5 .5 .5\n1 1 1\n"),
              HasSubstr("line 5: this atom all but overlaps the one on line 3"));
  EXPECT_THAT(crystal("2\n1 0 1\n"), HasSubstr("line 2: the box edges must be positive"));
  EXPECT_THAT(crystal("1e9\n"), HasSubstr("line 1: expected the atom count"));
}

TEST(Potential, HasItsPublishedMinimum) { EXPECT_NEAR(hfdb(5.59926 * 5.59926), -well_depth, 1e-5); }

TEST(LocalEnergy, IsTheHamiltonianAppliedToTheTrialFunction) {
  const ChainSpec spec{.atoms = 180,
                       .rule = {.interior = {}, .end = {}, .a = 0.15, .b5 = std::pow(5.4, 5)},
                       .crystal = std::make_shared<Crystal>(hcp_crystal(180, density))};
  std::vector<Point<double>> u(180);
  for (int i = 0; i < 540; ++i) u[i / 3][i % 3] = std::sin(i * i);
  const auto log_psi_of = [&](int atom) {
    double sum = -spec.rule.a * squared_length<Scalar>(u[atom]);
    for (const Pair& pair : spec.crystal->pairs[atom])
      sum -= spec.rule.b5 / 2 / std::pow(squared_distance(u[atom], u[pair.atom], pair), 2.5);
    return sum;
  };
  constexpr double h = 1e-3;
  double curvature = 0;
  for (int i = 0; i < 540; ++i) {
    const double centre = log_psi_of(i / 3);
    for (const double step : {h, -h}) {
      const double kept = std::exchange(u[i / 3][i % 3], u[i / 3][i % 3] + step);
      curvature += std::expm1(log_psi_of(i / 3) - centre) / (h * h);
      u[i / 3][i % 3] = kept;
    }
  }
  const double potential = exact_potential<double>(*spec.crystal, u).value;
  EXPECT_NEAR(local_energy(spec, u), potential - curvature / (2 * helium_mass) * kelvin_per_hartree, 0.02);
  const double scale = exact_potential<double>(*spec.crystal, u).scale;
  EXPECT_NEAR(PotentialMeter(spec, {0, 1}).sum([&](int /*r*/) { return u; }), potential, 1e-4 * scale);
  // Of 131 replicas, in three batches, every other one is the perfect lattice.
  const std::vector<Point<double>> perfect(u.size());
  const ExactPotential of_perfect = exact_potential<double>(*spec.crystal, perfect);
  EXPECT_NEAR(PotentialMeter(spec, {4, 135}).sum([&](int r) { return r % 2 == 0 ? u : perfect; }),
              66 * potential + 65 * of_perfect.value, 131 * 1e-4 * of_perfect.scale);
}

// The pending sums are not saved, so they must come back with the same bits.
TEST(Chain, RestoringASavedStateChangesNoBit) {
  const Settings settings{{"replicas", "19"}, {"tau", "2000"}, {"precision", "f32"}};
  for (const std::string& platform : runnable_platforms()) {
    const auto whole = build("vpi", settings, {platform});
    const auto resumed = build("vpi", settings, {platform});
    whole->advance(2);
    std::map<uint64_t, std::vector<std::byte>> saved;
    whole->save([&](uint64_t offset, std::span<std::byte> bytes) { saved[offset].assign(bytes.begin(), bytes.end()); });
    resumed->restore(
        [&](uint64_t offset, std::span<std::byte> bytes) { std::ranges::copy(saved.at(offset), bytes.begin()); }, 2);
    EXPECT_EQ(digest_after(2, resumed), digest_after(2, whole)) << platform;
  }
}

RC_GTEST_PROP(Chain, ThreadsChangeNoBit, ()) {
  const Settings settings{{"replicas", std::to_string(any_int(2, 70))},
                          {"precision", any_of<std::string>({"f32", "f64"})}};
  const int steps = any_int(1, 3);
  const std::string& platform = best_platform().name;
  RC_ASSERT(digest_after(steps, build("vpi", settings, {platform, any_int(2, 4)})) ==
            digest_after(steps, build("vpi", settings, {platform})));
}

// The stationary acceptance is Hinde's, from his own run of QSATS.
TEST(Chain, StartsWithin3InAThousandOfTheStationaryAcceptance) {
  const auto chain = build("vpi", {{"tau", "200"}, {"a", "0.13"}, {"precision", "f32"}}, {best_platform().name});
  chain->advance(2);
  const std::vector<Observation> observed = chain->observe();
  EXPECT_NEAR(std::ranges::find(observed, "acceptance", &Observation::name)->value, 0.997122, 0.003);
}

}  // namespace
}  // namespace spinbench
