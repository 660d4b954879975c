#include "harness/timing/repetitions.hpp"

#include <benchmark/benchmark.h>

#include <ctime>

#include "harness/output/progress.hpp"
#include "harness/timing/counters.hpp"

namespace spinbench {
namespace {

/// Google Benchmark calls a case more often than it reports. Each run carries the number of its call.
class Collector final : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(const std::vector<Repetition>& made) : made_(made) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration)
        repetitions.push_back(made_.at(static_cast<size_t>(run.counters.at("call"))));
    }
  }

  std::vector<Repetition> repetitions;

 private:
  const std::vector<Repetition>& made_;
};

std::vector<RankTiming> of_each_rank(const RankTiming& own, const Ranks& ranks) {
  const auto seconds = ranks.from_each(std::array{own.wall_seconds, own.cpu_seconds, own.communication_seconds});
  std::vector<RankTiming> all;
  for (std::vector<double>& counts : ranks.lists_from_each(own.counts)) {
    const auto [wall, cpu, communication] = seconds[all.size()];
    all.push_back({wall, cpu, communication, std::move(counts)});
  }
  return all;
}

}  // namespace

// Google Benchmark is given the slowest rank's time, so it chooses the same iteration counts on all of them.
std::vector<Repetition> time_calls(const Case& c, Simulation& simulation, const TimingOptions& options,
                                   const std::function<void(double)>& report) {
  TeamCounters counters(options.events, c.target.threads);
  const Ranks& ranks = c.target.ranks;
  const auto communicating = [&] { return ranks.count == 1 ? 0 : ranks.transport->seconds(); };
  const int steps = simulation.steps_per_call();
  std::vector<Repetition> made;
  int long_runs = 0;
  const auto run = [&](benchmark::State& state) {
    report(std::min(1.0, static_cast<double>(long_runs) / options.repetitions));
    ranks.meet();
    counters.start();
    const double communicated = communicating();
    const std::clock_t cpu_start = std::clock();
    const Clock::time_point start = Clock::now();
    while (state.KeepRunning()) simulation.advance(steps);
    const RankTiming own{seconds_since(start), static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC,
                         communicating() - communicated, counters.stop()};
    state.counters["call"] = static_cast<double>(made.size());
    made.push_back({static_cast<int64_t>(state.iterations()), of_each_rank(own, ranks)});
    const double slowest = made.back().together().wall_seconds;
    state.SetIterationTime(slowest);
    long_runs += slowest > options.min_time / 2 ? 1 : 0;
  };
  benchmark::ClearRegisteredBenchmarks();
  benchmark::RegisterBenchmark(c.name().c_str(), run)
      ->UseManualTime()
      ->MinTime(options.min_time)
      ->Repetitions(options.repetitions)
      ->ReportAggregatesOnly(false);
  Collector collector(made);
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (std::ssize(collector.repetitions) != options.repetitions) {
    throw std::runtime_error("Google Benchmark did not make every repetition; unset any BENCHMARK_ variables");
  }
  return collector.repetitions;
}

}  // namespace spinbench
