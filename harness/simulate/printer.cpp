#include "harness/simulate/printer.hpp"

#include "harness/output/text.hpp"
#include "harness/timing/record.hpp"
#include "kernels/core/digest.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {

void SimulationPrinter::row(int64_t step, const std::vector<Observation>& observations) {
  if (!with_series_) return;
  std::string line = as_json_ ? fmt::format("  {{\"step\": {}", step) : std::to_string(step);
  for (const auto& [name, value] : observations) {
    line += as_json_ ? fmt::format(", \"{}\": {}", name, Json(value).dump()) : fmt::format(" {}", value);
  }
  if (as_json_) {
    waiting_ += fmt::format("{}\n{}}}", has_rows_ ? "," : "{\n \"series\": [", line);
  } else {
    if (!has_rows_) waiting_ += fmt::format("# step {}\n", join(names_of(observations, &Observation::name), " "));
    waiting_ += line + "\n";
  }
  has_rows_ = true;
  if (seconds_since(flushed_) >= 0.01) flush();  // a write takes longer than a sweep of a small lattice
}

void SimulationPrinter::flush() {
  std::fputs(std::exchange(waiting_, {}).c_str(), stdout);
  std::fflush(stdout);
  flushed_ = Clock::now();
}

void SimulationPrinter::result(const RunSetup& setup, const std::vector<Observation>& final, uint64_t digest) const {
  const RunState& run = setup.run;
  const int64_t steps = std::max<int64_t>(run.steps_done - run.warmup, 0);
  const auto number = [](double value, int digits) {
    return std::isnan(value) ? "-" : fmt::format("{:.{}g}", value, digits);
  };
  Json observables = Json::object();
  TextTable table({"observable", ">mean", ">error", ">final", " "});
  for (const auto& [name, value] : final) {
    const Estimate estimate = run.series.contains(name) ? run.series.at(name).estimate() : Estimate{};
    observables[name] = {{"mean", estimate.mean},
                         {"error", estimate.error},
                         {"final", value},
                         {"error_is_reliable", estimate.is_reliable}};
    if (!setup.c.kernel->is_monte_carlo) {
      table.add({name, "", "", fmt::format("{}", value), ""});
      continue;
    }
    table.add(
        {name, number(estimate.mean, 8), number(estimate.error, 2), number(value, 8),
         estimate.is_reliable || steps == 0 ? "" : "the run is too short, or still drifting, to trust this error"});
  }
  if (!as_json_) {
    const std::string mark = with_series_ ? "# " : "";
    fmt::print("{0}{1}\n{0}{2} steps after {3} of warm-up, {4} measured\n{5}{0}digest {6}\n", mark, setup.c.name(),
               steps, std::min(run.warmup, run.steps_done), steps / run.every, table.text(mark), digest_text(digest));
    return;
  }
  Json document = describe_case(setup.c);
  document.update({{"steps", steps},
                   {"warmup", run.warmup},
                   {"every", run.every},
                   {"complete", run.steps_done == run.warmup + run.steps},
                   {"observables", observables},
                   {"digest", digest_text(digest)}});
  if (has_rows_) return fmt::print("\n ],{}\n", json_text(document).substr(1));
  if (with_series_) document["series"] = Json::array();
  print_json(document);
}

}  // namespace spinbench
