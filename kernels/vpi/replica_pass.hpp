// One pass over the atoms of a replica, or of a vector of replicas. The SIMD and Kokkos forms share it.
#pragma once

#include "kernels/vpi/move.hpp"
#include "kernels/vpi/potential_table.hpp"

namespace spinbench {

/// `Replicas` has the storage: `at(atom)`, `set(atom, point)`, `previous(atom)` and `next(atom)` for the adjacent
/// replicas, and `pending(atom)`, which lasts from pass to pass. Whoever else changes a replica sets pending(0) to
/// `stale`.
///
/// A pair is evaluated twice in a pass, not four times: what it is worth before one of its atoms moves was found when
/// the other did. pending(atom) gathers those values, so when an atom's turn comes it is that atom's potential energy.
template <class Isa, class Real, class Replicas, class Potential = FittedPotential<Isa>>
class ReplicaPass {
 public:
  using V = typename Isa::template Vector<Real>;

  /// Lane i holds replica first + 2i.
  SPINBENCH_INLINE ReplicaPass(const PassTables<Real>& tables, Replicas replicas, int first)
      : tables_(tables), replicas_(std::move(replicas)), first_(first) {}

  /// Tries to move each atom in turn, and adds to each lane's count of accepted moves and its change in energy.
  SPINBENCH_INLINE void move_atoms(uint64_t half_step, double* accepted, double* potential_change) {
    if (Isa::any_at_most(replicas_.pending(0), splat<V>(stale<Real>))) refresh_pending();
    const ReplicaRule<V> rule = lane_rules();
    const bool has_end = Isa::any_at_most(splat<V>(1), rule.at_end);
    const Philox<Isa> philox({tables_.seed, half_step});
    for (int first = 0; first < tables_.atoms; first += batch) {
      const int count = tables_.atoms - first < batch ? tables_.atoms - first : batch;
      const Draws draws = draw(philox, first);
      V moved{};
      V change{};
      for (int i = 0; i < count; ++i)
        move(first + i, {{draws[0][i], draws[1][i], draws[2][i]}, draws[3][i]}, rule, has_end, moved, change);
      add_lanes(accepted, moved);
      add_lanes(potential_change, change);
    }
  }

  SPINBENCH_INLINE void add_potential(double* total) {
    for (int atom = 0; atom < tables_.atoms; ++atom) {
      const Point<V> here = replicas_.at(atom);
      V sum{};
      each_shell([&]<Shell Which>() __attribute__((always_inline)) {
        each_potential<Which>(atom, later<Which>, 1, here, [&](int /*other*/, V value) { sum += value; });
      });
      add_lanes(total, sum);
    }
  }

 private:
  static constexpr int batch = 12;

  template <Shell Which>
  static constexpr int earlier = 2 * static_cast<int>(Which);
  template <Shell Which>
  static constexpr int later = earlier<Which> + 1;

  struct Draw {
    Point<V> noise;
    V log_uniform;
  };

  [[nodiscard]] SPINBENCH_INLINE ReplicaRule<V> lane_rules() const {
    if constexpr (lane_count<V> == 1) {
      return replica_rule<Real>(tables_.rule, first_, tables_.replicas);
    } else {
      ReplicaRule<V> rules;
      for (int lane = 0; lane < lane_count<V>; ++lane) {
        const auto one = replica_rule<Real>(tables_.rule, first_ + 2 * lane, tables_.replicas);
        rules.previous_share[lane] = one.previous_share;
        rules.next_share[lane] = one.next_share;
        rules.width[lane] = one.width;
        rules.weight[lane] = one.weight;
        rules.at_end[lane] = one.at_end;
      }
      return rules;
    }
  }

  /// The fields of Draw, each for a batch of atoms.
  using Draws = std::array<std::array<V, batch>, 4>;

