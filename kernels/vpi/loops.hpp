// The SIMD layout of the chain, and the loops that a platform supplies for it.
#pragma once

#include "kernels/vpi/replica_pass.hpp"

namespace spinbench {

/// A block is one vector of consecutive replicas of one parity. For each atom it holds three vectors of displacement
/// and one of pending sums.
template <class Real>
struct ChainBlock {
  static constexpr ptrdiff_t vectors_per_atom = 4;

  Real* own;
  /// The block of the other parity with the same index, and the one that holds the last adjacent replica: before that
  /// block if this one is even, and after it if this one is odd.
  const Real* opposite;
  const Real* beyond;
  int first_replica;
};

template <class Real>
struct ChainLoops {
  int lanes;
  /// Adds to an array with a sum for each lane.
  void (*move)(const PassTables<Real>&, const ChainBlock<Real>&, uint64_t half_step, double* accepted,
               double* potential_change);
  void (*add_potential)(const PassTables<Real>&, const ChainBlock<Real>&, double* potential);
};

bool add_chain_loops(const char* platform, const ChainLoops<float>* f32, const ChainLoops<double>* f64);

}  // namespace spinbench
