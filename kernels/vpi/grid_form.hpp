// What the Kokkos and CUDA forms of the helium kernel share: the chain on a grid. A work item is a replica.
#pragma once

#include "kernels/vpi/form.hpp"
#include "kernels/vpi/move.hpp"

namespace spinbench {

/// Aligned so that a GPU reads it at once. The spare number is the pass's own.
template <class Real>
struct alignas(16) PaddedPoint {
  Point<Real> point;
  Real spare;
};

template <class Grid, class Real>
struct GridChain {
  PassTables<Real> tables;
  typename Grid::template Handle<PaddedPoint<Real>> points;
  typename Grid::template Handle<MoveTotals> totals;
  typename Grid::template Handle<double> potentials;
  /// Through `points`, from one replica to the next and from one atom to the next.
  int64_t replica_stride;
  int64_t atom_stride;
  /// The replicas that move, which `totals` and `potentials` are for, and the first of those in `points`.
  Range piece;
  int first_held;

  [[nodiscard]] SPINBENCH_INLINE PaddedPoint<Real>& at(int replica, int atom) const {
    return points[(replica - first_held) * replica_stride + atom * atom_stride];
  }

  /// Zero past the ends of the chain.
  [[nodiscard]] SPINBENCH_INLINE Point<Real> point_or_zero(int replica, int atom) const {
    return replica < 0 || replica >= tables.replicas ? Point<Real>{} : at(replica, atom).point;
  }

  /// The replica that an item moves in a half-step. With an odd count, the last item of the odd half-steps has none.
  [[nodiscard]] SPINBENCH_INLINE int replica_of(int64_t item, uint64_t half_step) const {
    return piece.begin + static_cast<int>(2 * item + half_step % 2);
  }
};

template <class Grid, class Real>
class ChainGridForm : public ChainForm<Real> {
 public:
  static double bytes(const ChainSpec& spec) {
    return 1.0 * spec.held().size() * spec.atoms * sizeof(PaddedPoint<Real>);
  }

  void set_replica(int replica, std::span<const Point<Real>> atoms) override {
    PaddedPoint<Real>* const points = points_.write() + start_of(replica);
    for (int atom = 0; atom < spec_.atoms; ++atom) points[atom * atom_stride_].point = atoms[atom];
    points[0].spare = stale<Real>;
  }
  void get_replica(int replica, std::span<Point<Real>> atoms) override {
    const PaddedPoint<Real>* const points = points_.read() + start_of(replica);
    for (int atom = 0; atom < spec_.atoms; ++atom) atoms[atom] = points[atom * atom_stride_].point;
  }

  std::vector<MoveTotals> totals() override { return {totals_.read(), totals_.read() + spec_.piece().size()}; }

  void carry_replica(int replica, int atoms, Parcel& parcel) override {
    const int run = atom_stride_ == 1 ? atoms : 1;
    for (int atom = 0; atom < atoms; atom += run)
      parcel.carry_part(points_, start_of(replica) + atom * atom_stride_, run);
  }

 protected:
  /// With `replicas_fastest`, the same atom of consecutive replicas lies together.
  ChainGridForm(const ChainSpec& spec, bool replicas_fastest)
      : ChainGridForm(spec, replicas_fastest, PairTable<Real>(*spec.crystal)) {}

  /// Runs Work{chain, extra...} over the replicas of each half-step.
  template <class Work, class... Extra>
  void run(HalfSteps half_steps, Extra... extra) {
    const GridChain<Grid, Real> chain{
        {data_of(pairs_.device()), data_of(starts_.device()), spec_.atoms, spec_.replicas, spec_.seed, spec_.rule},
        points_.device(),
        totals_.device(),
        potentials_.device(),
        replica_stride_,
        atom_stride_,
        spec_.piece(),
        spec_.held().begin};
    grid_.run(half_steps, (spec_.piece().size() + 1) / 2, Work{chain, extra...});
  }

  /// `Work` sets the potential of its replica.
  template <class Work, class... Extra>
  std::vector<double> potentials_by(Extra... extra) {
    run<Work>({0, 2}, extra...);
    return {potentials_.read(), potentials_.read() + spec_.piece().size()};
  }

 private:
  template <class T>
  using Array = typename Grid::template Array<T>;

  [[nodiscard]] int64_t start_of(int replica) const { return (replica - spec_.held().begin) * replica_stride_; }

  template <class Handle>
  static auto* data_of(const Handle& handle) {
    if constexpr (std::is_pointer_v<Handle>) {
      return handle;
    } else {
      return handle.data();
    }
  }

  ChainGridForm(const ChainSpec& spec, bool replicas_fastest, const PairTable<Real>& table)
      : spec_(spec),
        replica_stride_(replicas_fastest ? 1 : spec.atoms),
        atom_stride_(replicas_fastest ? spec.held().size() : 1),
        grid_(spec.threads),
        points_(grid_, static_cast<size_t>(spec.held().size()) * spec.atoms),
        pairs_(grid_, table.pairs.size()),
        starts_(grid_, table.starts.size()),
        totals_(grid_, spec.piece().size()),
        potentials_(grid_, spec.piece().size()) {
    std::copy(table.pairs.begin(), table.pairs.end(), pairs_.write());
    std::copy(table.starts.begin(), table.starts.end(), starts_.write());
  }

  ChainSpec spec_;
  int64_t replica_stride_;
  int64_t atom_stride_;
  Grid grid_;
  Array<PaddedPoint<Real>> points_;
  Array<TablePair<Real>> pairs_;
  Array<int> starts_;
  Array<MoveTotals> totals_;
  Array<double> potentials_;
};

}  // namespace spinbench
