// Every kernel split over ranks, with threads in the place of processes.
#include <condition_variable>
#include <deque>
#include <thread>

#include "kernels/core/test_support.hpp"

namespace spinbench {
namespace {

/// Messages on their way, by sender, receiver and tag.
struct Post {
  std::mutex mutex;
  std::condition_variable has_news;
  std::map<std::array<int, 3>, std::deque<std::vector<std::byte>>> boxes;
  /// So small that some edges outgrow it.
  std::vector<std::array<std::max_align_t, 128>> memories{9};
};

/// It reads what it sends as late as MPI may, so that a buffer which is reused too soon shows.
class ThreadTransport final : public Transport {
 public:
  ThreadTransport(Post& post, int index, int count) : post_(post), index_(index), count_(count) {}

  void start(const Messages& sends, const Messages& receives) override {
    sends_ = sends;
    receives_ = receives;
  }

  void finish() override {
    std::unique_lock lock(post_.mutex);
    for (const Message& sent : sends_)
      post_.boxes[{index_, sent.peer, sent.tag}].emplace_back(sent.bytes.begin(), sent.bytes.end());
    post_.has_news.notify_all();
    for (const Message& wanted : receives_) {
      auto& box = post_.boxes[{wanted.peer, index_, wanted.tag}];
      post_.has_news.wait(lock, [&] { return !box.empty(); });
      ASSERT_EQ(box.front().size(), wanted.bytes.size());
      std::ranges::copy(box.front(), wanted.bytes.begin());
      box.pop_front();
    }
  }

  void gather(std::span<const std::byte> own, std::span<std::byte> all) override {
    std::vector<std::byte> copy(own.begin(), own.end());
    start({}, {});
    for (int peer = 0; peer < count_; ++peer) {
      sends_.push_back({peer, -1, copy});
      receives_.push_back({peer, -1, all.subspan(peer * own.size(), own.size())});
    }
    finish();
  }

  /// Each node has two ranks.
  std::span<std::byte> memory_of(int rank) override {
    return rank / 2 == index_ / 2 ? std::as_writable_bytes(std::span(post_.memories[rank])) : std::span<std::byte>{};
  }

 private:
  Post& post_;
  int index_;
  int count_;
  Messages sends_;
  Messages receives_;
};

/// A saved state's pieces, by offset.
using State = std::map<uint64_t, std::vector<std::byte>>;

/// Of states that hold doubles.
double furthest_apart(const State& a, const State& b) {
  double worst = a.size() == b.size() ? 0 : HUGE_VAL;
  for (const auto& [offset, piece] : a) {
    const auto* const others = reinterpret_cast<const double*>(b.at(offset).data());
    for (size_t n = 0; n < piece.size() / sizeof(double); ++n)
      worst = worse(worst, std::abs(reinterpret_cast<const double*>(piece.data())[n] - others[n]));
  }
  return worst;
}

struct Outcome {
  uint64_t digest = 0;
  std::vector<Observation> observations;
  Checks checks;
  State state;
};

struct Job {
  std::string kernel;
  Settings settings;
  Target target;
  int steps = 0;
  bool is_checked = false;
  InputFiles files{};
  /// To resume from, `steps` steps from the seed.
  const State* start = nullptr;

  [[nodiscard]] Outcome run() const {
    Outcome outcome;
    Post post;
    std::vector<std::jthread> threads(target.ranks.count);
    for (int index = 0; index < target.ranks.count; ++index) {
      threads[index] = std::jthread([&, index] {
        Target own = target;
        own.ranks = {index, target.ranks.count, std::make_shared<ThreadTransport>(post, index, target.ranks.count)};
        Outcome part = run_rank(own);
        const std::lock_guard lock(post.mutex);
        append(part.checks, outcome.checks);
        part.state.merge(outcome.state);
        outcome = part;
      });
    }
    threads.clear();
    return outcome;
  }

