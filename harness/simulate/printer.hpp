// What `simulate` prints: a time series as it grows, if one was asked for, and then the result.
#pragma once

#include "harness/output/progress.hpp"
#include "harness/simulate/run_setup.hpp"

namespace spinbench {

/// In text with a series, all other lines start with '#', so the output can be plotted as it is.
/// In JSON, the series is the first key of the one document.
class SimulationPrinter {
 public:
  SimulationPrinter(bool as_json, bool with_series) : as_json_(as_json), with_series_(with_series) {}
  SimulationPrinter(const SimulationPrinter&) = delete;
  SimulationPrinter& operator=(const SimulationPrinter&) = delete;
  ~SimulationPrinter() { flush(); }

  void row(int64_t step, const std::vector<Observation>& observations);
  /// Writes the rows that are waiting, as the result needs.
  void flush();
  void result(const RunSetup& setup, const std::vector<Observation>& final, uint64_t digest) const;

 private:
  bool as_json_;
  bool with_series_;
  bool has_rows_ = false;
  std::string waiting_;
  Clock::time_point flushed_;
};

}  // namespace spinbench
