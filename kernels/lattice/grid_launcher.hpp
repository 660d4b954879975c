// Lays a lattice's work over a grid: on the whole ring or on part of a slab, with either generator.
//
// A Parisi-Rapuano stream is sequential, so each of its half-steps is two launches: one whose items are planes and
// which draws, and one that updates.
#pragma once

#include "kernels/core/buffer.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"
#include "platforms/platform.hpp"

namespace spinbench {

/// Items are numbered through the whole lattice, as their random numbers are. A work's `window` says where a launch is.
struct GridWindow {
  int64_t first_item = 0;
  /// Plane z is number z - origin of the `planes` in memory.
  int origin = 0;
  int planes = 0;
};

struct DrawPlane {
  PlaneStreams* streams;
  uint32_t* numbers;
  int64_t count;
  int first_plane;

  void operator()(int64_t item, uint64_t /*half_step*/) const {
    const int64_t z = first_plane + item;
    StreamReader<uint32_t> reader(streams[z]);
    for (int64_t at = 0; at < count; at += PlaneStreams::count)
      std::ranges::copy(reader.draw<PlaneStreams::count>(), numbers + z * count + at);
  }
};

template <class Grid>
class GridLauncher {
 public:
  GridLauncher(const LatticeSpec& spec, Grid& grid, int64_t plane_items)
      : spec_(spec), grid_(grid), plane_items_(plane_items), streams_(spec), numbers_(number_bytes(spec, spec.side)) {}

  /// The numbers of planes that are not held are never touched.
  static double bytes(const LatticeSpec& spec) {
    return LatticeStreams::bytes(spec) + static_cast<double>(number_bytes(spec, spec.held().size()));
  }

  static Obstacle obstacle(const LatticeSpec& spec) {
    if (Grid::is_gpu && spec.parisi_rapuano) return "rng=parisi-rapuano is sequential, and runs on CPUs only";
    return {};
  }

  /// Of the half-step under way, plane after plane. Null for Philox.
  [[nodiscard]] const uint32_t* numbers() const { return spec_.parisi_rapuano ? numbers_.as<uint32_t>() : nullptr; }

  template <class Work>
  void run(HalfSteps half_steps, const Work& work) {
    start_run(half_steps, {0, spec_.side}, work);
    grid_.wait();
  }

  template <class Work>
  void start(HalfSteps half_steps, const Slope& planes, const Work& work) {
    for (int done = 0; done < half_steps.count; ++done)
      each_run(planes.at(done), spec_.side, [&](Range run) { start_run({half_steps.first + done, 1}, run, work); });
  }

  /// Over a rank's own planes.
  template <class Work>
  double sum(const Work& work) {
    return grid_.sum(spec_.planes().size() * plane_items_, placed(work, spec_.planes().begin));
  }

 private:
  static size_t number_bytes(const LatticeSpec& spec, int planes) {
    return spec.parisi_rapuano ? spec.plane_sites() / 2 * planes * sizeof(uint32_t) : 0;
  }

  template <class Work>
  [[nodiscard]] Work placed(Work work, int z) const {
    work.window = {z * plane_items_, z - spec_.held_index(z), spec_.held().size()};
    return work;
  }

  template <class Work>
  void start_run(HalfSteps half_steps, Range planes, const Work& work) {
    const int64_t items = planes.size() * plane_items_;
    if (!spec_.parisi_rapuano) return grid_.start(half_steps, items, placed(work, planes.begin));
    if constexpr (!Grid::is_gpu) {
      streams_.seek(half_steps.first, planes);
      const DrawPlane draw{streams_.data(), numbers_.as<uint32_t>(), static_cast<int64_t>(spec_.plane_sites() / 2),
                           planes.begin};
      for (int done = 0; done < half_steps.count; ++done) {
        grid_.start({half_steps.first + done, 1}, planes.size(), draw);
        grid_.start({half_steps.first + done, 1}, items, placed(work, planes.begin));
      }
    }
  }

  LatticeSpec spec_;
  Grid& grid_;
  int64_t plane_items_;
  LatticeStreams streams_;
  Buffer numbers_;
};

}  // namespace spinbench