  // Each stage is a long chain of dependent operations. In short loops over a batch, the chains overlap.
  [[nodiscard]] SPINBENCH_INLINE Draws draw(const Philox<Isa>& philox, int first_atom) const {
    using Wides = typename Isa::Wides;
    std::array<std::array<Rebind<V, uint32_t>, batch>, 4> words;
    const auto first = static_cast<uint64_t>(first_);
    for (int i = 0; i < batch; ++i) {
      if constexpr (lane_count<V> == lane_count<Wides>) {
        const auto blocks = philox.template blocks<1>({first + 2 * lane_indices<Wides>()}, first_atom + i);
        for (size_t k = 0; k < 4; ++k) words[k][i] = convert<uint32_t>(blocks[0][k]);
      } else {
        const Wides even_lanes = first + 4 * lane_indices<Wides>();
        const auto blocks = philox.template blocks<2>({even_lanes, even_lanes + 2}, first_atom + i);
        for (size_t k = 0; k < 4; ++k) words[k][i] = Philox<Isa>::interleave(blocks[0][k], blocks[1][k]);
      }
    }
    Draws draws;
    for (int i = 0; i < batch; ++i) {
      draws[0][i] = log_uniform<Isa, Real>(words[0][i]);
      draws[1][i] = log_uniform<Isa, Real>(words[1][i]);
      draws[3][i] = log_uniform<Isa, Real>(words[3][i]);
    }
    for (int i = 0; i < batch; ++i) {
      const Point<V> noise = noise_of<Isa>(draws[0][i], draws[1][i], words[2][i]);
      for (size_t k = 0; k < 3; ++k) draws[k][i] = noise[k];
    }
    return draws;
  }

  /// The same bits as the last pass would have left.
  SPINBENCH_OUT_OF_LINE void refresh_pending() {
    for (int atom = 0; atom < tables_.atoms; ++atom) {
      Sums unused;
      replicas_.pending(atom) = V{};
      announce(atom, replicas_.at(atom), unused);
    }
  }

  using Sums = std::array<V, most_pairs>;

  /// Gives the energy of an atom at a place, and adds each pair's to the other atom's pending sum. `earlier_sums` gets
  /// those as they were.
  SPINBENCH_INLINE V announce(int atom, const Point<V>& place, Sums& earlier_sums) {
    V energy{};
    V* kept = earlier_sums.data();
    each_shell([&]<Shell Which>() __attribute__((always_inline)) {
      each_potential<Which>(atom, earlier<Which>, 2, place, [&](int other, V value) {
        energy += value;
        *kept = replicas_.pending(other);
        replicas_.pending(other) = *kept++ + value;
      });
    });
    return energy;
  }

  /// Takes back the last announcement, and makes one of the atom's true place.
  SPINBENCH_OUT_OF_LINE void retract(int atom, Sums& earlier_sums) {
    const V* kept = earlier_sums.data();
    each_shell([&]<Shell Which>() __attribute__((always_inline)) {
      each_pair(atom, earlier<Which>, 2,
                [&](int other, const Point<V>& /*there*/) { replicas_.pending(other) = *kept++; });
    });
    announce(atom, replicas_.at(atom), earlier_sums);
  }

  // About 99 moves in 100 are accepted, so the trial place is announced before the decision.
  SPINBENCH_INLINE void move(int atom, const Draw& draw, const ReplicaRule<V>& rule, bool has_end, V& moved,
                             V& change) {
    const Point<V> old = replicas_.at(atom);
    const Point<V> trial = proposal<Isa>(rule, replicas_.previous(atom), replicas_.next(atom), draw.noise);
    Sums earlier_sums;
    const V rise = announce(atom, trial, earlier_sums) - replicas_.pending(atom);
    replicas_.pending(atom) = V{};
    V log_ratio = log_acceptance<Isa>(tables_.rule, rule, has_end, old, trial, rise, [&] {
      V crowding{};
      each_pair(atom, 0, runs_per_atom,
                [&](int /*other*/, const Point<V>& there) { crowding += crowding_change<Isa>(there, old, trial); });
      return crowding;
    });

    if (decides_early() &&
        Isa::any_at_most(magnitude(log_ratio - draw.log_uniform), rule.weight * outer_bound(atom, old, trial))) {
      each_pair(atom, earlier<Shell::outer>, 2, [&](int /*other*/, const Point<V>& there) {
        log_ratio -=
            rule.weight * (potential<Shell::outer>(gap(there, trial)) - potential<Shell::outer>(gap(there, old)));
      });
    }

    const auto accepts = draw.log_uniform <= log_ratio;
    replicas_.set(atom, {accepts ? trial[0] : old[0], accepts ? trial[1] : old[1], accepts ? trial[2] : old[2]});
    moved += accepts ? splat<V>(1) : V{};
    change += accepts ? rise : V{};
    if (Isa::any_at_most(log_ratio, draw.log_uniform)) retract(atom, earlier_sums);
  }

