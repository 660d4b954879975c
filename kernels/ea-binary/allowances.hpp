// Draws the allowances of a run of consecutive words, a vector at a time.
#pragma once

#include "kernels/ea-binary/loops.hpp"
#include "kernels/ea-binary/multispin.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"

namespace spinbench {

/// Two arrays with an entry for each word: first its numbers n0 and n1, then the two bits of its allowance.
/// The generator has a loop of its own so that it gets all the registers, and so that a run can go on across planes
/// that are smaller than a vector.
template <class Isa>
class Allowances {
 public:
  using Words = typename Isa::Words;
  /// Whole batches of the generator on every platform.
  static constexpr int capacity = 576;

  SPINBENCH_INLINE Allowances(const PermitRule& rule, const RandomSource& source) : rule_(rule), source_(source) {}

  /// Draws for `count` words from `first` on, capacity - first % 2 at most. Gives the entry of the first.
  /// `DecodeLater`, for the sparse construction only, leaves the numbers as they are.
  template <bool DecodeLater>
  SPINBENCH_INLINE size_t draw(uint64_t first, size_t count) {
    const size_t skipped = first % 2;  // a block serves two words
    first_ = first - skipped;
    if (rule_.dense) {
      draw_dense(count + skipped);
    } else {
      draw_numbers(count + skipped, 0, entries_);
      if (DecodeLater) keep(round_up<size_t>(count + skipped, lanes), Allowance<Words>{});  // a ragged plane reads on
      for (size_t at = 0; at < count + skipped && !DecodeLater; at += lanes) keep(at, decoded(at));
    }
    return skipped;
  }

  /// The same from Parisi-Rapuano streams, which change with each plane of `plane_words`.
  [[gnu::noinline, gnu::flatten]] size_t draw_from(PlaneStreams* streams, size_t plane_words, size_t count) {
    const std::array<uint32_t, 3> limits = rule_.whole_limits;
    for (size_t at = 0; at < count; ++streams) {
      StreamReader<Words> reader(*streams);
      for (const size_t end = at + plane_words < count ? at + plane_words : count; at < end; ++at) {
        const Allowance<uint32_t> allowance = whole_allowance<Isa>(limits, reader.template draw<32>());
        entries_[0][at] = allowance.ones;
        entries_[1][at] = allowance.twos;
      }
    }
    return 0;
  }

  /// The same from those that were drawn ahead.
  SPINBENCH_INLINE size_t take(const DrawnAllowances& drawn, size_t first, size_t count) {
    for (size_t at = 0; at < count; at += lanes)
      keep(at, {load<Words>(drawn[0] + first + at), load<Words>(drawn[1] + first + at)});
    return 0;
  }

  SPINBENCH_INLINE void give(size_t entry, const DrawnAllowances& drawn, size_t first, size_t count) const {
    for (size_t bit = 0; bit < 2; ++bit)
      __builtin_memcpy(drawn[bit] + first, &entries_[bit][entry], count * sizeof(uint32_t));
  }

  /// The allowances of the vector of words whose numbers start at entry `at`. Lanes past the run hold nonsense.
  [[nodiscard]] SPINBENCH_INLINE Allowance<Words> decoded(size_t at) const {
    const Words flags = sparse_outcome<Isa>(rule_, load<Words>(&entries_[0][at]));
    auto [ones, twos] = sparse_allowance<Isa>(flags, load<Words>(&entries_[1][at]));
    if (const uint32_t rare = Isa::flagged_lanes(flags, PermitRule::flag_rare)) [[unlikely]] {
      const Allowance<Words> mended = with_rare_lanes(ones, twos, rare, first_ + at);
      ones = mended.ones;  // member by member, or g++ passes the common case through memory too
      twos = mended.twos;
    }
    return {ones, twos};
  }

  /// The allowances from entry `at` on, each repeated for the `Group` samples that share it.
  template <int Group>
  [[nodiscard]] SPINBENCH_INLINE Allowance<Words> shared(size_t at) const {
    return {spread<Group>(&entries_[0][at]), spread<Group>(&entries_[1][at])};
  }

 private:
  static constexpr int lanes = lane_count<Words>;
  struct alignas(64) Entries : std::array<std::array<uint32_t, capacity + lanes>, 2> {};

  template <int Group>
  SPINBENCH_INLINE static Words spread(const uint32_t* words) {
    if constexpr (Group >= lanes) {
      return splat<Words>(*words);
    } else {
      return shuffle(load<Words>(words), Words{}, [](int lane) { return lane / Group; });
    }
  }

  SPINBENCH_INLINE void keep(size_t at, const Allowance<Words>& allowance) {
    store(&entries_[0][at], allowance.ones);
    store(&entries_[1][at], allowance.twos);
  }

  [[gnu::noinline, gnu::flatten]] void draw_dense(size_t count) {
    // Nearly every vector needs these draws, and hardly any needs more.
    std::array<Entries, 5> drawn;
    for (uint32_t draw = 0; draw < drawn.size(); ++draw) draw_numbers(count, draw, drawn[draw]);
    for (size_t at = 0; at < count; at += lanes) {
      keep(at, dense_allowance<Isa>(rule_, [&](uint32_t draw) {
             if (draw >= drawn.size()) return further_numbers(at, draw);
             return std::array{load<Words>(&drawn[draw][0][at]), load<Words>(&drawn[draw][1][at])};
           }));
    }
  }

  [[nodiscard, gnu::noinline, gnu::flatten]] std::array<Words, 2> further_numbers(size_t at, uint32_t draw) const {
    return Philox<Isa>(source_).template packed_blocks<1>((first_ + at) / 2, draw)[0];
  }

  [[gnu::noinline, gnu::flatten]] void draw_numbers(size_t count, uint32_t draw, Entries& to) const {
    Philox<Isa>(source_).each_vector_of_blocks(first_ / 2, (count + 1) / 2, draw,
                                               [&](size_t done, const auto& numbers) {
                                                 for (size_t i = 0; i < 2; ++i) store(&to[i][2 * done], numbers[i]);
                                               });
  }

  [[nodiscard, gnu::noinline, gnu::flatten]] Allowance<Words> with_rare_lanes(Words ones, Words twos, uint32_t rare,
                                                                              uint64_t word) const {
    for (; rare != 0; rare &= rare - 1) {
      const int lane = std::countr_zero(rare);
      const Allowance<uint32_t> allowance = rare_allowance(rule_, source_, word + lane);
      ones[lane] = allowance.ones;
      twos[lane] = allowance.twos;
    }
    return {ones, twos};
  }

  Entries entries_;
  const PermitRule& rule_;
  RandomSource source_;
  uint64_t first_ = 0;
};

}  // namespace spinbench
