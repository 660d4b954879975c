// The SIMD form of the helium kernel: storage and schedule round one platform's loops.
#include "kernels/core/buffer.hpp"
#include "kernels/core/schedule.hpp"
#include "kernels/core/team.hpp"
#include "kernels/vpi/form.hpp"
#include "kernels/vpi/loops.hpp"

namespace spinbench {
namespace {

/// The schedule's "planes" are pairs of blocks, one of each parity. A pair that never moves guards each end of the
/// piece. Lanes past its end make idle moves, so a neighbour's replica there lasts for one half-step.
template <class Real>
class SimdForm final : public ChainForm<Real> {
 public:
  SimdForm(const ChainSpec& spec, const ChainLoops<Real>* loops)
      : spec_(spec),
        piece_(spec.piece()),
        loops_(*loops),
        table_(*spec.crystal),
        tables_{table_.pairs.data(), table_.starts.data(), spec.atoms, spec.replicas, spec.seed, spec.rule},
        blocks_(block_count(spec, loops->lanes)),
        memory_(static_cast<size_t>(bytes(spec, loops))),
        accepted_(2 * blocks_ * loops->lanes),
        potential_change_(accepted_.size()),
        schedule_{.ring_planes = blocks_, .threads = spec.threads, .tiling = {.depth = 8}} {
    on_each_index({0, blocks_}, spec.threads, [&](int index) { std::fill(start_of(index), start_of(index + 1), 0); });
    if (spec.tuning.starts_with("table")) potential_table_ = TabledPotential<Scalar>::table<Real>();
    tables_.potential_table = potential_table_.empty() ? nullptr : potential_table_.data();
    tables_.decides_early = spec.tuning.ends_with("early");
  }

  static std::vector<std::string> tunings() { return {"default", "table", "early", "table-early"}; }

  static double bytes(const ChainSpec& spec, const ChainLoops<Real>* loops) {
    return (block_count(spec, loops->lanes) + 2.0) * 2 * stride * spec.atoms * loops->lanes * sizeof(Real);
  }

  void set_replica(int replica, std::span<const Point<Real>> atoms) override {
    each_value(replica, [&](Real& value, int atom, int k) { value = atoms[atom][k]; });
    if (holds(piece_, replica)) first_value(replica)[ptrdiff_t{3} * loops_.lanes] = stale<Real>;  // pending(0)
  }
  void get_replica(int replica, std::span<Point<Real>> atoms) override {
    each_value(replica, [&](Real value, int atom, int k) { atoms[atom][k] = value; });
  }

  void advance(HalfSteps half_steps) override {
    schedule_.run(half_steps, [this](const Patch& patch) {
      for (int index = patch.planes.begin; index < patch.planes.end; ++index) {
        const ChainBlock<Real> moving = block(index, static_cast<int>(patch.half_step % 2));
        if (moving.first_replica >= piece_.end) continue;
        const size_t sums = slot(moving.first_replica);
        loops_.move(tables_, moving, patch.half_step, &accepted_[sums], &potential_change_[sums]);
      }
    });
  }

  std::vector<MoveTotals> totals() override {
    std::vector<MoveTotals> all;
    for (int r = piece_.begin; r < piece_.end; ++r) all.push_back({accepted_[slot(r)], potential_change_[slot(r)]});
    return all;
  }

  std::vector<double> potentials() override {
    PassTables<Real> of_every_shell = tables_;
    of_every_shell.decides_early = false;
    return potentials_by(of_every_shell);
  }
  std::vector<double> carried_potentials() override { return potentials_by(tables_); }

  [[nodiscard]] int iterations_per_call() const override { return 4; }

 private:
  static constexpr ptrdiff_t stride = ChainBlock<Real>::vectors_per_atom;

  static int block_count(const ChainSpec& spec, int lanes) {
    return (spec.piece().size() + 2 * lanes - 1) / (2 * lanes);
  }

  [[nodiscard]] ptrdiff_t block_size() const { return stride * spec_.atoms * loops_.lanes; }
  [[nodiscard]] Real* start_of(int index) const { return memory_.as<Real>() + 2 * block_size() * (index + 1); }

  [[nodiscard]] ChainBlock<Real> block(int index, int parity) const {
    const ptrdiff_t other = (1 - parity) * block_size();
    return {.own = start_of(index) + parity * block_size(),
            .opposite = start_of(index) + other,
            .beyond = start_of(index + 2 * parity - 1) + other,
            .first_replica = piece_.begin + 2 * index * loops_.lanes + parity};
  }

  std::vector<double> potentials_by(const PassTables<Real>& tables) {
    std::vector<double> by_slot(accepted_.size());
    on_each_index({0, 2 * blocks_}, spec_.threads, [&](int i) {
      const ChainBlock<Real> one = block(i / 2, i % 2);
      loops_.add_potential(tables, one, &by_slot[slot(one.first_replica)]);
    });
    std::vector<double> all;
    for (int r = piece_.begin; r < piece_.end; ++r) all.push_back(by_slot[slot(r)]);
    return all;
  }

  /// Where a replica's sums are: the lanes of a block lie together.
  [[nodiscard]] size_t slot(int replica) const {
    return static_cast<size_t>(replica % 2) * blocks_ * loops_.lanes + (replica - piece_.begin) / 2;
  }

  [[nodiscard]] Real* first_value(int replica) const {
    const int pair = replica / 2 - piece_.begin / 2 + loops_.lanes;  // from the guard on
    return start_of(pair / loops_.lanes - 1) + replica % 2 * block_size() + pair % loops_.lanes;
  }

  template <class Visit>
  void each_value(int replica, const Visit& visit) {
    const ptrdiff_t lanes = loops_.lanes;
    Real* const values = first_value(replica);
    for (int atom = 0; atom < spec_.atoms; ++atom) {
      for (int k = 0; k < 3; ++k) visit(values[(stride * atom + k) * lanes], atom, k);
    }
  }

  ChainSpec spec_;
  Range piece_;
  ChainLoops<Real> loops_;
  PairTable<Real> table_;
  std::vector<std::array<Real, 2>> potential_table_;
  PassTables<Real> tables_;
  int blocks_;
  Buffer memory_;
  AlignedVector<double> accepted_;
  AlignedVector<double> potential_change_;
  Schedule schedule_;
};

}  // namespace

bool add_chain_loops(const char* platform, const ChainLoops<float>* f32, const ChainLoops<double>* f64) {
  return add_form<SimdForm<float>>(platform, f32) && add_form<SimdForm<double>>(platform, f64);
}

}  // namespace spinbench
