// The SIMD layout of a lattice with real couplings, and the loops that a platform supplies for it.
#pragma once

#include "kernels/core/schedule.hpp"
#include "kernels/lattice/strips/strip.hpp"

namespace spinbench {

/// A plane is its even sheared rows (shear.hpp) and then its odd ones, so that a half-step reads unbroken streams. A
/// row is a run of cells. A cell holds one vector for each component of the spin, then one for each of the couplings
/// to +x, +y and +z. A vector holds consecutive columns, unless the lattice is *folded*: then lane l of cell i, in a
/// row of n cells, holds column l n + i.
template <class Real>
struct RealLattice {
  Real* const* planes = nullptr;
  int side = 0;
  /// Reals from one row to the next.
  int row_size = 0;
  /// From a plane's even rows to its odd ones.
  ptrdiff_t half_size = 0;
  bool is_folded = false;
  /// See FoldedRows.
  int planes_together = 1;
  uint64_t seed = 0;
  double beta = 0;
  /// See energy_rounder.
  double rounder = 0;
  /// Indexed by z. Null for Philox.
  PlaneStreams* streams = nullptr;
};

/// The same loops over the papers' layout. They take their planes and streams from the strip.
template <class Real>
struct RealStripLoops {
  int lanes = 0;
  void (*update)(const RealLattice<Real>&, const Strip&) = nullptr;
  double (*energy)(const RealLattice<Real>&, const Strip&) = nullptr;
};

template <class Real>
struct RealLatticeLoops {
  int lanes = 0;
  void (*update)(const RealLattice<Real>&, const Patch&) = nullptr;
  /// Of the bonds of the even sites of plane z.
  double (*energy)(const RealLattice<Real>&, int z) = nullptr;
  RealStripLoops<Real> strips;
  RealStripLoops<Real> scalar_strips{};
  /// Whether the loops take a folded lattice.
  bool folds = false;
};

}  // namespace spinbench
