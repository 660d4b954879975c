// Memory for the planes of a SIMD form: the whole ring, or a slab with its halos.
#pragma once

#include "kernels/core/buffer.hpp"
#include "kernels/core/schedule.hpp"
#include "kernels/lattice/form.hpp"

namespace spinbench {

template <class T>
class PlaneStore {
 public:
  PlaneStore(const LatticeSpec& spec, size_t plane_size)
      : memory_(static_cast<size_t>(bytes(spec, plane_size))), table_(spec.side + 2) {
    const Range held = spec.held();
    for (int z = held.begin; z < held.end; ++z) {
      table_[1 + wrap(z, spec.side)] = memory_.as<T>() + start_of(z - held.begin, plane_size);
    }
    table_.front() = table_[spec.side];
    table_.back() = table_[1];
  }

  static double bytes(const LatticeSpec& spec, size_t plane_size) {
    return static_cast<double>(start_of(spec.held().size(), plane_size) * sizeof(T));
  }

  /// Indexed by global z, from -1 to L.
  [[nodiscard]] T* const* planes() const { return table_.data() + 1; }

 private:
  // Planes are an odd number of cache lines apart, so that the same site of consecutive ones falls in different cache
  // sets. The number varies, or a prefetcher would learn it and keep taking lines from the next thread's planes.
  static size_t start_of(size_t index, size_t plane_size) {
    constexpr size_t line = 64 / sizeof(T);
    return index * (round_up(plane_size, 2 * line) + 5 * line) + index / 3 * 2 * line;
  }

  Buffer memory_;
  std::vector<T*> table_;
};

/// Tiles that stay in cache, for planes of `rows` rows of `row_bytes` each.
Schedule lattice_schedule(const LatticeSpec& spec, int rows, size_t row_bytes);

/// `stream` passes over memory once for each colour, as the codes in the literature do.
inline std::vector<std::string> simd_lattice_tunings() { return {"default", "stream"}; }

}  // namespace spinbench
