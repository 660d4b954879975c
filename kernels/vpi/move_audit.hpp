// Replays an iteration one move at a time with the f64 reference, each from the state that the platform had then.
#pragma once

#include "kernels/core/check.hpp"
#include "kernels/core/team.hpp"
#include "kernels/vpi/potential_table.hpp"
#include "kernels/vpi/reference.hpp"

namespace spinbench {

template <class Real>
class MoveAudit {
 public:
  static Checks of(const ChainSpec& spec, uint64_t iteration, Chain<Real> before, Chain<Real> after) {
    add_neighbours(before, spec.ranks);
    add_neighbours(after, spec.ranks);
    const MoveAudit total = ordered_sum(spec.piece(), spec.threads, [&](int r) {
      const int at = 1 + r - spec.piece().begin;
      const Chain<Real>& seen = r % 2 == 0 ? before : after;
      const auto previous = widened(seen[at - 1]);
      const auto next = widened(seen[at + 1]);
      const auto outcome = widened(after[at]);
      auto replica = widened(before[at]);
      MoveAudit audit;
      for (int atom = 0; atom < spec.atoms; ++atom) {
        const ReferenceMove<double> move(spec, 2 * iteration + r % 2, r, atom);
        audit.add(move, move.proposal(previous[atom], next[atom]), replica, atom, outcome[atom]);
        replica[atom] = outcome[atom];
      }
      return audit;
    });
    return {{"proposals against the reference", total.worst_proposal_, 0, 64 * roundoff, true},
            {"decisions unlike the reference's", total.wrong_decisions_, 0, 0, true}};
  }

  void operator+=(const MoveAudit& other) {
    worst_proposal_ = worse(worst_proposal_, other.worst_proposal_);
    wrong_decisions_ += other.wrong_decisions_;
  }

 private:
  static constexpr double roundoff = std::numeric_limits<Real>::epsilon() / 2;

  /// Puts a replica at each end: a neighbour's, or at an end of the chain one that is not read.
  static void add_neighbours(Chain<Real>& piece, const Ranks& ranks) {
    piece.insert(piece.begin(), piece.front());
    piece.push_back(piece.back());
    if (ranks.count == 1) return;
    HaloExchange(ranks, HaloExchange::Shape::chain).run([&](HaloExchange::Side side, Parcel& parcel) {
      std::vector<Point<Real>>& end = side == HaloExchange::Side::below ? piece.front() : piece.back();
      parcel.carry(end.data(), end.size());
    });
  }

  void add(const ReferenceMove<double>& move, const Point<double>& trial, std::span<const Point<double>> replica,
           int atom, const Point<double>& outcome) {
    // Rounding a uniform number near 1 moves its radius by roundoff / radius.
    const double radii = move.radius(0) + move.radius(1) + 1 / move.radius(0) + 1 / move.radius(1);
    const double scale = std::sqrt(squared_length<Scalar>(trial)) + move.step().width * radii;
    const bool accepted = outcome != replica[atom];
    for (int k = 0; k < 3 && accepted; ++k)
      worst_proposal_ = worse(worst_proposal_, std::abs(outcome[k] - trial[k]) / scale);

    // The formula is slow. A table of it, which is ten times as near as this margin, is enough for most decisions.
    static const auto table = TabledPotential<Scalar>::table<double>();
    const auto rough = move.judge(
        replica, trial, [lines = table.data()](double r2) { return TabledPotential<Scalar>::look_up(lines, r2); });
    if ((accepted ? rough.lead : -rough.lead) >
        move.step().weight * 10 * potential_tolerance<double> * rough.potential_scale)
      return;

    // A decision may go either way within the error allowed to the potential and to the trial function's roots.
    const auto verdict = move.judge(replica, trial);
    const double doubt =
        move.step().weight * potential_tolerance<Real> * verdict.potential_scale + 0x1p-16 * (1 + verdict.trial_scale);
    const bool is_right = accepted ? verdict.lead >= -doubt : verdict.lead <= doubt;
    wrong_decisions_ += is_right ? 0 : 1;
  }

  double worst_proposal_ = 0;
  double wrong_decisions_ = 0;
};

}  // namespace spinbench
