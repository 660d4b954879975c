// Users' couplings and spins files.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "kernels/core/buffer.hpp"
#include "platforms/range.hpp"

namespace spinbench {

template <class T>
struct FileContent {
  /// Of the planes that were asked for, which may wrap round, in site order.
  std::vector<T> values;
  /// Of the whole file's numbers, however they were written.
  uint64_t digest = 0;
  /// The size of the whole file's largest coupling.
  double largest = 0;
};

/// One `i j J` row for each bond. Gives each site's couplings to +x, +y and +z.
/// Integer couplings must all be there, and be +1 or -1; a real one that is left out is 0.
template <class Coupling>
FileContent<std::array<Coupling, 3>> read_couplings(const std::string& path, int side, int first_site, Range planes);

/// One row for each site, with a column for each sample or component. Gives one sample after another.
template <class Spin>
FileContent<Spin> read_spins(const std::string& path, int side, int samples, Range planes);

/// Where a site is among those of some planes, or -1.
inline int64_t index_among(Range planes, int side, int64_t site) {
  const int64_t plane_sites = int64_t{side} * side;
  const int64_t index = (site + (side - planes.begin) * plane_sites) % (plane_sites * side);
  return index < planes.size() * plane_sites ? index : -1;
}

/// The rows of a spins file for the same sites of each sample. They read back exactly.
template <class Spin>
std::string spins_text(const std::vector<RawVector<Spin>>& samples);

}  // namespace spinbench
