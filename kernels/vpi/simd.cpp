// The helium kernel's loops, compiled once for each SIMD platform.
#include SPINBENCH_ISA_HEADER

#include "kernels/vpi/loops.hpp"

namespace spinbench {
namespace {

using Isa = SPINBENCH_ISA;

template <class Real>
class BlockAccess {
 public:
  using V = Isa::Vector<Real>;

  explicit BlockAccess(const ChainBlock<Real>& block) : block_(block) {}

  [[nodiscard]] Point<V> at(int atom) const { return read(block_.own, atom); }
  void set(int atom, const Point<V>& point) const {
    for (int k = 0; k < 3; ++k) vectors(block_.own)[stride * atom + k] = point[k];
  }
  [[nodiscard]] V& pending(int atom) const { return vectors(block_.own)[stride * atom + 3]; }

  [[nodiscard]] Point<V> previous(int atom) const {
    const Point<V> a = read(block_.beyond, atom);
    const Point<V> b = read(block_.opposite, atom);
    return is_odd() ? b : Point<V>{predecessors(a[0], b[0]), predecessors(a[1], b[1]), predecessors(a[2], b[2])};
  }
  [[nodiscard]] Point<V> next(int atom) const {
    const Point<V> a = read(block_.opposite, atom);
    const Point<V> b = read(block_.beyond, atom);
    return is_odd() ? Point<V>{successors(a[0], b[0]), successors(a[1], b[1]), successors(a[2], b[2])} : a;
  }

 private:
  static constexpr ptrdiff_t stride = ChainBlock<Real>::vectors_per_atom;

  [[nodiscard]] bool is_odd() const { return block_.first_replica % 2 != 0; }
  static V* vectors(Real* values) { return reinterpret_cast<V*>(values); }
  static Point<V> read(const Real* values, int atom) {
    const V* const from = reinterpret_cast<const V*>(values) + stride * atom;
    return {from[0], from[1], from[2]};
  }

  ChainBlock<Real> block_;
};

/// Calls use(pass) with the potential that the tables ask for.
template <class Real, class Use>
void with_pass(const PassTables<Real>& tables, const ChainBlock<Real>& block, const Use& use) {
  const auto run = [&]<class Potential>(Potential /*kind*/) __attribute__((noinline, flatten)) {
    use(ReplicaPass<Isa, Real, BlockAccess<Real>, Potential>(tables, BlockAccess(block), block.first_replica));
  };
  tables.potential_table == nullptr ? run(FittedPotential<Isa>{}) : run(TabledPotential<Isa>{});
}

template <class Real>
void move(const PassTables<Real>& tables, const ChainBlock<Real>& block, uint64_t half_step, double* accepted,
          double* potential_change) {
  with_pass(tables, block, [&](auto pass) { pass.move_atoms(half_step, accepted, potential_change); });
}

template <class Real>
void add_potential(const PassTables<Real>& tables, const ChainBlock<Real>& block, double* potential) {
  with_pass(tables, block, [&](auto pass) { pass.add_potential(potential); });
}

template <class Real>
constexpr ChainLoops<Real> loops{lane_count<Isa::Vector<Real>>, move<Real>, add_potential<Real>};

const bool added = add_chain_loops(Isa::name, &loops<float>, &loops<double>);

}  // namespace
}  // namespace spinbench
