// The loop over a folded lattice (see RealLattice), in which only the two ends of a row need their lanes moved.
#pragma once

#include "kernels/lattice/real_lattice.hpp"
#include "kernels/lattice/real_stencil.hpp"
#include "kernels/lattice/shear.hpp"

namespace spinbench {

template <class Isa, class Real, int Components>
class FoldedRows {
  using Stencil = RealStencil<Isa, Real, Components>;
  using V = typename Stencil::V;
  using Spin = typename Stencil::Spin;
  static constexpr ptrdiff_t lanes = Stencil::lanes;
  static constexpr ptrdiff_t step = (Components + 3) * lanes;

 public:
  /// Calls visit(spin, field) for each vector that a patch updates, and stores the spin that it returns, if any.
  /// A few planes go through their rows together, so that each finds the others' rows in the first-level cache.
  template <class Visit>
  SPINBENCH_INLINE static void each_vector(const RealLattice<Real>& lattice, const Patch& patch, const Visit& visit) {
    const auto start_of = [&](int v) { return (v & 1) * lattice.half_size + ptrdiff_t{v >> 1} * lattice.row_size; };
    Waiting waiting;
    for (int first = patch.planes.begin; first < patch.planes.end; first += lattice.planes_together) {
      const int end = common(patch.planes, {first, first + lattice.planes_together}).end;
      for (int v = patch.rows.begin; v < patch.rows.end; ++v) {
        const ptrdiff_t own = start_of(v);
        const ptrdiff_t south = start_of(before(v, lattice.side));
        const ptrdiff_t north = start_of(after(v, lattice.side));
        for (int z = first + (row_parity(patch.half_step, first) ^ (v & 1)); z < end; z += 2) {
          Real* const* const plane = lattice.planes + z;
          along_row({*plane + own, *plane + south, *plane + north, plane[-1] + own, plane[1] + own},
                    lattice.row_size - step, waiting, visit);
        }
      }
    }
    waiting.finish(visit);
  }

 private:
  /// Indexed by Place.
  using Cells = std::array<Real*, 5>;
  enum class Position { first, middle, last };

  struct Waiting {
    Real* cell = nullptr;
    Spin field{};

    template <class Visit>
    SPINBENCH_INLINE void finish(const Visit& visit) const {
      if (cell != nullptr) Stencil::finish([this](int k) { return cell + k * lanes; }, field, visit);
    }
  };

  /// `length` is from the first cell to the last.
  template <class Visit>
  SPINBENCH_INLINE static void along_row(Cells cells, ptrdiff_t length, Waiting& waiting, const Visit& visit) {
    const auto take = [&](const Spin& field) __attribute__((always_inline)) {
      waiting.finish(visit);
      waiting = {cells[own_row], field};
      SPINBENCH_UNROLL
      for (Real*& cell : cells) cell = opaque(cell + step);
    };
    const Real* const last = cells[own_row] + length;
    take(field_at<Position::first>(cells, length));
    while (cells[own_row] != last) take(field_at<Position::middle>(cells, length));
    take(field_at<Position::last>(cells, length));
  }

  template <Position At>
  SPINBENCH_INLINE static Spin field_at(const Cells& cells, ptrdiff_t length) {
    const Real* const west = At == Position::first ? opaque(cells[north_row] + length) : cells[north_row] - step;
    const Real* const east = At == Position::last ? opaque(cells[south_row] - length) : cells[south_row] + step;
    const auto from_west = [&](int array) {
      const V value = load<V>(west + array * lanes);
      return At == Position::first ? predecessors(value, value) : value;
    };
    const auto from_east = [&](int array) {
      const V value = load<V>(east + array * lanes);
      return At == Position::last ? successors(value, value) : value;
    };
    return Stencil::field([&](Place place, int array) { return load<V>(cells[place] + array * lanes); }, from_west,
                          Stencil::map(from_east));
  }

  /// Hides where a pointer came from. g++ would otherwise keep an offset for each array, and run out of registers.
  SPINBENCH_INLINE static Real* opaque(Real* pointer) {
    asm("" : "+r"(pointer));
    return pointer;
  }
};

}  // namespace spinbench
