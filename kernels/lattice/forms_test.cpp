#include <mutex>
#include <thread>

#include "kernels/core/test_support.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"
#include "kernels/lattice/plane_store.hpp"

namespace spinbench {
namespace {

Target any_target(const std::string& name, const Settings& settings) {
  const Kernel& kernel = kernel_named(name);
  const int threads = any_int(1, 3);
  const std::string platform = any_of(runnable_platforms(threads));
  Target target{platform, threads, any_of(kernel.tunings(platform))};
  RC_PRE(!kernel.obstacle(kernel.parse(settings), target));
  return target;
}

RC_GTEST_PROP(EdwardsAnderson, EveryTargetGivesTheReferenceSpinsAndEnergy, ()) {
  const auto kernel = any_of<std::string>({"ea-binary", "ea-binary", "ea-gaussian"});
  const int samples = kernel == "ea-binary" && any_int(0, 1) == 1 ? 1 << any_int(1, 8) : 1;
  Settings settings{{"L", std::to_string(8 * any_int(1, samples > 4 ? 2 : 5))},
                    {"beta", any_of<std::string>({"0", "0.1", "0.125", "0.67", "0.68", "0.9", "3", "1e6", "inf"})},
                    {"rng", any_of<std::string>({"philox", "parisi-rapuano"})},
                    {"seed", std::to_string(any_int(0, 1000))}};
  if (samples > 1) settings.emplace_back("samples", std::to_string(samples));
  const int steps = any_int(1, 11);
  const auto reference = build(kernel, settings, {"reference"});
  const auto other = build(kernel, settings, any_target(kernel, settings));
  RC_ASSERT(digest_after(steps, other) == digest_after(steps, reference));
  RC_ASSERT(other->observe()[0].value == reference->observe()[0].value);
}

RC_GTEST_PROP(Heisenberg, ThreadsAndTuningChangeNoBit, ()) {
  const Settings settings{{"L", std::to_string(8 * any_int(1, 4))}, {"precision", any_of<std::string>({"f32", "f64"})}};
  const Target target = any_target("heisenberg", settings);
  const int steps = any_int(1, 11);
  RC_ASSERT(digest_after(steps, build("heisenberg", settings, target)) ==
            digest_after(steps, build("heisenberg", settings, {target.platform})));
}

RC_GTEST_PROP(ParisiRapuano, SeekingGivesWhatDrawingWould, ()) {
  const LatticeSpec spec{
      .side = 8 * any_int(1, 4), .seed = static_cast<uint64_t>(any_int(0, 1000)), .parisi_rapuano = true};
  const uint64_t start = (uint64_t{1} << any_int(0, 40)) - 1;
  const int half_steps = any_int(1, 9);
  PlaneStreams drawn{};
  PlaneStreams sought{};
  drawn.seek(spec, 3, start);
  for (size_t done = 0; done < half_steps * spec.plane_sites() / 2; done += 16)
    StreamReader<uint32_t>(drawn).draw<16>();
  sought.seek(spec, 3, start + half_steps);
  RC_ASSERT(drawn.next == sought.next && drawn.history == sought.history);
}

TEST(LatticeSchedule, Gives64ThreadsEqualWorkAtSide128) {
  std::mutex mutex;
  std::map<std::thread::id, int> rows;
  lattice_schedule({.side = 128, .threads = 64}, 128, 3072).run({0, 4}, [&](const Patch& patch) {
    const std::scoped_lock lock(mutex);
    rows[std::this_thread::get_id()] += patch.planes.size() * patch.rows.size();
  });
  EXPECT_EQ(rows.size(), 64);
  for (const auto& [thread, updated] : rows) EXPECT_EQ(updated, 4 * 2 * 128);
}

// These planes are too large to draw their random numbers at once, and 25 x 25 words is an odd count.
TEST(EdwardsAnderson, LargePlanesMatchTheReference) {
  for (const auto& [kernel, side] : {std::pair{"ea-binary", "200"}, std::pair{"ea-gaussian", "104"}}) {
    for (const char* rng : {"philox", "parisi-rapuano"}) {
      const Settings settings{{"L", side}, {"rng", rng}};
      const uint64_t right = digest_after(1, build(kernel, settings, {"reference", 2}));
      EXPECT_EQ(digest_after(1, build(kernel, settings, {best_platform().name})), right) << kernel << " " << rng;
    }
  }
}

// Its groups of samples draw ahead for one timed call's sweeps at a time.
TEST(EdwardsAnderson, ManySamplesGoOnPastWhatWasDrawnAhead) {
  for (const char* rng : {"philox", "parisi-rapuano"}) {
    const Settings settings{{"L", "24"}, {"samples", "128"}, {"rng", rng}};
    const auto at_once = build("ea-binary", settings, {best_platform().name});
    const auto singly = build("ea-binary", settings, {best_platform().name});
    const int sweeps = at_once->steps_per_call() + 3;
    for (int done = 0; done < sweeps; ++done) singly->advance(1);
    EXPECT_EQ(digest_after(sweeps, at_once), singly->digest()) << rng;
  }
}

TEST(Heisenberg, SpinsWithNoFieldStayAndTheChecksPass) {
  Scratch scratch;
  const InputFiles files{{{"couplings", scratch.write("bonds", "0 1 0.5\n1 2 -2\n")}}};
  for (const std::string& platform : runnable_platforms()) {
    for (const char* side : {"8", "32"}) {  // the second is folded on every platform
      const auto lattice = build("heisenberg", {{"L", side}}, {platform}, files);
      const auto beyond_the_bonds = [&] {
        std::string text;
        lattice->write_spins([&](std::string_view rows) { text += rows; });
        for (int site = 0; site < 3; ++site) text.erase(0, text.find('\n') + 1);
        return text;
      };
      const std::string before = beyond_the_bonds();
      lattice->advance(5);
      EXPECT_EQ(beyond_the_bonds(), before) << platform;
      expect_passed(lattice->check());
    }
  }
}

}  // namespace
}  // namespace spinbench
