#include "kernels/lattice/plane_store.hpp"

#include <unistd.h>

namespace spinbench {

// A tile of d half-steps and r rows keeps about (d + 2) (r + d) rows in cache.
Schedule lattice_schedule(const LatticeSpec& spec, int rows, size_t row_bytes) {
  Schedule schedule{spec.side, rows, spec.threads, {.depth = 1, .planes = spec.side, .rows = rows}};
  if (spec.tuning == "stream") return schedule;
  // Shallower tiles keep more of a slab with the thread that first touched it, and cost little.
  const int depth = spec.threads == 1 ? 16 : std::min(16, spec.planes().size() / spec.threads / 4 + 1);
  // Shorter streams than these are not worth the start of the loops and of the prefetchers.
  const int fewest_rows = std::max(8, 2048 / spec.side / 2 * 2);
  const auto rows_in = [&](double bytes) { return static_cast<int>(bytes / static_cast<double>(row_bytes)); };
  // sysconf gives 0 where it does not know.
  const double level_2 = std::max(static_cast<double>(sysconf(_SC_LEVEL2_CACHE_SIZE)), 512e3);
  const double level_3_share =
      std::clamp(static_cast<double>(sysconf(_SC_LEVEL3_CACHE_SIZE)) / (2 + spec.threads), 2e6, 4e6);

  Tiling& tiling = schedule.tiling = {.depth = depth, .planes = std::max(1, rows_in(48e3) / rows), .rows = rows};
  if (rows * (spec.planes().size() / spec.threads) <= rows_in(level_2)) {
    if (rows > 1) tiling.planes = spec.side;  // real lattices gain more from long runs than from level 1
    return schedule;
  }
  if (spec.parisi_rapuano) {  // a plane's sites must draw in order, so its rows cannot be cut
    tiling.depth = std::min(depth, std::max(2, rows_in(level_3_share) / rows - 2));
    return schedule;
  }
  // Level 2 is worth most of the depth, and whole planes half of it.
  if (const int levels = std::min(depth, rows_in(level_2) / rows - 2); levels >= std::min(depth, 8)) {
    tiling.depth = levels;
    return schedule;
  }
  // Cut rows are worth no depth: shallow tiles in level 2 ran 10 to 20% slower than deep ones in level 3.
  const int rows_in_level_2 = (rows_in(level_2) / (depth + 2) - depth) / 2 * 2;
  if (rows_in_level_2 >= fewest_rows) {
    tiling = {.depth = depth, .planes = 2, .rows = rows_in_level_2};
  } else {
    tiling.rows = std::max(2 * fewest_rows, rows_in(level_3_share) / (depth + 2) - depth);
  }
  return schedule;
}

}  // namespace spinbench
