// The tuned forms lay a plane out along its diagonals: site (x, y) is in column u = x of row v = (y - x) mod L.
//
// A row then has one colour, that of v + z, and every site finds its neighbours at the same offsets:
//
//   row v - 1, "south":  -y at u, +x at u + 1
//   row v + 1, "north":  +y at u, -x at u - 1
//   row v of the planes below and above, at u
#pragma once

#include "platforms/lanes.hpp"

namespace spinbench {

/// The parity of the rows that a half-step updates in plane z.
SPINBENCH_INLINE int row_parity(uint64_t half_step, int z) { return static_cast<int>((half_step + z) % 2); }

SPINBENCH_INLINE int after(int index, int ring) { return index + 1 == ring ? 0 : index + 1; }
SPINBENCH_INLINE int before(int index, int ring) { return index == 0 ? ring - 1 : index - 1; }

/// The row of site (x, y).
SPINBENCH_INLINE int sheared_row(int side, int x, int y) { return y >= x ? y - x : y - x + side; }

/// Where column u of row v is in the plain layout.
SPINBENCH_INLINE int plain_site(int side, int u, int v) { return u + side * (u + v < side ? u + v : u + v - side); }

/// Calls visit(u, v, place in the plain layout) for each site of a plane. It goes along the sheared rows, as those are
/// in main memory while the plain plane is in cache.
template <class Visit>
void each_sheared_site(int side, Visit visit) {
  for (int v = 0; v < side; ++v) {
    for (int first = 0; first < side; first += 8) {
      SPINBENCH_UNROLL
      for (int i = 0; i < 8; ++i) visit(first + i, v, plain_site(side, first + i, v));
    }
  }
}

}  // namespace spinbench
