#include <fmt/core.h>

#include <mutex>

#include "kernels/core/team.hpp"
#include "kernels/lattice/strips/cell_worker.hpp"
#include "kernels/lattice/strips/strip_schedule.hpp"

namespace spinbench {
namespace {

bool is_resident(const LatticeSpec& spec) { return spec.tuning == "local-store"; }
int worker_count(const LatticeSpec& spec) { return std::min(spec.threads, spec.side); }

std::unique_ptr<CellWorker> make_worker(const LatticeSpec& spec, const CellJob& job, const Allocate& allocate) {
  return (is_resident(spec) ? resident_worker : streaming_worker)(job, allocate);
}

size_t bytes_needed(const LatticeSpec& spec, const CellJob& job) {
  size_t total = 0;
  make_worker(spec, job, [&](size_t bytes) {
    total += round_up(bytes, Spe::granule);
    return nullptr;
  });
  return total;
}

/// Slices are the fewest that fit, and two at least.
CellJob job_of(const LatticeSpec& spec, const StripShape& shape, int worker) {
  CellJob job{shape, Range{0, spec.side}.piece(worker, worker_count(spec)), shape.rows, spec.parisi_rapuano};
  for (int slices = 2; spec.tuning == "slices" && job.slice_rows > shape.granule; ++slices) {
    job.slice_rows = round_up((shape.rows + slices - 1) / slices, shape.granule);
    if (bytes_needed(spec, job) <= Spe::data_bytes) break;
  }
  return job;
}

class CellSchedule final : public StripSchedule {
 public:
  CellSchedule(const LatticeSpec& spec, const StripShape& shape)
      : spec_(spec),
        store_bytes_(local_store_bytes(spec, shape)),
        memory_(shape, spec.side, 0, Pages::huge),
        streams_(spec),
        spes_(worker_count(spec)),
        workers_(spes_.size()) {
    on_each_index({0, worker_count(spec)}, spec.threads, [&](int i) {
      Spe& spe = *(spes_[i] = std::make_unique<Spe>());
      workers_[i] = make_worker(spec, job_of(spec, shape, i), [&](size_t bytes) { return spe.allocate(bytes); });
    });
  }

  const ArrayStore& for_reading() override { return synchronised(true); }
  const ArrayStore& for_writing() override { return synchronised(false); }

  void run(HalfSteps half_steps, const StripUpdate& update) override {
    if (next_half_step_ != half_steps.first) {
      for_reading();
      streams_.seek(half_steps.first, {0, spec_.side});
      main_streams_ = streams_.data();
      on_each_spe([](CellWorker& worker, const auto& around) { worker.load(around); });
    }
    const auto start = std::chrono::steady_clock::now();
    for (int done = 0; done < half_steps.count; ++done) {
      on_each_spe([&](CellWorker& worker, const auto& around) {
        around.spe.run([&] { worker.half_step(around, half_steps.first + done, update); });
      });
    }
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    sweeps_ += half_steps.count / 2.0;
    next_half_step_ = half_steps.first + half_steps.count;
    stores_are_newer_ = true;
  }

  /// An SPE that is neither computing nor stalled is at the barrier that ends a half-step.
  std::vector<Observation> profile() override {
    TransferTally tally;
    for (const auto& spe : spes_) tally += spe->take_tally();
    const double seconds = std::exchange(seconds_, 0) * worker_count(spec_);
    const double sweeps = std::exchange(sweeps_, 0);
    return {{"bytes_per_step", tally.bytes / sweeps},
            {"transfers_per_step", tally.transfers / sweeps},
            {"local_store_bytes", static_cast<double>(store_bytes_)},
            {"compute_share", (tally.busy_seconds - tally.stalled_seconds) / seconds},
            {"stall_share", tally.stalled_seconds / seconds},
            {"synchronisation_share", 1 - tally.busy_seconds / seconds}};
  }

 private:
  [[nodiscard]] CellWorker::Surroundings surroundings(int i) const {
    const int count = worker_count(spec_);
    return {*spes_[i], memory_, main_streams_, *workers_[wrap(i - 1, count)], *workers_[wrap(i + 1, count)]};
  }

  template <class Program>
  void on_each_spe(const Program& program) {
    on_each_index({0, worker_count(spec_)}, spec_.threads, [&](int i) { program(*workers_[i], surroundings(i)); });
  }

  const ArrayStore& synchronised(bool stores_stay_valid) {
    const std::lock_guard lock(mutex_);
    for (int i = 0; stores_are_newer_ && i < worker_count(spec_); ++i) workers_[i]->unload(surroundings(i));
    stores_are_newer_ = false;
    if (!stores_stay_valid) next_half_step_.reset();
    return memory_;
  }

  LatticeSpec spec_;
  size_t store_bytes_;
  ArrayStore memory_;
  LatticeStreams streams_;
  PlaneStreams* main_streams_ = nullptr;
  std::vector<std::unique_ptr<Spe>> spes_;
  std::vector<std::unique_ptr<CellWorker>> workers_;
  std::mutex mutex_;
  /// The half-step that the local stores are ready for.
  std::optional<uint64_t> next_half_step_;
  bool stores_are_newer_ = false;
  double seconds_ = 0;
  double sweeps_ = 0;
};

}  // namespace

std::vector<std::string> cell_tunings() { return {"local-store", "half-planes", "slices"}; }

std::unique_ptr<StripSchedule> cell_schedule(const LatticeSpec& spec, const StripShape& shape) {
  return std::make_unique<CellSchedule>(spec, shape);
}

size_t local_store_bytes(const LatticeSpec& spec, const StripShape& shape) {
  return bytes_needed(spec, job_of(spec, shape, 0));
}

Obstacle cell_obstacle(const LatticeSpec& spec, const StripShape& shape) {
  const size_t needed = local_store_bytes(spec, shape);
  if (needed <= Spe::data_bytes) return {};
  const char* advice = spec.tuning == "half-planes" ? "try slices" : "lower L";
  if (is_resident(spec)) advice = "try more threads, or half-planes";
  return fmt::format("{} needs {} KiB in each local store, and {} of its {} KiB are for data; {}", spec.tuning,
                     (needed + 1023) / 1024, Spe::data_bytes / 1024, Spe::store_bytes / 1024, advice);
}

}  // namespace spinbench
