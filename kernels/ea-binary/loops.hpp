// The SIMD layout of the binary lattice, and the loops that a platform supplies for it.
#pragma once

#include <cstddef>

#include "kernels/core/schedule.hpp"
#include "kernels/ea-binary/permit_rule.hpp"

namespace spinbench {

struct PlaneStreams;

/// Samples are stored in groups of 16 to 64, each group a lattice of its own that is swept on its own: it stays in
/// cache. Within a group the sample runs fastest, so that the
/// arrays of words.hpp keep their shape at any sample count, with every offset multiplied.
struct BinaryLattice {
  /// From a colour's spins to its couplings. Both couplings along x are stored, which spares turning them at the
  /// edges and makes five bits a site.
  struct Arrays {
    ptrdiff_t west;
    ptrdiff_t east;
    ptrdiff_t north;
    ptrdiff_t up;
    /// The same, from the spins of the other colour in this plane and in the one below.
    ptrdiff_t north_beside;
    ptrdiff_t up_below;
  };

  static constexpr int largest_group = 64;
  /// Every array is padded to a multiple of the widest vector.
  static constexpr int padding = 16;

  uint32_t* const* planes = nullptr;
  /// From the start of a plane to this group's spins of each colour. Even rows' spins are followed by a ghost of their
  /// first row. Odd rows' spins and couplings to the north are preceded by a ghost of their last. The ghosts are
  /// turned, so that a load at an offset of one row is always right.
  std::array<ptrdiff_t, 2> colour_offsets{};
  Arrays arrays{};
  /// Samples in a group.
  int group;
  /// Elements in a row, and in all the rows of one colour.
  ptrdiff_t row;
  ptrdiff_t size;
  /// For each vector, a mask of its elements in the first column and one of those in the last. They repeat every
  /// `edge_period` elements.
  const uint32_t* edges;
  ptrdiff_t edge_period;
  uint64_t seed;
  const PermitRule* rule;
  /// One for each of `planes`. Null for Philox.
  PlaneStreams* streams = nullptr;
  /// Where `planes` starts in the whole lattice, and whether an update leaves ghosts for the next.
  int first_plane = 0;
  int64_t first_word = 0;
  bool keeps_ghosts = true;
};

/// The two bits of the allowances of a patch, each with an entry for each word and then some padding.
using DrawnAllowances = std::array<uint32_t*, 2>;

struct BinaryLoops {
  int lanes;
  /// For groups that share the work. It writes nothing in the padding.
  void (*draw)(const BinaryLattice&, const Patch&, const DrawnAllowances&);
  /// Draws for itself if it is given null.
  void (*update)(const BinaryLattice&, const Patch&, const DrawnAllowances&);
  /// Of the even sites of plane z.
  int64_t (*broken_bonds)(const BinaryLattice&, int z);
};

bool add_binary_loops(const char* platform, const BinaryLoops* loops);

}  // namespace spinbench
