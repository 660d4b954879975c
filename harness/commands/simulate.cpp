#include <algorithm>

#include "harness/interrupt.hpp"
#include "harness/machine/topology.hpp"
#include "harness/output/progress.hpp"
#include "harness/ranks/agreement.hpp"
#include "harness/ranks/world.hpp"
#include "harness/simulate/printer.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {
namespace {

void declare(Options& options, SimulateOptions& simulate) {
  options.selection();
  options.input_files();
  options.text("--steps", "N", simulate.steps,
               "Sweeps, iterations or operations after the warm-up, over the whole run");
  options.text("--warmup", "N", simulate.warmup, "Steps before those, not measured (0)");
  options.text("--every", "N", simulate.every, "Measure every Nth step, and print the time series");
  options.text("--save-spins", "FILE", simulate.save_spins, "Write the final spins");
  options.text("--checkpoint", "FILE", simulate.checkpoint,
               "Keep the run here: now and then, on Ctrl-C and at the end");
  options.text("--checkpoint-seconds", "SECONDS", simulate.checkpoint_seconds, "Time between checkpoints (10)");
  options.text("--resume", "FILE", simulate.resume, "Go on from a checkpoint");
  options.force();
}

/// Advances to the end of the warm-up, to the next measurement or to the end of the run, a call's worth at most.
/// Gives the observations if they are a measurement.
std::vector<Observation> advance_a_little(RunState& run, Simulation& simulation) {
  const int64_t past_warmup = run.steps_done - run.warmup;
  const int64_t to_go =
      past_warmup < 0 ? -past_warmup : std::min(run.every - past_warmup % run.every, run.steps - past_warmup);
  const auto steps = static_cast<int>(std::min<int64_t>(to_go, simulation.steps_per_call()));
  simulation.advance(steps);
  run.steps_done += steps;
  if (run.steps_done < run.warmup || (run.steps_done - run.warmup) % run.every != 0) return {};
  std::vector<Observation> observations = simulation.observe();
  if (run.steps_done == run.warmup) return {};  // observed only so that rates leave the warm-up out
  for (const auto& [name, value] : observations) {
    if (!std::isfinite(value))
      throw std::runtime_error(fmt::format("the {} is {} after {} steps", name, value, run.steps_done));
    run.series[name].add(value);
  }
  return observations;
}

std::vector<Observation> final_observations(const RunState& run, Simulation& simulation) {
  std::vector<Observation> observations = simulation.observe();
  const int64_t past_warmup = run.steps_done - run.warmup;
  if (past_warmup > 0 && past_warmup % run.every == 0) {  // just measured, so a rate would now cover no steps
    for (auto& [name, value] : observations) value = run.series.at(name).last;
  }
  return observations;
}

/// Only the first rank has them.
struct Outputs {
  std::optional<OutputFile> spins;
  std::optional<OutputFile> checkpoint;

  void open(const SimulateOptions& options, const Kernel& kernel) {
    if (options.save_spins) {
      if (std::ranges::count(kernel.file_kinds, "spins") == 0) throw InputError("{} has no spins to save", kernel.name);
      if (same_file(*options.save_spins, options.checkpoint.value_or("")))
        throw InputError("--save-spins and --checkpoint name the same file");
      spins.emplace(*options.save_spins, options.force);
    }
    if (options.checkpoint)
      checkpoint.emplace(*options.checkpoint,
                         options.force || same_file(*options.checkpoint, options.resume.value_or("")));
  }

  void write_spins(Simulation& simulation, const Ranks& ranks) {
    const auto write = [&](const OutputFile::Sink& sink) {
      write_in_rank_order(
          ranks, [&](const OutputFile::Sink& own) { simulation.write_spins(own); }, sink);
    };
    ranks.is_first() ? spins->write(write) : write({});
  }
};

/// Ranks that share processors are left to the system, which can move them apart.
void pin_if_apart(const Case& c) {
  const Seating seating = plan_seating(std::span(seats()).first(c.target.ranks.count), c.target.threads, c.affinity);
  if (seating.overlap.empty() || c.memory_node)
    Topology::here().pin(seating.placements[c.target.ranks.index], c.memory_node);
}

ExitStatus simulate(const SimulateOptions& options, RunSetup& setup, double checkpoint_seconds,
                    std::optional<CheckpointReader>& resumed, Outputs& outputs) {
  const Case& c = setup.c;
  const Ranks& ranks = c.target.ranks;
  RunState& run = setup.run;
  std::atomic<bool> is_interrupted = false;
  const InterruptWatch watch([&] {
    if (is_interrupted.exchange(true))
      std::_Exit(static_cast<int>(ExitStatus::interrupted));  // a second Ctrl-C does not wait
  });
  pin_if_apart(c);
  const std::unique_ptr<Simulation> simulation = c.kernel->build(c.workload, c.target, faults::none);
  if (resumed) resumed->restore(*simulation, ranks);

  SimulationPrinter printer(options.json, options.every.has_value());
  Progress progress;
  const int64_t first = run.steps_done;
  const int64_t last = run.warmup + run.steps;
  const std::string activity = "simulating " + c.name();
  if (resumed && first == last)
    notify(fmt::format("the checkpoint has made all {} steps; give a larger --steps to go on", run.steps));
  for (Clock::time_point saved = Clock::now(); run.steps_done < last && !ranks.any(is_interrupted);) {
    const std::vector<Observation> observations = advance_a_little(run, *simulation);
    if (!observations.empty() && options.every) {
      progress.clear();
      printer.row(run.steps_done - run.warmup, observations);
    }
    progress.show(static_cast<double>(run.steps_done - first) / static_cast<double>(last - first), activity);
    if (options.checkpoint && ranks.any(seconds_since(saved) >= checkpoint_seconds)) {
      printer.flush();  // a resumed run does not print them again
      write_checkpoint(outputs.checkpoint, ranks, run, *simulation);
      saved = Clock::now();
    }
  }
  progress.clear();

  printer.flush();
  const bool is_complete = run.steps_done == last;
  if (options.checkpoint) write_checkpoint(outputs.checkpoint, ranks, run, *simulation);
  const std::vector<Observation> final = final_observations(run, *simulation);
  printer.result(setup, final, simulation->digest());
  if (options.save_spins && is_complete) outputs.write_spins(*simulation, ranks);
  if (!is_complete) notify(fmt::format("interrupted after {} of {} steps", run.steps_done, last));
  return is_complete ? ExitStatus::ok : ExitStatus::interrupted;
}

ExitStatus simulate_command(const SimulateOptions& options) {
  const double checkpoint_seconds =
      std::get<double>(real_parameter("--checkpoint-seconds", 0, 0, 1e9).parse(options.checkpoint_seconds));
  std::optional<CheckpointReader> resumed;
  if (options.resume) resumed.emplace(*options.resume);
  const RunSetup planned = set_up_run(options, resumed ? &resumed->run() : nullptr);
  Outputs outputs;
  on_all_or_none([&] {
    if (world().is_first()) outputs.open(options, *planned.c.kernel);
  });
  ExitStatus status = ExitStatus::ok;
  on_ranks_of(planned.c, [&](const Case& c) {
    RunSetup setup{c, planned.run};
    status = simulate(options, setup, checkpoint_seconds, resumed, outputs);
  });
  return status;
}

const bool added = add_command("simulate", "Run one case and measure its observables", declare, simulate_command);

}  // namespace
}  // namespace spinbench
