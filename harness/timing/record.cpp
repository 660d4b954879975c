#include "harness/timing/record.hpp"

#include <unistd.h>

#include <ctime>
#include <set>

#include "harness/machine/description.hpp"
#include "harness/ranks/world.hpp"
#include "kernels/core/digest.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {
namespace {

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%T+00:00", std::gmtime(&now));
  return text.data();
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

Json describe_counts(const RankTiming& timing, const std::vector<std::string>& events, double updates) {
  Json counters = Json::object();
  for (size_t i = 0; i < events.size(); ++i)
    counters[events[i]] = {{"total", timing.counts[i]}, {"per_update", timing.counts[i] / updates}};
  return counters;
}

/// Where each rank ran. `placement` lists all their threads, rank after rank.
Json describe_places(const Case& c, const Measurement& measurement) {
  Json places{{"placement", Json::array()}};
  for (size_t rank = 0; rank < measurement.placements.size(); ++rank) {
    for (const int processor : measurement.placements[rank]) places["placement"].push_back(processor);
    if (c.target.ranks.count == 1) continue;
    Json& entry = places["by_rank"][rank] = {{"node", seats()[rank].node}, {"placement", measurement.placements[rank]}};
    if (platform_named(c.target.platform).gpu) entry["device"] = measurement.devices[rank];
  }
  if (measurement.shares_processors) places["oversubscribed"] = true;
  return places;
}

void add_times(Json& row, const Repetition& repetition, double updates_per_call, const Cost& cost,
               const std::vector<std::string>& events) {
  const RankTiming timing = repetition.together();
  const auto calls = static_cast<double>(repetition.calls);
  const double updates = calls * updates_per_call;
  row["iterations"] = repetition.calls;
  row["real_time"] = 1e9 * timing.wall_seconds / calls;
  row["cpu_time"] = 1e9 * timing.cpu_seconds / calls;
  row["time_unit"] = "ns";
  row["ns_per_update"] = 1e9 * timing.wall_seconds / updates;
  row["ns_per_system_update"] = 1e9 * timing.wall_seconds / updates * cost.samples;
  if (cost.are_flops) row["gflops"] = cost.operations * updates / timing.wall_seconds / 1e9;
  const size_t ranks = repetition.ranks.size();
  if (ranks > 1)
    row["communication_share"] = timing.communication_seconds / timing.wall_seconds / static_cast<double>(ranks);
  for (size_t rank = 0; ranks > 1 && rank < ranks; ++rank) {
    const RankTiming& own = repetition.ranks[rank];
    row["by_rank"][rank].update({{"real_time", 1e9 * own.wall_seconds / calls},
                                 {"communication_share", own.communication_seconds / own.wall_seconds},
                                 {"counters", describe_counts(own, events, updates)}});
  }
  Json& counters = row["counters"] = describe_counts(timing, events, updates);
  if (counters.contains("PAPI_TOT_INS") && counters.contains("PAPI_TOT_CYC")) {
    const double ipc =
        counters["PAPI_TOT_INS"]["total"].get<double>() / counters["PAPI_TOT_CYC"]["total"].get<double>();
    row["ipc"] = ipc;
  }
}

}  // namespace

Json describe_case(const Case& c) {
  Json description{{"name", c.name()},
                   {"kernel", c.kernel->name},
                   {"platform", c.target.platform},
                   {"parameters", to_json(c.workload.parameters)},
                   {"inputs", c.workload.input_digests},
                   {"workload", join(c.workload_words(), "/")},
                   {"workload_version", c.kernel->workload_version},
                   {"threads", c.target.threads},
                   {"ranks", c.target.ranks.count},
                   {"affinity", c.affinity},
                   {"tuning", c.target.tuning}};
  if (c.memory_node) description["memory_node"] = *c.memory_node;
  return description;
}

Json start_record(const RunFacts& facts, const std::vector<Case>& cases) {
  Json machine = describe_this_machine();
  std::set<std::string> chips;  // that the cases run on
  for (const Case& c : cases) {
    const auto& gpu = platform_named(c.target.platform).gpu;
    if (c.obstacle) continue;
    if (gpu && !machine.contains("gpu")) machine["gpu"] = describe_gpu(gpu());
    chips.insert((gpu ? machine["gpu"]["name"] : machine["cpu"]).get<std::string>());
  }
  std::vector<std::string> command(facts.command.size());
  std::ranges::transform(facts.command, command.begin(), without_folders);
  std::array<double, 3> load{};
  getloadavg(load.data(), load.size());
  Json skipped = Json::array();
  for (const Case& c : cases) {
    if (c.obstacle) skipped.push_back({{"name", c.name()}, {"reason", *c.obstacle}});
  }
  Json context{{"date", utc_now()},
               {"executable", "spinbench"},
               {"num_cpus", machine["processors"]},
               {"caches", machine["caches"]},
               {"load_avg", load},
               {"format_version", record_format_version},
               {"label", facts.label.empty() ? join({chips.begin(), chips.end()}, " and ") : facts.label},
               {"machine", machine},
               {"build", describe_build()},
               {"command", command},
               {"min_time", facts.timing.min_time},
               {"counters", facts.timing.events},
               {"skipped", skipped},
               {"complete", false}};
  if (!facts.why_no_counters.empty()) context["counters_unavailable"] = facts.why_no_counters;
  if (world().count > 1) {
    context["mpi"] = {{"library", mpi_library()}, {"ranks", world().count}, {"nodes", nodes_of_first(world().count)}};
  }
  if (facts.names_host) context["host_name"] = host_name();
  return {{"context", context}, {"benchmarks", Json::array()}};
}

void add_to_record(Json& record, const Case& c, const Measurement& measurement, const TimingOptions& timing) {
  Json& rows = record["benchmarks"];
  const Cost cost = c.kernel->cost(c.workload.parameters);
  Json common = describe_case(c);
  common["family_index"] = rows.empty() ? 0 : rows.back()["family_index"].get<int>() + 1;
  common["per_family_instance_index"] = 0;
  common["run_name"] = c.name();
  common["run_type"] = "iteration";
  common["repetitions"] = timing.repetitions;
  common["repetition_index"] = 0;
  common.update(describe_places(c, measurement));
  const Json checks = to_json(measurement.checks);
  if (!measurement.failure.empty()) {
    common["error_occurred"] = true;
    common["error_message"] = measurement.failure;
    common["checks"] = checks;
    rows.push_back(common);
  }
  for (size_t index = 0; index < measurement.repetitions.size(); ++index) {
    Json row = common;
    row["repetition_index"] = index;
    add_times(row, measurement.repetitions[index], cost.updates_per_step * measurement.steps_per_call, cost,
              timing.events);
    row["update"] = c.kernel->update;
    for (const auto& [name, value] : measurement.profile) row["profile"][name] = value;
    row["steps_per_iteration"] = measurement.steps_per_call;
    row["updates_per_step"] = cost.updates_per_step;
    row["operations_per_update"] = cost.operations;
    row["bytes_per_update"] = cost.bytes;
    row["digest"] = digest_text(measurement.digest);
    row["digest_steps"] = digest_steps;
    row["checks"] = checks;
    rows.push_back(std::move(row));
  }
}

}  // namespace spinbench