  /// The most that a move can change the energy of the outer pairs (Jenkins' equation 3.14). Beyond its minimum the
  /// potential is negative and rises, so the nearest pair is the deepest.
  [[nodiscard]] SPINBENCH_INLINE V outer_bound(int atom, const Point<V>& old, const Point<V>& trial) const {
    V nearest = splat<V>(1e6);
    Real pairs = 0;
    each_pair(atom, earlier<Shell::outer>, 2, [&](int /*other*/, const Point<V>& there) {
      for (const V square : {squared_length<Isa>(gap(there, old)), squared_length<Isa>(gap(there, trial))})
        nearest = square < nearest ? square : nearest;
      ++pairs;
    });
    constexpr auto fit_error = static_cast<Real>(2 * well_depth * potential_tolerance<Real>);
    const V deepest = fit_error - potential<Shell::inner>({Isa::square_root(nearest), V{}, V{}});
    return nearest < static_cast<Real>(well_radius * well_radius) ? splat<V>(1e30) : pairs * deepest;
  }

  template <Shell Which>
  [[nodiscard]] SPINBENCH_INLINE V potential(const Point<V>& gap) const {
    return Potential::template of<Which, 1>(tables_.potential_table, [&](size_t /*only*/) { return gap; })[0];
  }

  /// Calls visit(other atom, the pair's energy with this atom at `place`) over consecutive runs.
  template <Shell Which, class Visit>
  SPINBENCH_INLINE void each_potential(int atom, int run, int runs, const Point<V>& place, const Visit& visit) const {
    const int* const starts = tables_.starts + ptrdiff_t{runs_per_atom} * atom + run;
    const TablePair<Real>* const end = tables_.pairs + starts[runs];
    const TablePair<Real>* pair = tables_.pairs + starts[0];
    const auto in_groups = [&]<size_t Count>() __attribute__((always_inline)) {
      for (; end - pair >= ptrdiff_t{Count}; pair += Count) {
        const auto values = Potential::template of<Which, Count>(tables_.potential_table, [&](size_t i) {
          return gap(place_of(replicas_.at(pair[i].atom), pair[i]), place);
        });
        SPINBENCH_UNROLL
        for (size_t i = 0; i < Count; ++i) visit(pair[i].atom, values[i]);
      }
    };
    in_groups.template operator()<4>();
    in_groups.template operator()<1>();
  }

  /// Then the outer shell is left out of the sums, and looked at only when it could change a decision.
  [[nodiscard]] SPINBENCH_INLINE bool decides_early() const { return lane_count<V> != 1 && tables_.decides_early; }

  template <class Visit>
  SPINBENCH_INLINE void each_shell(const Visit& visit) const {
    if (!decides_early()) visit.template operator()<Shell::outer>();
    visit.template operator()<Shell::middle>();
    visit.template operator()<Shell::inner>();
  }

  /// Calls visit(other atom, its place as seen from this atom's site) over consecutive runs.
  template <class Visit>
  SPINBENCH_INLINE void each_pair(int atom, int run, int runs, const Visit& visit) const {
    const int* const starts = tables_.starts + ptrdiff_t{runs_per_atom} * atom + run;
    const TablePair<Real>* const end = tables_.pairs + starts[runs];
    for (const TablePair<Real>* pair = tables_.pairs + starts[0]; pair != end; ++pair) {
      visit(pair->atom, place_of(replicas_.at(pair->atom), *pair));
    }
  }

  SPINBENCH_INLINE static void add_lanes(double* sums, V terms) {
    for (int lane = 0; lane < lane_count<V>; ++lane) sums[lane] += lane_of(terms, lane);
  }

  PassTables<Real> tables_;
  Replicas replicas_;
  int first_;
};

}  // namespace spinbench