  [[nodiscard]] Outcome run_rank(const Target& own) const {
    const auto simulation = build(kernel, settings, own, files);
    if (start != nullptr)
      simulation->restore(
          [&](uint64_t at, std::span<std::byte> piece) { std::ranges::copy(start->at(at), piece.begin()); }, steps);
    simulation->advance(steps);
    Outcome outcome{simulation->digest(), simulation->observe(), {}, {}};
    simulation->save(
        [&](uint64_t at, std::span<std::byte> piece) { outcome.state[at].assign(piece.begin(), piece.end()); });
    if (is_checked) outcome.checks = simulation->check();
    return outcome;
  }
};

Job any_job(const std::string& name, const Settings& settings, int most_ranks, int most_steps) {
  const Kernel& kernel = kernel_named(name);
  std::vector<std::string> platforms = runnable_platforms();
  std::erase(platforms, "kokkos");  // its Serial back end cannot be called from several threads
  std::vector<std::string> tunings = kernel.rank_tunings;
  tunings.resize(3 * tunings.size() / 2 + 1, "default");
  const Target target{any_of(platforms), any_int(1, 3), any_of(tunings), {.count = any_int(2, most_ranks)}};
  RC_PRE(!platform_named(target.platform).obstacle(target.threads) && !kernel.obstacle(kernel.parse(settings), target));
  return {name, settings, target, any_int(1, most_steps)};
}

/// Also resumes each from the other's state.
void assert_like_one_rank(const Job& split, bool in_every_bit) {
  const auto assert_alike = [&](const Outcome& a, const Outcome& b) {
    RC_ASSERT(in_every_bit || furthest_apart(a.state, b.state) < 1e-14);
    RC_ASSERT(!in_every_bit || a.digest == b.digest);
    for (size_t n = 0; n < a.observations.size(); ++n) {
      if (a.observations[n].name == "iteration_error") continue;  // it divides by fluxes that can all but cancel
      const double right = b.observations[n].value;
      RC_ASSERT(std::abs(a.observations[n].value - right) <= 1e-12 * (1 + std::abs(right)));
    }
  };
  Job whole = split;
  whole.target = {split.target.platform};
  const Outcome of_split = split.run();
  const Outcome of_whole = whole.run();
  assert_alike(of_split, of_whole);
  Job resumed = split;
  resumed.start = &of_whole.state;
  whole.start = &of_split.state;
  assert_alike(resumed.run(), whole.run());
}

std::string any_text(int least, int most, int unit = 1) { return std::to_string(unit * any_int(least, most)); }

RC_GTEST_PROP(Ranks, SlabsOfSpinsChangeNoBit, ()) {
  const auto kernel = any_of<std::string>({"ea-binary", "ea-binary", "ea-gaussian", "heisenberg"});
  const bool has_samples = kernel == "ea-binary" && any_int(0, 1) == 1;
  Settings settings{{"L", any_text(1, kernel == "ea-binary" && !has_samples ? 4 : 2, 8)}};
  if (has_samples) settings.emplace_back("samples", any_of<std::string>({"2", "4", "128"}));
  if (kernel != "heisenberg" && any_int(0, 4) == 0) settings.emplace_back("rng", "parisi-rapuano");
  assert_like_one_rank(any_job(kernel, settings, 4, 5), true);
}

RC_GTEST_PROP(Ranks, PiecesOfAChainChangeNoBit, ()) {
  const Settings settings{{"replicas", any_text(3, 12)}, {"precision", any_of<std::string>({"f32", "f64"})}};
  const Job job = any_job("vpi", settings, 4, 1);
  RC_PRE(job.target.platform != "reference" || any_int(0, 9) == 0);  // it is slow
  assert_like_one_rank(job, true);
}

RC_GTEST_PROP(Ranks, TimeSlabsChangeNoBit, ()) {
  assert_like_one_rank(any_job("dirac", {{"L", "4"}, {"T", any_text(1, 2, 4)}}, 4, 1), true);
}

RC_GTEST_PROP(Ranks, ColumnsOfAMeshAgreeToRoundingAndPassTheirChecks, ()) {
  Job job =
      any_job("sweep3d", {{"nx", any_text(1, 9)}, {"ny", any_text(1, 9)}, {"nz", any_text(1, 7)}, {"dy", "0.3"}}, 9, 2);
  job.is_checked = true;
  expect_passed(job.run().checks);
  job.is_checked = false;
  assert_like_one_rank(job, false);
}

TEST(Ranks, SlabsOf19And19And18PlanesGiveTheDigestOfTheWholeInLessThanHalfItsMemory) {
  for (const char* name : {"ea-binary", "ea-gaussian", "heisenberg"}) {
    const Kernel& kernel = kernel_named(name);
    const Job job{name, {{"L", "56"}}, {best_platform().name, 1, "overlap-2", {.count = 3}}, 3};
    EXPECT_EQ(job.run().digest, digest_after(3, build(name, job.settings, {job.target.platform})));
    const auto bytes = [&](const Target& target) {
      return kernel.footprint(kernel.parse(job.settings), {}, target).form;
    };
    EXPECT_LT(bytes(job.target), bytes({job.target.platform}) / 2);
  }
}

// Each rank's draw then starts part of the way along the chain.
TEST(Ranks, ALongChainStartsAsOnOneRank) {
  const Job job{"vpi", {{"replicas", "3000"}, {"tau", "5000"}}, {best_platform().name, 1, "default", {.count = 2}}};
  EXPECT_EQ(job.run().digest, build("vpi", job.settings, {job.target.platform})->digest());
}

TEST(Ranks, ReadTheirOwnPartsOfUsersFiles) {
  Scratch scratch;
  std::string bonds;
  std::string spins;
  for (int site = 0; site < 512; ++site) {
    bonds += fmt::format("{} {} {}\n", site + 1, (site + 64) % 512 + 1, site % 7 - 3);
    spins += site % 3 == 0 ? "1\n" : "-1\n";
  }
  Job job{"ea-gaussian", {{"L", "8"}}, {best_platform().name, 1, "sync-2", {.count = 3}}, 4};
  job.files.paths = {{"couplings", scratch.write("bonds", bonds)}, {"spins", scratch.write("spins", spins)}};
  const uint64_t right = digest_after(job.steps, build(job.kernel, job.settings, {"reference"}, job.files));
  job.files.are_read_in_parts = true;
  EXPECT_EQ(job.run().digest, right);
}

}  // namespace
}  // namespace spinbench
